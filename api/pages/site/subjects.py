"""What a page is about, for its link preview, its schema.org data and the search. It is read from its facts."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from api.pages import vocabulary
from domain.games import GAMES
from domain.values import Id
from projections.register.results import Item
from projections.views.recordings import Playable, RecordingView

_FILES = {
    "audio": ("recording", "AudioObject"),
    "video": ("recording", "VideoObject"),
    "photograph": ("photograph", "Photograph"),
    "document": ("document", "DigitalDocument"),
}


class Section(NamedTuple):
    anchor: str
    """Its id in the page. A cue that a machine wrote has `draft-` in place of `cue-`."""
    text: str


class Subject(NamedTuple):
    kind: str | None = None
    """As the search offers it. With none, the page is not searched."""
    schema: str = "WebPage"
    text: str | None = None
    """Never a machine's words."""
    people: Sequence[str] = ()
    details: Sequence[str] = ()
    sections: Sequence[Section] = ()
    place: str | None = None
    years: tuple[int, int] | None = None
    picture: Id | None = None
    file: Id | None = None
    is_fiction: bool = False
    is_superseded: bool = False
    """Its words have since been corrected. A citation still finds them, but no other site is told of them."""


def subject_of(shown: Mapping[str, Any], fiction: Collection[Id]) -> Subject:
    """`fiction` are the recordings of what was invented."""
    describe = _DESCRIBERS.get(shown["template"])
    subject = describe(shown) if describe else Subject()
    return subject._replace(is_fiction=True) if "recording" in shown and shown["recording"].id in fiction else subject


def _text(given: object) -> str | None:
    """Not what is withheld."""
    return given if isinstance(given, str) else None


def _texts(given: Iterable[object]) -> list[str]:
    return [text for each in given if (text := _text(each))]


def _picture(files: Iterable[Playable]) -> Id | None:
    return next((each.id for each in files if each.browser_copy and each.sort != "audio"), None)


def _item(shown: Mapping[str, Any]) -> Subject:
    item: Item = shown["item"]
    details = (*(getattr(item, name) for name in vocabulary.ENTRY_DETAILS), *item.tags, *item.extra.values())
    if not item.is_current or item.merged_into:
        return Subject(is_superseded=True)
    return Subject(
        kind=item.kind if item.kind != "passage" else None,
        schema="CreativeWork",
        text=_text(item.text) if item.checked else None,
        people=item.speakers,
        details=_texts(details),
        place=_text(item.place),
        years=item.years,
        picture=_picture(item.recordings),
        is_fiction=item.nature == "invented",
    )


def _recording(shown: Mapping[str, Any]) -> Subject:
    recording: RecordingView = shown["recording"]
    chapters = [
        Section(f"chapter-{each.key}", ". ".join(_texts((each.title, each.synopsis, *each.keywords))))
        for each in recording.chapters
    ]
    cues = [
        Section(f"{'cue' if each.checked else 'draft'}-{each.id}", " — ".join(_texts((each.text, each.translation))))
        for each in recording.cues
    ]
    maker = None if recording.maker in recording.speakers else recording.maker
    date = re.sub(r"^(\d{4})-\d\d-\d\d$", r"\1", _text(recording.date) or "")
    kind, schema = _FILES[recording.sort]
    return Subject(
        kind=kind,
        schema=schema,
        text=_text(recording.text),
        people=recording.speakers,
        details=_texts((date, recording.place, recording.language, maker)),
        sections=[*chapters, *cues, *(Section("text", each) for each in _texts([recording.document_text]))],
        place=_text(recording.place),
        picture=_picture([recording]),
        file=recording.id if recording.browser_copy else None,
    )


def _excerpt(shown: Mapping[str, Any]) -> Subject:
    cited = shown["excerpt"]
    return Subject(
        schema="Quotation", is_fiction=cited.nature == "invented", is_superseded=cited.standing != "unchanged"
    )


def _narrator(shown: Mapping[str, Any]) -> Subject:
    return Subject("narrator", "ProfilePage", shown["narrator"].details.biography)


def _collection(shown: Mapping[str, Any]) -> Subject:
    collection = shown["collection"]
    files = (file for each in collection.items for file in each.files)
    return Subject("collection", "Collection", _text(collection.introduction), picture=_picture(files))


def _evening(shown: Mapping[str, Any]) -> Subject:
    heading = shown["scene"].heading
    details = _texts((GAMES[heading.game].title, heading.place))
    return Subject("evening", "CreativeWork", None, heading.players, details, is_fiction=bool(heading.world))


def _home(shown: Mapping[str, Any]) -> Subject:
    return Subject(schema="WebSite", picture=next((each.file.id for each in shown["home"].photographs), None))


def _invention(shown: Mapping[str, Any]) -> Subject:
    return Subject("world", "CreativeWork", is_fiction=True)


_DESCRIBERS: dict[str, Callable[[Mapping[str, Any]], Subject]] = {
    "reading/home.html": _home,
    "reading/item.html": _item,
    "reading/recording.html": _recording,
    "reading/narrator.html": _narrator,
    "collections/collection.html": _collection,
    "replay/replay.html": _evening,
    "reading/world.html": _invention,
    "reading/element.html": _invention,
    "reading/excerpt.html": _excerpt,
}
