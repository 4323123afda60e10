"""Commands that give more of a search than its hits: every value of a filter, and its words in their context."""

from __future__ import annotations

import shutil
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from api.cli.console import json_wanted, print_json, say
from api.cli.options import As, Json, KindFilter, Lang, Limit, Offset, Where, Withdrawn, opened, search_filters, viewer
from api.cli.queries import WITH_EXCLUSIONS, QueryWords, typed_query
from domain.text.messages import counted, listed

if TYPE_CHECKING:
    from projections.register.concordance import Concordance

app = typer.Typer()


@app.command(context_settings=WITH_EXCLUSIONS)
def values(
    filter: Annotated[str, typer.Argument(metavar="FILTER", help="Such as place, tag or keeper.")],
    query: QueryWords = None,
    kind: KindFilter = None,
    where: Where = None,
    withdrawn: Withdrawn = False,
    like: Annotated[str, typer.Option(metavar="TEXT", help="Only the values whose label holds this.")] = "",
    order: Annotated[Literal["count", "name"], typer.Option(case_sensitive=False)] = "count",
    limit: Limit = 50,
    offset: Offset = 0,
    level: As = "archivists",
    json: Json = False,
) -> None:
    """List every value of one filter among a search's hits, with its count."""
    from projections.engine.paging import Page
    from projections.register.choices import values_of
    from projections.register.facets import FAMILY_OF
    from projections.register.searching import Search

    search = Search(typed_query(query), search_filters(where, kind), withdrawn)
    with opened() as custode:
        found = values_of(custode.projector, viewer(level), filter, search, Page(limit, offset), like, order)
    if json_wanted(json):
        return print_json(found)
    for each in found.items:
        say(f"{each.count:>7,}  {each.label}{f' [{each.value}]' * (filter in FAMILY_OF[filter].by_id)}")
    return say(f"{len(found.items)} of {found.total} shown." if found.total else "Nothing found.")


@app.command(context_settings=WITH_EXCLUSIONS)
def concordance(
    query: QueryWords = None,
    sort: Annotated[
        Literal["right", "left", "keyword"], typer.Option(case_sensitive=False, help="By the words on which side.")
    ] = "right",
    kind: KindFilter = None,
    where: Where = None,
    withdrawn: Withdrawn = False,
    limit: Limit = 50,
    offset: Offset = 0,
    level: As = "archivists",
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """Print each place where a search's words stand, between the words around them."""
    from projections.engine.paging import Page
    from projections.register import concordance
    from projections.register.searching import Search

    search = Search(typed_query(query), search_filters(where, kind), withdrawn)
    if not search.typed.strip():
        raise typer.BadParameter("say which words to show in their context.", param_hint="QUERY")
    with opened() as custode:
        found = concordance.concordance(custode.projector, viewer(level), search, Page(limit, offset), sort, lang)
    return print_json(found) if json_wanted(json) else _say_lines(found)


def _say_lines(found: Concordance) -> None:
    for each in found.widened:
        say(f"Nothing has “{each.word}”, so this is a search for {listed(each.to, 'or')}.\n")
    side = max(20, (shutil.get_terminal_size().columns - 56) // 2)
    longest = max((len(line.keyword) for line in found.items), default=0)
    for line in found.items:
        marks = "  [fiction]" * (line.nature == "invented") + "  [machine, unchecked]" * (not line.checked)
        rest = f"*{line.keyword}*{line.right}"[: side + longest + 2]
        say(f"{line.left[-side:]:>{side}}{rest:<{side + longest + 2}}  {line.id}{marks}")
    say(f"{len(found.items)} of {counted(found.total, 'line')} shown." if found.total else "Nothing found.")
