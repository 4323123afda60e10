"""Makes small work take the way of large work."""

import pytest

from archive.jobs import pair


@pytest.fixture
def answers_of_the_second(monkeypatch):
    """Each `Pair` waits for its second process. The list says, for each task given to it, whether it answered."""
    start, result, answered = pair.Pair.__enter__, pair.Pair._result, []

    def started(self):
        assert self._ready.wait(60)
        return start(self)

    def noted(self, function, task):
        found = result(self, function, task)
        answered.append(self._ready.is_set())
        return found

    monkeypatch.setattr(pair, "cores", lambda: 2)
    monkeypatch.setattr(pair.Pair, "__enter__", started)
    monkeypatch.setattr(pair.Pair, "_result", noted)
    return answered
