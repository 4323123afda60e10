"""The entries that a harvester is offered: the public ones, and the bare ids of those that once were."""

from datetime import UTC, datetime, time
from typing import NamedTuple

from archive.db.interface import Parameter
from domain.privacy.levels import PUBLIC
from domain.register.heritage import Description, EntryFields
from domain.values import Id, words_in
from projections.engine.projector import Projector
from projections.indexes.visible_items import Selection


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


def offers(projector: Projector, harvest: Harvest, most: int) -> list[Offer]:
    """In the order of their ids. One that is no longer public is in every set, so that its sets stay unknown."""
    gate = projector.archive.gate(PUBLIC)
    public = Selection.visible(gate).listed().where("i.id = o.id")
    # An embargo ends with no event, at the archive's own midnight.
    midnight = datetime.combine(gate.today, time(), projector.archive.clock().tzinfo).astimezone(UTC)
    hour = f"T{midnight:%H:%M:%S}Z" if midnight.date() == gate.today else "T00:00:00Z"
    in_set = "EXISTS (SELECT 1 FROM #facets f WHERE f.item = listed AND f.facet = ? AND ? IN ('', f.value))"
    select = f"""SELECT id, stamp, (SELECT description FROM #descriptions WHERE item = listed) FROM (
            SELECT o.id, o.was_public, ({public.select("i.key")}) AS listed,
                CASE WHEN o.opens != '' AND o.opens <= ? AND o.opens || ? > o.changed_at THEN o.opens || ?
                    ELSE o.changed_at END AS stamp
            FROM #offers o WHERE o.id {"=" if harvest.only else ">"} ? AND (o.was_public = 1 OR o.level = {PUBLIC.rank})
        ) offered WHERE (listed IS NOT NULL OR was_public = 1) AND stamp >= ? AND stamp <= ?
            {f"AND (listed IS NULL OR {in_set})" if harvest.facet else ""} ORDER BY id LIMIT ?"""
    today = gate.today.isoformat()
    parameters: list[Parameter] = [*public.parameters, today, hour, hour, harvest.only or harvest.after]
    parameters += [harvest.since, harvest.until, *([harvest.facet, harvest.value] if harvest.facet else []), most]
    with projector.reading() as tables:
        rows = tables.run(select, parameters)
    descriptions = {entry: Description.model_validate_json(stored) for entry, _, stored in rows if stored}
    gate.fetch(words_in(list(descriptions.values())))

    def offer(entry: Id, stamp: str) -> Offer:
        description = descriptions.get(entry)
        said = next(filter(None, map(gate.read, description.texts())), None) if description else None
        if description is None or said is None:
            return Offer(entry, stamp)
        return Offer(entry, stamp, description.typed(gate.text), tuple(dict.fromkeys(map(gate.call, said.speakers))))

    return [offer(entry, stamp) for entry, stamp, _ in rows]
