"""The Register's answers."""

from typing import TYPE_CHECKING, Literal

from pydantic import Field, create_model

from domain.input_types import Shown
from domain.play.views import View
from domain.privacy.levels import Level
from domain.register.entry_fields import SHOWN_FIELDS, Domain
from domain.text.wording import Nature
from domain.values import Id, Words
from projections.indexes.register import Kind
from projections.register.facets import Count, Facet
from projections.register.snippets import Span
from projections.views.citations import Citation
from projections.views.earlier_transcripts import Line, Standing
from projections.views.portraits import Byline
from projections.views.recordings import Attachment


class Hit(View):
    id: Id
    kind: Kind
    title: str
    """Its title; or the prompt that drew a telling out; or the title of a passage's recording, and the time."""
    snippet: str
    title_highlights: list[Span]
    highlights: list[Span]
    """Where the snippet matched: from and to, in Unicode code points."""
    nature: Nature | None
    """`invented` marks fiction, which is no testimony."""
    period: Shown | None
    """Its date, as it was typed. A passage has its recording's, and so its place and language."""
    place: Shown | None
    language: Shown | None
    evening_place: str | None
    """Of an entry: where its evening was played, if the viewer may see that evening."""
    speakers: list[str]
    bylines: list[Byline]
    """The same people, with their pages."""
    level: Level
    game: Id | None
    """`null` too if the viewer may not see that game."""
    move: int | None
    about: Id | None
    """The entry that this telling retells."""
    recording: Id | None
    second: float | None
    """Where a passage starts in its recording; `null` too for one that came with no times."""
    checked: bool
    """False for a passage that a machine wrote, until a person has checked it."""
    retracted: bool
    withdrawn: bool
    merged_into: Id | None
    runs_on: int = Field(0, exclude=True)
    """Through how many more cues what was sought goes on."""

    @property
    def pick(self) -> str:
        """How a tick names it."""
        return f"{self.id}+{self.runs_on}" if self.runs_on else self.id


class Hits(View):
    total: int
    items: list[Hit]


class Widened(View):
    word: str
    to: list[str]


class Results(Hits):
    widened: list[Widened]
    """The words that matched nothing, and the near spellings that were sought instead."""
    facets: dict[Facet, list[Count]] | None
    ignored: list[str] = Field(default_factory=list)
    """The request's parameters that mean nothing here."""


class Change(View):
    change: Literal[
        "registered",
        "corrected",
        "level_set",
        "withdrawn",
        "restored",
        "merged",
        "absorbed",
        "attached",
        "detached",
        "reworded",
        "removed",
    ]
    at: str
    version: int
    """The item's version after it."""
    readable: bool
    """Whether the viewer may read that version."""
    by: str | None
    """The account; for archivists only."""


class Retelling(Hit):
    played_on: str | None


class OtherWording(View):
    text: str
    speakers: list[str]
    move: int | None
    retracted: bool


def _texts() -> dict[str, object]:
    """A hit has the title already."""
    fields: dict[str, object] = {}
    for name in SHOWN_FIELDS[1:]:
        fields[name] = Shown | None
        if name == "period":
            fields["years"] = tuple[int, int] | None
            fields["feast_days"] = list[str]
    return fields


if TYPE_CHECKING:

    class _Described(Hit): ...
else:
    _Described = create_model("Described", __base__=Hit, **_texts())


class Item(_Described):
    """An item of the Register, whole."""

    text: Shown | None
    years: tuple[int, int] | None
    """The first and last year that `period` gives."""
    feast_days: list[str]
    """The days of every year that `period` or `occasion` names, each as `MM-DD`."""
    tags: list[Shown]
    domains: list[Domain]
    extra: dict[str, Shown]
    keepers: list[Id]
    references: dict[str, Words]
    """For archivists: by these, one outdated text can be erased."""
    rough: bool = False
    """Whether its `coordinates` are rounded."""
    exact_coordinates: str | None = None
    """Of a rough entry, inside the association."""
    import_withdrawn: bool = False
    """If so, only importing its file again brings it back."""
    version: int | None
    history: list[Change]
    """Of a telling or a passage, empty until its words change."""
    is_current: bool
    """False for an earlier version, and for a passage that has left its transcript."""
    standing: Standing | None
    today: list[Line] | None
    """These two as for an excerpt, of a telling or a passage that is not current."""
    translation: Shown | None
    """Of a passage."""
    merged: list[Id]
    """The duplicates that were merged into this entry."""
    retellings: list[Retelling]
    """An entry's tellings, the one of which it was made among them, from the earliest evening on."""
    drawn: list[Shown]
    """What the Generator gave for a telling."""
    wordings: list[OtherWording]
    """A blunted sentence's other wordings, from the earliest on."""
    recordings: list[Attachment]
    citation: Citation
