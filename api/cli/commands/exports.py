"""The command that exports."""

from __future__ import annotations

import sys
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from api.cli.commands.site import say_worries
from api.cli.console import complain, json_wanted, print_json, progress_bar, say, say_wrapped
from api.cli.options import As, Json, KindFilter, Where, Withdrawn, opened, search_filters, viewer
from archive.time_zone import local_day
from exchange.exports.formats import FORMATS

if TYPE_CHECKING:
    from collections.abc import Mapping

    from archive.publishing.export_log import ExportLine
    from domain.errors import Refusal
    from domain.privacy.levels import Level
    from exchange.exports.outgoing import Outgoing
    from exchange.exports.preview import ExportPreview
    from exchange.research.modi_check import ModiCheck
    from exchange.research.statement import Statement
    from projections.export.activity import Figures
    from projections.export.scope import Amount, Gaps, Scope

    FormatName = str
else:
    FormatName = Literal[(*FORMATS, "site")]

app = typer.Typer()

_FOLDERS = ", ".join(name for name, each in FORMATS.items() if each.ending == "zip") + " and site"


def _formats() -> str:
    alike = groupby(FORMATS, lambda name: FORMATS[name].gist)
    return ", ".join(f"{' or '.join(names)} ({gist})" for gist, names in alike) + " or site (a website)."


@app.command()
def export(
    format: Annotated[FormatName, typer.Argument(metavar="FORMAT", case_sensitive=False, help=_formats())],
    level: As,
    out: Annotated[
        str | None,
        typer.Option(metavar="PATH", help=f"The file; for {_FOLDERS} a folder or a .zip; or - for standard output."),
    ] = None,
    game: Annotated[str | None, typer.Option(metavar="ID", help="Only this game.")] = None,
    recording: Annotated[str | None, typer.Option(metavar="ID", help="Only this recording.")] = None,
    collection: Annotated[str | None, typer.Option(metavar="ID", help="Only this collection, in its order.")] = None,
    query: Annotated[
        str, typer.Option("--search", "--query", metavar="QUERY", help="Only what this search finds.")
    ] = "",
    kind: KindFilter = None,
    where: Where = None,
    withdrawn: Withdrawn = False,
    lang: Annotated[
        Literal["it", "en"] | None,
        typer.Option(
            case_sensitive=False,
            help="The language of documents, citations and pages. By default en; for a site, that of the last one.",
        ),
    ] = None,
    year: Annotated[int | None, typer.Option(metavar="YYYY", help="For a report. By default, this year.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say how much it would hold and withhold.")] = False,
    json: Json = False,
) -> None:
    """Export what one level may see: the whole archive, a game, a recording, a collection or a search.

    A game brings the entries that it registered or retold, and their recordings. A search brings the date and place
    of each hit's game, and the recordings that belong to its hits, but no moves. One `game` filter alone is that
    whole game. An empty selection gives a valid empty file, but no MODI.

    A collection goes out under its title, unless it is itself closed to the level. The table `pieces`, the book, the
    citations and the bag's page have its exact order. An entry or a telling brings its own files, but not a longer
    recording in which it is only a stretch. An excerpt is just its words, with no sound; `events` and a bag's
    evidence hold the whole of each line that it touches.

    The file appears whole, readable by its owner alone. A folder takes the place only of an empty one, or of an
    earlier export with nothing added to it. A site's folder is brought up to date instead.

    Tables, ELAN files and bags first make the copies that are not ready, which for long recordings takes a while. If
    one cannot be made, the file is left out, and the export says so.
    """
    from exchange.exports.pipeline import Export
    from exchange.exports.preview import preview
    from projections.export.scope import Scope

    if any(each is not None and not each.strip() for each in (out, game, recording, collection)):
        raise typer.BadParameter("--out, --game, --recording and --collection must not be empty.")
    scope = Scope.of(query, search_filters(where, kind, game), recording=recording, withdrawn=withdrawn)
    scope = replace(scope, collection=collection)
    row = FORMATS.get(format)
    if row and row.of_one == "game" and scope.extent != "game":
        raise typer.BadParameter(f"a {format} is of one whole game, so say which.", param_hint="--game")
    if year is not None and not (row and row.holds == "year"):
        raise typer.BadParameter("only a report is of a year.", param_hint="--year")
    if out is None and not dry_run:
        raise typer.BadParameter("say where to write the export.", param_hint="--out")
    if row is None:
        return _export_site(level, scope, None if dry_run else out, lang, json)
    lang = lang or "en"
    with opened() as custode:
        asker = replace(viewer(), language=lang)
        foreseen = partial(preview, custode.projector, asker, scope, level, format, year, most_listed=None)
        if dry_run or out is None:
            return (print_json if json_wanted(json) else _say_preview)(foreseen())
        if out != "-":
            custode.refuse_to_overwrite(Path(out))
        base_url = custode.settings.base_url
        copying = partial(progress_bar, "Making copies")
        made = Export(
            custode.projector,
            viewer(),
            format,
            scope,
            level=level,
            language=lang,
            base_url=base_url,
            copying=copying,
            year=year,
        )
        if row.holds == "inventory" and (check := foreseen().modi):
            _warn_of(check)
        if made.exceeds_excerpts:
            complain("Its events hold the whole of each line that an excerpt is cut from: a seal covers whole lines.")
        if format == "ohms" and not base_url:
            complain("OHMS will find no sound to play: set CUSTODE_BASE_URL to the archive's address.")
        if made.is_untitled:
            complain(f"The collection's title and introduction are left out, since it is not open to {level}.")
        _write(made, made.unmade, out)
    return _say_written(made.statement, out, json, made.figures)


def _export_site(level: Level, scope: Scope, out: str | None, language: str | None, json: bool) -> None:
    """With no `out`, it only counts."""
    from api.pages.site.export import check_request, preview_site
    from api.pages.site.publishing import SitePublication, last_language
    from projections.published.status import site_status

    check_request(level, scope)
    with opened() as custode:
        if out is None:
            return (print_json if json_wanted(json) else _say_preview)(preview_site(custode.projector, viewer()))
        if out != "-":
            custode.refuse_to_overwrite(Path(out))
        if language is None and (language := last_language(custode.archive, Path(out))) is None:
            complain("Its pages will be in English. For Italian, add --lang it.")
        language = language or "en"
        made = SitePublication(custode, viewer(), language=language, copying=partial(progress_bar, "Making copies"))
        _write(made, made.unmade, out)
        say_worries(site_status(custode.projector, viewer()).copies, complain)
    if not made.statement.archive.site_address:
        complain("Link previews and the sitemap need the site's address: custode identity --site-address URL")
    return _say_written(made.statement, out, json)


def _write(made: Outgoing, unmade: Mapping[str, Refusal], out: str) -> None:
    for file, cause in unmade.items():
        complain(f"The file of {file} is left out, since no copy of it could be made. {cause}")
    with progress_bar("Exporting", made.steps, shown=made.steps > 1) as advance:
        if out == "-":
            sys.stdout.buffer.writelines(made.stream(advance))
        else:
            made.save(Path(out), advance)


def _say_written(statement: Statement, out: str, json: bool, figures: Figures | None = None) -> None:
    if out == "-":
        return complain(statement.summary())
    if json_wanted(json):
        stated = statement.model_dump(
            mode="json", include={"id", "level", "made_at", "included", "withheld", "seal", "files"}
        )
        return print_json({"out": out} | stated)
    say(f"Wrote {out}.")
    if figures:
        return _say_figures(figures)
    say_wrapped(statement.summary())
    if statement.seal:
        say(f"Its seal is {statement.seal}")
        say("Publish the seal, or send it apart from the bag: with it, anyone can verify the bag.")
    return None


def _say_preview(preview: ExportPreview) -> None:
    def counts(amount: Amount | Gaps) -> str:
        return ", ".join(f"{kind} {count:,}" for kind, count in amount if count) or "nothing"

    say(f"At the level {preview.level}:")
    say(f"  included: {counts(preview.included)}")
    say(f"  marked as withheld: {counts(preview.marked)}")
    if preview.withheld != preview.marked:
        say(f"  withheld, and only counted: {counts(preview.unmarked)}")
    if preview.pictures:
        say(f"  photographs in its pages: {preview.pictures:,}; {preview.copies_to_make:,} still to be copied")
    if preview.copies or preview.clips:
        copies = f"{preview.copies:,} of whole files, {preview.clips:,} of clips"
        say(f"  copies in place of originals: {copies}; {preview.copies_to_make:,} still to be made")
    say(f"  more for archivists: {counts(preview.left_out)}")
    if preview.report:
        _say_figures(preview.report)
    if preview.modi:
        _say_lacks(preview.modi)


def _say_figures(figures: Figures) -> None:
    from exchange.research.report_texts import figure_rows

    say(f"The figures of {figures.year}, of what is open to that level:")
    for label, figure in figure_rows(figures, "en"):
        say(f"  {label}: {figure}")


def _say_lacks(check: ModiCheck) -> None:
    for entry in check.entries:
        say_wrapped(entry.title, f"{entry.id}  ")
        for remark in (*[f"Lacks {', '.join(entry.lacks)}."] * bool(entry.lacks), *entry.doubts):
            say_wrapped(remark, "    ")
    for field in check.fields:
        say_wrapped(field.advice, f"{field.code} ({field.name}), missing in {field.entries:,}: ", indent=4)
    if check.fields:
        say_wrapped("To change an entry: custode entry correct ID --set period=TEXT --extra Comune=TEXT")
    for notice in check.notices:
        say_wrapped(notice)


def _warn_of(check: ModiCheck) -> None:
    if check.incomplete:
        lacking = "1 entry lacks" if check.incomplete == 1 else f"{check.incomplete:,} entries lack"
        complain(f"{lacking} mandatory data. With --dry-run, this command says which, and how to supply it.")
    elif check.entries:
        complain("Some entries need a second look. With --dry-run, this command says which.")
    for notice in check.notices:
        complain(notice)


def say_exports(exports: list[ExportLine], heading: str) -> None:
    if exports:
        say(heading)
    for line in exports:
        of = {"archive": "the whole archive", "search": "a search"}.get(line.extent, f"{line.extent} {line.subject}")
        by = f"by {line.username or line.made_by}: {', '.join(line.held)}"
        say_wrapped(f"{line.format} of {of}, for {line.level}, {by}", f"  {local_day(line.made_at)}  ")
