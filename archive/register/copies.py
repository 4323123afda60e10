"""The entries that were made of a telling follow its corrections."""

import re

from archive.register.replaced_wordings import is_closed_as_story, replaced
from archive.state.items import find_entry
from archive.storage.log import Commit, Log
from domain.play.clerk import Deposit
from domain.play.history import Play
from domain.privacy.closing import closed_level
from domain.register.entries import EntryCorrected
from domain.register.heritage import TellingCorrected, TellingPromoted
from domain.text.messages import _
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import Words


def correct_copies(log: Log, commit: Commit, deposit: Deposit, play: Play, move: int, text: str) -> list[Wording]:
    """Wherever one still has earlier words of this move, it gets `text`. Those words are then for archivists.

    It returns a warning for each that has, in a wording of its own, a word that this correction takes out.
    """
    gate, told = deposit.gate, play.steps[move].telling
    assert told is not None
    earlier = [
        told.text,
        *(each.text for each in play.curation if isinstance(each, TellingCorrected) and each.move == move),
    ]

    def value(words: Words | None) -> str:
        kept = gate.unjudged(words) if words else None
        return kept.value if kept else ""

    # A browser's form sends line breaks of its own.
    outdated = {tuple(value(each).split()) for each in earlier} - {(), tuple(text.split())}

    def is_outdated(words: Words | None) -> bool:
        return tuple(value(words).split()) in outdated

    taken_out, warnings = _taken_out(value(earlier[-1]), text), list[Wording]()
    for promoted in play.curation:
        if isinstance(promoted, TellingPromoted) and promoted.telling == told.id(play.evening.id, move):
            stored = find_entry(log, promoted.entry)
            entry, description = stored.entry, stored.entry.description
            own = _words(" ".join(value(each) for each in description.texts() if not is_outdated(each)))
            if left := [word for key, word in taken_out.items() if key in own]:
                warnings.append(
                    _(
                        "The entry {title} was made of this telling, and still says {words} in a wording of its own. "
                        "If that must go, correct the entry too.",
                        title=quoted(value(description.title)),
                        words=quoted(", ".join(left)),
                    )
                )
            if fields := [name for name in ("title", "text") if is_outdated(getattr(description, name))]:
                words = deposit.keep(
                    text, "words", stored.head.stream, None, entry.keepers, closed_level(entry.closures)
                )
                description = description.but(**dict.fromkeys(fields, words))
                commit.add(stored.head, [EntryCorrected(description=description, keepers=entry.keepers)])
            earlier_texts = replaced(gate, stored, description)
            old = (kept for kept in earlier_texts if kept.closed_to != "archivists" or is_closed_as_story(stored, kept))
            commit.close(stored.head, [kept.words for kept in old if is_outdated(kept.words)], "archivists")
            commit.expect(stored.head)
    return warnings


def _words(text: str) -> dict[str, str]:
    return {fold(word): word for word in re.findall(r"\w+", text)}


def _taken_out(before: str, after: str) -> dict[str, str]:
    """Articles and other short words give nobody away."""
    staying, words = _words(after), _words(before).items()
    return {key: word for key, word in words if key not in staying and len(word) > (2 if word[0].isupper() else 4)}
