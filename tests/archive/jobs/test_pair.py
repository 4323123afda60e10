import os
from operator import attrgetter

import pytest

from archive.jobs import pair
from archive.jobs.pair import Pair
from tests.pairs import answers_of_the_second

__all__ = ["answers_of_the_second"]
pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


def process_of(log, task):
    number, first = task
    if number == 4 and os.getpid() != first:
        os._exit(9)
    return number, os.getpid() == first


def test_the_first_process_does_what_the_second_leaves_by_dying(ours, answers_of_the_second):
    with Pair(ours.archive, attrgetter("log")) as two:
        done = list(two.map(process_of, [(number, os.getpid()) for number in range(11)]))

    assert [number for number, _ in done] == list(range(11))
    assert not done[0][1]
    assert all(by_the_first for _, by_the_first in done[3:])


def test_with_one_core_there_is_no_second_process(ours, monkeypatch):
    monkeypatch.setattr(pair, "cores", lambda: 1)
    monkeypatch.delattr(pair, "_start")

    with Pair(ours.archive, attrgetter("log")) as two:
        assert list(two.map(process_of, [(4, os.getpid())])) == [(4, True)]
