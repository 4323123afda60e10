"""A preview says what the file will really hold: for every format and every kind of scope."""

import random
import re
from typing import get_args

import pytest

from api.settings import Settings
from api.wiring import Custode
from archive.people.commands import People
from archive.publishing.export_log import Extent
from archive.register.entries import Entries
from domain.errors import Refusal
from domain.media.description_fields import RecordingFields
from domain.privacy.levels import OPERATOR
from exchange.exports.formats import FORMATS
from exchange.exports.pipeline import Export
from exchange.exports.preview import preview
from projections.export.scope import Scope
from tests.association import Association, ocanto_record, registers, tale_record, tells
from tests.exchange.files_held import READERS
from tests.exports import BASE_URL, all_text
from tests.jobs import without_children
from tests.media import make_media, make_pdf, make_tagged_photograph
from tests.projections.collections.shelf import collect

NAMES = ("Annetta", "Brunone", "Chiarina", "Dariolo", "Ermete", "Fosca", "Gildo", "Ilario", "Lucetta")
CUES = "WEBVTT\n\n" + "\n\n".join(
    f"00:0{n}.000 --> 00:0{n}.900\n<v {who}>brano {word}"
    for n, (who, word) in enumerate([("Annetta", "lanterna"), ("Fosca", "altro"), ("Chiarina", "chiuso")])
)


def fill(ours):
    """Annetta is named, Chiarina has given no consent, and the others have pseudonyms. Gives the scopes."""
    people = {name: People(ours.archive, OPERATOR).add(name) for name in NAMES}
    for name in people.keys() - {"Chiarina"}:
        ours.consent(people[name], "public", named=name == "Annetta")
    seats, anna = [{"name": name, "person": people[name]} for name in NAMES[:4]], people["Annetta"]
    moves = [
        registers("Voce del forno del Registro", "Annetta", text="testo del"),
        registers("Voce chiusa del Registro", "Chiarina", text="testo chiusa"),
        *tells("racconto del forno", "Annetta"),
        *tells("racconto del pozzo", "Brunone"),
        *tells("racconto chiuso", "Chiarina"),
        *tells("racconto ritirato del forno", "Dariolo"),
        registers("Voce ritirata del Registro", "Brunone", text="testo ritirata"),
        {"move": "retract", "to": 8},
    ]
    game = ours.add(ocanto_record(*moves, players=seats, played_on=str(ours.archive.clock().date())), level="public")
    tale = tale_record(
        {
            "move": "story",
            "player": "Annetta",
            "text": "racconto: Torre",
            "elements": [{"name": "Torre", "kind": "place"}],
        },
        {"move": "act", "player": "Annetta", "action": "plan", "text": "racconto: salimmo", "mentions": ["Torre"]},
        {"move": "blunt", "player": "Brunone", "text": "volammo"},
        {"move": "blunt", "player": "Chiarina", "text": "cademmo"},
    )
    tale["players"] = [hero | seat for hero, seat in zip(tale["players"], seats, strict=True)]
    team = [{"name": name, "person": people[name]} for name in ("Ilario", "Lucetta")]
    tale["players"][3] |= {"name": "La squadra", "members": team, "person": None}
    ours.add(tale, level="public")
    mill, twin, gone = (
        ours.enter(f"Voce {each} del Registro", level="public", text=f"testo, {each}", keepers=[people["Ermete"]])
        for each in ("del mulino", "doppia", "tolta")
    )
    Entries(ours.archive, OPERATOR).merge(mill, [twin])
    Entries(ours.archive, OPERATOR).withdraw(gone)
    voices = {name: person for name, person in people.items() if name in CUES}
    asked = RecordingFields(maker=people["Gildo"])
    tape = ours.attach(make_media("mp3", 3), CUES, entry=mill, level="public", people=voices, description=asked)
    ours.attach(make_tagged_photograph(located=True), entry=mill, level="public", speakers=[anna])
    ours.attach(make_pdf("Lo statuto"), level="public", speakers=[anna])
    (told,), (passage,) = (
        ours.search(word, kind=kind) for word, kind in (("salimmo", "telling"), ("lanterna", "passage"))
    )
    return {
        "archive": Scope(),
        "game": Scope(game=game),
        "recording": Scope(recording=tape),
        "search for entries": Scope(query="del", filters={"kind": "entry"}),
        "search for a passage": Scope(query="lanterna"),
        "search for tellings": Scope(query="salimmo OR forno", filters={"kind": "telling"}),
        "collection": Scope(collection=collect(ours, mill, told["id"], level="public")),
        "collection of an excerpt": Scope(collection=collect(ours, passage["id"], level="public")),
    }


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    settings = Settings(data=tmp_path_factory.mktemp("previews"), media=None, database_url=None)
    with Custode(settings, chance=random.Random(7)) as custode, without_children():
        yield custode.projector, fill(Association(custode))


def test_no_format_and_no_kind_of_scope_escapes(filled):
    assert READERS.keys() >= FORMATS.keys(), "write its reader, and name what it `holds` in its row"
    assert {each.extent for each in filled[1].values()} == set(get_args(Extent))


def some(counts):
    return {kind: count for kind, count in dict(counts).items() if count}


def differences(projector, format, scope, level):
    """None if the preview and the export are both refused."""
    try:
        said = preview(projector, OPERATOR, scope, level, format)
    except Refusal as refusal:
        with pytest.raises(type(refusal)):
            Export(projector, OPERATOR, format, scope, level=level)
        return None
    if format == "modi" and not said.included.entries:
        return None
    made = Export(projector, OPERATOR, format, scope, level=level, base_url=BASE_URL)
    text = all_text(saved := b"".join(made.stream()))
    (held, marked), named = READERS[format](saved), sum(name in text for name in NAMES)
    pseudonyms = len(set(re.findall(r"(?:Narrator|Voce) ([0-9A-F]{6})", text)))
    copies = len(made.statement.files.copies) if made.statement.files else 0
    promised = dict(said.included) | {"people": said.included.people - said.withheld.names, "pictures": said.pictures}
    pairs = [
        (some(promised), some(dict(held) | {"people": named})),
        (some(said.marked), some(dict(marked) | {"names": pseudonyms})),
        ((said.included, said.withheld), (made.statement.included, made.statement.withheld)),
        (said.copies + said.clips, copies),
    ]
    return [pair for pair in pairs if pair[0] != pair[1]]


@pytest.mark.parametrize("level", ["public", pytest.param("archivists", marks=pytest.mark.long)])
@pytest.mark.parametrize("format", FORMATS)
def test_the_file_holds_and_marks_just_what_its_preview_said(filled, format, level):
    projector, scopes = filled

    found = {name: differences(projector, format, scope, level) for name, scope in scopes.items()}

    assert not any(found.values()), "\n".join(f"{name}: {each}" for name, each in found.items() if each)
    assert [] in found.values()


def test_a_search_for_an_entry_brings_its_whole_transcript_only_in_a_bag(ours):
    with without_children():
        scope = fill(ours)["search for entries"]

    said = {each: preview(ours.custode.projector, OPERATOR, scope, "public", each) for each in ("bag", "csv", None)}

    counts = {format: (each.included.passages, each.withheld.passages) for format, each in said.items()}
    assert counts == {"bag": (2, 1), "csv": (0, 0), None: (0, 0)}
