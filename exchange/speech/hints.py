"""Names and dialect words that the model is shown first, so that it spells them right."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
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
        """Whether each hint stands in the place of something like it, which is heard without the hints too."""
        heard, written = _plain(unprompted).split(), _plain(prompted).split()
        hinted = {word for hint in self._plain for word in hint.split()}
        changes = SequenceMatcher(None, heard, written, autojunk=False).get_opcodes()
        return all(
            fuzz.ratio("".join(heard[was_from:was_to]), "".join(written[start:end])) >= _ALIKE
            for _change, was_from, was_to, start, end in changes
            if hinted.intersection(written[start:end])
        )


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))
