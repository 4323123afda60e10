"""Retellings side by side, with their differences marked. A sentence is shown in the same way through its Bluntings."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from domain.errors import Malformed
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.text.messages import _
from projections.engine.projector import Projector
from projections.indexes.retellings import Origin
from projections.register.excerpts import Sound
from projections.register.retellings.differences import Piece, Tally, differences, unmarked
from projections.register.retellings.links import Links, Retold, in_time
from projections.register.retellings.versions import Heard, Version

MOST_SHOWN = 8
USUALLY_SHOWN = 6
PREVIOUS = "previous"
Order = Literal["date", "narrator"]


class Choice(Version):
    origin: Origin | None = None
    """How it came to be linked to the entry. `null` if it is not."""


class Turn(View):
    """What one speaker says at a stretch."""

    speaker: str | None
    checked: bool
    withheld: bool
    pieces: list[Piece]


class Column(Version):
    against: str | None
    """The key of the one from which its differences are marked."""
    words: Tally | None
    """`null` if there is none, or if either is too long to be marked."""
    turns: list[Turn]
    sounds: list[Sound]
    """Only its own stretch, and only what the viewer may hear."""
    heard: list[Heard] = Field(exclude=True, repr=False)


class Story(View):
    subject: Version
    versions: list[Choice]
    """An entry's retellings by date and narrator, and then its own text; or a sentence's wordings."""
    retells: list[Retold]
    """Of a telling or an excerpt."""
    lapsed: list[str]
    """For archivists: the keys of linked excerpts whose words are gone."""


class Comparison(Story):
    order: Order
    against: str | None
    """A column's key, or `previous`."""
    columns: list[Column]


def story(projector: Projector, viewer: Viewer, typed: str, language: str = "en") -> Story | None:
    """What there is to compare. None for a duplicate, and for words that today's transcript does not have."""
    links = Links(projector, viewer, language)
    subject = links.versions.named(typed)
    return _story(links, subject) if subject and subject.id not in links.versions.survivors else None


def compare(
    projector: Projector,
    viewer: Viewer,
    typed: str,
    show: Sequence[str] = (),
    against: str | None = None,
    order: Order = "date",
    language: str = "en",
) -> Comparison:
    """`show` may also name what is not linked. By default an entry's retellings are set against the earliest,
    and each wording of a sentence against the one before."""
    links, base = Links(projector, viewer, language), None if against in (None, "", PREVIOUS) else against
    if len(set(show)) > MOST_SHOWN:
        raise Malformed(_("At most {most} can be compared at once.", most=MOST_SHOWN))
    whole = _story(links, links.subject(typed))
    known = {each.key: each for each in whole.versions}

    def chosen(key: str) -> Choice:
        if key in known:
            return known[key]
        found = links.versions.find(key)
        return known.setdefault(found.key, Choice(**dict(found)))

    shown = list(map(chosen, dict.fromkeys(show))) or _usual(whole.versions)
    reference = chosen(base) if base else None
    shown = list({each.key: each for each in (*shown, *filter(None, [reference]))}.values())
    shown.sort(key=lambda each: (each.kind == "entry", in_time(each)))
    if not against and whole.subject.kind == "entry" and shown:
        reference = shown[0]
    if order == "narrator":
        shown.sort(key=lambda each: [name.casefold() for name in each.narrators])
    bases = [reference] * len(shown) if reference else [None, *shown]
    return Comparison(
        **dict(whole.model_copy(update={"versions": list(known.values())})),
        order=order,
        against=reference.key if reference else PREVIOUS if shown else None,
        columns=[_column(links, each, None if its is each else its) for each, its in zip(shown, bases, strict=False)],
    )


def _story(links: Links, subject: Version) -> Story:
    if subject.kind == "entry":
        joined = links.retellings(subject.id)
        versions = [Choice(**dict(each.version), origin=each.origin) for each in joined]
        versions += [Choice(**dict(subject))] if subject.paragraphs else []
        return Story(subject=subject, versions=versions, retells=[], lapsed=links.lapsed(subject.id, joined))
    wordings = [] if subject.kind == "excerpt" else links.versions.wordings(subject.id)
    versions = [Choice(**dict(each)) for each in (wordings if len(wordings) > 1 else [subject])]
    return Story(subject=subject, versions=versions, retells=links.retold([subject])[subject.key], lapsed=[])


def _usual(versions: Sequence[Choice]) -> list[Choice]:
    """The first, the last, and some from the years between. An entry's own text only makes up a pair."""
    standing = [each for each in versions if not each.retracted] or list(versions)
    told = [each for each in standing if each.kind != "entry"]
    if len(told) <= USUALLY_SHOWN:
        return told if len(told) > 1 else standing
    return [told[round(place * (len(told) - 1) / (USUALLY_SHOWN - 1))] for place in range(USUALLY_SHOWN)]


def _column(links: Links, version: Version, base: Version | None) -> Column:
    marked = differences(base.texts, version.texts) if base else unmarked(version.texts)
    heard = links.versions.heard(version)
    return Column(
        **{name: getattr(version, name) for name in Version.model_fields},
        against=base.key if base else None,
        words=marked.tally,
        turns=[
            Turn(speaker=each.speaker, checked=each.checked, withheld=each.text is None, pieces=pieces)
            for each, pieces in zip(version.paragraphs, marked.paragraphs, strict=True)
        ],
        sounds=[sound for each in heard for sound in each.sounds],
        heard=heard,
    )
