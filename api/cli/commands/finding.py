"""Commands that give more of a search than its hits: every value of a filter, and its words in their context."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from api.cli.console import json_wanted, print_json, progress_bar, say, say_wrapped
from api.cli.options import (
    As,
    Json,
    KindFilter,
    Lang,
    LevelName,
    Limit,
    Offset,
    Where,
    Withdrawn,
    opened,
    search_filters,
    viewer,
)
from api.cli.queries import WITH_EXCLUSIONS, QueryWords, say_widened, typed_query
from domain.text.messages import counted

if TYPE_CHECKING:
    from domain.text.wording import Language
    from projections.register.concordance import Concordance
    from projections.register.occurrences import Sort
    from projections.register.searching import Search

app = typer.Typer()


@app.command(context_settings=WITH_EXCLUSIONS)
def values(
    filter: Annotated[str, typer.Argument(metavar="FILTER", help="Such as place, tag or keeper.")],
    query: QueryWords = None,
    kind: KindFilter = None,
    where: Where = None,
    withdrawn: Withdrawn = False,
    like: Annotated[str, typer.Option(metavar="TEXT", help="Only the values whose label holds this.")] = "",
    order: Annotated[
        Literal["count", "name"], typer.Option(case_sensitive=False, help="The commonest first, or by name.")
    ] = "count",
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
    level: Annotated[
        LevelName | None, typer.Option("--as", case_sensitive=False, help="See only what this level may see.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write all the lines to a .csv or .xlsx file. It needs --as.")
    ] = None,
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
    if out:
        return _export(out, search, sort, level, lang, json=json_wanted(json))
    page, reader = Page(limit, offset), viewer(level or "archivists")
    with opened() as custode:
        found = concordance.concordance(custode.projector, reader, search, page, sort, lang)
    return print_json(found) if json_wanted(json) else _say_lines(found)


def _export(out: Path, search: Search, sort: Sort, level: LevelName | None, language: Language, *, json: bool) -> None:
    from exchange.exports.concordance import TABLE_FORMATS, ConcordanceExport

    if (format := out.suffix.lower()[1:]) not in TABLE_FORMATS:
        raise typer.BadParameter("its name must end in .csv or .xlsx.", param_hint="--out")
    if level is None:
        raise typer.BadParameter("say for which level the table is.", param_hint="--as")
    with opened() as custode:
        custode.refuse_to_overwrite(out)
        projector, base_url = custode.projector, custode.settings.base_url
        made = ConcordanceExport(
            projector, viewer(), format, search, sort, level=level, language=language, base_url=base_url
        )
        with progress_bar("Exporting", made.steps, shown=made.steps > 1) as advance:
            made.save(out, advance)
    if json:
        stated = made.statement.model_dump(mode="json", include={"id", "level", "made_at"})
        return print_json({"out": str(out), "lines": made.steps} | stated)
    say_widened(made.widened)
    say(f"Wrote {counted(made.steps, 'line')} to {out}.")
    return say_wrapped(made.statement.stated())


def _say_lines(found: Concordance) -> None:
    say_widened(found.widened)
    side = max(20, (shutil.get_terminal_size().columns - 56) // 2)
    longest = max((len(line.keyword) for line in found.items), default=0)
    for line in found.items:
        marks = "  [fiction]" * (line.nature == "invented") + "  [machine, unchecked]" * (not line.checked)
        rest = f"*{line.keyword}*{line.right}"[: side + longest + 2]
        say(f"{line.left[-side:]:>{side}}{rest:<{side + longest + 2}}  {line.id}{marks}")
    say(f"{len(found.items)} of {counted(found.total, 'line')} shown." if found.total else "Nothing found.")
