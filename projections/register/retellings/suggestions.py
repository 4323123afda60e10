"""What else may be a telling of one story: by the rare words that they share, or by a search.

Anybody can ask for them. Up to 120 words of the story and of its linked retellings are looked up by their stems. A
word is rare if at most a twentieth of the items that the viewer may see have it: always up to 8 items, and never
over 100. Words of under four letters and everyday ones never count. The ten best are given that share three rare
words, or fewer with a bare title. Cues that stand near one another come as one excerpt. A retelling in other words,
or in another dialect, is not found.
"""

from collections.abc import Sequence

from domain.play.views import View
from domain.privacy.levels import Viewer
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.register.retellings.links import Links, Retold, overlap
from projections.register.retellings.rare_words import FEWEST_SHARED, Candidate, RareWords, content_words
from projections.register.retellings.versions import Version
from projections.register.searching import search

MOST_SUGGESTED = 10
MOST_FOUND = 10
"""Of each kind, by a search."""
_MOST_VERSIONS = 20
_SHARE_OF_BEST = 0.4
"""What scores less than this, beside the likeliest, is taken for chance."""


class Suggestion(Version):
    shared: list[str]
    """The rare words that it has in common with the story, as it writes them, the rarest first."""
    retells: list[Retold]


class Suggestions(View):
    subject: Version
    retells: list[Retold]
    """The entries that the subject is linked to already."""
    items: list[Suggestion]


def suggest(projector: Projector, viewer: Viewer, typed: str, query: str = "", language: str = "en") -> Suggestions:
    """For an entry, tellings and excerpts that are not yet linked to it; for one of those, entries too.

    With a `query`, whatever that finds or is the address of, among what could be linked to the subject.
    """
    links = Links(projector, viewer, language)
    subject = links.subject(typed)
    is_entry, retells = subject.kind == "entry", links.retold([subject])[subject.key]
    story = [subject, *(each.version for each in (links.retellings(subject.id) if is_entry else ()))]
    if query.strip():
        found = [(each, list[str]()) for each in _searched(links, query, is_entry=is_entry, language=language)]
    else:
        found = _alike(links, story, [each.id for each in retells])
    retold = links.retold([each for each, _shared in found])
    items = [Suggestion(**dict(each), shared=shared, retells=retold[each.key]) for each, shared in found]
    return Suggestions(subject=subject, retells=retells, items=items)


def _said(version: Version) -> list[str]:
    """A telling's title is a prompt, and an excerpt's is that of a whole recording."""
    return [version.title or "", *version.texts] if version.kind == "entry" else version.texts


def _alike(links: Links, story: Sequence[Version], entries: Sequence[str]) -> list[tuple[Version, list[str]]]:
    versions, told = links.versions, [_said(each) for each in story[:_MOST_VERSIONS]]
    own = {*entries, *(part for each in story for part in each.passages or [each.id])}
    kinds = ("telling", "passage") if story[0].kind == "entry" else ("entry", "telling", "passage")
    with versions.projector.reading() as tables:
        rare = RareWords(tables, versions.gate, told, own)
        # An entry may be no more than a title.
        fewest = max(1, min(FEWEST_SHARED, len(content_words(text for texts in told for text in texts)) - 1))
        candidates = rare.candidates(kinds, fewest)[: 2 * MOST_SUGGESTED]
    items = versions.items([each.id for each in candidates if not each.cues])

    def read(candidate: Candidate) -> Version | None:
        return versions.cues(candidate.id, *candidate.cues) if candidate.cues else items.get(candidate.id)

    found: list[tuple[Version, list[str]]] = []
    least = 0.0
    for candidate in candidates:
        if len(found) == MOST_SUGGESTED or candidate.score < least:
            break
        if (version := read(candidate)) and not any(overlap(version, each) for each in story):
            # Only words that the gate has just given are shown, and only they count.
            words = {term: word for term, word in content_words(_said(version)).items() if term in rare.weights}
            if len(words) >= fewest:
                found.append((version, [words[term] for term in sorted(words, key=lambda term: -rare.weights[term])]))
                least = least or candidate.score * _SHARE_OF_BEST
    return found


def _searched(links: Links, query: str, *, is_entry: bool, language: str) -> list[Version]:
    versions = links.versions
    if named := versions.named(query):
        return [named] if (named.kind == "entry") != is_entry else []
    viewer, page = versions.gate.viewer, Page(MOST_FOUND)
    found = [
        hit
        for kind in (("telling", "passage") if is_entry else ("entry",))
        for hit in search(versions.projector, viewer, query, {"kind": kind}, page, language=language).items
    ]
    items = versions.items([hit.id for hit in found if hit.kind != "passage"])
    return list(filter(None, (items.get(hit.id) or versions.named(hit.id) for hit in found)))
