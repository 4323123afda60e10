"""SRT has no place for speakers, so people write `Anna:` or `[Anna]`. They also write `Ingredienti:` and `[Risate]`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.text.names import fold, tidy
from exchange.transcripts.subtitle_tags import Turn

_LABEL = re.compile(r"(?:[-–—]|>>)? ?(?:\[([^\[\]]{1,60})\]:?|([^:\[\]]{1,60}):(?![\d/]))\s*+(.*)")
_WORD = re.compile(r"[^\W\d_][\w'’.-]*+|\d{1,3}")
_PARTICLE = re.compile(r"d[aeiu]|de[il]|d[ae]ll[aeo]|degli|l[aeio]|v[ao]n|der|(?:d|de|dell|dall|l)['’].+")
_NOBODY = re.compile(
    r"\b(?:ingredient[ies]?|preparazione|procedimento|ricetta|dosi|cottura|not[ae]|attenzione|esempio|titolo|capitolo"
    r"|parte|luogo|data|fonte|traduzione|sottotitoli|proverbio|morale|ritornello|strofa|domanda|risposta|primo|secondo"
    r"|poi|allora|ecco|cioè|quindi|dice|disse|diceva|dicevano|tutti|insieme|coro|risat[ae]|ride|ridono|applaus[io]"
    r"|musica|canto|canta|pausa|silenzio|rumor[ei]|tosse|sospir[oa]|incomprensibile|dialetto"
    r"|method|recipe|warning|example|title|chapter|part|step|place|date|source|translation|subtitles|chorus|verse"
    r"|question|answer|all|both|laugh(?:s|ter|ing)|applause|music|sing(?:s|ing)|pause|silence|noise|coughs|sighs"
    r"|inaudible|unintelligible|crosstalk)\b|^(?:n\.?b|p\.?s)\.?$"
)


class _Label(NamedTuple):
    name: str
    words: str
    below: str

    @property
    def opens_a_sentence(self) -> bool:
        return (self.words or self.below).lstrip('"«“¿¡')[:1].isupper()

    @property
    def could_be_a_person(self) -> bool:
        words = self.name.split()
        return (
            1 <= len(words) <= 4
            and self.name[0].isupper()
            and all(_WORD.fullmatch(word) and (not word[0].islower() or _PARTICLE.fullmatch(word)) for word in words)
            and not _NOBODY.search(fold(self.name))
        )


class Labels:
    """Which of a file's labels are people.

    A label must look like a name, be no usual heading or sound, and stand in a file that is labelled as a habit:
    half of its cues have such a label, or two labels recur. It must then recur itself, unless every cue of several
    opens with a label and this one is followed by a capital.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        cues = [_labels_in(text) for text in texts if text.strip()]
        named = [[label for label in cue if label and label.could_be_a_person] for cue in cues]
        labels = [label for cue in named for label in cue]
        recurring = {name for name, count in Counter(fold(label.name) for label in labels).items() if count > 1}
        habit = 2 * sum(map(bool, named)) >= len(cues) or len(recurring) > 1
        people = recurring if habit else set()
        if len(labels) > 1 and all(cue[0] for cue in cues):
            people |= {fold(label.name) for label in labels if label.opens_a_sentence}
        self._people = {fold(label.name): label.name for label in reversed(labels) if fold(label.name) in people}

    def turns_in(self, text: str) -> tuple[list[Turn], bool]:
        """A cue cut at its labels, and whether one that could be a person was left among the words."""
        turns: list[Turn] = []
        speaker, doubtful = None, False
        for line, label in zip(_lines(text), _labels_in(text), strict=True):
            words = line
            if label and label.could_be_a_person:
                speaker = self._people.get(fold(label.name))
                words = label.words if speaker else line
                doubtful = doubtful or speaker is None
            turns.append(Turn(speaker, words + "\n"))
        return turns, doubtful


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().split("\n")]


def _labels_in(text: str) -> list[_Label | None]:
    return [_label(line, below) for line, below in pairwise([*_lines(text), ""])]


def _label(line: str, below: str) -> _Label | None:
    found = _LABEL.match(line)
    # With no words after it, a label is a sound or a heading.
    if found is None or not (found[3] or (below and not _LABEL.match(below))):
        return None
    return _Label(tidy(found[1] or found[2]), found[3], below)
