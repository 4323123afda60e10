"""The table of aliases: the stems that stand for one another."""

from collections.abc import Iterable, Mapping, Sequence

from archive.db.interface import LISTED
from archive.storage.envelope import Recorded
from domain.errors import Malformed
from domain.privacy.erasure import WordsErased
from domain.privacy.vault_values import Kept
from domain.register.aliases import AliasAdded
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Words, words_in
from projections.engine.tables import Projection, Tables
from projections.indexes.tokenizer import plain_words, stem


def check_alias(words: Sequence[str]) -> None:
    for word in words:
        if len(plain_words(word)) != 1:
            raise Malformed(_("An alias joins single words, and {word} is not one.", word=quoted(word)))
    if len({plain_words(word)[0] for word in words}) < 2:
        raise Malformed(_("An alias needs at least two different words."))


class AliasIndex(Projection):
    version = 1

    def create(self, tables: Tables) -> None:
        tables.create("aliases", "alias BIGINT NOT NULL, words TEXT NOT NULL, stem TEXT NOT NULL", "stem", "alias")

    def needs(self, batch: Sequence[Recorded]) -> Iterable[Words]:
        return words_in([each.event for each in batch if each.kind is AliasAdded])

    def apply(self, tables: Tables, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> None:
        for recorded in batch:
            if recorded.kind is AliasAdded:
                kept = [values[words] for words in words_in(recorded.event) if words in values]
                rows = [(recorded.order, each.words, stem(word)) for each in kept for word in plain_words(each.value)]
                tables.run_many("INSERT INTO #aliases VALUES (?, ?, ?)", rows)
            elif recorded.kind is WordsErased:
                tables.run_in("DELETE FROM #aliases WHERE words IN ({})", words_in(recorded.event))


def aliases_of(tables: Tables, terms: Iterable[str]) -> dict[str, list[str]]:
    select = f"""SELECT DISTINCT a.stem, b.stem FROM #aliases a JOIN #aliases b ON b.alias = a.alias
        WHERE a.stem {LISTED} AND b.stem != a.stem"""
    found: dict[str, list[str]] = {}
    for term, alias in sorted(tables.look_up_in(select, terms)):
        found.setdefault(term, []).append(alias)
    return found
