"""Commands that read the Register."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import json_wanted, marked, plain, print_json, say, say_wrapped
from api.cli.options import As, Json, KindFilter, Lang, Limit, Offset, Where, Withdrawn, opened, search_filters, viewer
from api.cli.queries import WITH_EXCLUSIONS, QueryWords, say_widened, typed_query
from archive.time_zone import local_day
from domain.text.messages import listed

if TYPE_CHECKING:
    from projections.register.results import Hit, Item

app = typer.Typer()


@app.command(context_settings=WITH_EXCLUSIONS)
def search(
    query: QueryWords = None,
    kind: KindFilter = None,
    where: Where = None,
    counts: Annotated[bool, typer.Option("--counts", help="Count the found items by each filter's values.")] = False,
    withdrawn: Withdrawn = False,
    limit: Limit = 50,
    offset: Offset = 0,
    level: As = "archivists",
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """Search entries, tellings and transcripts. With no query, list them all."""
    from projections.engine.paging import Page
    from projections.register import searching
    from projections.register.facets import FAMILY_OF

    typed, filters, page = typed_query(query), search_filters(where, kind), Page(limit, offset)
    with opened() as custode:
        found = searching.search(
            custode.projector, viewer(level), typed, filters, page, language=lang, counts=counts, withdrawn=withdrawn
        )
    if json_wanted(json):
        return print_json(found)
    say_widened(found.widened)
    for hit in found.items:
        _say_hit(hit, marked(hit.snippet, hit.highlights))
    for facet, values in (found.facets or {}).items():
        if values:
            ids = facet in FAMILY_OF[facet].by_id
            say_wrapped(
                ", ".join(f"{each.label}{f' [{each.value}]' * ids} ({each.count})" for each in values), f"{facet}: ", 2
            )
    return say(f"{len(found.items)} of {found.total} shown." if found.total else "Nothing found.")


@app.command()
def show(
    item: Annotated[str, typer.Argument(metavar="ID", help="As `custode search` lists it.")],
    version: Annotated[int | None, typer.Option(help="An entry as it was in this version, from 1.")] = None,
    level: As = "archivists",
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """Print one entry, telling or passage in full."""
    from projections.register.item import Items

    with opened() as custode:
        found = Items(custode.projector, viewer(level), lang, custode.settings.base_url).whole(item, version)
    if json_wanted(json):
        return print_json(found)
    say_item(found)
    return say_wrapped(getattr(found.citation, lang), "Cite as: ", 2)


def say_item(item: Item) -> None:
    from domain.register.entry_fields import TEXT_FIELDS

    fields = [
        (name.replace("_", " "), plain(getattr(item, name))) for name in TEXT_FIELDS if name not in ("title", "text")
    ]
    fields += [("years", "–".join(map(str, dict.fromkeys(item.years or ()))))]
    fields += [("tags", ", ".join(map(plain, item.tags))), ("domains", ", ".join(item.domains))]
    fields += [(name, plain(text)) for name, text in item.extra.items()]
    fields += [("merged into", item.merged_into or ""), ("duplicates", ", ".join(item.merged))]
    fields += [(f"as worded by {listed(each.speakers)}", each.text) for each in item.wordings]
    for each in item.recordings:
        stretch = f", from second {each.stretch[0]:g} to {each.stretch[1]:g}" if each.stretch else ""
        fields.append(("recording" if each.seconds is not None else "photograph", each.id + stretch))
    if len(item.history) > 1:
        fields += [
            (f"version {each.version}", f"{each.change.replace('_', ' ')} on {local_day(each.at)}")
            for each in item.history
        ]
    _say_hit(
        item, "\n".join(filter(None, [plain(item.text), *(f"{name}: {value}" for name, value in fields if value)]))
    )
    for retelling in item.retellings:
        say(f"Told on {retelling.played_on}:" if retelling.played_on else "Told:")
        _say_hit(retelling, retelling.snippet)


def _say_hit(hit: Hit, text: str) -> None:
    marks = [hit.kind, hit.nature, hit.about and "retelling", "retracted" * hit.retracted, "withdrawn" * hit.withdrawn]
    marks.append("machine transcript, unchecked" * (not hit.checked))
    say_wrapped(f"{marked(hit.title, hit.title_highlights)} [{', '.join(str(each) for each in marks if each)}]")
    if text:
        say_wrapped(text, "  ")
    place = f"in recording {hit.recording}" if hit.recording else hit.game and f"in move {hit.move} of game {hit.game}"
    if source := ", ".join(filter(None, [*hit.speakers, place, hit.evening_place])):
        say_wrapped(source, "  — ")
    say(f"  id {hit.id}")
    say()
