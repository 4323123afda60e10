"""The filters by what an item is, what it says of itself, who told it and at which evening."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from domain.errors import Malformed
from domain.games import GAMES
from domain.input_types import known_id
from domain.play.events import Evening
from domain.privacy.gate import Gate
from domain.register.entry_fields import FIELDS
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import Words
from projections.engine.tables import Tables
from projections.indexes.register_terms import LONGEST_VALUE, facet_value
from projections.indexes.visible_items import Selection, seen_as
from projections.register.filters import Counted, Facet, Family, Sql, marks

# A passage has its recording's date, place and language, but only for those who may read them.
_OF_RECORDING = "#files r CROSS JOIN #shown d CROSS JOIN #facets f"
_LENT = "d.key = r.described AND f.item = d.key AND f.facet != 'nature'"
# An entry is also under the place of its evening, for those who may see that.
_PLAYED_AT = """SELECT e.key FROM #games played CROSS JOIN #items e
    WHERE played.place IN ({}) AND played.level <= ? AND e.game = played.id AND e.kind = 'entry'"""
_EVENINGS = """SELECT 'place', played.place, NULL, played.place_words, 1 FROM found CROSS JOIN #games played
    WHERE found.kind = 'entry' AND game_level <= ? AND played.id = found.game AND played.place IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM #facets WHERE item = found.key AND facet || '' = 'place' AND value = played.place)"""


class Kinds(Family):
    titles: ClassVar[Mapping[Facet, Wording]] = {"kind": _("What")}

    def narrow(self, selection: Selection, facet: Facet, typed: Sequence[str], tables: Tables, gate: Gate) -> Selection:
        return selection.where(f"v.kind IN ({marks(typed)})", *map(facet_value, typed))

    def counting(self, facets: Sequence[Facet], tables: Tables, gate: Gate) -> Sql:
        return "SELECT 'kind', kind, CAST(NULL AS TEXT), COUNT(*) FROM found GROUP BY kind", ()


class Described(Family):
    titles: ClassVar[Mapping[Facet, Wording]] = {
        "nature": FIELDS["nature"].label,
        "domain": FIELDS["domains"].label,
        **{name: FIELDS[name].label for name in ("category", "language", "place")},
        "tag": FIELDS["tags"].label,
        "decade": _("Decade"),
    }
    in_order = ("decade",)

    def narrow(self, selection: Selection, facet: Facet, typed: Sequence[str], tables: Tables, gate: Gate) -> Selection:
        values = list(map(facet_value, typed))
        for given, value in zip(typed, values, strict=True):
            if facet == "decade" and not (value.isascii() and value.isdigit() and value.endswith("0")):
                raise Malformed(_("A `decade` is its first year, such as 1950, not {typed}.", typed=quoted(given)))
        among, (seen, parameters) = marks(values), seen_as("d", gate)
        either = f"""SELECT item FROM #facets WHERE facet = ? AND value IN ({among})
            UNION ALL SELECT p.key FROM {_OF_RECORDING} CROSS JOIN #items p WHERE {_LENT} AND {seen}
            AND f.facet || '' = ? AND f.value IN ({among}) AND p.recording = r.id AND p.kind = 'passage'"""
        asked = [facet, *values, *parameters, facet, *values]
        if facet == "place":
            either, asked = f"{either} UNION ALL {_PLAYED_AT.format(among)}", [*asked, *values, gate.viewer.rank]
        return selection.where(f"v.key IN ({either})", *asked)

    def counting(self, facets: Sequence[Facet], tables: Tables, gate: Gate) -> Sql:
        seen, parameters = seen_as("d", gate)
        asked, places = f"f.facet || '' IN ({marks(facets)})", "place" in facets
        # CROSS JOIN holds SQLite to starting from what was found, where it would read every facet of every item.
        valued = f"""SELECT facet, value, item, CAST(NULL AS TEXT) AS words, 1 AS items
                FROM found CROSS JOIN #facets f WHERE item = key AND {asked}
            UNION ALL SELECT f.facet, f.value, f.item, NULL, cues.items
                FROM (SELECT recording, COUNT(*) AS items FROM found WHERE kind = 'passage' GROUP BY recording) cues
                CROSS JOIN {_OF_RECORDING} WHERE r.id = cues.recording AND {_LENT} AND {seen} AND {asked}
            {f"UNION ALL {_EVENINGS}" * places}"""
        label = "SELECT label FROM #facets l WHERE l.item = c.item AND l.facet || '' = c.facet AND l.value = c.value"
        select = f"""SELECT facet, value, COALESCE(({label}), words), CAST(items AS BIGINT) FROM (
            SELECT facet, value, MIN(item) AS item, MIN(words) AS words, SUM(items) AS items
            FROM ({valued}) valued GROUP BY facet, value) c"""
        return select, [*facets, *parameters, *facets, *[gate.viewer.rank] * places]

    def labels(self, counted: Sequence[Counted], gate: Gate) -> list[str]:
        return _read([(each.source, each.value) for each in counted], gate)


class Speakers(Family):
    titles: ClassVar[Mapping[Facet, Wording]] = {"keeper": _("Told by")}
    by_id = ("keeper",)

    def narrow(self, selection: Selection, facet: Facet, typed: Sequence[str], tables: Tables, gate: Gate) -> Selection:
        gate.meet(ids := [known_id(each) or "" for each in typed])
        people = [person.id if (person := gate.person(each)) else None for each in ids]
        spoke = "SELECT k.item FROM #speakers k JOIN #people alias ON alias.id = k.person"
        return selection.where(f"v.key IN ({spoke} WHERE alias.stands_for IN ({marks(people)}))", *people)

    def counting(self, facets: Sequence[Facet], tables: Tables, gate: Gate) -> Sql:
        select = """SELECT 'keeper', alias.stands_for, CAST(NULL AS TEXT), COUNT(DISTINCT found.key)
            FROM found CROSS JOIN #speakers k CROSS JOIN #people alias
            WHERE k.item = found.key AND alias.id = k.person GROUP BY alias.stands_for"""
        return select, ()

    def labels(self, counted: Sequence[Counted], gate: Gate) -> list[str]:
        gate.introduce(each.value for each in counted)
        return [gate.call(each.value) for each in counted]


class Evenings(Family):
    titles: ClassVar[Mapping[Facet, Wording]] = {"game": _("Evening")}
    by_id = ("game",)

    def narrow(self, selection: Selection, facet: Facet, typed: Sequence[str], tables: Tables, gate: Gate) -> Selection:
        return selection.where(f"i.game IN ({marks(typed)}) AND g.level <= ?", *map(known_id, typed), gate.viewer.rank)

    def counting(self, facets: Sequence[Facet], tables: Tables, gate: Gate) -> Sql:
        select = """SELECT 'game', found.game,
            (SELECT e.game || ' ' || e.evening FROM #games e WHERE e.id = found.game), COUNT(*)
            FROM found WHERE game_level <= ? GROUP BY found.game"""
        return select, [gate.viewer.rank]

    def labels(self, counted: Sequence[Counted], gate: Gate) -> list[str]:
        sources = ((each.source or "").partition(" ") for each in counted)
        return _read([(Evening.model_validate_json(text).title, GAMES[game].title) for game, _, text in sources], gate)


def _read(names: Sequence[tuple[Words | None, str]], gate: Gate) -> list[str]:
    """Each as it was written; or the second of its pair, unless the viewer may read those words."""
    gate.fetch(words for words, _ in names if words)
    read = ((gate.read(words) if words else None, otherwise) for words, otherwise in names)
    return [kept.value[:LONGEST_VALUE].strip() if kept else otherwise for kept, otherwise in read]
