"""The command that adds an alias, and the list of them."""

from collections.abc import Sequence

from archive.archive import Archive, retried
from domain import streams
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.register.aliases import AliasAdded
from domain.values import Words, words_in


class Alias(View):
    reference: Words
    """To remove the alias, erase this."""
    words: list[str]


@retried
def add_alias(archive: Archive, viewer: Viewer, words: Sequence[str]) -> Alias:
    viewer.require("archivist")
    deposit = archive.deposit(viewer)
    added = AliasAdded(words=tuple(deposit.keep(word, "note", streams.ALIASES, None) for word in words))
    archive.append(viewer, archive.log.head(streams.ALIASES), added, deposit)
    return Alias(reference=added.words[0], words=list(words))


def list_aliases(archive: Archive, viewer: Viewer) -> list[Alias]:
    viewer.require_to_see("archivist")
    gate, groups = archive.gate(viewer), [words_in(each.event) for each in archive.log.stream(streams.ALIASES)]
    gate.fetch(words for group in groups for words in group)
    aliases = [
        Alias(reference=group[0], words=[kept.value for each in group if (kept := gate.read(each))]) for group in groups
    ]
    return [alias for alias in aliases if alias.words]
