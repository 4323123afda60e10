"""What one process has learnt from its share of the evidence, for another that writes the export."""

from typing import NamedTuple

from domain.values import Id
from projections.export.corpus import Corpus
from projections.export.corpus_reader import Evenings
from projections.export.corpus_retellings import Ends
from projections.export.corpus_types import About, Narrator


class Learnt(NamedTuple):
    people: dict[Id, Narrator]
    tellers: set[Id]
    settings: dict[Id, About]
    ends: Ends
    evenings: Evenings


def hand_over(corpus: Corpus, *, with_evenings: bool = False) -> Learnt:
    """The corpus forgets it, and can go on with more. To read entries, it must keep the evenings."""
    reader, retellings = corpus.reader, corpus.retellings
    learnt = Learnt(reader.people, reader.tellers, reader.settings, retellings.ends, Evenings())
    reader.people, reader.tellers, reader.settings, retellings.ends = {}, set(), {}, Ends()
    if with_evenings:
        learnt, reader.evenings = learnt._replace(evenings=reader.evenings), Evenings()
    return learnt


def take_over(corpus: Corpus, learnt: Learnt) -> None:
    """As if it had read those parts itself."""
    reader, retellings = corpus.reader, corpus.retellings
    reader.people |= {key: each for key, each in learnt.people.items() if key not in reader.people}
    reader.tellers |= learnt.tellers
    reader.settings |= learnt.settings
    for name, said in vars(learnt.evenings).items():
        getattr(reader.evenings, name).update(said)
    retellings.link(learnt.ends.links.values())
    retellings.ends.entries |= learnt.ends.entries
    retellings.ends.told |= learnt.ends.told
