"""Who may see what was told. The gate, the search and the harvesters' index gather the facts, and all ask here."""

from collections.abc import Collection
from typing import NamedTuple

from domain import streams
from domain.privacy.consent import Audience, Terms
from domain.privacy.levels import Level, strictest

COMMON_LEVELS: dict[str, Level] = {
    streams.CARDS: "members",
    streams.IDENTITY: "public",
    streams.TILES: "public",
    # A world's name and a spreadsheet's headers are as open as the game or entry that shows them.
    streams.WORLDS: "public",
    "import": "public",
}
"""For the kinds of stream that have no level of their own. The texts of any other such kind are for archivists."""


class Facts(NamedTuple):
    level: Level
    """Of the game, entry or recording."""
    consents: Collection[Terms] = ()
    """One for each speaker."""
    voice: bool = False
    """Whether it is a voice or a face, and not words."""
    withdrawn: bool = False
    """By itself, or with the entry or import that it belongs to."""
    retracted: bool = False
    closed_to: Level = "public"
    """For a wording that was replaced, or a story that its narrator closed."""
    also_words: bool = False
    """Beside `voice`, for a document: its pages hold words, and may show a face."""


def audience(facts: Facts) -> Audience:
    if facts.withdrawn or facts.retracted:
        return Audience("archivists")
    consented = [each.voice for each in facts.consents if facts.voice]
    consented += [each.words for each in facts.consents if facts.also_words or not facts.voice]
    return Audience(
        strictest(facts.level, facts.closed_to, *consented),
        max((each.embargo for each in facts.consents if each.embargo), default=None),
    )


def detail_audience(terms: Terms, *, rough: bool, closed_to: Level = "public") -> Audience:
    """What is noted about a person goes no further than their words. It leaves the association only if they allow
    that, and without their name only if it is rough."""
    leaves = terms.described and (rough or terms.named)
    return audience(Facts("public" if leaves else "members", [terms], closed_to=closed_to))
