"""Made `faults.zip`: a backup of invented things, in which the first release left each fault of consent.

It runs only in a checkout of that release, 18ff5d2: `python path/to/make_faults.py faults.zip`.
"""

import sys
import tempfile
from pathlib import Path

from archive.entries import Entries
from domain.access import OPERATOR
from domain.entries import EntryChanges

from api.settings import Settings
from api.wiring import Custode
from archive import tellings
from archive.recordings import Recordings
from exchange.backups import write_backup
from tests.association import Association, ocanto_record, tells
from tests.media import make_media


def cues(*texts):
    return "WEBVTT\n\n" + "".join(f"00:0{at}.000 --> 00:0{at + 1}.000\n{text}\n\n" for at, text in enumerate(texts))


def fill(ours):
    def correct(entry, **changes):
        Entries(ours.archive, OPERATOR).correct(entry, EntryChanges.model_validate(changes))

    def with_tape(title, word, **fields):
        entry = ours.enter(title, **fields)
        ours.attach(make_media("ogg", seconds=1), cues(word), entry=entry)
        ours.set_level(entry, "public", parts=True)
        return entry

    def evening(teller, text):
        players = [{"name": teller}, {"name": f"Ospite di {teller}"}]
        game = ours.add(ocanto_record(*tells(text, teller), players=players), level="public")
        ours.consent(teller, "public")
        return game

    correct(with_tape("Nominata dopo", "tardiva"), keepers=["Nella"])
    correct(with_tape("Cancellata", "rimasta"), keepers=["Pina"])
    ours.erasure(ours.person("Pina")).carry_out()
    correct(with_tape("Custode corretta", "spostata", keepers=["Sbagliata"]), keepers=["Giusta"])

    zoom = ours.enter("Da Zoom", keepers=["Rosa Ortica"], level="public")
    said = cues("Buonasera", "Rosa Ortica: Il forno", "Ugo Merlo: La legna", "Rosa Ortica: Non lo sapevo")
    ours.attach(make_media("ogg", seconds=4), said, entry=zoom, level="public")
    ours.consent("Rosa Ortica", "public")
    ours.import_sheet("Titolo;Informatore;Latitudine;Longitudine\nNinna nanna;anonimo;46,07;11,12\nConta;-;0;0\n")

    correct(by_level := ours.enter("Gualtiero"), title="Aperta dal livello")
    ours.set_level(by_level, "public")
    correct(ours.enter("Teodolinda", keepers=["Ines"], level="public"), title="Aperta dal consenso")
    ours.consent("Ines", "public")
    correct(ours.enter("refuso", keepers=[ours.person("Ines")], level="public"), title="Sempre aperta")

    tellings.promote(ours.archive, OPERATOR, game := evening("Anna", "Ermenegildo rubava"), 2, "Copia")
    tellings.reword(ours.archive, OPERATOR, game, 2, "Uno rubava")
    correct(tellings.promote(ours.archive, OPERATOR, evening("Carla", "ceduta"), 2, "Senza custode"), keepers=[])
    ours.erasure(ours.person("Carla")).carry_out()

    game = evening("Dora", "segreta")
    tape = ours.attach(
        make_media("ogg", seconds=2), cues("prima", "segreta"), game=game, speakers=["Ugo"], level="public"
    )
    ours.consent("Ugo", "public")
    Recordings(ours.archive, OPERATOR).point(game, 2, tape, 1000, 2000)
    ours.erasure(ours.search("segreta", kind="telling")[0]["id"], person=False).carry_out()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Custode(Settings(data=Path(data))) as custode:
        fill(Association(custode))
        write_backup(custode.archive, Path(sys.argv[1]), lambda rows: None)
