"""The commands that link a telling or an excerpt to an entry, and unlink it."""

from collections.abc import Sequence

from archive.archive import Archive, retried
from archive.state.items import find_entry, no_entry, stands
from archive.storage.envelope import Head
from domain import streams
from domain.errors import Conflict
from domain.play.tellings import moves_of
from domain.privacy.levels import Viewer
from domain.register.retellings import Link, RetellingLinked, RetellingUnlinked
from domain.text.messages import _


@retried
def link(archive: Archive, viewer: Viewer, wanted: Link) -> None:
    """A link holds no words, and is shown only while both of its ends are. So it need not race an erasure."""
    viewer.require("archivist")
    stored = find_entry(archive.log, wanted.entry)
    if stored.withdrawn:
        raise Conflict(_("This entry is withdrawn. Restore it first."))
    if not stands(archive.log, stored.entry):
        raise no_entry(wanted.entry)
    if wanted.game and wanted.telling:
        play = archive.plays.visible(wanted.game, viewer).play
        if not any(map(play.stands, moves_of(play, wanted.telling))):
            raise Conflict(_("This telling comes from a move that was undone. Reinstate it first."))
    last = archive.log.last(stream := streams.retelling(wanted.id))
    if last is None or last.kind is RetellingUnlinked:
        archive.append(viewer, last.head if last else Head(stream), RetellingLinked(link=wanted))


@retried
def unlink(archive: Archive, viewer: Viewer, links: Sequence[Link]) -> None:
    viewer.require("archivist")
    commit, named = archive.commit(viewer), {streams.retelling(each.id): each for each in links}
    histories = archive.log.streams(named)
    for stream, each in named.items():
        last = histories[stream][-1] if stream in histories else None
        if last is None or last.kind is RetellingLinked:
            commit.add(last.head if last else Head(stream), [RetellingUnlinked(link=each)])
    if commit.events:
        archive.log.store(commit)
