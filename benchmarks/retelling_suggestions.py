"""How many retellings the suggestions find among distractors, and what they cost in a large archive.

Run `python -m benchmarks.retelling_suggestions [PASSAGES]`. The stories are invented, and model-labelled.

With those stories alone it found 24 of 30 retellings, 24 of 27 suggestions were right, and so was each story's
first. Among 30,000 passages of random words that was 23 of 30 and 23 of 28, in a median of 17 ms on SQLite and 46 ms
on PostgreSQL, on two shared cores.
"""

import random
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import accumulate
from pathlib import Path
from statistics import median

from api.settings import Settings
from api.wiring import Custode
from projections.register.retellings.suggestions import suggest
from tests import postgres
from tests.association import MEMBER, Association, ocanto_record, tells
from tests.jobs import without_children
from tests.media import make_media

LINES = [line.split(" ", 1) for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()]
DISTRACTORS = [text for sign, text in LINES if sign == "d"]


def record(ours: Association, cues: list[str]) -> str:
    timed = (
        f"00:{n // 1000:02}.{n % 1000:03} --> 00:{(n + 1) // 1000:02}.{(n + 1) % 1000:03}\n{cue}"
        for n, cue in enumerate(cues)
    )
    return ours.attach(make_media("ogg"), "WEBVTT\n\n" + "\n\n".join(timed) + "\n")


def tell(ours: Association, text: str) -> str:
    return ours.search(kind="telling", game=ours.add(ocanto_record(*tells(text))))[0]["id"]


def plant(ours: Association) -> dict[str, list[set[str]]]:
    """Each entry's retellings, as the ids of a telling or of passages. An interview's lies between two distractors."""
    stories: dict[str, list[set[str]]] = {}
    for sign, text in LINES:
        if sign == "=":
            title, said = text.split(": ", 1)
            own = stories[ours.enter(title, text=said)] = []
        elif sign == "t":
            own.append({tell(ours, text)})
        elif sign == "i":
            before, after = (DISTRACTORS[20 + (len(stories) + step) % 10].split(", ") for step in (0, 5))
            tape = record(ours, [*before, *text.split("|"), *after])
            hits = sorted(
                (each["second"], each["id"]) for each in ours.search(kind="passage") if each["recording"] == tape
            )
            own.append({passage for _second, passage in hits[len(before) : -len(after)]})
    for text in DISTRACTORS[:20]:
        tell(ours, text)
    return stories


def pad(ours: Association, passages: int) -> None:
    """Made-up words by Zipf's law, with the distractors' and the stories' own scattered through the ranks."""
    chance = random.Random(1)
    words = sorted(
        {
            word
            for _sign, text in LINES[2:]
            for word in text.replace("|", " ").split()
            if word.isalpha() and word.islower()
        }
    )
    words += [
        "".join(chance.choices(["ba", "co", "di", "fu", "ge", "lo", "mi", "nu", "pa", "ri", "so", "te"], k=5))
        for _ in range(5000)
    ]
    chance.shuffle(words)
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    for _ in range(passages // 1000):
        record(ours, [" ".join(chance.choices(words, cum_weights=weights, k=8)) for _ in range(1000)])


def judge(ours: Association, stories: dict[str, list[set[str]]]) -> str:
    found = suggested = right = first = 0
    seconds = []
    ours.custode.projector.catch_up()
    for entry, own in stories.items():
        started = time.perf_counter()
        items = [set(each.passages or [each.id]) for each in suggest(ours.custode.projector, MEMBER, entry).items]
        seconds.append(time.perf_counter() - started)
        verdicts = [any(each & retelling for retelling in own) for each in items]
        found += sum(any(each & retelling for each in items) for retelling in own)
        suggested, right, first = suggested + len(items), right + sum(verdicts), first + sum(verdicts[:1])
    return (
        f"found {found} of {sum(map(len, stories.values()))}; right {right} of {suggested}; "
        f"first right {first} of {len(stories)}; "
        f"median {median(seconds) * 1000:.0f} ms, most {max(seconds) * 1000:.0f} ms"
    )


def main(passages: int) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(without_children())
        urls = {"SQLite": None}
        if passages and postgres.programs():
            urls["PostgreSQL"] = stack.enter_context(stack.enter_context(postgres.running_cluster()).database())
        for name, url in urls.items():
            with Custode(Settings(data=folder / name, media=None, database_url=url)) as custode:
                stories = plant(ours := Association(custode))
                print(f"{name}: {judge(ours, stories)}", flush=True)
                if passages:
                    pad(ours, passages)
                    print(f"{name}, with {passages:,} more passages: {judge(ours, stories)}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
