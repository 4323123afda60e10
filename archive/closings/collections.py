"""Closing collections again."""

from archive.closings.register import lower
from archive.closings.restored import Restored
from domain.privacy.closing_acts import LevelLowered, TakenOut, Withdrawn
from domain.privacy.levels import strictest
from domain.register.collections import CollectionWithdrawn, PiecesRemoved, key_of


def close_again(restored: Restored) -> None:
    for stream, lowered in restored.acts(LevelLowered, "collection").items():
        lower(restored, stream, strictest(*(each.level for each in lowered)))
    for (collection, head), _acts in restored.held(Withdrawn, "collection"):
        with restored.changing() as (commit, _gate):
            commit.add(head, [] if collection.withdrawal else [CollectionWithdrawn(by_maker=False)])
    for (collection, head), acts in restored.held(TakenOut, "collection"):
        keys = {key for act in acts for key in act.pieces}
        with restored.changing() as (commit, _gate):
            if members := tuple(each for each in collection.members if key_of(each) in keys):
                commit.add(head, [PiecesRemoved(members=members)])
