"""Which links between entries and retellings an export holds: those with both of their ends in it."""

from collections import defaultdict

from domain.media.excerpts import Excerpt
from domain.privacy.levels import Viewer
from domain.values import Id
from projections.engine.projector import Projector
from projections.export.scope import Contents, CuePart
from projections.indexes.retellings import Linked, decided_links
from projections.register.excerpts import Today
from projections.register.retellings.links import Links
from projections.register.retellings.versions import Version


def held_links(projector: Projector, viewer: Viewer, contents: Contents) -> dict[Id, Excerpt | None]:
    """As `Contents.retellings`. Of a link that was undone it tells only where the game itself says there was one."""
    entries, games, recordings = {*contents.entries, *contents.merged}, set(contents.games), set(contents.recordings)
    with projector.reading() as tables:
        decided = decided_links(tables)
    wanted = [
        each
        for each in decided
        if each.link.entry in entries
        and (each.link.excerpt.recording in recordings if each.link.excerpt else each.link.game in games)
    ]
    chosen = None if contents.chosen is None else set(contents.chosen)
    quoted = defaultdict[tuple[Id, int], list[CuePart]](list)
    for placed in contents.order or ():
        for cue in placed.cues:
            quoted[placed.id, cue.key].append(cue)

    def is_quoted(today: Today, key: int) -> bool:
        """The links' table has their words, which must not go beyond those that a collection has of this cue."""
        excerpt, parts = today.excerpt, quoted[today.excerpt.recording, key]
        opening = excerpt.start, excerpt.start + len(str(today.lines[0].text))
        cut = {excerpt.last: (0, excerpt.end), excerpt.first: opening}.get(key)
        return any(each.whole or (cut and each.start <= cut[0] and cut[1] <= (each.end or cut[1])) for each in parts)

    def is_held(version: Version) -> bool:
        if chosen is None or not chosen.isdisjoint([version.id, *version.passages]):
            return True
        return version.today is not None and all(is_quoted(version.today, key) for key in version.today.keys)

    links = Links(projector, viewer)

    def is_discreet(linked: Linked) -> bool:
        """Its offsets would tell the length of a wording that has since been hidden."""
        return not linked.link.excerpt or viewer.sees("archivists") or links.versions.has_open_ends(linked.link.excerpt)

    return {
        each.link.id: version.today.excerpt if version.today else None
        for version, own in links.joined(wanted)
        if is_held(version)
        for each in own
        if is_discreet(each)
    }
