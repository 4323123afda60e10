import os
import signal
import time

import pytest

from archive.storage.child_process import Killed, run_apart
from domain.errors import FileFault, Malformed
from domain.text.messages import _


def priority(progress):
    print("Noise from a library.")
    progress(0.5)
    time.sleep(0.6)
    return os.nice(0)


def refuse():
    raise Malformed(_("There is no entry {typed}.", typed="x"))


def test_a_child_runs_at_low_priority_and_reports():
    heard = []

    assert run_apart(priority, seconds=120, progress=heard.append) == min(os.nice(0) + 10, 19)
    assert heard[-1] == 0.5


def test_a_childs_refusal_is_raised_in_every_language():
    with pytest.raises(Malformed, match="There is no entry x") as refusal:
        run_apart(refuse, seconds=120)

    assert refusal.value.wording.spoken("it") == _("There is no entry {typed}.", typed="x").spoken("it")


@pytest.mark.parametrize(
    ("call", "seconds", "kind", "cause"),
    [
        ((time.sleep, 600), 0.2, FileFault, "took more than"),
        ((bytearray, 3 << 30), 120, FileFault, "2048 MB of memory"),
        ((os.abort,), 120, FileFault, "crashed"),
        ((signal.raise_signal, signal.SIGKILL), 120, Killed, "from outside"),
        ((int, "Rosa"), 120, FileFault, r"^The file cannot be read \(ValueError\)\. It may be damaged\.$"),
    ],
    ids=["time", "memory", "crash", "kill", "error"],
)
def test_any_other_end_is_a_refusal_that_names_its_cause(call, seconds, kind, cause):
    with pytest.raises(kind, match=cause):
        run_apart(*call, seconds=seconds)


def count_and_hang(give):
    for number in range(3):
        give(number)
    time.sleep(600)


def test_pieces_arrive_in_order_and_their_taker_can_stop_the_child():
    taken = []

    def take(piece):
        taken.append(piece)
        if piece == 2:
            raise LookupError

    with pytest.raises(LookupError):
        run_apart(count_and_hang, seconds=120, take=take)

    assert taken == [0, 1, 2]
