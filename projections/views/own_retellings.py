"""The entries to which one person's words are linked as retellings."""

from collections.abc import Collection, Iterator

from archive.archive import Archive
from archive.state.items import find_recording, read_entries, stands
from domain.media.excerpts import Excerpt
from domain.play.views import View
from domain.values import Id
from projections.engine.projector import Projector
from projections.indexes.retellings import links
from projections.views.earlier_transcripts import TranscriptVersion
from projections.views.own_gate import OwnWords
from projections.views.own_stories import OwnStory


class OwnRetelling(View):
    story: Id
    """Their telling, or the recording of which an excerpt has words of theirs."""
    seconds: tuple[float, float] | None
    title: str | None
    """The entry's, if those words are theirs too. Of any other entry it tells nothing."""


def own_retellings(projector: Projector, gate: OwnWords, stories: Collection[OwnStory]) -> list[OwnRetelling]:
    archive = projector.archive
    with projector.reading() as tables:
        linked = links(tables, "telling", [each.id for each in stories if each.kind == "telling"])
        linked += links(tables, "recording", [each.id for each in stories if each.kind == "recording"])
    stored = read_entries(archive.log, {each.link.entry for each in linked})
    entries = {each.entry.id: each.entry for each in stored.values() if stands(archive.log, each.entry)}

    def theirs() -> Iterator[OwnRetelling]:
        for link in (each.link for each in linked if each.link.entry in entries):
            excerpt, title = link.excerpt, gate.value(entries[link.entry].description.title)
            if excerpt is None:
                yield OwnRetelling(story=link.telling or "", seconds=None, title=title)
            elif _has_their_words(archive, gate, excerpt):
                seconds = excerpt.stretch_ms and (excerpt.stretch_ms[0] / 1000, excerpt.stretch_ms[1] / 1000)
                yield OwnRetelling(story=excerpt.recording, seconds=seconds, title=title)

    return list(theirs())


def _has_their_words(archive: Archive, gate: OwnWords, excerpt: Excerpt) -> bool:
    """As it was linked, or as it reads today."""
    transcript = TranscriptVersion(archive, gate, find_recording(archive.log, excerpt.recording), excerpt.version)
    places = transcript.places
    cited = transcript.read(transcript.cues[places[excerpt.first] : places[excerpt.last] + 1])
    today = transcript.compare(cited, excerpt.stretch_ms).today or ()
    return any(each.text is not None for each in (*cited, *today))
