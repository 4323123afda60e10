"""The entries that a harvester is offered: the public ones, and the bare ids of those that once were."""

from datetime import UTC, datetime, time
from typing import NamedTuple

from archive.db.interface import Parameter
from archive.publishing.harvests import note_unembargoed
from domain.privacy.gate import Gate
from domain.privacy.levels import PUBLIC
from domain.register.heritage import Description, EntryFields
from domain.values import Id, words_in
from projections.engine.projector import Projector
from projections.indexes.oai_dates import Change
from projections.indexes.visible_items import Selection
from projections.register.oai_times import Datestamps, response_date


class Offer(NamedTuple):
    id: Id
    changed_at: str
    """In UTC, to the second."""
    fields: EntryFields | None = None
    """None if it is no longer public."""
    keepers: tuple[str, ...] = ()


class Harvest(NamedTuple):
    since: str = ""
    until: str = "9999"
    facet: str = ""
    value: str = ""
    """With a facet and no value, every entry that has one."""
    after: str = ""
    only: Id | None = None


def _dated(projector: Projector, gate: Gate, harvest: Harvest, now: str, most: int) -> list[tuple[Id, str, str | None]]:
    """Each entry's id, its datestamp, and its description if it is public."""
    archive, stamps = projector.archive, Datestamps(projector, now, harvest.since)
    public = Selection.visible(gate).listed().where("i.id = o.id")
    # An embargo ends with no event, at the archive's own midnight.
    midnight = datetime.combine(gate.today, time(), archive.clock().tzinfo).astimezone(UTC)
    hour = f"T{midnight:%H:%M:%S}Z" if midnight.date() == gate.today else "T00:00:00Z"
    in_set = "EXISTS (SELECT 1 FROM #facets f WHERE f.item = listed AND f.facet = ? AND ? IN ('', f.value))"
    select = f"""SELECT id, opens, went_out, (SELECT description FROM #descriptions WHERE item = listed),
            changed_at, number, overtaken_by FROM (
            SELECT o.*, h.opens AS went_out, ({public.select("i.key")}) AS listed
            FROM #offers o LEFT JOIN harvested h ON h.entry = o.id WHERE o.id {"=" if harvest.only else ">"} ?
                AND (o.was_public = 1 OR o.level = {PUBLIC.rank} OR h.entry IS NOT NULL)
                AND (o.changed_at >= ? OR o.number > ? OR o.overtaken_by BETWEEN '0' AND ? OR o.opens != '')
                AND (o.changed_at <= ? OR o.changed_at > ?)
        ) offered WHERE (listed IS NOT NULL OR was_public = 1 OR went_out IS NOT NULL)
            {f"AND (listed IS NULL OR {in_set})" if harvest.facet else ""} ORDER BY id LIMIT ?"""
    # The query only narrows the search: `stamps` decides.
    narrowed: list[Parameter] = [harvest.since, stamps.size_at_since, stamps.horizon, harvest.until, stamps.horizon]
    narrowed += [*([harvest.facet, harvest.value] if harvest.facet else []), most]
    found: list[tuple[Id, str, str | None]] = []
    after, unembargoed = harvest.only or harvest.after, []
    with projector.reading() as tables:
        while len(found) < most and (rows := tables.run(select, [*public.parameters, after, *narrowed])):
            for after, opens, went_out, stored, *change in rows:
                stamp = stamps.of(Change(*change))
                if opens and stored:
                    stamp = max(stamp, stamps.horizon if stamps.from_the_future else min(opens + hour, now))
                elif opens and opens == went_out and opens + hour > now:
                    # A clock that was ahead let it out, and no event marks its return under the embargo.
                    stamp = stamps.horizon
                if harvest.since <= stamp <= harvest.until:
                    found.append((after, stamp, stored))
                    unembargoed += [(after, opens)] if stored and opens and opens != went_out else []
            if len(rows) < most or harvest.only:
                break
    note_unembargoed(archive.database, unembargoed)
    return found[:most]


def offers(projector: Projector, harvest: Harvest, most: int, now: str | None = None) -> list[Offer]:
    """In the order of their ids. One that is no longer public is in every set, so that its sets stay unknown."""
    gate = projector.archive.gate(PUBLIC)
    rows = _dated(projector, gate, harvest, now or response_date(projector), most)
    descriptions = {entry: Description.model_validate_json(stored) for entry, _, stored in rows if stored}
    gate.fetch(words_in(list(descriptions.values())))

    def offer(entry: Id, stamp: str) -> Offer:
        description = descriptions.get(entry)
        said = next(filter(None, map(gate.read, description.texts())), None) if description else None
        if description is None or said is None:
            return Offer(entry, stamp)
        return Offer(entry, stamp, description.typed(gate.text), tuple(dict.fromkeys(map(gate.call, said.speakers))))

    return [offer(entry, stamp) for entry, stamp, _ in rows]
