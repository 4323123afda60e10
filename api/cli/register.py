"""Commands that read the Register."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from api.cli.console import json_wanted, plain, print_json, say, say_wrapped
from api.cli.options import As, Json, Lang, Limit, Offset, opened, viewer

if TYPE_CHECKING:
    from projections.register_views import Hit

app = typer.Typer()


@app.command()
def search(
    query: Annotated[
        list[str] | None, typer.Argument(metavar="[QUERY]", help="With none, everything is listed.")
    ] = None,
    kind: Annotated[Literal["entry", "telling", "passage"] | None, typer.Option(case_sensitive=False)] = None,
    limit: Limit = 50,
    offset: Offset = 0,
    level: As = "archivists",
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """Search the Register's entries and what was told in games."""
    from projections.paging import Page
    from projections.register import Register

    with opened() as custode:
        hits = Register(custode.projector, viewer(level), lang).search(" ".join(query or ()), kind, Page(limit, offset))
    if json_wanted(json):
        return print_json(hits)
    for hit in hits.items:
        _say_hit(hit, hit.snippet)
    return say(f"{len(hits.items)} of {hits.total} shown." if hits.total else "Nothing found.")


@app.command()
def show(
    item: Annotated[str, typer.Argument(metavar="ID", help="As `custode search` lists it.")],
    level: As = "archivists",
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """Print one entry with its retellings, or one telling, in full."""
    from domain.heritage import TEXT_FIELDS
    from projections.register import Register

    with opened() as custode:
        found = Register(custode.projector, viewer(level), lang).item(item)
    if json_wanted(json):
        return print_json(found)
    fields = {name: plain(getattr(found, name)) for name in TEXT_FIELDS if name not in ("title", "text")}
    fields |= {"tags": ", ".join(map(plain, found.tags)), "domains": ", ".join(found.domains)}
    lines = [plain(found.text), *(f"{name.replace('_', ' ')}: {value}" for name, value in fields.items() if value)]
    _say_hit(found, "\n".join(filter(None, lines)))
    for retelling in found.retellings:
        say("Retold:")
        _say_hit(retelling, retelling.snippet)
    return None


def _say_hit(hit: Hit, text: str) -> None:
    marks = [hit.kind, hit.nature, "retelling" if hit.about else None, "retracted" if hit.retracted else None]
    say_wrapped(f"{hit.title} [{', '.join(filter(None, marks))}]")
    if text:
        say_wrapped(text, "  ")
    say_wrapped(", ".join(hit.speakers) + (f", in move {hit.move} of game {hit.game}" if hit.game else ""), "  — ")
    say(f"  id {hit.id}")
    say()
