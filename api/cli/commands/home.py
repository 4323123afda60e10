"""Commands for what visitors meet first: the home page, and the labels that lead to an entry."""

from pathlib import Path
from typing import Annotated

import typer

from api.cli.console import complain, json_wanted, print_json, say, say_wrapped
from api.cli.options import As, Json, Lang, opened, viewer
from domain.text.messages import counted

app = typer.Typer()
_LIST = 'Repeat it for several, in their order. "" goes back to the latest.'


@app.command()
def home(
    name: Annotated[str | None, typer.Option(help="The association's name.")] = None,
    introduction: Annotated[str | None, typer.Option(metavar="TEXT", help="A few words of welcome.")] = None,
    collection: Annotated[list[str] | None, typer.Option(metavar="ID", help=_LIST)] = None,
    photograph: Annotated[list[str] | None, typer.Option(metavar="ID", help=_LIST)] = None,
    voice: Annotated[str | None, typer.Option(metavar="ID", help='A recording, or "" for the latest.')] = None,
    logo: Annotated[Path | None, typer.Option(metavar="FILE", help="A picture. The earlier one is erased.")] = None,
    no_logo: Annotated[bool, typer.Option("--no-logo", help="Erase the logo.")] = False,
    level: As = "archivists",
    json: Json = False,
) -> None:
    """Show or change the home page. Only what is given changes."""
    from archive.publishing.home import arrange_home
    from archive.recordings.logo import set_logo
    from domain.publishing.home import HomeChanges
    from exchange.validation_errors import validated
    from projections.logo import erase_logos
    from projections.register import home as page

    if logo and no_logo:
        raise typer.BadParameter("Give either --logo or --no-logo.")
    texts = {"name": name, "introduction": introduction, "voice": voice}
    given: dict[str, object] = {field: text or None for field, text in texts.items() if text is not None}
    lists = {"collections": collection, "photographs": photograph}
    given |= {field: list(filter(None, ids)) for field, ids in lists.items() if ids}
    changes = validated(HomeChanges, given)
    with opened() as custode:
        arrange_home(custode.archive, viewer(), changes)
        if logo or no_logo:
            erase_logos(custode.projector, viewer(), set_logo(custode.archive, viewer(), logo) if logo else None)
        shown = page.home(custode.projector, viewer(level))
    if json_wanted(json):
        return print_json(shown)
    say_wrapped(shown.name or "(not given)", "name: ")
    say_wrapped(shown.introduction or "(not given)", "introduction: ")
    say(f"logo: {'yes' if shown.has_logo else 'none'}")
    for each in shown.collections:
        say(f"collection: {each.id}  {each.title}")
    for file in (*shown.photographs, *filter(None, [shown.voice])):
        say(f"{'voice' if file is shown.voice else 'photograph'}: {file.file.id}  {file.title or ''}")
    return None


@app.command()
def labels(
    id: Annotated[str, typer.Argument(metavar="ID", help="An entry, or a collection.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A page to open in a browser, and print.")],
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="This server's address, unless a site's is set.")
    ] = None,
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """Write QR labels for public entries. They hold only what the public may see.

    A collection has one for each of its public entries, and one for itself if it is public. A label names no keeper.
    It leads to the published site once that has an address, and otherwise to the server.
    """
    from api.pages.label_files import label_file
    from exchange.files.disk import write_file

    with opened() as custode:
        custode.refuse_to_overwrite(out)
        made = label_file(custode, id, lang, url)
        write_file(out, [made.content], custode.archive.media.work, made.check)
    if made.warning:
        complain(f"Warning: {made.warning.en}")
    wrote = {"out": str(out), "labels": made.labels}
    return print_json(wrote) if json_wanted(json) else say(f"Wrote {counted(made.labels, 'label')} to {out}.")
