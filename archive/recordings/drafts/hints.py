"""The names and words that the recogniser is told to expect. It may write one where nobody said it, so a hint
counts as a part of the draft."""

import re
from collections.abc import Iterable, Iterator

from archive.archive import Archive
from archive.state.items import read_entries
from domain import streams
from domain.media.cues import Cue, TranscriptSet
from domain.media.descriptions import RecordingDescription, RecordingMoved
from domain.media.recordings import Recording, SpeakersSet
from domain.privacy.gate import Gate
from domain.privacy.levels import OPERATOR, PUBLIC, RANK, Viewer
from domain.register.heritage import Description
from domain.text.names import fold
from domain.values import Words

_MARKED = re.compile(r"[«“\"]([^«»“”\"\n]{2,40})[»”\"]|(?<=[\w,;] )(\w{3,})")
_LONGEST = 80


def hints_for(archive: Archive, recording: Recording) -> list[str]:
    """The most useful first. Its description is opened and closed together with it. Anything else must be open to
    members, and to everybody to whom its words are open today."""
    own, about = archive.gate(OPERATOR), recording.description
    if (file := own.unjudged(recording.file)) is None:
        return []
    reach = own.reach(file._replace(kind="words", closed_to="public"))
    gate = archive.gate(Viewer(min(reach, "members", key=RANK.__getitem__)))
    people = filter(None, map(gate.person, filter(None, (*recording.speakers, about.maker))))
    entries = read_entries(archive.log, [recording.entry] if recording.entry else []).values()
    found = [
        *_read(gate, (person.name for person in people)),
        *_read(own, (about.place, about.title)),
        *_read(gate, (words for each in entries for words in _terms(each.entry.description))),
        *(term for text in _read(own, [about.text]) for term in _marked(text)),
    ]
    return list(dict.fromkeys(" ".join(each.split()) for each in found if len(each) <= _LONGEST))


def cues_with_closed_hints(archive: Archive, recording: Recording) -> list[Cue]:
    """The unchecked ones that hold what may have been a hint, unless that is public: a level can change later."""
    own, public = archive.gate(OPERATOR), archive.gate(PUBLIC)
    stream = streams.recording(recording.id)
    history = archive.log.streams([stream], first_and=[SpeakersSet, TranscriptSet, RecordingMoved])[stream]
    events = [each.event for each in history]
    people = {person for event in events for person in getattr(event, "speakers", ())}
    people |= {each.maker for each in recording.descriptions if each.maker}
    entries = read_entries(archive.log, {entry for event in events if (entry := getattr(event, "entry", None))})
    names = [person.name for person in map(own.person, people) if person]
    terms = [words for each in entries.values() for version in each.entry.versions for words in _terms(version)]

    def closed(values: Iterable[Words]) -> Iterator[str]:
        return _read(own, (each for each in values if public.read(each) is None))

    sought = {_spaced(part) for name in closed(names) for part in _spaced(name).split() if len(part) > 2}
    sought |= set(map(_spaced, closed(terms))) - {_spaced("")}
    described, about = set(_described(own, recording.descriptions[-1:])), recording.description
    still_said = _spaced(" ".join(_read(own, (about.place, about.title, about.text))))
    sought |= {each for each in _described(own, recording.descriptions[:-1]) if each not in still_said}
    # A cue that names its speaker no longer follows everybody's consent, as the description does.
    if len(recording.speakers) < 2 or all(map(public.read, about.texts())):
        described = set()
    own.fetch(cue.text for cue in recording.cues)
    texts = ((cue, _spaced(text)) for cue in recording.cues if not cue.checked for text in _read(own, [cue.text]))
    return [cue for cue, text in texts if any(each in text for each in (sought | described if cue.speaker else sought))]


def _described(gate: Gate, descriptions: Iterable[RecordingDescription]) -> Iterator[str]:
    for about in descriptions:
        marked = (term for text in _read(gate, [about.text]) for term in _marked(text))
        yield from filter(str.strip, map(_spaced, (*_read(gate, (about.place, about.title)), *marked)))


def _terms(description: Description) -> list[Words]:
    return [*filter(None, [description.title, description.place]), *description.tags]


def _read(gate: Gate, values: Iterable[Words | None]) -> Iterator[str]:
    return (kept.value for each in values if each and (kept := gate.read(each)))


def _marked(text: str) -> Iterator[str]:
    """What stands in quotation marks, or has a capital within a sentence."""
    return (quoted or word for quoted, word in _MARKED.findall(text) if quoted or word[0].isupper())


def _spaced(text: str) -> str:
    words = " ".join(re.findall(r"\w+", fold(text)))
    return f" {words} "
