"""Commands that give a member a recording to transcribe."""

from __future__ import annotations

from typing import Annotated

import typer

from api.cli.commands.recordings import Recording
from api.cli.console import json_wanted, print_json, say, warn
from api.cli.options import Json, opened, viewer

app = typer.Typer()
Account = Annotated[str, typer.Argument(metavar="ACCOUNT", help="Its username or id.")]


@app.command()
def assign(recording: Recording, account: Account, json: Json = False) -> None:
    """Give a member a recording to transcribe. It opens nothing to them."""
    from archive.recordings import transcribers

    with opened() as custode:
        warn(transcribers.assign(custode.archive, viewer(), recording, account))
    if not json_wanted(json):
        say(f"{account} may now edit this recording's transcript.")


@app.command()
def unassign(recording: Recording, account: Account, json: Json = False) -> None:
    """Take a recording back from a member. What they have saved stays."""
    from archive.recordings import transcribers

    with opened() as custode:
        transcribers.dismiss(custode.archive, viewer(), recording, account)
    if not json_wanted(json):
        say(f"This recording is no longer given to {account}.")


@app.command()
def assignments(json: Json = False) -> None:
    """List who is transcribing what."""
    from domain import limits
    from projections.engine.paging import Page
    from projections.views.assignments import list_assignments

    with opened() as custode:
        found = list_assignments(custode.projector, viewer(), Page(limits.PAGE_ITEMS))
    for each in found.items:
        if json_wanted(json):
            print_json(each)
        else:
            name = each.about.name if each.about and each.about.name else ""
            say(f"{each.recording}  {each.username}  {each.cues} cues, {each.unchecked} to check  {name}".rstrip())
    if not (found.items or json_wanted(json)):
        say("No recording is given to anybody to transcribe.")
