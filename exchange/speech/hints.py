"""Names and dialect words that the model is shown first, so that it spells them right."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from rapidfuzz import fuzz

from domain.text.names import fold

_MOST_TOKENS, _LONGEST = 100, 60
_ALIKE = 60
"""Of a hundred: the letters that a misheard name still shares with the right one."""


class Hints:
    def __init__(self, given: Sequence[str], count_tokens: Callable[[str], int]) -> None:
        kept: dict[str, str] = {}
        room = _MOST_TOKENS
        for each in given:
            # The tokenizer would take “<|en|>” for an order.
            hint = " ".join(re.sub(r"[^\w'’.-]", " ", each).split())
            if (plain := _plain(hint)) and plain not in kept and len(hint) <= _LONGEST:
                if (room := room - count_tokens(f" {hint},")) < 0:
                    break
                kept[plain] = hint
        self._plain = list(kept)
        self.prompt = ", ".join(kept.values()) + "." if kept else ""

    def may_be_echoed(self, text: str) -> bool:
        """Where it hears little, the model goes on with the list: in its order, or with hardly anything else."""
        written = f" {_plain(text)} "
        if any(f" {first} {second} " in written for first, second in pairwise(self._plain)):
            return True
        sentences = [f" {_plain(each)} " for each in re.split(r"[.!?…]", text)]
        return any(
            2 * sum(len(hint) * each.count(f" {hint} ") for hint in self._plain) > len(each) for each in sentences
        )

    def only_respell(self, unprompted: str, prompted: str) -> bool:
        """Whether something like each hint that was written is heard without the hints too."""
        heard, written = _plain(unprompted).replace(" ", ""), f" {_plain(prompted)} "
        used = [hint.replace(" ", "") for hint in self._plain if f" {hint} " in written]
        return all(2 * len(heard) > len(hint) and fuzz.partial_ratio(hint, heard) >= _ALIKE for hint in used)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))
