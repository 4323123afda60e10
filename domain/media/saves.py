"""What the transcript editor sends, and why a cue of it may be refused."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from domain.errors import Conflict, Unfit
from domain.input_types import Count, Flag, GivenId, Name, Notation, OptionalText, Several, WrittenText, not_withheld
from domain.limits import CUES_SAVED_AT_ONCE
from domain.text.messages import _, joined
from domain.text.wording import Wording

Ref = Annotated[str, StringConstraints(strict=True, min_length=1, max_length=60)]
Reason = Literal["changed", "removed", "withheld", "closed"]


class CueEdit(Notation):
    """A changed, new or restored cue, whole."""

    key: Count | None = None
    rev: Count | None = None
    """The revision that was changed."""
    ref: Ref | None = None
    """What the sender calls a new cue."""
    after: Count | Ref | None = None
    """The cue before it, or `null` for the first. If left out, a cue stays where it is, and a new one goes by time."""
    start_ms: Count | None = None
    end_ms: Count | None = None
    """Neither, for a cue with no times."""
    speaker: Name | None = None
    """A person's id, a speaker's name, or a new person's."""
    text: WrittenText
    translation: OptionalText = None
    sources: Annotated[list[Count], Field(alias="from", max_length=CUES_SAVED_AT_ONCE, fail_fast=True)] = []  # noqa: RUF012
    """The keys of other cues whose words came into it."""
    checked: Flag | None = None
    """Only if a person has marked it, or taken the mark back."""
    speaker_chosen: Flag = False
    """Whether a person chose its speaker after joining different speakers' cues."""

    @classmethod
    def nullable(cls) -> frozenset[str]:
        return frozenset({"after"})

    @property
    def is_placed(self) -> bool:
        return "after" in self.model_fields_set

    @model_validator(mode="after")
    def _check(self) -> Self:
        not_withheld(self.translation)
        if (self.key is None) == (self.ref is None) or (self.key is None) != (self.rev is None):
            raise Unfit(_("must have either `key` and `rev`, or `ref`"))
        if (self.start_ms is None) != (self.end_ms is None):
            raise Unfit(_("must have both `start_ms` and `end_ms`, or neither"))
        return self


class Removal(Notation):
    key: Count
    rev: Count


class Save(Notation):
    id: GivenId
    """The same save is stored once, however often it is sent."""
    version: Annotated[str, StringConstraints(strict=True, max_length=100)]
    """Of the transcript, as the sender last read it."""
    cues: Annotated[list[CueEdit], Field(max_length=CUES_SAVED_AT_ONCE, fail_fast=True)] = []  # noqa: RUF012
    removed: Annotated[list[Removal], Field(max_length=CUES_SAVED_AT_ONCE, fail_fast=True)] = []  # noqa: RUF012
    speakers: Several[Name] = []  # noqa: RUF012
    """Who joins the recording's speakers, with no cue yet."""
    hide_earlier: Flag = False
    """Keep every earlier wording of these cues for the archivists."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        named = Counter([*(each.ref or each.key for each in self.cues), *(each.key for each in self.removed)])
        for name in (name for name, count in named.items() if count > 1):
            raise Unfit(_("names the cue {name} twice", name=str(name)))
        return self


class CueClash(NamedTuple):
    key: int | None
    ref: str | None
    reason: Reason
    wording: Wording


class CuesClash(Conflict):
    """The save would hold without these cues."""

    code = "clash"

    def __init__(self, clashes: Sequence[CueClash]) -> None:
        super().__init__(joined([clashes[0].wording, _("Nothing was stored.")]))
        self.clashes = clashes
