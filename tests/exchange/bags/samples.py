"""Small bags of invented evenings, which between them take the branches of a bag's writers."""

import random
import sys
import tempfile
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from api.settings import Settings
from api.wiring import Custode
from archive.people.commands import People
from archive.publishing.identity import set_identity
from archive.recordings.stretches import close_stretch
from archive.register import tellings
from archive.register.entries import Entries
from domain.privacy.levels import OPERATOR
from domain.publishing.identity import IdentityForm
from domain.register.entries import EntryChanges
from domain.register.heritage import TEXT_FIELDS
from exchange.exports.pipeline import Export
from projections.export.scope import Scope
from tests import players
from tests.association import Association, ocanto_record, registers, tale_record, tells
from tests.exchange.collection import Collection
from tests.exports import Scene
from tests.jobs import without_children
from tests.media import PHOTOGRAPHS, RECORDINGS, make_media, make_recording
from tests.projections.retellings.village import Village

EVERY_FIELD = {name: f"Il campo {name}" for name in TEXT_FIELDS} | {"coordinates": "46.07, 11.12"}
NAMESAKES = """WEBVTT

00:00.000 --> 00:00.000
<v Una>sì

00:01.000 --> 00:02.000
<v Altra>no

01:00:00.000 --> 01:00:01.000
<v Una>forse
"""


@contextmanager
def new_archive(**more):
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data=Path(folder), media=None, database_url=None, **more)
        with Custode(settings, chance=random.Random(7)) as custode:
            yield Association(custode)


def save_samples(folder):
    def save(name, level, language, **scope):
        export = Export(ours.custode.projector, OPERATOR, "bag", Scope(**scope), level=level, language=language)
        export.save(folder / f"{name}.zip")

    with new_archive() as ours:
        save("empty", "public", "it")
        add_mishaps(ours)
        save("mishaps-members", "members", "it")
        save("mishaps-archivists", "archivists", "en")
        save("mishaps-public", "public", "it")
        save("entries", "members", "en", filters={"kind": "entry"})
        save("withdrawn", "archivists", "it", withdrawn=True)
    with new_archive() as ours:
        set_identity(ours.archive, OPERATOR, IdentityForm(name="Il Filò.", description="Due\nrighe", terms="CC0"))
        add_every_kind_of_file(ours)
        save("files", "members", "en")
    with new_archive() as ours:
        scene = Scene(ours)
        scene.export("bag", "researchers").save(folder / "scene.zip")
        scene.export("bag", "members", "it", game=scene.tale).save(folder / "game.zip")
        scene.export("bag", "members", "it", recording=scene.evening).save(folder / "recording.zip")
        scene.export("bag", "public", "it", query="piano").save(folder / "search.zip")
    with new_archive() as ours:
        held = Collection(ours)
        held.cut(held.interview, (3000, 3500))
        held.export("bag", "public", "en").save(folder / "copies.zip")
        held.export("bag", "members", "it", recording=held.photograph).save(folder / "borrowed.zip")
        ours.archive.media.path(sha256(held.originals[held.song]).hexdigest()).unlink()
        close_stretch(ours.archive, OPERATOR, held.song, (0, 500), "members")
        held.export("bag", "public", "it", recording=held.song).save(folder / "left-out.zip")
    with new_archive() as ours, without_children():
        village = Village(ours)
        village.link()
        village.unlink(village.evening("Carla", "Un’altra storia.", "2010-05-05", about=village.entry)[1])
        village.tape.correct(1, "Il mugnaio vide due anguane")
        save("retellings", "public", "it")
    with new_archive(time_zone="Europe/Rome") as ours:
        ours.archive.clock = lambda: datetime(2020, 12, 31, 23, 30, tzinfo=UTC)
        ours.enter("Capodanno")
        save("past-midnight", "members", "it")


def add_mishaps(ours):
    """Adjustments, retractions, secrets, corrections, merges, namesakes and an erasure."""
    chance, people, entries = random.Random(3), People(ours.archive, OPERATOR), Entries(ours.archive, OPERATOR)
    adjusted = {
        "ocanto": {"square": 5, "seeds": 2},
        "quella_volta": {"sparks": 3, "grams": 1, "passed": False},
        "mandarin": {"square": 3, "yuan": 500, "tiles": ["rat"]},
    }
    for key, values in adjusted.items():
        record = players.set_up(key, chance)
        record["players"][1] |= {"name": f"Squadra {key}", "members": ["Isidoro", "Mafalda"]}
        game = ours.add(record, level="public")
        state = ours.move(game, {"move": "adjust", "player": "Zenobia", "reason": "Per sbaglio", "set": values})
        list(players.play_out(state, lambda move, game=game: ours.move(game, move), chance, most=25, mishaps=0.15))
    cards = {"Anna": [7], "Bruno": [11], "Carla": [13], "Dario": [17, 19]}
    ours.add(tale_record({"move": "deal", "cards": cards}, rules={}), level="public")

    ida, twin = people.add("Anna"), people.add("Bruno")
    for each in (ida, twin):
        ours.consent(each, "public", named=True)
    seats = [{"name": "Anna", "person": ida}, {"name": "Bruno", "person": twin}]
    moves = [
        registers(**EVERY_FIELD, nature="memory", tags=["[uno]"]),
        *tells("Detto così", generated=["lanterna"]),
        registers("Annullata", "Bruno"),
        {"move": "retract", "to": 3},
    ]
    game = ours.add(ocanto_record(*moves, players=seats, title="Una parola " * 30), level="public")
    for each in (ida, twin):
        people.correct_name(each, "Ida Maria")
    tellings.promote(ours.archive, OPERATOR, game, 3, "Fatta voce")
    ours.attach(make_media("mp3", 0.2), NAMESAKES, game=game, level="public", people={"Una": ida, "Altra": twin})

    kept, duplicate, gone = (ours.enter(f"Il mulino {n}", level="public", keepers=["Rosa"]) for n in range(3))
    entries.correct(kept, EntryChanges(text="Corretto", domains=["oral_traditions", "nature_and_universe"]))
    entries.merge(kept, [duplicate])
    entries.withdraw(gone)
    people.merge(ours.people()["Rosa"][0], ours.people()["Rosa"][1:])
    ours.import_sheet("titolo;ambiti;Scaffale\nIl ballo;spettacolo;A1\n", level="public")
    ours.erasure(ours.people()["Zenobia"][0]).carry_out()


def add_every_kind_of_file(ours):
    entry = ours.enter("Di tutto un po’", keepers=["Rosa"])
    films = [make_recording(muxer, None, "libvpx", seconds=0.2) for muxer in ("webm", "ogg")]
    for media in (*(make_media(kind, 0.05) for kind in (*RECORDINGS, *PHOTOGRAPHS)), *films):
        ours.attach(media, "WEBVTT\n\n00:00.000 --> 00:00.040\nEcco\n" if b"WAVE" in media[:12] else None, entry=entry)


if __name__ == "__main__":
    save_samples(Path(sys.argv[1]))
