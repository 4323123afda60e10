"""Subtitles often name speakers as `Anna:` or `[Anna]`. They also have `Ingredienti:` and `[Risate]`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.text.names import fold, is_placeholder, tidy

_LABEL = re.compile(
    r"(?:[-–—•]|>>)? ?(?:\[(?P<bracketed>[^\[\]]{1,60})\]:?"
    r"|(?P<name>[^:\[\]]{1,60})(?P<remark>\[[^:\[\]]{1,60}\] ?)?:(?!/|(?<=\d:)\d))\s*+(?P<words>.*)"
)
_WORD = re.compile(r"[^\W\d_][\w'’.-]*+|\d{1,3}")
_PARTICLE = re.compile(r"d[aeiu]|de[il]|d[ae]ll[aeo]|degli|l[aeio]|v[ao]n|der|(?:d|de|dell|dall|l)['’].+")
_NOBODY = re.compile(
    r"\b(?:ingredient[ies]?|preparazione|procedimento|ricetta|dosi|cottura|not[ae]|attenzione|esempio|titolo|capitolo"
    r"|parte|luogo|data|fonte|traduzione|sottotitoli|proverbio|morale|ritornello|strofa|domanda|risposta"
    r"|poi|allora|ecco|cioè|quindi|dice|disse|diceva|dicevano|tutti|insieme|coro|risat[ae]|ride|ridono|applaus[io]"
    r"|musica|canto|canta|pausa|silenzio|rumor[ei]|tosse|sospir[oa]|incomprensibile|dialetto"
    r"|method|recipe|warning|example|title|chapter|part|step|place|date|source|translation|subtitles|chorus|verse"
    r"|question|answer|all|both|laugh(?:s|ter|ing)|applause|music|sing(?:s|ing)|pause|silence|noise|coughs|sighs"
    r"|inaudible|unintelligible|crosstalk)\b|^(?:n\.?b|p\.?s)\.?$"
)
_ORDINAL = re.compile(r"(?:primo|secondo)(?: (?:piatto|tempo|atto|giorno|passo|me|te|noi|voi|lui|lei|loro))?")
"""These are given names too."""
_WITH_SURNAME = re.compile(r".+ (?:Canta|Canto|Fonte|Morale|Nota)")
_NUMBERED = re.compile(r"(?:speaker|parlante)[ _]\d+")
"""As programs that tell voices apart call them."""
_ASIDE = re.compile(r" ?\([^()]*\)$")
_MANNER = re.compile(r"\b(?:[a-z]+(?:[ae]ndo|mente|ly)|sottovoce|sorride|piange|annuisce|whisper\w*|smil\w+|crying)\b")
"""With `_NOBODY`, what tells `Rosa (ride)` from `Rosa (la figlia)`, who may be another Rosa."""


class Turn(NamedTuple):
    speaker: str | None
    text: str
    doubtful: str | None = None
    """A label at the start of the text, which may be a speaker's."""


class _Label(NamedTuple):
    name: str
    remark: str
    """How it is said. That stays among the words."""
    words: str
    below: str
    bracketed: bool

    @property
    def opens_a_sentence(self) -> bool:
        return (self.words or self.below).lstrip('"«“¿¡')[:1].isupper()

    @property
    def is_heading(self) -> bool:
        return bool(_NOBODY.search(fold(self.name))) and not _WITH_SURNAME.fullmatch(self.name)

    @property
    def looks_like_a_name(self) -> bool:
        words = _ASIDE.sub("", self.name).replace(",", " ").split()
        return (
            1 <= len(words) <= 4
            and self.name[0].isupper()
            and all(_WORD.fullmatch(word) and (not word[0].islower() or _PARTICLE.fullmatch(word)) for word in words)
            and not (self.is_heading or _ORDINAL.fullmatch(fold(self.name)))
        ) or (is_placeholder(self.name) and not self.bracketed and bool(self.name))

    @property
    def is_a_full_name(self) -> bool:
        return self.looks_like_a_name and bool(re.search(r"[ _]", self.name))

    @property
    def could_be_a_screen_name(self) -> bool:
        """In a video call people are also `ugo merlo` and `iPhone di Ugo`."""
        return not (self.bracketed or self.is_heading) and len(self.name.split()) <= 6 and self.name.lower().islower()


class Labels:
    """Which of a file's labels are people, and which may be.

    A person's looks like a name, is no usual heading or sound, and stands in a file that names speakers as a habit:
    half of its cues have such a label or a voice, every cue has some label, or two recur. It must then recur itself,
    be a voice's name or a full name, or be followed by a capital where others speak too.
    Any other that looks like a name is doubtful. Where labels are the habit, so is any that could be a screen name.
    """

    def __init__(self, cues: Sequence[Sequence[Turn]]) -> None:
        cues = [turns for turns in cues if any(turn.text.strip() for turn in turns)]
        voices = {fold(turn.speaker): turn.speaker for turns in cues for turn in turns if turn.speaker}
        voiced = sum(any(turn.speaker for turn in turns) for turns in cues)
        found = [_labels_in("\n".join(turn.text for turn in turns if not turn.speaker)) for turns in cues]
        named = [[label for label in cue if label and label.looks_like_a_name] for cue in found]
        labels, opening = [label for cue in named for label in cue], [cue[0] for cue in found if cue[0]]
        screen = [label for label in opening if label.could_be_a_screen_name]
        recurring, all_labelled = _recurring(labels), len(opening) + voiced >= len(cues)
        full = {fold(label.name) for label in labels if label.is_a_full_name}
        habit = all_labelled or 2 * (sum(map(bool, named)) + voiced) >= len(cues) or len(recurring | voices.keys()) > 1
        people = {*voices, *(recurring if habit else ()), *filter(_NUMBERED.fullmatch, full)}
        if all_labelled:
            people |= _recurring([label for label in screen if label.opens_a_sentence or labels or voices])
        if habit and (people or all_labelled or len(full) > 1):
            several = bool(people) or len(labels) > 1
            people |= full | {fold(label.name) for label in labels if several and label.opens_a_sentence}
        if people or (len(screen) > 1 and 2 * len(screen) > len(cues)):
            labels += screen
        self.found = {fold(label.name): label.name for label in reversed(labels)}
        """Each label that is or may be a person's, by its folded form."""
        self.people = {key: name for key, name in self.found.items() if key in people} | voices

    def cut(self, turn: Turn, people: Mapping[str, str] | None = None) -> list[Turn]:
        """At its labels, taking these for `people`, if given. A voice's words are cut only below their first line."""
        people, labels = self.people if people is None else people, _labels_in(turn.text)
        if turn.speaker:
            labels = [None, *(each if each and fold(each.name) in people else None for each in labels[1:])]
        if not any(label and (fold(label.name) in self.found or fold(label.name) in people) for label in labels):
            return [turn]
        turns, speaker = [], turn.speaker
        for line, label in zip(_lines(turn.text), labels, strict=True):
            if label and (person := people.get(fold(label.name))):
                turns.append(Turn(speaker := person, f"{label.remark} {label.words}".lstrip() + "\n"))
            elif label and (doubtful := self.found.get(fold(label.name))):
                turns.append(Turn(speaker := None, line + "\n", doubtful))
            else:
                turns.append(Turn(speaker, line + "\n"))
        return turns


def _recurring(labels: Sequence[_Label]) -> set[str]:
    return {name for name, count in Counter(fold(label.name) for label in labels).items() if count > 1}


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().split("\n")]


def _labels_in(text: str) -> list[_Label | None]:
    return [_label(line, below) for line, below in pairwise([*_lines(text), ""])]


def _label(line: str, below: str) -> _Label | None:
    found = _LABEL.match(line)
    # With no words after it, a label is a sound or a heading.
    if found is None or not (found["words"] or (below and not _LABEL.match(below))):
        return None
    name, remark = tidy(found["bracketed"] or found["name"]), found["remark"] or ""
    if (
        (aside := _ASIDE.search(name))
        and aside.start()
        and (_NOBODY.search(fold(aside[0])) or _MANNER.search(aside[0]))
    ):
        name, remark = name[: aside.start()], f"{aside[0]} {remark}"
    return _Label(name, remark.strip(), found["words"], below, bool(found["bracketed"]))
