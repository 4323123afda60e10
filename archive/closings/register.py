"""Closing games, entries and imports again."""

from contextlib import suppress

from archive.closings.restored import Restored
from archive.games.commands import Games
from archive.people.closures import record_closure
from archive.register.curation import set_level
from archive.register.entries import Entries
from archive.register.sheet_imports import withdraw_import
from archive.state.any_stream import with_parts
from domain import streams
from domain.errors import NotFound, Refusal
from domain.play import tellings
from domain.play.history import Play
from domain.play.moves import Retract
from domain.privacy.closing import StoryClosed
from domain.privacy.closing_acts import EntryFolded, LevelLowered, Retracted, StoryShut, Withdrawn
from domain.privacy.levels import OPERATOR, RANK, Level, strictest

LEVELLED = ("game", "entry", "recording")


def lower(restored: Restored, stream: str, level: Level) -> None:
    found = restored.find(stream)
    if found and RANK[level] > RANK[found.thing.level]:
        # An entry whose import was still under way is not found, and never will be.
        with suppress(NotFound):
            set_level(restored.archive, streams.kind_of(stream), streams.id_of(stream), level, OPERATOR)


def lower_levels(restored: Restored) -> None:
    for stream, acts in restored.acts(LevelLowered, *LEVELLED).items():
        lower(restored, stream, strictest(*(each.level for each in acts)))


def retract(restored: Restored) -> None:
    """To go back to a move that the backup has as retracted would bring it back, so it goes to where they part."""
    for (play, head), acts in restored.held(Retracted, "game"):
        standing = {step.move for step in play.line()}
        kept = standing.intersection(*({step.move for step in play.line(min(each.to, play.move))} for each in acts))
        if kept != standing:
            move = Retract(move="retract", to=max(kept))
            try:
                Games(restored.archive).make_move(play.evening.id, move, OPERATOR)
            except Refusal:
                for part in [each.stream for each in with_parts(restored.log, head.stream)]:
                    lower(restored, part, "archivists")


def withdraw(restored: Restored) -> None:
    for stream in restored.acts(Withdrawn, "entry", "import"):
        with suppress(NotFound):
            if streams.kind_of(stream) == "entry":
                Entries(restored.archive, OPERATOR).withdraw(streams.id_of(stream))
            else:
                withdraw_import(restored.archive, OPERATOR, streams.id_of(stream))


def merge_duplicates(restored: Restored) -> None:
    """One whose survivor is missing or withdrawn is withdrawn."""
    entries = Entries(restored.archive, OPERATOR)
    for (entry, _head), acts in restored.held(EntryFolded, "entry"):
        if entry.merged_into is None or entry.merged_into != acts[-1].into:
            try:
                entries.merge(acts[-1].into, [entry.id])
            except Refusal:
                with suppress(NotFound):
                    if entry.merged_into is None:
                        entries.withdraw(entry.id)


def close_stories(restored: Restored) -> None:
    for (thing, head), acts in restored.held(StoryShut, *LEVELLED):
        with restored.changing() as (commit, gate):
            now = thing
            for act in acts:
                event = StoryClosed(people=act.people, story=act.story, stretch_ms=act.stretch_ms)
                # A telling's id comes from its move's number, which the next to be made here will take.
                is_held = not isinstance(thing, Play) or tellings.moves_of(thing, act.story)
                if is_held and event not in now.closures:
                    now = record_closure(commit, gate, head, now, event)
