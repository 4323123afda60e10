"""Excerpts: the address of some chosen words, and what an address gives today."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from pydantic import Field

from archive.state.items import find_recording
from domain.errors import Malformed, NotFound
from domain.media import quotations, word_times
from domain.media.cues import Cue
from domain.media.excerpts import MOST_CUES, Excerpt
from domain.media.quotations import Quoted
from domain.media.stretches import Stretch, within
from domain.play.views import View
from domain.privacy.levels import PUBLIC, Viewer
from domain.text.messages import _
from domain.text.wording import Language, Nature
from domain.values import Id
from projections.engine.projector import Projector
from projections.register.item import Items
from projections.views.citations import Citation, Source, cite
from projections.views.clips import heard_clips
from projections.views.earlier_transcripts import Line, Standing, TranscriptVersion
from projections.views.portraits import Byline, bylines
from projections.views.recordings import Playable, is_visible, playable, withheld_in


class Selection(NamedTuple):
    """As in `Excerpt`. With no `version`, today's; with no `end`, the whole of the last cue."""

    first: int
    last: int
    start: int = 0
    end: int | None = None
    version: int | None = None


class Sound(View):
    address: str
    """The viewer's copy of the recording or, if they may hear only that, a clip."""
    start: float
    end: float
    """The seconds to play of that file."""
    clip: Id | None
    withheld: list[tuple[float, float]]
    """The seconds of the recording between which the viewer gets silence."""


class ExcerptView(View):
    recording: Id
    code: str
    path: str
    """Of its page."""
    version: int
    start: float | None
    end: float | None
    """Seconds of the recording. `null` for words that have no times."""
    lines: list[Line]
    """The words as they were cited."""
    standing: Standing
    today: list[Line] | None
    """What today's transcript has in their place. `null` if they are unchanged."""
    checked: bool
    """False if a machine wrote any of the cited words, and nobody has checked them."""
    narrators: list[str]
    bylines: list[Byline]
    interviewer: str | None
    title: str | None
    date: str | None
    place: str | None
    """These three are the recording's, as it is described today."""
    nature: Nature | None
    sounds: list[Sound]
    """Empty if the viewer may hear none of it."""
    citation: Citation
    file: Playable = Field(exclude=True, repr=False)


class Today(NamedTuple):
    """What stands for an excerpt in today's transcript, with an address and times of its own."""

    excerpt: Excerpt
    keys: list[int]
    lines: list[Line]
    narrators: list[Byline]


def _absent() -> NotFound:
    return NotFound(_("These words were withdrawn or are not open to you, or else the address is mistaken."))


class Excerpts:
    """Of one recording. One that is not there, and one that is closed, are refused alike."""

    def __init__(self, projector: Projector, viewer: Viewer, typed: str, base_url: str | None = None) -> None:
        self._projector, self._archive, self._base_url = projector, projector.archive, base_url
        self._gate = self._archive.gate(viewer)
        self._items = Items(projector, viewer)
        try:
            self._stored = find_recording(self._archive.log, typed)
        except NotFound:
            raise _absent() from None
        self._recording = self._stored.recording
        if not is_visible(self._recording, self._gate):
            raise _absent()
        self._versions: dict[int, TranscriptVersion] = {}

    def of_cues(self, keys: Sequence[int], version: int | None) -> Excerpt:
        """From the first of these cues to the last, in whatever order they are given."""
        if not keys:
            raise Malformed(_("Tick the first and the last of the lines that you want to cite."))
        wanted = set(keys)
        ticked = [cue.key for cue in self._version(version).cues if cue.key in wanted]
        if len(ticked) < len(wanted):
            raise _absent()
        return self.of(Selection(ticked[0], ticked[-1], version=version))

    def of(self, chosen: Selection) -> Excerpt:
        """It begins and ends at whole words that the viewer may read."""
        transcript = self._version(chosen.version)
        whole = transcript.read(_run(transcript, chosen.first, chosen.last))
        if whole[0].text is None or whole[-1].text is None:
            raise _absent()
        _check_offsets(whole, chosen.start, chosen.end)
        lines = [each for each in quotations.between(whole, chosen.start, chosen.end) if each.text is not None]
        if not lines:
            raise Malformed(_("No word lies between those two places."))
        return self._address(lines, chosen.version)

    def _address(self, lines: Sequence[Quoted], version: int | None) -> Excerpt:
        first, last = lines[0], lines[-1]
        return Excerpt(
            recording=self._recording.id,
            version=version or self._recording.transcript_version,
            first=first.cue.key,
            start=first.start,
            last=last.cue.key,
            end=last.start + len(last.words or ""),
            stretch_ms=self._heard(lines),
        )

    def read(self, code: str) -> ExcerptView:
        if (excerpt := Excerpt.read(self._recording.id, code)) is None:
            raise _absent()
        return self.view(excerpt)

    def view(self, excerpt: Excerpt) -> ExcerptView:
        transcript, stretch = self._version(excerpt.version), excerpt.stretch_ms
        whole = transcript.read(_run(transcript, excerpt.first, excerpt.last))
        _check_offsets(whole, excerpt.start, excerpt.end)
        if not (cited := quotations.between(whole, excerpt.start, excerpt.end)) or not _may_hold(whole, stretch):
            raise _absent()
        compared = transcript.compare(cited, stretch)
        lines = transcript.lines(compared.cited)
        checked = all(each.checked for each in lines)
        source = self.source._replace(excerpt=excerpt.code, unchecked=not checked)
        source = source._replace(start_ms=stretch[0], end_ms=stretch[1]) if stretch else source
        maker, narrators = self._credits(transcript.speakers(compared.cited))

        def source_in(language: Language) -> Source:
            call = self._gate.speaking(language).call
            return source._replace(authors=list(map(call, narrators)), interviewer=maker and call(maker))

        def is_public() -> bool:
            if self._gate.viewer == PUBLIC:
                return compared.standing != "withdrawn"
            return Excerpts(self._projector, PUBLIC, excerpt.recording).view(excerpt).standing != "withdrawn"

        return ExcerptView(
            recording=excerpt.recording,
            code=excerpt.code,
            path=source.path,
            version=excerpt.version,
            start=stretch[0] / 1000 if stretch else None,
            end=stretch[1] / 1000 if stretch else None,
            lines=lines,
            standing=compared.standing,
            today=None if compared.today is None else transcript.lines(compared.today),
            checked=checked,
            narrators=list(map(self._gate.call, narrators)),
            bylines=bylines(self._gate, narrators),
            interviewer=maker and self._gate.call(maker),
            title=source.title,
            date=source.day.isoformat() if source.day else source.period,
            place=source.place,
            nature=source.nature,
            sounds=list(self._sounds(stretch)) if stretch else [],
            citation=cite(self._archive, self._base_url, source_in, is_public),
            file=playable(self._archive, self._gate, self._recording),
        )

    def expect(self, cues: Iterable[Cue]) -> None:
        """Read at once what many excerpts will need."""
        self._gate.fetch(words for cue in cues for words in cue.values)

    def words_today(self, excerpts: Sequence[Excerpt]) -> dict[Excerpt, list[Quoted]]:
        """What today's transcript has of each, between words that the viewer may read. Any other is left out."""
        runs = {each: _run(self._version(each.version), each.first, each.last) for each in excerpts}
        self.expect(cue for run in runs.values() for cue in run)
        found = {}
        for excerpt, run in runs.items():
            transcript = self._version(excerpt.version)
            cited = quotations.between(whole := transcript.read(run), excerpt.start, excerpt.end)
            if cited and _may_hold(whole, excerpt.stretch_ms):
                compared = transcript.compare(cited, excerpt.stretch_ms)
                today = compared.cited if compared.today is None else compared.today
                if readable := [place for place, each in enumerate(today) if each.text is not None]:
                    found[excerpt] = today[readable[0] : readable[-1] + 1]
        return found

    def today(self, excerpts: Sequence[Excerpt]) -> dict[Excerpt, Today]:
        found = {}
        for excerpt, lines in self.words_today(excerpts).items():
            now = self._version(None)
            narrators = bylines(self._gate, self._credits(now.speakers(lines))[1])
            address = self._address([each for each in lines if each.text is not None], None)
            found[excerpt] = Today(address, [each.cue.key for each in lines], now.lines(lines), narrators)
        return found

    def has_open_ends(self, excerpt: Excerpt) -> bool:
        """Whether the viewer may read its first and its last cue as they were cited."""
        transcript = self._version(excerpt.version)
        run = _run(transcript, excerpt.first, excerpt.last)
        return all(each.text is not None for each in transcript.read([run[0], run[-1]]))

    @cached_property
    def source(self) -> Source:
        return self._items.source_of(self._recording.id)

    def heard(self, stretch: Stretch) -> tuple[Playable, list[Sound]]:
        return playable(self._archive, self._gate, self._recording), list(self._sounds(stretch))

    def _version(self, version: int | None) -> TranscriptVersion:
        latest = self._recording.transcript_version
        version = latest if version is None else version
        if not 1 <= version <= latest:
            raise _absent()
        if version not in self._versions:
            self._versions[version] = TranscriptVersion(self._archive, self._gate, self._stored, version)
        return self._versions[version]

    def _heard(self, lines: Sequence[Quoted]) -> Stretch | None:
        if not all(each.cue.timed for each in lines):
            return None
        self._gate.fetch(filter(None, (each.cue.timing for each in lines)))
        timings = (self._gate.read(each.cue.timing) if each.cue.timing else None for each in lines)
        times = [
            quotations.heard(line, word_times.read(kept.value) if kept else ())
            for line, kept in zip(lines, timings, strict=True)
        ]
        start, end = min(each[0] for each in times), max(each[1] for each in times)
        return start, max(end, start + 1)

    def _credits(self, speakers: Sequence[Id]) -> tuple[Id | None, list[Id]]:
        """The interviewer and the narrators. A question is cited under the name of those to whom it was put."""

        def now(identifier: Id) -> Id:
            return person.id if (person := self._gate.person(identifier)) else identifier

        maker = self._recording.description.maker
        maker = maker and now(maker)
        for among in (speakers, self._recording.speakers):
            if narrators := [each for each in dict.fromkeys(map(now, among)) if each != maker]:
                return maker, narrators
        return (None, [maker]) if maker and maker in speakers else (maker, [])

    def _sounds(self, stretch: Stretch) -> Iterator[Sound]:
        recording, gate = self._recording, self._gate
        files: list[tuple[Id | None, Stretch]] = [(None, recording.whole)]
        if not gate.read(recording.file):
            files = [(each.clip.id, each.clip.stretch_ms) for each in heard_clips(gate, recording)]
        for clip, bounds in sorted(files, key=lambda file: file[1]):
            for start, end in within([stretch], bounds):
                yield Sound(
                    address=f"/api/v1/recordings/{recording.id}/" + (f"clips/{clip}" if clip else "copy"),
                    start=(start - bounds[0]) / 1000,
                    end=(end - bounds[0]) / 1000,
                    clip=clip,
                    withheld=withheld_in(recording, gate, (start, end)),
                )


def _run(transcript: TranscriptVersion, first: int, last: int) -> Sequence[Cue]:
    cues, places = transcript.cues, transcript.places
    if first not in places or last not in places or places[first] > places[last]:
        raise _absent()
    if places[last] - places[first] >= MOST_CUES:
        raise Malformed(_("An excerpt has at most {most} lines. For more, cite the recording.", most=MOST_CUES))
    return cues[places[first] : places[last] + 1]


def _check_offsets(whole: Sequence[Quoted], start: int, end: int | None) -> None:
    """Any offset does for a withheld cue: a refusal would tell its length."""
    first, last = whole[0].text, whole[-1].text
    beyond = (first is not None and start > len(first)) or (last is not None and (end or 0) > len(last))
    if beyond or (len(whole) == 1 and end is not None and start >= end):
        raise _absent()


def _may_hold(whole: Sequence[Quoted], stretch: Stretch | None) -> bool:
    """An address whose times were mistyped must not play other words."""
    if stretch is None or any(each.text is None for each in (whole[0], whole[-1])):
        return True
    cues = [each.cue for each in whole if each.text is not None]
    opens, closes = min(cue.start_ms for cue in cues), max(max(cue.end_ms, cue.start_ms + 1) for cue in cues)
    return all(cue.timed for cue in cues) and opens <= stretch[0] and stretch[1] <= closes
