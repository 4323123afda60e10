"""What a harvester needs and the present cannot say: whether an entry was ever public, and when it last changed.

Whether it is public now is for the gate to say.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import NamedTuple

from archive.clock import SLACK
from archive.db.interface import Parameter, Row, in_lists
from archive.storage.envelope import Recorded, among
from archive.time_zone import local_day
from domain import streams
from domain.play.events import MovesRetracted
from domain.play.history import counted_moves
from domain.privacy.access_rule import Facts, audience
from domain.privacy.closing import WordsClosed
from domain.privacy.consent import Terms
from domain.privacy.erasure import Erased, PersonErased
from domain.privacy.levels import LEVELS, RANK, LevelSet
from domain.privacy.people import ConsentRecorded, NameCorrected, PeopleAbsorbed, PersonMerged
from domain.privacy.vault_values import Kept
from domain.publishing.identity import IdentitySet
from domain.register.entries import (
    EntryAbsorbed,
    EntryCorrected,
    EntryMerged,
    EntryOpened,
    EntryRestored,
    EntryWithdrawn,
)
from domain.register.heritage import Description, HeritageRegistered, MoveReinstated
from domain.register.sheet_imports import ImportPublished, ImportWithdrawn
from domain.values import WITHHELD, Id, Words
from projections.engine.tables import Projection, Tables
from projections.indexes.people import terms_columns, terms_in

_FACTS = """SELECT o.id, o.opens, o.level, o.closed_to,
        o.withdrawn = 1 OR o.imported = 0, o.undone = 1 AND o.reinstated = 0,
        o.anchor IS NOT NULL AND NOT EXISTS (SELECT 1 FROM #offers s
            WHERE s.id = o.merged_into AND s.anchor IS NOT NULL AND s.imported = 1),
        k.person, t.words, t.embargo
    FROM (SELECT * FROM #offers WHERE (level < 1 OR opens IS NOT NULL) AND {}) o
    LEFT JOIN #offer_keepers k ON k.entry = o.id
    LEFT JOIN #offer_terms t
        ON t.person = COALESCE((SELECT heir FROM #offer_terms WHERE person = k.person), k.person)"""
"""A row for each keeper of each entry that is or may be public. The seventh column says whether it is listed."""
_KEPT_BY = """id IN (SELECT entry FROM #offer_keepers WHERE person = ?
    UNION SELECT entry FROM #offer_keepers WHERE person IN (SELECT person FROM #offer_terms WHERE heir = ?))"""
_OF_ENTRIES = (EntryCorrected, LevelSet, EntryWithdrawn, EntryRestored, EntryMerged, EntryAbsorbed, WordsClosed)
_OF_PEOPLE = (ConsentRecorded, PeopleAbsorbed, PersonMerged, PersonErased, NameCorrected)
_OF_OTHERS = (Erased, ImportPublished, ImportWithdrawn, MovesRetracted, MoveReinstated, IdentitySet)
_CHANGES = (*_OF_ENTRIES, *_OF_PEOPLE, *_OF_OTHERS)


class Change(NamedTuple):
    at: str
    """As its event says. All times here are in UTC, to the second."""
    number: int
    """How many events the log had with it."""
    overtaken_by: str
    """The later time that the log had reached before it, if it had."""


class _Offer(NamedTuple):
    id: Id
    game: Id | None
    move: int | None
    batch: Id | None
    anchor: Words | None
    level: int
    keepers: tuple[Id, ...]


def to_the_second(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


class OfferIndex(Projection):
    version = 3

    def create(self, tables: Tables) -> None:
        flags = ", ".join(
            f"{each} INTEGER NOT NULL DEFAULT 0" for each in ("closed_to", "withdrawn", "undone", "reinstated")
        )
        tables.create(
            "offers",
            "id TEXT PRIMARY KEY, game TEXT, move INTEGER, batch TEXT, anchor TEXT, level INTEGER NOT NULL, "
            f"imported INTEGER NOT NULL, changed_at TEXT NOT NULL, {flags}, merged_into TEXT, opens TEXT, "
            "was_public INTEGER NOT NULL DEFAULT 0, number BIGINT NOT NULL, overtaken_by TEXT NOT NULL",
            "game?",
            "merged_into?",
            "batch?",
        )
        tables.create("offer_keepers", "entry TEXT NOT NULL, person TEXT NOT NULL", "entry", "person")
        tables.create("offer_terms", "person TEXT PRIMARY KEY, heir TEXT, words INTEGER, embargo TEXT", "heir")
        tables.create("offer_clock", "events BIGINT NOT NULL, latest TEXT NOT NULL")
        tables.run("INSERT INTO #offer_clock VALUES (0, '')")

    def prepare(self, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> Callable[[Tables], None]:
        changes, reached = set(among(batch, _CHANGES)), ""
        steps: list[tuple[_Offer | Recorded, int, str, str]] = []
        for count, recorded in enumerate(batch, 1):
            if (at := recorded.second + "Z") > reached:
                reached = at
            if recorded.position == 1 and streams.kind_of(recorded.stream) == "entry":
                steps.append((_offer(recorded), count, at, reached))
            elif recorded in changes:
                steps.append((recorded, count, at, reached))

        def apply(tables: Tables) -> None:
            new: list[tuple[_Offer, Change]] = []
            # Counted, because a restore gives events other places in the log.
            ((number, latest),) = tables.run("SELECT events, latest FROM #offer_clock")
            for step, count, at, so_far in steps:
                change = _dated(at, number + count, max(latest, so_far))
                if isinstance(step, _Offer):
                    new.append((step, change))
                else:
                    _add(tables, new)
                    new = []
                    _Change(tables, step, change).apply()
            _add(tables, new)
            tables.run("UPDATE #offer_clock SET events = ?, latest = ?", [number + len(batch), max(latest, reached)])

        return apply


def _offer(recorded: Recorded) -> _Offer:
    event, entry = recorded.event, streams.id_of(recorded.stream)
    assert isinstance(event, EntryOpened | HeritageRegistered)
    game, move, batch = (event.game, event.move, None) if isinstance(event, EntryOpened) else (None, None, event.batch)
    return _Offer(entry, game, move, batch, _anchor(event.description), RANK[event.level], event.keepers)


def _anchor(description: Description) -> Words | None:
    return next((words for words in description.texts() if words != WITHHELD), None)


def _dated(at: str, number: int, latest: str) -> Change:
    behind = at < latest and to_the_second(datetime.fromisoformat(at) + SLACK) < latest
    return Change(at, number, latest if behind else "")


def _add(tables: Tables, new: Sequence[tuple[_Offer, Change]]) -> None:
    rows: list[Sequence[Parameter]] = []
    keepers, public, published = [], [], dict[Id | None, bool]({None: True})
    for offer, change in new:
        if (batch := offer.batch) not in published:
            # An update adds rows to an import that is published already.
            published[batch] = tables.run("SELECT imported FROM #offers WHERE batch = ? LIMIT 1", [batch]) == [(1,)]
        rows.append((*offer[:6], int(published[batch]), *change))
        keepers += [(offer.id, person) for person in offer.keepers]
        public += [offer.id] * (offer.level == RANK["public"] and published[batch])
    columns = "id, game, move, batch, anchor, level, imported, changed_at, number, overtaken_by"
    tables.run_many(f"INSERT INTO #offers ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    tables.run_many("INSERT INTO #offer_keepers VALUES (?, ?)", keepers)
    for marks, entries in in_lists(public):
        _work_out(tables, f"id IN ({marks})", entries)


def _work_out(tables: Tables, condition: str, parameters: Sequence[Parameter]) -> None:
    """`opens` is the day from which an entry is public: empty for at once, NULL for never."""
    entries = defaultdict[Row, list[Terms]](list)
    for row in tables.run(_FACTS.format(condition), parameters):
        keeper, words, embargo = row[7:]
        entries[row[:7]] += [terms_in(words, embargo)] if keeper else []
    changed = defaultdict[str | None, list[Id]](list)
    for (entry, before, rank, closed_to, withdrawn, retracted, listed), consents in entries.items():
        facts = Facts(LEVELS[rank], consents, withdrawn=withdrawn, retracted=retracted, closed_to=LEVELS[closed_to])
        level, embargo = audience(facts)
        if (opens := str(embargo or "") if listed and level == "public" else None) != before:
            changed[opens].append(entry)
    for opens, ids in changed.items():
        for marks, some in in_lists(ids):
            tables.run(f"UPDATE #offers SET opens = ? WHERE id IN ({marks})", [opens, *some])


class _Change:
    def __init__(self, tables: Tables, recorded: Recorded, change: Change) -> None:
        self._tables = tables
        self._change = change
        self._recorded = recorded
        self._owner = streams.id_of(recorded.stream)

    def apply(self) -> None:
        event, owner = self._recorded.event, self._owner
        if isinstance(event, Erased):
            erased = self._tables.run_in("SELECT id FROM #offers WHERE anchor IN ({})", event.words)
            for marks, entries in in_lists(entry for (entry,) in erased):
                self._set("anchor = NULL", f"id IN ({marks})", entries)
        match event:
            case EntryCorrected():
                self._tables.run("DELETE FROM #offer_keepers WHERE entry = ?", [owner])
                self._tables.run_many("INSERT INTO #offer_keepers VALUES (?, ?)", [(owner, k) for k in event.keepers])
                self._set("anchor = ?", "id = ?", [owner], _anchor(event.description))
            case LevelSet():
                self._set("level = ?", "id = ?", [owner], RANK[event.level])
            case WordsClosed():
                if set(event.words) & {*chain(*self._tables.run("SELECT anchor FROM #offers WHERE id = ?", [owner]))}:
                    self._set("closed_to = ?", "id = ?", [owner], RANK[event.level])
            case EntryWithdrawn() | EntryRestored():
                self._set("withdrawn = ?", "id = ?", [owner], int(isinstance(event, EntryWithdrawn)))
            case EntryMerged() | EntryAbsorbed():
                self._set("merged_into = ?", "id = ?", [owner], event.into if isinstance(event, EntryMerged) else None)
            case ImportPublished() | ImportWithdrawn():
                self._set("imported = ?", "batch = ?", [owner], int(isinstance(event, ImportPublished)))
            case MoveReinstated():
                self._set("reinstated = 1", "game = ? AND move = ?", [owner, event.move])
            case MovesRetracted():
                self._retract()
            case ConsentRecorded() | PeopleAbsorbed():
                self._agree("words, embargo", *terms_columns(event.terms or Terms()))
            case PersonErased():
                self._agree("words, embargo", None, None)
            case PersonMerged():
                self._agree("heir", event.into)
            case NameCorrected():
                self._judge(_KEPT_BY, [owner, owner])
            case IdentitySet():
                self._judge("1 = 1", [])

    def _retract(self) -> None:
        game, last = self._owner, self._recorded.move or 0
        select = "SELECT move, back_to FROM #retractions WHERE game = ? AND move <= ? ORDER BY move"
        stretches = list(counted_moves(self._tables.run(select, (game, last)), last))
        for entry, move, undone in self._tables.run("SELECT id, move, undone FROM #offers WHERE game = ?", [game]):
            if undone == any(move in stretch for stretch in stretches):
                self._set("undone = ?", "id = ?", [entry], 1 - undone)

    def _agree(self, columns: str, *values: Parameter) -> None:
        self._tables.run("INSERT INTO #offer_terms (person) VALUES (?) ON CONFLICT DO NOTHING", [self._owner])
        change = ", ".join(f"{column} = ?" for column in columns.split(", "))
        self._tables.run(f"UPDATE #offer_terms SET {change} WHERE person = ?", [*values, self._owner])
        self._judge(_KEPT_BY, [self._owner, self._owner])

    def _set(self, change: str, condition: str, parameters: Sequence[Parameter], *values: Parameter) -> None:
        self._tables.run(f"UPDATE #offers SET {change} WHERE {condition}", [*values, *parameters])
        self._judge(condition, parameters)
        self._judge(f"merged_into IN (SELECT id FROM #offers WHERE {condition})", parameters)

    def _judge(self, condition: str, parameters: Sequence[Parameter]) -> None:
        """The date of a closed entry stays that of its closing: what befalls it later is nobody's business.

        One that waits for an embargo is dated too, since a clock that is behind cannot tell whether that has ended.
        """
        day = local_day(self._change.at).isoformat()
        stamp = f"""UPDATE #offers SET changed_at = ?, number = ?, overtaken_by = ?,
            was_public = CASE WHEN opens <= ? THEN 1 ELSE was_public END WHERE opens IS NOT NULL AND {condition}"""
        self._tables.run(stamp, [*self._change, day, *parameters])
        _work_out(self._tables, condition, parameters)
        self._tables.run(stamp, [*self._change, day, *parameters])
