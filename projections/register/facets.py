"""Filters, and how many of the found items each of their values would leave."""

from collections.abc import Mapping
from typing import Literal, get_args

from domain.errors import Malformed
from domain.games import GAMES
from domain.input_types import known_id
from domain.play.events import Evening
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.values import Words
from projections.engine.tables import Tables
from projections.indexes.register_terms import facet_value
from projections.indexes.visible_items import Selection, seen_as

Facet = Literal["kind", "nature", "domain", "category", "language", "place", "keeper", "game", "decade"]
FACETS: tuple[Facet, ...] = get_args(Facet)
MOST_VALUES = 50

_SPOKE = "#speakers k JOIN #people alias ON alias.id = k.person"
# A passage has its recording's date, place and language, but only for those who may read them.
_OF_RECORDING = "#files r CROSS JOIN #shown d CROSS JOIN #facets f"
_LENT = "d.key = r.described AND f.item = d.key AND f.facet != 'nature'"
# An entry is also under the place of its evening, for those who may see that.
_PLAYED_AT = """SELECT e.key FROM #games played CROSS JOIN #items e
    WHERE played.place = ? AND played.level <= ? AND e.game = played.id AND e.kind = 'entry'"""
_EVENINGS = """SELECT 'place', played.place, NULL, played.place_words FROM found CROSS JOIN #games played
    WHERE found.kind = 'entry' AND game_level <= ? AND played.id = found.game AND played.place IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM #facets WHERE item = found.key AND facet || '' = 'place' AND value = played.place)"""


class Count(View):
    value: str
    """What to filter by."""
    label: str
    count: int


def filtered(selection: Selection, filters: Mapping[Facet, str], gate: Gate) -> Selection:
    for facet, typed in filters.items():
        value = facet_value(typed)
        if facet == "kind":
            selection = selection.where("v.kind = ?", value)
        elif facet == "game":
            selection = selection.where("i.game = ? AND g.level <= ?", known_id(typed), gate.viewer.rank)
        elif facet == "keeper":
            person = gate.person(known_id(typed) or "")
            selection = selection.where(
                f"v.key IN (SELECT k.item FROM {_SPOKE} WHERE alias.stands_for = ?)", person.id if person else None
            )
        elif facet == "decade" and not (value.isascii() and value.isdigit() and value.endswith("0")):
            raise Malformed(_("A `decade` is its first year, such as 1950, not {typed}.", typed=quoted(typed)))
        else:
            own, (seen, parameters) = "SELECT item FROM #facets WHERE facet = ? AND value = ?", seen_as("d", gate)
            passages = f"""SELECT p.key FROM {_OF_RECORDING} CROSS JOIN #items p WHERE {_LENT} AND {seen}
                AND f.facet || '' = ? AND f.value = ? AND p.recording = r.id AND p.kind = 'passage'"""
            either, given = f"{own} UNION ALL {passages}", [facet, value, *parameters, facet, value]
            if facet == "place":
                either, given = f"{either} UNION ALL {_PLAYED_AT}", [*given, value, gate.viewer.rank]
            selection = selection.where(f"v.key IN ({either})", *given)
    return selection


def counts(
    tables: Tables, selection: Selection, gate: Gate, most: int | None = None
) -> list[tuple[Facet, str, str | None, int]]:
    """Each facet's commonest values, with what `labelled` needs to name them. With `most`, among the latest hits."""
    if most:
        oldest = f"{selection.select(selection.key)} ORDER BY {selection.key} DESC LIMIT 1 OFFSET {most - 1}"
        if still_there := tables.run(oldest, selection.parameters):
            selection = selection.where(f"{selection.key} >= ?", still_there[0][0])
    seen, parameters = seen_as("d", gate)
    # CROSS JOIN holds SQLite to starting from what was found, where it would read every facet of every item.
    rows = tables.run(
        f"""{selection.found()}
        SELECT 'kind', kind, NULL, COUNT(*) FROM found GROUP BY kind
        UNION ALL SELECT 'game', game, NULL, COUNT(*) FROM found WHERE game_level <= ? GROUP BY game
        UNION ALL SELECT 'keeper', alias.stands_for, NULL, COUNT(DISTINCT found.key)
            FROM found CROSS JOIN #speakers k CROSS JOIN #people alias
            WHERE k.item = found.key AND alias.id = k.person GROUP BY alias.stands_for
        UNION ALL SELECT facet, value, COALESCE(CAST(MIN(item) AS TEXT), MIN(words)), COUNT(*) FROM (
                SELECT facet, value, item, CAST(NULL AS TEXT) AS words FROM found CROSS JOIN #facets WHERE item = key
                UNION ALL SELECT f.facet, f.value, f.item, NULL FROM found CROSS JOIN {_OF_RECORDING}
                    WHERE found.kind = 'passage' AND r.id = found.recording AND {_LENT} AND {seen}
                UNION ALL {_EVENINGS}
            ) valued GROUP BY facet, value""",
        [*selection.parameters, gate.viewer.rank, *parameters, gate.viewer.rank],
    )
    rows.sort(key=lambda row: (-row[3], row[1]))
    kept = [row for facet in FACETS for row in [each for each in rows if each[0] == facet][:MOST_VALUES]]
    games = [value for facet, value, _item, _count in kept if facet == "game"]
    items = {int(item) for _facet, _value, item, _count in kept if item and item.isdigit()}
    of_games = tables.run_in("SELECT 'game', id, game || ' ' || evening FROM #games WHERE id IN ({})", games)
    of_items = tables.run_in("SELECT facet, CAST(item AS TEXT), label FROM #facets WHERE item IN ({})", items)
    labels = {(facet, key): label for facet, key, label in of_games + of_items}
    labels |= {(facet, item): item for facet, _value, item, _count in kept if item and not item.isdigit()}
    return [(facet, value, labels.get((facet, item or value)), count) for facet, value, item, count in kept]


def labelled(counted: list[tuple[Facet, str, str | None, int]], gate: Gate) -> dict[Facet, list[Count]]:
    named: dict[Facet, list[Count]] = {facet: [] for facet in FACETS}
    gate.introduce(value for facet, value, _, _ in counted if facet == "keeper")
    labels = [_label(facet, value, source, gate) for facet, value, source, _ in counted]
    gate.fetch(words for _, words in labels if words)
    for (facet, value, _source, count), (label, words) in zip(counted, labels, strict=True):
        kept = gate.read(words) if words else None
        named[facet].append(Count(value=value, label=kept.value[:200].strip() if kept else label, count=count))
    return named


def _label(facet: Facet, value: str, source: str | None, gate: Gate) -> tuple[str, Words | None]:
    """What to call a value, unless the viewer may read these words."""
    if facet == "game" and source:
        game, _, evening = source.partition(" ")
        return GAMES[game].title, Evening.model_validate_json(evening).title
    return gate.call(value) if facet == "keeper" else value, source
