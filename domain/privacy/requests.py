"""What a narrator asks of the archivists, and what they answer."""

from typing import Literal, Self

from pydantic import model_validator

from domain.errors import Unfit
from domain.events import Event
from domain.input_types import Flag, GivenId, Keyword, Notation, OptionalText
from domain.privacy.consent import Terms
from domain.privacy.levels import Level
from domain.text.messages import _
from domain.values import Id, Value, Words

Wish = Literal["correction", "consent", "reopening", "erasure"]
StoryKind = Literal["telling", "entry", "recording"]

REQUEST_CHARACTERS = 2_000
UNANSWERED_REQUESTS = 50
"""With this, what one person's links can store grows only as archivists answer."""


class StoryPlace(Value):
    kind: StoryKind
    id: Id
    game: Id | None = None
    """A telling's."""


class RequestMade(Event):
    stored_as = "narrator.request_made"
    request: Id
    person: Id
    wish: Wish
    story: StoryPlace | None
    """None if it is about everything."""
    text: Words | None
    terms: Terms | None
    """Those that they wish for."""
    consent_position: int
    """Where the consent that held when they asked stands in their stream."""


class RequestAnswered(Event):
    stored_as = "narrator.request_answered"
    request: Id
    confirmed: bool
    reply: Words | None


class RequestForm(Notation):
    wish: Keyword[Wish]
    story: GivenId | None = None
    """Without it, the request is about everything."""
    text: OptionalText = None
    """In their own words."""
    words: Keyword[Level] | None = None
    voice: Keyword[Level] | None = None
    named: Flag = False
    described: Flag | None = None
    """By default, as it is."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.wish == "correction" and not isinstance(self.text, str):
            raise Unfit(_("must say in `text` what to correct"))
        if self.wish == "reopening" and not self.story:
            raise Unfit(_("must name the `story` to open again"))
        if self.wish == "consent" and (self.story or not (self.words and self.voice)):
            raise Unfit(_("must give `words` and `voice`, and no `story`, to ask for another consent"))
        return self
