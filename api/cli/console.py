"""Printing for people and for programs."""

from __future__ import annotations

import io
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import BaseModel

    from domain.text.wording import Wording

_json_wanted = ContextVar("json_wanted", default=False)
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def want_json(wanted: bool) -> None:
    _json_wanted.set(wanted)


def json_wanted(here: bool) -> bool:
    """`--json` may stand before the command or after it."""
    return here or _json_wanted.get()


def print_json(answer: BaseModel | dict[str, object]) -> None:
    print_json_pieces(
        [json.dumps(answer, ensure_ascii=False) if isinstance(answer, dict) else answer.model_dump_json()]
    )


def print_json_pieces(pieces: Iterable[str]) -> None:
    from exchange.event_lines import one_line

    sys.stdout.flush()
    sys.stdout.buffer.writelines(one_line(piece).encode(errors="backslashreplace") for piece in pieces)
    sys.stdout.buffer.write(b"\n")
    sys.stdout.buffer.flush()


def inert(text: str) -> str:
    """People's text must not steer a terminal."""
    return _CONTROLS.sub(" ", text)


def say(text: str = "") -> None:
    print(inert(text))


def say_wrapped(text: str, first: str = "", indent: int | None = None) -> None:
    """A paragraph under a label, keeping the text's own line breaks."""
    rest = " " * (len(first) if indent is None else indent)
    width = max(40, min(shutil.get_terminal_size().columns, 120))
    for line in inert(text).split("\n"):
        print(textwrap.fill(line, width, initial_indent=first, subsequent_indent=rest, break_long_words=False))
        first = rest


def warn(warnings: Iterable[Wording]) -> None:
    for each in warnings:
        complain(f"Warning: {each.en}")


def complain(text: str) -> None:
    sys.stdout.flush()
    print(inert(text), file=sys.stderr)


def plain(text: object, absent: str = "") -> str:
    """A text that may be absent or withheld."""
    return text if isinstance(text, str) else absent if text is None else "[withheld]"


def marked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """The text with its matches between stars."""
    for start, end in reversed(spans):
        text = f"{text[:start]}*{text[start:end]}*{text[end:]}"
    return text


@contextmanager
def progress_bar(doing: str, total: int, *, shown: bool = True) -> Iterator[Callable[[int], None]]:
    """Yields the function that advances it."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True, quiet=not shown)) as bar:
        task = bar.add_task(doing, total=total)
        waiting = 0

        def advance(steps: int) -> None:
            nonlocal waiting
            if (waiting := waiting + steps) >= total // 500:
                bar.advance(task, waiting)
                waiting = 0

        yield advance
        bar.advance(task, waiting)


@contextmanager
def share_bar(doing: str, *, shown: bool = True) -> Iterator[Callable[[float], None]]:
    """Yields the function that is told the share that is done."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True, quiet=not shown)) as bar:
        task, last = bar.add_task(doing, total=1), 0.0

        def show(share: float) -> None:
            nonlocal last
            if abs(share - last) > 0.002:
                bar.update(task, completed=(last := share))

        yield show
        show(1)
