"""The four heroes, their tale and their world."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from textwrap import shorten
from typing import NamedTuple

from api.pages.games.move_text import is_only_heard, worded_by
from api.pages.games.scene import Scene, alike
from archive.games.story_cards import turned_down
from domain.input_types import Shown
from domain.play.history import Step
from domain.play.state import State
from domain.privacy.levels import Viewer
from domain.quella_volta import heroes, terms
from domain.quella_volta.moves import HERO_NAMES
from domain.quella_volta.objectives import lacking
from domain.quella_volta.rules import ROUNDS
from domain.quella_volta.settling import STRENGTHENING, settled
from domain.quella_volta.state import Tale
from domain.register.heritage import Telling
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import WITHHELD
from projections.views import rulebooks
from projections.views.rulebooks import CardView
from projections.views.world_results import Remembered
from projections.views.worlds import strongest_first


class Hero(NamedTuple):
    title: Wording
    power: Wording


class Sentence(NamedTuple):
    step: Step
    text: Shown | None
    speakers: list[str]
    """Who spoke it, and then who blunted it."""
    is_story: bool
    only_heard: bool


HEROES = {
    heroes.DWARF: Hero(HERO_NAMES[heroes.DWARF], _("Pays 1 less to blunt.")),
    heroes.ELF: Hero(HERO_NAMES[heroes.ELF], _("Gets 1 more Spark, and may raise the cost.")),
    heroes.HUMAN: Hero(HERO_NAMES[heroes.HUMAN], _("May bring in something new while blunting.")),
    heroes.HALFLING: Hero(HERO_NAMES[heroes.HALFLING], _("Holds two objectives, and picks one.")),
}


class QuellaVoltaScene(Scene):
    score_name = _("Grams of Story")
    heroes, rounds, strengthening = HEROES, ROUNDS, STRENGTHENING
    actions, sparks, grams, links = terms.ACTION_NAMES, terms.SPARKS, terms.GRAMS_OF_STORY, terms.LINKS

    @staticmethod
    def scores(state: State) -> Sequence[int]:
        assert isinstance(state, Tale)
        return [hero.grams for hero in state.heroes]

    @staticmethod
    def as_drawn(state: State) -> State:
        assert isinstance(state, Tale)
        sentence = state.sentence
        return state.but(sentence=sentence and sentence.but(versions=(sentence.versions[-1],)))

    @property
    def tale(self) -> Tale:
        assert isinstance(self.step.state, Tale)
        return self.step.state

    @alike
    def sentences(self) -> list[Sentence]:
        """The tale so far: each story and each sentence in its last wording, the open one included."""
        lens, prompts = self.board.lens, self.play.game.prompts
        latest = list(self._last_wordings())[::-1]
        lens.gate.fetch(told.text for _, told in latest if told.text)
        unwritten = {step.move for step, told in latest if told.text == WITHHELD}
        attached = self.board.recordings(unwritten) if unwritten else []
        return [
            Sentence(
                step,
                lens.optional(told.text),
                [self.names[seat] for seat in worded_by(self.play, step)],
                prompts[told.prompt].deck is not None,
                step.move in unwritten and is_only_heard(step, attached),
            )
            for step, told in latest
        ]

    def _last_wordings(self) -> Iterator[tuple[Step, Telling]]:
        """From the latest back, without going through a sentence's earlier ones."""
        place = len(self.line)
        while place:
            step = self.line[place := place - 1]
            if told := self.play.corrected(step).telling:
                yield step, told
                place = bisect_left(self.line, told.rewords or step.move, key=attrgetter("move"))

    def world(self) -> list[Remembered]:
        return strongest_first(self.tale.world, self.board.lens)

    @alike
    def mentionable(self) -> list[Remembered]:
        """The next sentence finds the open one settled."""
        return strongest_first(settled(self.tale).world, self.board.lens)

    @property
    @alike
    def turned_down(self) -> int | None:
        return turned_down(self.archive, [self.play]).get(self.id)

    @alike
    def offered_card(self) -> CardView | None:
        """The Lost Story for this round. One of the association's own is for members, as the deck is."""
        if self.turned_down is None or self.play.from_paper:
            return None
        cards = rulebooks.cards(self.archive, Viewer("members"), self.key, "lost_stories", self.viewer.language)
        deck = rulebooks.shuffled(cards, f"{self.id} stories")
        card = deck[(self.tale.round - 1 + self.turned_down * ROUNDS) % len(deck)]
        return card if card.reference is None or self.viewer.sees("members") else None

    def can_blunt(self) -> list[str]:
        sentence = self.tale.sentence
        return [
            name
            for name, hero in zip(self.names, self.tale.heroes, strict=True)
            if sentence and hero.sparks >= heroes.blunting_cost(sentence, hero.character)
        ]

    def cards_due(self) -> list[tuple[str, int]]:
        due = (heroes.cards_due(hero.character, self.tale.round) for hero in self.tale.heroes)
        return list(zip(self.names, due, strict=True))

    @cached_property
    def objective_choices(self) -> list[tuple[int, str]]:
        cards = sorted(self.drawn("objectives", ""), key=lambda card: card.number)
        return [(card.number, f"{card.number} · {shorten(card.text, 70, placeholder='…')}") for card in cards]

    @property
    def may_not_know_cards(self) -> bool:
        return self.play.from_paper and self.tale.rules.objectives == "table"

    def lacks(self, name: str, card: int) -> bool:
        return bool(lacking(card, self.tale.heroes[self.names.index(name)].credits))

    def unshown(self) -> list[CardView]:
        shown = {each.card for each in self.tale.shown}
        return sorted(
            (card for card in self.drawn("objectives", "") if card.number not in shown), key=lambda card: card.number
        )
