"""The pairs of words that meet where one cue ends and the same speaker goes on. They lead to a phrase that runs across.

A seam tells of the following cues too, so it only names candidates: what is found is decided among visible cues.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice, takewhile, zip_longest
from typing import NamedTuple

from domain.values import Id
from projections.engine.tables import Tables
from projections.indexes.tokenizer import SMALL_WORDS, Analyser, texts_in

NEAR = 3
"""How many words on each side of a seam are paired, not counting articles and prepositions."""
REACH = 4
"""Through how many cues those words are sought."""
_GAP = ["|"]


class Spoken(NamedTuple):
    key: int
    person: Id | None
    next: int | None
    sequence: str

    @property
    def texts(self) -> list[list[list[str]]]:
        """The words of each reading of its text, and of its translation."""
        return texts_in(self.sequence)[1:]

    def follower(self, among: Mapping[int, "Spoken"]) -> "Spoken | None":
        following = among.get(self.next or 0)
        return following if following and following.person == self.person else None


SPOKEN = "SELECT p.item, p.person, p.next, s.words FROM #passages p JOIN #sequences s ON s.item = p.item"


def create(tables: Tables) -> None:
    tables.create_text_index("seams")


def touching(before: str, after: str) -> str:
    """Of two stems."""
    return f"_{before}_{after}"


def near(before: str, after: str) -> str:
    return f"{before}_{after}"


def lines(run: Sequence[Spoken]) -> Iterator[list[list[str]]]:
    """Each way to read on through these cues, as the words of each. A translation goes on only in a translation."""
    for texts in zip_longest(*(cue.texts for cue in run), fillvalue=[_GAP]):
        for reading in range(max(map(len, texts))):
            yield [text[min(reading, len(text) - 1)] for text in texts]


def pairs(run: Sequence[Spoken], analyser: Analyser) -> set[str]:
    """At the end of the first of these cues."""

    def weighty(words: Iterator[str]) -> list[str]:
        return [analyser[word][1] for word in islice((each for each in words if each not in SMALL_WORDS), NEAR)]

    found: set[str] = set()
    for own, *later in lines(run):
        after = list(chain(*takewhile(_GAP.__ne__, later)))
        if own and after and own != _GAP:
            heads = weighty(iter(after))
            found.add(touching(analyser[own[-1]][1], analyser[after[0]][1]))
            found.update(near(tail, head) for tail in weighty(reversed(own)) for head in heads)
    return found


def follow(tables: Tables, changed: Collection[int]) -> None:
    """For the passages whose words or followers have changed, and for those that reach into them."""
    stale, met = set(changed), set(changed)
    for _ in range(REACH):
        met = {key for (key,) in tables.run_in("SELECT item FROM #passages WHERE next IN ({})", met)} - stale
        stale |= met
    cues: dict[int, Spoken] = {}
    met = stale
    for _ in range(REACH + 1):
        read = list(map(Spoken._make, tables.run_in(f"{SPOKEN} WHERE p.item IN ({{}})", met)))
        cues |= {cue.key: cue for cue in read}
        met = {cue.next for cue in read if cue.next and cue.next not in cues}
    index, analyser, documents = tables.database.text_index, Analyser(), []
    for key in sorted(stale & cues.keys()):
        run = [cues[key]]
        while len(run) <= REACH and (following := run[-1].follower(cues)):
            run.append(following)
        if terms := pairs(run, analyser):
            documents.append((key, sorted(terms)))
    tables.run_in(f"DELETE FROM #seams WHERE {index.key} IN ({{}})", stale)
    if documents:
        index.add(tables.session, tables.name("seams"), documents)
