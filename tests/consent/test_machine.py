"""What a narrator takes back stays back, in whatever order things are done."""

from collections import Counter

import pytest
from hypothesis import Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.consent.commands import DECK
from tests.consent.machine import ConsentMachine

RUNS = {"sqlite": (1, len(DECK)), "postgresql": (7, 20)}
"""A seed, and a number of steps. The rest of the deck then follows with only the cheap looks."""


def run(new_settings, number, steps, played, **options):
    """A failure prints its steps. They are not shrunk, which would take hours at seconds a run."""
    machine = seed(number)(lambda: ConsentMachine(new_settings, steps, played, **options))
    limits = settings(max_examples=1, stateful_step_count=steps + 1, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=limits)


def test_every_way_out_gives_what_the_model_allows_and_nothing_else(new_settings, request):
    played = Counter()

    run(new_settings, *RUNS[request.node.callspec.params["new_settings"]], played)

    assert {each.__name__ for each in DECK} - played.keys() == set()


@pytest.mark.long
def test_so_it_does_with_every_way_taken_after_each_step(new_settings):
    run(new_settings, 4, len(DECK), Counter(), thorough=True)


@pytest.mark.long
@pytest.mark.parametrize("number", range(100, 120))
def test_so_it_does_over_many_longer_runs(new_settings, number):
    run(new_settings, number, 2 * len(DECK), Counter())
