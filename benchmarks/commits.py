"""The database's share of a move: the commits of played games, stored again with no rules, by one writer and by eight.

On PostgreSQL that is the ceiling which the ordering lock sets.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from unittest.mock import patch

from archive.storage.log import Commit
from benchmarks.bare import bare_insert
from benchmarks.moves import GAME_COUNT, sit_down
from benchmarks.rig import Figure, Rig, seconds
from benchmarks.scripts import script
from tests.association import saved


def run(rig: Rig) -> Iterator[Figure]:
    games = list(_played(rig))
    for writers in (1, 8) if rig.cluster else (1,):
        shares = [[commit for game in games[first::writers] for commit in game[1:]] for first in range(writers)]
        with rig.empty() as custode, ExitStack() as stack:
            store = custode.archive.log.store
            for game in games:
                store(game[0])
            inserts = [stack.enter_context(bare_insert(custode.settings)) for _ in shares]
            bare = [lambda _, insert=insert: insert() for insert in inserts]
            # Turn about, so that a slow spell of the disk falls on both.
            stretches = [[own[len(own) * n // 20 : len(own) * (n + 1) // 20] for own in shares] for n in range(20)]
            times = [[_together(each, stretch) for each in ([store] * writers, bare)] for stretch in stretches]
        ours, theirs = (sum(map(len, shares)) / sum(own) for own in zip(*times, strict=True))
        yield Figure(f"moves' commits, {writers} at a time, beside bare inserts", ours, "/s", theirs)


def _played(rig: Rig) -> Iterator[list[Commit]]:
    """For each game, the commit of its set-up and those of its moves."""
    with rig.empty() as custode:
        for seed in range(GAME_COUNT):
            set_up, moves = script("ocanto", seed)
            with patch.object(custode.archive.log, "store", wraps=custode.archive.log.store) as store:
                list(map(sit_down(custode, set_up), map(saved, moves)))
            yield [call.args[0] for call in store.call_args_list]


def _together(writers: Sequence[Callable[[Commit], object]], shares: Sequence[Sequence[Commit]]) -> float:
    with ThreadPoolExecutor(len(writers)) as pool:
        return seconds(lambda: list(pool.map(lambda write, own: list(map(write, own)), writers, shares)))
