"""Commands that name the archive and look after it."""

from datetime import datetime
from typing import Annotated

import typer

from api.cli.console import json_wanted, print_json, progress_bar, say, say_wrapped
from api.cli.options import Json, opened, viewer

app = typer.Typer()


@app.command()
def identity(
    name: Annotated[str | None, typer.Option(help="The association's name.")] = None,
    contact: Annotated[str | None, typer.Option(metavar="EMAIL", help="Where researchers may write.")] = None,
    description: Annotated[str | None, typer.Option(help="A few words on what the archive holds.")] = None,
    terms: Annotated[str | None, typer.Option(help="The licence or terms of its exports.")] = None,
    identifier: Annotated[
        str | None, typer.Option(metavar="DOMAIN", help="A lasting domain name, by which harvesters know its entries.")
    ] = None,
    region: Annotated[str | None, typer.Option(help="For MODI: the region of entries that name none.")] = None,
    province: Annotated[str | None, typer.Option(metavar="XX", help="Likewise, the province's two letters.")] = None,
    municipality: Annotated[str | None, typer.Option(help="Likewise, the municipality.")] = None,
    site_address: Annotated[str | None, typer.Option(metavar="URL", help="Where its website is published.")] = None,
    json: Json = False,
) -> None:
    """Show or change who keeps the archive. All of it is public; an empty text clears a field."""
    from archive.publishing import identity as identities
    from domain.publishing.identity import IdentityForm, Whereabouts
    from exchange.validation_errors import validated

    given = {"name": name, "contact": contact, "description": description, "terms": terms, "identifier": identifier}
    given |= {"region": region, "province": province, "municipality": municipality, "site_address": site_address}
    with opened() as custode:
        known = identities.identity(custode.archive)
        if changes := {field: text for field, text in given.items() if text is not None}:
            if changes.keys() <= Whereabouts.model_fields.keys():
                form = validated(Whereabouts, changes)
            else:
                form = validated(IdentityForm, dict(known) | changes)
            known = identities.set_identity(custode.archive, viewer(), form)
    if json_wanted(json):
        return print_json(known)
    for field, text in known:
        say_wrapped(text or "(not given)", f"{field}: ")
    return None


@app.command("confirm-date")
def confirm_date(
    today: Annotated[
        datetime, typer.Argument(metavar="TODAY", formats=["%Y-%m-%d", "%d/%m/%Y"], help="By a calendar.")
    ],
    json: Json = False,
) -> None:
    """Confirm that this computer's clock is right: the warning ends, and embargoes go by it again.

    The clock is in doubt when it is over 2 minutes behind the log, or over 300 days past the last event; embargoes
    then still go by it. They wait, by the date before the leap plus the time since, when it is over 10 years past
    the last event, or gains over a day while Custode runs. If it differs from PostgreSQL's by over 2 minutes, they
    go by the earlier of the two.

    Nothing is refused meanwhile, and events keep the time that the clock gave them. Confirm the date too after
    correcting a clock that was ahead, since its events stay in the future. A backup or a check that is dated in the
    future counts as due.
    """
    from archive import clock_checks

    with opened(warn=lambda _warning: None) as custode:
        clock_checks.confirm_date(custode.archive, viewer(), today.date())
    if json_wanted(json):
        return print_json({"ok": True})
    return say(f"Confirmed: today is {today.date()}.")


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
