"""Quella Volta's events: a storage contract. What happens to elements is in `domain.worlds`."""

from typing import Literal

from pydantic import JsonValue

from domain.events import Event
from domain.play.events import Adjusted, DrawnBy, GameOpened
from domain.play.worlds import Element
from domain.quella_volta.moves import Action, Character, QuellaVoltaRules
from domain.register.heritage import Telling, Told
from domain.values import Seat, Value, Words

Phase = Literal["deal", "story", "talk", "score"]


class QuellaVoltaOpened(GameOpened):
    stored_as = "quella_volta.game_opened"
    game = "quella_volta"
    rules: QuellaVoltaRules
    characters: tuple[Character, ...]
    first_player: Seat


class RoundOpened(Event):
    stored_as = "quella_volta.round_opened"
    round: int
    sparks: tuple[int, ...]
    """What each player now has."""
    cost: int
    """What each action now costs."""


class TurnPassed(Event):
    stored_as = "quella_volta.turn_passed"
    phase: Phase
    seat: Seat | None


class ObjectivesDealt(Event):
    stored_as = "quella_volta.objectives_dealt"
    cards: tuple[tuple[Words, ...], ...]
    """Each player's, as secrets in the vault."""
    drawn_by: DrawnBy


class StoryRead(Told):
    stored_as = "quella_volta.story_read"
    seat: Seat
    text: Words
    elements: tuple[Element, ...]

    def telling(self) -> Telling:
        return Telling(self.text, "story", "invented", (self.seat,))


class SentenceSpoken(Told):
    stored_as = "quella_volta.sentence_spoken"
    sentence: int
    """The number of this move, by which bluntings refer to the sentence."""
    seat: Seat
    action: Action
    text: Words
    mentions: tuple[Element, ...]
    introduces: Element | None
    raised: bool
    paid: int
    next_cost: int

    def telling(self) -> Telling:
        return Telling(self.text, self.action, "invented", (self.seat,), is_sentence=True)


class TokenTaken(Event):
    stored_as = "quella_volta.token_taken"
    seat: Seat


class SentenceBlunted(Told):
    stored_as = "quella_volta.sentence_blunted"
    sentence: int
    action: Action
    seat: Seat
    text: Words
    replaces: Element | None
    mentions: Element | None
    introduces: Element | None
    paid: int

    def telling(self) -> Telling:
        return Telling(self.text, self.action, "invented", (self.seat,), rewords=self.sentence, is_sentence=True)


class Credit(Value):
    seat: Seat
    action: Action


class SentenceSettled(Event):
    stored_as = "quella_volta.sentence_settled"
    sentence: int
    credits: tuple[Credit, ...]


class PlayerPassed(Event):
    stored_as = "quella_volta.player_passed"
    seat: Seat


class Shown(Value):
    card: int | None
    """None if the notes of an evening from paper do not say."""
    met: bool
    grams: int
    dealt: Words | None
    """The secret that this brings into the open."""


class RoundScored(Event):
    stored_as = "quella_volta.round_scored"
    version = 2
    shown: tuple[Shown, ...]

    @classmethod
    def upcast(cls, data: dict[str, JsonValue], version: int) -> dict[str, JsonValue]:
        """Every card was known."""
        return data


class HeroAdjusted(Adjusted):
    stored_as = "quella_volta.hero_adjusted"
    sparks: int | None
    grams: int | None
    passed: bool | None


TaleEvent = (
    RoundOpened
    | TurnPassed
    | ObjectivesDealt
    | StoryRead
    | SentenceSpoken
    | TokenTaken
    | SentenceBlunted
    | SentenceSettled
    | PlayerPassed
    | RoundScored
    | HeroAdjusted
)
