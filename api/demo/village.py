"""Enters what village.toml tells of the invented village, by the commands that an archivist would use."""

import tomllib
from collections.abc import Mapping

from pydantic import BaseModel

from api.demo.files import FOLDER, add_picture
from api.wiring import Custode
from archive.people.commands import People
from archive.people.describing import choose_pseudonym, describe
from archive.publishing.home import arrange_home
from archive.recordings.commands import Recordings, Target
from archive.recordings.logo import set_logo
from archive.register.collections import Collections
from archive.register.entries import Entries
from archive.register.places import place_name
from archive.register.retellings import link
from archive.state.items import find_recording
from domain.media.chapter_fields import ChapterFields
from domain.media.description_fields import RecordingFields
from domain.media.excerpts import Excerpt
from domain.privacy.consent import ConsentForm
from domain.privacy.detail_forms import DetailChanges
from domain.privacy.levels import OPERATOR, PUBLIC
from domain.publishing.home import HomeChanges
from domain.register.collections import Member
from domain.register.entries import EntryForm
from domain.register.places import PlaceForm
from domain.register.retellings import Link
from domain.values import Id
from exchange.transcripts import read_transcript
from projections.engine.paging import Page
from projections.register.excerpts import Excerpts, Selection
from projections.register.retellings.links import Links
from projections.register.searching import search
from projections.views.people import Directory

Ids = Mapping[str, Id]
"""By name or title."""
OF_EVERY_ENTRY = {"language": "dialetto inventato", "nature": "invented", "level": "public"}
NOTE = {"Nota": "L’usanza, il luogo e le persone sono inventati. Di vero c’è solo la valle sulla mappa."}


class Narrator(BaseModel):
    name: str
    pseudonym: str | None = None
    details: DetailChanges


class Chapter(BaseModel):
    cue: int
    """At which it starts, counted from 1."""
    title: str
    synopsis: str
    keywords: list[str]


class Sound(BaseModel):
    entry: str
    speakers: list[str]
    description: RecordingFields
    chapters: list[Chapter] = []


class Legend(BaseModel):
    entry: str
    cues: dict[str, tuple[int, int]]
    searched: str
    """Words by which its telling is found among the evenings."""


class Collection(BaseModel):
    title: str
    introduction: str
    pieces: list[str]


class Home(BaseModel):
    collections: list[str]
    photographs: list[str]
    voice: str


class Village(BaseModel):
    places: list[PlaceForm]
    narrators: list[Narrator]
    entries: list[EntryForm]
    pictures: dict[str, tuple[str, str]]
    sounds: dict[str, Sound]
    legend: Legend
    collections: list[Collection]
    home: Home


def add_village(custode: Custode) -> None:
    """It builds on the evenings: their people, their entries and one of their tellings."""
    archive = custode.archive
    village = Village.model_validate(tomllib.loads((FOLDER / "village.toml").read_text(encoding="utf-8")))
    earlier = search(custode.projector, PUBLIC, "", {"kind": "entry"}, Page(100)).items
    entries = {str(each.title): each.id for each in earlier}
    people = {each.name: each.id for each in Directory(custode.projector, OPERATOR).all(Page(100)).items}
    people |= {each.name: _add_narrator(custode, each) for each in village.narrators}
    for form in village.entries:
        common = OF_EVERY_ENTRY | {"keepers": [people[each] for each in form.keepers], "extra": NOTE}
        entries[str(form.title)] = Entries(archive, OPERATOR).add(form.model_copy(update=common))
    for place in village.places:
        place_name(archive, OPERATOR, place)
    sounds = {name: _add_sound(custode, name, each, entries, people) for name, each in village.sounds.items()}
    pictures = {name: add_picture(archive, name, entries[of], title) for name, (of, title) in village.pictures.items()}
    pieces: dict[str, Member] = {**entries, **_retell(custode, village.legend, entries, sounds)}
    collections = {
        each.title: Collections(archive, OPERATOR).make(
            each.title, each.introduction, "public", [pieces[piece] for piece in each.pieces]
        )
        for each in village.collections
    }
    chosen = HomeChanges(
        collections=[collections[each] for each in village.home.collections],
        photographs=[pictures[each] for each in village.home.photographs],
        voice=sounds[village.home.voice],
    )
    arrange_home(archive, OPERATOR, chosen)
    set_logo(archive, OPERATOR, FOLDER / "pictures" / "logo.png")


def _add_narrator(custode: Custode, narrator: Narrator) -> Id:
    people = People(custode.archive, OPERATOR)
    person, named = people.add(narrator.name), narrator.pseudonym is None
    consent = ConsentForm(words="public", voice="public", named=named, described=True, licence="CC BY 4.0")
    people.record_consent(person, consent)
    describe(custode.archive, OPERATOR, person, narrator.details)
    if not named:
        choose_pseudonym(custode.archive, OPERATOR, person, narrator.pseudonym)
    return person


def _add_sound(custode: Custode, name: str, sound: Sound, entries: Ids, people: Ids) -> Id:
    source = FOLDER / "sounds" / f"{name}.ogg"
    transcript = read_transcript(source.with_suffix(".vtt").read_bytes())
    index = [
        ChapterFields(start=transcript.cues[each.cue - 1].start_ms / 1000, **each.model_dump(exclude={"cue"}))
        for each in sound.chapters
    ]
    added = Recordings(custode.archive, OPERATOR).add(
        source,
        Target(entry=entries[sound.entry]),
        speakers=[people[each] for each in sound.speakers],
        level="public",
        transcript=transcript._replace(chapters=index),
        description=sound.description,
    )
    return added.id


def _retell(custode: Custode, legend: Legend, entries: Ids, sounds: Ids) -> dict[str, Excerpt]:
    """Gives the versions that are heard in a sound, by its name."""
    excerpts = {}
    for name, (first, last) in legend.cues.items():
        cues = find_recording(custode.archive.log, sounds[name]).recording.cues
        chosen = Selection(cues[first - 1].key, cues[last - 1].key)
        excerpts[name] = Excerpts(custode.projector, PUBLIC, sounds[name]).of(chosen)
        link(custode.archive, OPERATOR, Link(entry=entries[legend.entry], excerpt=excerpts[name]))
    (telling,) = search(custode.projector, PUBLIC, legend.searched, {"kind": "telling"}, Page(2)).items
    Links(custode.projector, OPERATOR).link(entries[legend.entry], telling.id)
    return excerpts
