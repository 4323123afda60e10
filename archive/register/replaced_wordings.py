"""Opening an entry or a recording up shows what it is now, never its past."""

from collections import defaultdict
from collections.abc import Sequence

from archive.state.items import StoredEntry
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, strictest
from domain.privacy.vault_values import Kept
from domain.register.heritage import Description
from domain.values import Id, Words, words_in


def replaced(gate: Gate, stored: StoredEntry, current: Description) -> list[Kept]:
    """The entry's own texts that are no part of `current`, and are not erased."""
    kept_on = set(words_in(current))
    earlier = [each for each in dict.fromkeys(words_in(stored.entry.versions)) if each not in kept_on]
    gate.fetch(earlier)
    return [kept for each in earlier if (kept := gate.unjudged(each)) and kept.owner == stored.head.stream]


def close_replaced(
    commit: Commit, gate: Gate, stored: StoredEntry, current: Description, level: Level = "public"
) -> None:
    earlier = replaced(gate, stored, current)
    close_earlier(commit, gate, stored.head, [kept.words for kept in earlier], level)
    commit.close(stored.head, [kept.words for kept in earlier if is_closed_as_story(stored, kept)], "archivists")


def is_closed_as_story(stored: StoredEntry, kept: Kept) -> bool:
    """When such a text is replaced it is closed once more, or a restore would let it reopen with the story."""
    return bool(stored.entry.closures) and kept.words in words_in(stored.entry.description)


def close_earlier(commit: Commit, gate: Gate, head: Head, earlier: Sequence[Words], level: Level = "public") -> None:
    """They will never go further than they do before this commit, nor further than `level`."""
    gate.fetch(earlier)
    closing = defaultdict[Level, list[Words]](list)
    for kept in filter(None, map(gate.unjudged, earlier)):
        if (reach := strictest(gate.reach(kept), level)) != kept.closed_to:
            closing[reach].append(kept.words)
    for reach, words in closing.items():
        commit.close(head, words, reach)


def hand_over(commit: Commit, gate: Gate, stored: StoredEntry, current: Description, keepers: tuple[Id, ...]) -> None:
    """What the entry now says is its keepers' alone, wherever it stands. Its other wordings are theirs too."""
    gate.fetch(words := list(dict.fromkeys(words_in([stored.entry.versions, current]))))
    own = [kept for each in words if (kept := gate.unjudged(each)) and kept.owner == stored.head.stream]
    said = {kept.value for kept in own if kept.words in words_in(current)}
    for kept in own:
        speakers = keepers if kept.value in said else tuple(dict.fromkeys([*kept.speakers, *keepers]))
        if speakers != kept.speakers:
            commit.give([kept.words], speakers)
