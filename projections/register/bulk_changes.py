"""A level, a tag or a place for all that was picked: what would change, what cannot, and who would then see what."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import sha256

from pydantic import model_validator

from archive.archive import persistently
from archive.recordings.bulk_changes import BulkCommit, Effect, Field, Wish
from archive.register.file_speakers import uncovered
from archive.state.items import StoredEntry, find_recording, read_entries
from domain import streams
from domain.errors import Stale, Unfit
from domain.input_types import Flag, Keyword, Name
from domain.media.recordings import Recording
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import RANK, Level, Viewer
from domain.text.messages import _, ngettext
from domain.text.wording import Wording
from domain.values import Id, Words, words_in
from projections.engine.projector import Projector
from projections.register.collected import Piece, PieceKind
from projections.register.hits import hits, read_found
from projections.register.picking import Picks, picked
from projections.register.results import Hit
from projections.register.snippets import Marker
from projections.views.citations import shortened

_NOT_ITS_OWN = {
    "telling": _("A telling has its evening’s level and place, and no tags."),
    "excerpt": _("A passage has its recording’s level and place, and no tags. Tick the recording itself."),
}


class BulkChange(Picks):
    level: Keyword[Level] | None = None
    open: Flag = False
    """Without this, whatever is more closed than `level` stays as it is."""
    tag: Name | None = None
    """It joins an entry's other tags."""
    place: Name | None = None
    """It takes the place of any other."""

    @model_validator(mode="after")
    def _says_what(self) -> "BulkChange":
        if not (self.level or self.tag or self.place):
            raise Unfit(_("must give a level, a tag or a place"))
        if not (self.items or self.search):
            raise Unfit(_("must give `items` or a `search`"))
        return self


class Changed(View):
    field: Field
    before: str | None
    after: str


class Refused(View):
    field: Field
    why: str


class Row(View):
    key: str
    kind: PieceKind
    title: str
    path: str
    changes: list[Changed]
    cannot: list[Refused]
    seen_by: Level | None = None
    """If its level changes, the most open level that then has any of it, once every consent has had its say."""
    opens: bool = False
    """Whether its level becomes a more open one."""
    notes: Sequence[str] = ()


class BulkReport(View):
    changed: int
    opened: int
    refused: int
    """How many cannot take one of the changes. They still get the others."""
    unchanged: int
    """How many are so already."""
    rows: list[Row]
    missing: list[str]
    """What was picked, and is no longer there."""
    warnings: list[str]
    fingerprint: str
    """Send it as `shown`, and the change is refused if it would do anything else than this preview says."""
    stored: bool


def preview_changes(projector: Projector, viewer: Viewer, asked: BulkChange) -> BulkReport:
    return _Plan(projector, viewer, asked).report


def make_changes(projector: Projector, viewer: Viewer, asked: BulkChange, shown: str | None = None) -> BulkReport:
    """All of them, or none."""
    return persistently(partial(_attempt, projector, viewer, asked, shown))


def _attempt(projector: Projector, viewer: Viewer, asked: BulkChange, shown: str | None) -> BulkReport:
    plan = _Plan(projector, viewer, asked)
    if shown not in (None, plan.report.fingerprint):
        raise Stale(_("Something has changed since you saw the preview. Nothing was stored: look at it again."))
    plan.commit.store()
    return plan.report.model_copy(update={"stored": True})


class _Plan:
    def __init__(self, projector: Projector, viewer: Viewer, asked: BulkChange) -> None:
        self._archive, self._viewer = projector.archive, viewer
        self._wish = wish = Wish(asked.level, asked.tag, asked.place, asked.open)
        self.commit = BulkCommit(self._archive, viewer, wish)
        self._afterwards = self._archive.gate(viewer)
        pieces, missing = picked(projector, viewer, asked)
        self._picked, self._uncovered = {each.id for each in pieces if not each.excerpt}, list[Recording]()
        self._hits = self._read(projector, pieces)
        self._entries = read_entries(self._archive.log, [each.id for each in pieces if each.kind == "entry"])
        for gate in (self.commit.gate, self._afterwards):
            gate.fetch(words := words_in([each.entry.versions for each in self._entries.values()]))
            gate.meet(person for each in filter(None, map(gate.unjudged, words)) for person in each.speakers)
        for owner, level in self.commit.gate.holdings.levels(
            [each.head.stream for each in self._entries.values()]
        ).items():
            self.commit.gate.know(owner, level)
        rows = [self._row(each) for each in pieces]
        warnings = uncovered((each, wish.level or "archivists") for each in self._uncovered)
        facts = [
            [each.model_dump(include={"key", "changes", "seen_by"}), len(each.notes)] for each in rows if each.changes
        ]
        self.report = BulkReport(
            changed=len(facts),
            opened=sum(each.opens for each in rows),
            refused=sum(bool(each.cannot) for each in rows),
            unchanged=sum(not (each.changes or each.cannot) for each in rows),
            rows=rows,
            missing=missing,
            warnings=list(map(viewer.hears, warnings)),
            fingerprint=sha256(json.dumps(sorted(map(json.dumps, facts))).encode()).hexdigest()[:16],
            stored=False,
        )

    def _read(self, projector: Projector, pieces: Sequence[Piece]) -> dict[Id, Hit]:
        gate = self._archive.gate(self._viewer)
        with projector.reading() as tables:
            found = read_found(tables, [each.row for each in pieces if each.row is not None], gate)
        return {each.id: each for each in hits(found, gate, self._viewer.language, Marker(()))}

    def _row(self, piece: Piece) -> Row:
        wish, hit, notes = self._wish, self._hits.get(piece.id), list[Wording]()
        title, texts = hit.title if hit else self._viewer.hears(_("Recording")), list[Words]()
        path = f"/{'register' if piece.kind in ('entry', 'telling') else 'recordings'}/{piece.id}"
        if why := _NOT_ITS_OWN.get(piece.kind):
            effect = Effect({}, dict.fromkeys(wish.fields, why))
            title = " ".join(each.words or "" for each in piece.words) if piece.excerpt else hit.snippet if hit else ""
        elif stored := self._entries.get(piece.id):
            effect, texts = self.commit.entry(stored), stored.entry.description.texts()
            notes += self._files_left(stored) if wish.level else ()
        else:
            file = find_recording(self._archive.log, piece.id)
            effect, recording = self.commit.recording(file), file.recording
            texts = [recording.file, *recording.said, *(cue.text for cue in recording.cues)]
            if wish.level and _opens(effect, wish):
                self._uncovered += [recording] * (not recording.doubt)
                notes += [_("Its transcript is opened with it.")] * bool(recording.cues)
        seen_by = None
        if wish.level and "level" in effect.changed:
            set_aside = bool(hit and (hit.withdrawn or hit.retracted))
            seen_by = "archivists" if set_aside else _reach(self._afterwards, piece, texts, wish.level)
        return Row(
            key=piece.key,
            kind=piece.kind,
            title=shortened(title, 120),
            path=path,
            changes=[
                Changed(field=name, before=was, after=getattr(wish, name)) for name, was in effect.changed.items()
            ],
            cannot=[Refused(field=name, why=self._viewer.hears(why)) for name, why in effect.refused.items()],
            seen_by=seen_by,
            opens=_opens(effect, wish),
            notes=list(map(self._viewer.hears, notes)),
        )

    def _files_left(self, stored: StoredEntry) -> Iterator[Wording]:
        """Whoever closes an entry would think that its photographs are closed too."""
        files = {
            streams.recording(each.recording) for each in stored.entry.attached if each.recording not in self._picked
        }
        levels = self.commit.gate.holdings.levels(files).values() if files else ()
        if n := sum(RANK[each] < RANK[self._wish.level or "public"] for each in levels):
            yield ngettext(
                "One of its files has a more open level of its own, and keeps it.",
                "{n:,} of its files have a more open level of their own, and keep it.",
                n,
            )


def _opens(effect: Effect, wish: Wish) -> bool:
    before = next((rank for level, rank in RANK.items() if level == effect.changed.get("level")), 0)
    return wish.level is not None and RANK[wish.level] < before


def _reach(gate: Gate, piece: Piece, texts: Sequence[Words], level: Level) -> Level:
    gate.know((streams.entry if piece.kind == "entry" else streams.recording)(piece.id), level)
    gate.fetch(texts)
    reaches = (gate.reach(kept) for kept in filter(None, map(gate.unjudged, texts)))
    return min(reaches, key=RANK.__getitem__, default="archivists")
