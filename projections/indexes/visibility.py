"""Who may see each item of the Register: the access rule's answer, worked out whenever one of its facts changes.

A search then reads one narrow row for each hit, and a list's total is a sum of a few tallies.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache

from archive.db.interface import Parameter, Row, in_lists
from archive.storage.envelope import Recorded
from domain import streams
from domain.play.events import MovesRetracted
from domain.privacy.access_rule import Facts, audience
from domain.privacy.closing import WordsClosed
from domain.privacy.levels import LEVELS, RANK, LevelSet
from domain.register.heritage import MoveReinstated, TellingCorrected
from domain.values import Id
from projections.engine.tables import Tables
from projections.indexes import stamps
from projections.indexes.games import is_retracted
from projections.indexes.people import terms_in

_OTHER = "SELECT 1 FROM #items e LEFT JOIN #imports eb ON eb.id = e.batch WHERE e.id = "
# A passage is retracted or withdrawn with the telling or entry that its recording belongs to.
_RETRACTED = f"""(i.move IS NOT NULL AND i.reinstated = 0 AND {is_retracted("i")})
    OR (i.parent IS NOT NULL AND EXISTS ({_OTHER} i.parent AND e.reinstated = 0 AND {is_retracted("e")}))"""
_WITHDRAWN = f"""i.withdrawn = 1 OR b.state = 'withdrawn'
    OR (i.parent IS NOT NULL AND EXISTS ({_OTHER} i.parent AND (e.withdrawn = 1 OR eb.state = 'withdrawn')))"""
# A duplicate stands on its own again once its survivor is erased, or withdrawn with its import.
_MERGED = f"""i.merged_into IS NOT NULL
    AND EXISTS ({_OTHER} i.merged_into AND e.anchor IS NOT NULL AND COALESCE(eb.state, '') != 'withdrawn')"""
_CONSENTS = """SELECT i.key, p.words, p.voice, p.embargo FROM #items i CROSS JOIN #speakers s
    LEFT JOIN #people spoke ON spoke.id = s.person LEFT JOIN #people p ON p.id = spoke.stands_for
    WHERE s.item = i.key"""
_FACTS = f"""SELECT i.key, i.kind, i.id, COALESCE(i.level, (SELECT level FROM #games WHERE id = i.game)), i.closed_to,
        CASE WHEN {_WITHDRAWN} THEN 1 ELSE 0 END, CASE WHEN {_MERGED} THEN 1 ELSE 0 END,
        CASE WHEN {_RETRACTED} THEN 1 ELSE 0 END, i.untitled, i.as_voice, i.as_words
    FROM #items i LEFT JOIN #imports b ON b.id = i.batch
    WHERE i.anchor IS NOT NULL AND (i.batch IS NULL OR b.state IN ('published', 'withdrawn'))"""
_CLASS = "audience, embargo, kind, withdrawn, merged"
_SPOKEN_BY = """key IN (SELECT s.item FROM #people spoke JOIN #speakers s ON s.person = spoke.id
    WHERE spoke.stands_for IN (SELECT stands_for FROM #people WHERE id IN ({})))"""
_CHANGED_BY = {
    "game": "game IN ({})",
    "entry": "id IN ({})",
    "recording": "recording IN ({})",
    "import": "batch IN ({})",
    "person": _SPOKEN_BY,
}
_OF_GAMES = {LevelSet, MovesRetracted, MoveReinstated, TellingCorrected, WordsClosed}


def create(tables: Tables) -> None:
    columns = """audience INTEGER NOT NULL, embargo TEXT NOT NULL, kind TEXT NOT NULL,
        withdrawn INTEGER NOT NULL, merged INTEGER NOT NULL"""
    flags = "untitled INTEGER NOT NULL, retracted INTEGER NOT NULL"
    # `audience` is the least rank that sees it. `telling` joins the wordings of a telling that has several.
    tables.create("shown", f"key {{key}} PRIMARY KEY, telling BIGINT, {columns}, {flags}", "telling?")
    tables.create("tallies", f"{columns}, items INTEGER NOT NULL, PRIMARY KEY ({_CLASS})")
    stamps.create(tables)


def follow(
    tables: Tables, batch: Sequence[Recorded], first_key: int, recordings: Collection[Id], passages: Collection[int]
) -> None:
    """After every other table has taken the batch in."""
    _work_out(tables, "id IN (SELECT id FROM #items WHERE key >= ?)", [first_key])
    for marks, keys in in_lists(key for key in passages if key < first_key):
        _work_out(tables, f"key IN ({marks})", keys)
    changed: dict[str, set[str]] = {kind: set() for kind in _CHANGED_BY} | {"recording": set(recordings)}
    for recorded in batch:
        if recorded.position == 1 or (recorded.kind not in _OF_GAMES and recorded.stream.startswith("game-")):
            continue
        if (kind := streams.kind_of(recorded.stream)) in changed:
            changed[kind].add(streams.id_of(recorded.stream))
    for kind, owners in changed.items():
        for marks, ids in in_lists(owners):
            restate(tables, _CHANGED_BY[kind].format(marks), ids)


def restate(tables: Tables, condition: str, parameters: Sequence[Parameter]) -> None:
    """Work out these items again, with their other wordings, their passages and their duplicates."""
    for column in ("id", "parent", "merged_into"):
        _work_out(tables, f"{column} IN (SELECT id FROM #items WHERE {condition})", parameters)


def forget(tables: Tables, condition: str, parameters: Sequence[Parameter]) -> None:
    _note_change(tables, _removed(tables, condition, parameters), [])


def _removed(tables: Tables, condition: str, parameters: Sequence[Parameter]) -> list[Row]:
    among = f"key IN (SELECT key FROM #items WHERE {condition})"
    return tables.run(f"DELETE FROM #shown WHERE {among} RETURNING key, telling, {_CLASS}, untitled", parameters)


def _work_out(tables: Tables, condition: str, parameters: Sequence[Parameter]) -> None:
    old = _removed(tables, condition, parameters)
    items = tables.run(f"{_FACTS} AND i.{condition} ORDER BY i.key", parameters)
    consents = defaultdict[int, list[Row]](list)
    for row in tables.run(f"{_CONSENTS} AND i.{condition}", parameters) if items else ():
        consents[row[0]].append(row[1:])
    wordings = Counter(row[2] for row in items)
    firsts, seen_by = dict[str, int](), cache(_seen_by)
    new: list[Row] = []
    for key, kind, item, rank, closed_to, withdrawn, merged, retracted, untitled, as_voice, as_words in items:
        also_words = as_words or kind == "document"
        seen = seen_by(rank, tuple(consents.get(key, ())), as_voice, withdrawn, retracted, closed_to, also_words)
        telling = firsts.setdefault(item, key) if wordings[item] > 1 else None
        new.append((key, telling, *seen, kind, withdrawn, merged, untitled, retracted))
    tables.run_many("INSERT INTO #shown VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", new)
    _note_change(tables, old, new)


def _note_change(tables: Tables, old: Sequence[Row], new: Sequence[Row]) -> None:
    _tally(tables, old, new)
    stamps.renew(tables, (row[0] for row in (*old, *new)))


def _seen_by(
    rank: int, consents: tuple[Row, ...], voice: bool, withdrawn: bool, retracted: bool, closed_to: int, words: bool
) -> tuple[int, str]:
    terms = [terms_in(of_words, embargo, of_voice) for of_words, of_voice, embargo in consents]
    level, until = audience(Facts(LEVELS[rank], terms, voice, withdrawn, retracted, LEVELS[closed_to], words))
    return RANK[level], str(until or "")


def _tally(tables: Tables, old: Sequence[Row], new: Sequence[Row]) -> None:
    """A telling counts once, by its most open wording. A later wording has all the speakers of the earlier ones.

    A file counts only if it has a title.
    """
    change: Counter[Row] = Counter()
    for rows, sign in ((old, -1), (new, 1)):
        titled = sorted((row for row in rows if not row[7]), key=lambda row: row[2:4], reverse=True)
        most_open = {row[1] or row[0]: row[2:7] for row in titled}
        for tally in most_open.values():
            change[tally] += sign
    tables.run_many(
        f"INSERT INTO #tallies VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT ({_CLASS}) "
        "DO UPDATE SET items = #tallies.items + excluded.items",
        [(*tally, items) for tally, items in change.items() if items],
    )
