"""Quella Volta's events as the moves of a record."""

from collections.abc import Sequence

from domain.play.lens import Lens
from domain.play.set_up import NewElement
from domain.play.worlds import Element, MemoryEvent
from domain.quella_volta import events as happened
from domain.quella_volta import moves
from domain.quella_volta.events import QuellaVoltaOpened, TaleEvent


def write_set_up(opened: QuellaVoltaOpened, players: Sequence[dict[str, object]]) -> dict[str, object]:
    heroes = [player | {"character": each} for player, each in zip(players, opened.characters, strict=True)]
    return {"rules": opened.rules, "players": heroes}


def write(event: TaleEvent | MemoryEvent, lens: Lens) -> moves.QuellaVoltaMove | None:
    names = lens.names

    def new(element: Element) -> NewElement:
        return NewElement(name=lens.element(element), kind=element.kind)

    match event:
        case happened.ObjectivesDealt():
            hands = ([int(kept.value) for card in hand if (kept := lens.read(card))] for hand in event.cards)
            return moves.Deal(move="deal", cards=dict(zip(names, hands, strict=True)))
        case happened.StoryRead():
            elements = [new(element) for element in event.elements]
            return moves.Story(move="story", player=names[event.seat], text=lens.text(event.text), elements=elements)
        case happened.SentenceSpoken():
            return moves.Act(
                move="act",
                player=names[event.seat],
                action=event.action,
                text=lens.text(event.text),
                mentions=[lens.element(element) for element in event.mentions],
                raise_cost=event.raised,
                introduces=new(event.introduces) if event.introduces else None,
            )
        case happened.SentenceBlunted():
            return moves.Blunt.model_validate(
                {
                    "move": "blunt",
                    "player": names[event.seat],
                    "text": lens.text(event.text),
                    "replace": event.replaces and lens.element(event.replaces),
                    "with": event.mentions and lens.element(event.mentions),
                    "introduces": event.introduces and new(event.introduces),
                }
            )
        case happened.PlayerPassed():
            return moves.Pass(move="pass", player=names[event.seat])
        case happened.RoundScored():
            verdicts = (
                moves.Verdict.model_validate({"card": each.card or "unknown", "met": each.met}) for each in event.shown
            )
            return moves.Score(move="score", results=dict(zip(names, verdicts, strict=True)))
        case happened.HeroAdjusted():
            values = moves.HeroValues(sparks=event.sparks, grams=event.grams, passed=event.passed)
            return moves.QuellaVoltaAdjust(
                move="adjust", player=names[event.seat], reason=lens.text(event.reason), set=values
            )
    return None
