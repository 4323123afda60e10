"""An archive with everything that troubles an export, and ways to read exports back."""

import io
from pathlib import Path
from zipfile import ZipFile

import pytest
from lxml import etree

from archive.people.commands import People
from archive.publishing.identity import set_identity
from archive.recordings.commands import Recordings
from archive.register import tellings
from domain.privacy.levels import OPERATOR
from domain.publishing.identity import IdentityForm
from exchange.exports.pipeline import Export
from projections.export.scope import Scope
from tests.association import example, ocanto_record, registers, tale_record, tells
from tests.media import make_media

SCHEMAS = Path(__file__).parents[2] / "shared" / "schemas"
BASE_URL = "https://archivio.example.org"
TOLD = "Perché 🍞 la città\r\nè lì: «più» & <b>così</b>\x01 👩‍🌾 fine"
PRINTED = "Perché 🍞 la città\nè lì: «più» & <b>così</b>\ufffd 👩‍🌾 fine"
FORMULAS = ['=HYPERLINK("http://x","y")', "+39 0461", "- un trattino", "@SUM(1)", "'=già citato", "<r><t>x</t></r>"]
FULL_ENTRY = {
    "text": 'Si fa così; "piano",\npoi forte. _x0041_',
    "local_name": "El pan de sègala",
    "language": "solandro",
    "category": "Cucina",
    "place": "Città",
    "coordinates": "-12.5, 11.12",
    "period": "anni '50",
    "occasion": "Natale",
    "learned_from": "la nonna",
    "licence": "CC BY-SA 4.0",
    "tags": ["pane, nero", "a; b", "forno"],
    "domains": ["craftsmanship", "social_practices"],
    "nature": "tradition",
    "extra": {"Scaffale": "A1", "title": "un altro titolo", "Comune": "=1+1"},
}
CUES = """WEBVTT

00:00.000 --> 00:00.900
<v Anna>Perché 🍞 sì &amp; no --&gt; &lt;forse&gt;

00:00.500 --> 00:01.000
<v Anna>e intanto

00:01.000 --> 00:01.500
<v Bruno>più piano

00:01.500 --> 00:02.000
<v Chiusa>parolachiusa
"""


class Scene:
    """Anna is open and named; Bruno's words are open, under a pseudonym; Chiusa has given no consent."""

    def __init__(self, ours):
        self.ours = ours
        about = IdentityForm(name="Pro Loco d’Alpe", contact="a@example.org", terms="CC BY 4.0", identifier="a.example")
        set_identity(ours.archive, OPERATOR, about)
        people = People(ours.archive, OPERATOR)
        self.anna, self.bruno, self.chiusa = map(people.add, ("Anna", "Bruno", "Chiusa"))
        ours.consent("Anna", "public", named=True, licence="Citate sempre Anna")
        ours.consent("Bruno", "public", licence="Citate sempre Bruno")
        known = [{"name": name, "person": ours.person(name)} for name in ("Anna", "Bruno", "Chiusa")]
        moves = [
            registers("Il pane nero", "Anna", **FULL_ENTRY),
            registers("titolochiuso", "Chiusa"),
            *tells(TOLD, "Anna", about="Il pane nero"),
            *tells("parolasbagliata", "Bruno"),
            *tells("parolachiusa", "Chiusa"),
        ]
        evening = {"title": "La veglia", "played_on": "2025-03-01", "place": "Città", "players": known}
        self.ocanto = ours.add(ocanto_record(*moves, **evening), level="public")
        tellings.reword(ours.archive, OPERATOR, self.ocanto, 6, "Il forno era di tutti.")
        self.tale = ours.add(self.tale_record(known), level="public")
        self.mandarin = ours.add(example("mandarin"), level="public")
        self.closed = ours.add(ocanto_record(registers("vocedeisoci"), title="seratadeisoci"))
        for text in FORMULAS:
            ours.enter(text, level="public", text=text)
        self.fable = ours.enter("La volpe", level="public", nature="invented", keepers=[self.bruno], category="cucina")
        voices = {"Anna": self.anna, "Bruno": self.bruno, "Chiusa": self.chiusa}
        self.evening = ours.attach(make_media("ogg"), CUES, game=self.ocanto, level="public", people=voices)
        Recordings(ours.archive, OPERATOR).point(self.ocanto, 4, self.evening, 0, 900)
        self.sound = make_media("mp3", seconds=1)
        cue = "WEBVTT\n\n00:00.000 --> 00:00.500\nc’era una volpe\n"
        self.song = ours.attach(self.sound, cue, entry=self.fable, level="public")
        self.pseudonym = ours.games(OPERATOR.at_level("public"))[-1]["players"][1]

    def tale_record(self, known):
        tower = {"name": "Torre", "kind": "place"}
        record = tale_record(
            {"move": "story", "player": "Anna", "text": "C’era una Torre.", "elements": [tower]},
            {"move": "act", "player": "Anna", "action": "plan", "text": "Salimmo sulla Torre.", "mentions": ["Torre"]},
            {"move": "blunt", "player": "Bruno", "text": "Volammo sulla Torre."},
            {"move": "blunt", "player": "Chiusa", "text": "parolachiusa sulla Torre."},
        )
        record["players"][:3] = [hero | person for hero, person in zip(record["players"], known, strict=False)]
        return record

    def export(self, format, level="public", language="en", **scope):
        return export(self.ours, format, level, language, **scope)

    def bytes(self, format, level="public", language="en", **scope):
        return b"".join(self.export(format, level, language, **scope).stream())


def export(ours, format, level="public", language="en", asker=OPERATOR, **scope):
    projector = ours.custode.projector
    return Export(projector, asker, format, Scope(**scope), level=level, language=language, base_url=BASE_URL)


def unzipped(saved):
    with ZipFile(io.BytesIO(saved)) as bundle:
        return {name: bundle.read(name) for name in bundle.namelist()}


def all_text(saved):
    """Of a file, or of all the names and files in a zip."""
    if saved[:2] != b"PK":
        return saved.decode(errors="replace")
    return " ".join(f"{name} {all_text(inside)}" for name, inside in unzipped(saved).items())


def valid(saved, schema):
    """The document, once somebody else's schema has accepted it."""
    if not SCHEMAS.is_dir():
        pytest.skip(f"other people's schemas are not at {SCHEMAS}")
    document = etree.fromstring(saved)
    etree.XMLSchema(etree.parse(SCHEMAS / schema)).assertValid(document)
    return document
