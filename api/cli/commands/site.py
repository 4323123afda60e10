"""Commands for the site once it is published."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import json_wanted, print_json, say, say_wrapped
from api.cli.options import Json, opened, viewer
from archive.time_zone import local_day
from domain.text.messages import counted

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from projections.published.status import SiteCopy, SiteLine

app = typer.Typer(name="site", no_args_is_help=True, help="See what the published site still shows.")


@app.command()
def status(json: Json = False) -> None:
    """Say where the site was published, and what it still shows that has since been closed.

    Publishing into the same folder ends that folder's warning. Another folder, or a zip, is then the site, and each
    earlier folder warns as an older copy until it is published again or forgotten. After a publication that broke
    off, both its files and the earlier ones count.

    A zip that Curate made counts only once an archivist has downloaded it. A restored backup may not know of the
    last publication, so it warns until the next.
    """
    from projections.published.status import site_status

    with opened() as custode:
        state = site_status(custode.projector, viewer())
    if json_wanted(json):
        return print_json(state)
    say(f"Its address is {state.site_address}" if state.site_address else "It has no address.")
    if not state.copies:
        say("Custode knows of no publication. To make one: custode export site --as public --out FOLDER")
    for copy in state.copies:
        say(f"{copy.id}  {_where(copy)}{'' if copy.is_whole else ', broken off'}")
        say_worries([copy])
        for each in copy.still_shows:
            say_wrapped(" ".join(filter(None, (each.kind, each.id, each.title))), "  - ")
    return None


@app.command()
def forget(
    id: Annotated[str, typer.Argument(metavar="ID", help="As `site status` lists it.")], json: Json = False
) -> None:
    """Stop warning of a copy that has been deleted, and is on no host. Its files are not touched."""
    from projections.published.status import forget_copy

    with opened() as custode:
        forget_copy(custode.archive, viewer(), id)
    return print_json({"ok": True}) if json_wanted(json) else say("Custode has forgotten that copy.")


def say_worries(copies: Sequence[SiteCopy], tell: Callable[[str], None] = say) -> None:
    for copy in copies:
        if copy.outdated:
            shows = "Your site still shows" if copy.is_latest else f"An older copy of the site, {_where(copy)}, holds"
            things = counted(copy.outdated, "thing")
            tell(f"{shows} {things} since closed, corrected or erased. Publish it again; see `custode site status`.")
        elif copy.is_doubtful and copy.is_latest:
            tell("The archive was restored, so your site may show what has since been closed. Publish it again.")


def say_sites(sites: Sequence[SiteLine]) -> None:
    if sites:
        say("The published site holds it. Publish it again, upload it, and delete the host's earlier versions:")
    for each in sites:
        say(f"  - {_where(each)}")


def _where(line: SiteLine) -> str:
    return f"made on {local_day(line.made_at)} " + (f"in {line.folder}" if line.folder else "as a zip")
