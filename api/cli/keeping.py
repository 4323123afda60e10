"""Commands that export the archive and look after it."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from api.cli.console import json_wanted, print_json, progress_bar, say, say_wrapped
from api.cli.options import As, Json, opened, viewer

app = typer.Typer()


@app.command()
def export(
    format: Annotated[Literal["record", "events"], typer.Argument(metavar="FORMAT", help="record or events.")],
    level: As,
    out: Annotated[str, typer.Option(metavar="PATH", help="The file to write, or - for standard output.")],
    game: Annotated[str | None, typer.Option(metavar="ID", help="Only this game. A record needs it.")] = None,
    json: Json = False,
) -> None:
    """Export what one level may see."""
    from exchange.exports import EXPORTS
    from exchange.files import write_file

    if format == "record" and game is None:
        raise typer.BadParameter("a record is of one game, so say which.", param_hint="--game")
    with opened() as custode:
        if out != "-":
            custode.refuse_to_overwrite(Path(out))
        made = EXPORTS[format](custode.archive, viewer(level), game)
        if out == "-":
            sys.stdout.buffer.writelines(made.chunks)
            return None
        write_file(Path(out), made.chunks)
    return print_json({"out": out}) if json_wanted(json) else say(f"Wrote {out}, with what {level} may see.")


@app.command()
def identity(
    name: Annotated[str | None, typer.Option(help="The association's name.")] = None,
    contact: Annotated[str | None, typer.Option(metavar="EMAIL", help="Where researchers may write.")] = None,
    description: Annotated[str | None, typer.Option(help="A few words on what the archive holds.")] = None,
    terms: Annotated[str | None, typer.Option(help="The licence or terms of its exports.")] = None,
    identifier: Annotated[
        str | None, typer.Option(metavar="DOMAIN", help="A lasting domain name, by which harvesters know its entries.")
    ] = None,
    json: Json = False,
) -> None:
    """Show or change who keeps the archive. All of it is public; an empty text clears a field."""
    from archive import identity as identities
    from domain.identity import IdentityForm
    from exchange.complaints import validated

    given = {"name": name, "contact": contact, "description": description, "terms": terms, "identifier": identifier}
    with opened() as custode:
        known = identities.identity(custode.archive)
        if changes := {field: text for field, text in given.items() if text is not None}:
            known = identities.set_identity(custode.archive, viewer(), validated(IdentityForm, dict(known) | changes))
    if json_wanted(json):
        return print_json(known)
    for field, text in known:
        say_wrapped(text or "(not given)", f"{field}: ")
    return None


@app.command()
def rebuild(json: Json = False) -> None:
    """Make the projections anew from the log. A running server goes on serving."""
    with opened() as custode:
        events = custode.archive.log.size()
        with progress_bar("Rebuilding", events) as advance:
            custode.projector.rebuild(advance)
    if json_wanted(json):
        return print_json({"ok": True, "events": events})
    return say(f"Rebuilt the projections from {events:,} events.")
