"""The entries that were made of a telling follow its corrections."""

from archive.register.replaced_wordings import replaced
from archive.state.items import find_entry
from archive.storage.log import Commit, Log
from domain.play.clerk import Deposit
from domain.play.history import Play
from domain.privacy.closing import closed_level
from domain.register.entries import EntryCorrected
from domain.register.heritage import TellingCorrected, TellingPromoted
from domain.values import Words


def correct_copies(log: Log, commit: Commit, deposit: Deposit, play: Play, move: int, text: str) -> None:
    """Wherever one still has earlier words of this move, it gets `text`. Those words are then for archivists."""
    gate, told = deposit.gate, play.steps[move].telling
    assert told is not None
    earlier = [
        told.text,
        *(each.text for each in play.curation if isinstance(each, TellingCorrected) and each.move == move),
    ]
    # A browser's form sends line breaks of its own.
    outdated = {tuple(kept.value.split()) for each in earlier if each and (kept := gate.unjudged(each))}
    outdated.discard(tuple(text.split()))

    def is_outdated(words: Words | None) -> bool:
        kept = gate.unjudged(words) if words else None
        return kept is not None and tuple(kept.value.split()) in outdated

    for promoted in play.curation:
        if isinstance(promoted, TellingPromoted) and promoted.telling == told.id(play.evening.id, move):
            stored = find_entry(log, promoted.entry)
            entry, description = stored.entry, stored.entry.description
            if fields := [name for name in ("title", "text") if is_outdated(getattr(description, name))]:
                words = deposit.keep(
                    text, "words", stored.head.stream, None, entry.keepers, closed_level(entry.closures)
                )
                description = description.but(**dict.fromkeys(fields, words))
                commit.add(stored.head, [EntryCorrected(description=description, keepers=entry.keepers)])
            old = (kept for kept in replaced(gate, stored, description) if kept.closed_to != "archivists")
            commit.close(stored.head, [kept.words for kept in old if is_outdated(kept.words)], "archivists")
            commit.expect(stored.head)
