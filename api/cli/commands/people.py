"""Commands for people and their consent."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from api.cli.commands import consent_forms
from api.cli.commands.accounts import Url, say_link
from api.cli.commands.erasure import DiscardStrays, DiscardUploads, Yes, erase_after_asking
from api.cli.commands.exports import say_exports
from api.cli.console import json_wanted, plain, print_json, say, say_wrapped, warn
from api.cli.options import Json, Lang, LevelName, opened, typed_name, viewer
from archive.time_zone import local_day
from domain import limits
from domain.text.messages import counted

if TYPE_CHECKING:
    from api.wiring import Custode
    from domain.privacy.consent import Terms
    from projections.views.people import PersonLine

app = typer.Typer(name="person", help="People, their consent, and erasure.", no_args_is_help=True)
app.add_typer(consent_forms.app)

Person = Annotated[str, typer.Argument(metavar="ID", help="As `custode person list` shows it.")]
Name = Annotated[str, typer.Argument(metavar="NAME")]


@app.command("list")
def list_people(
    without_consent: Annotated[bool, typer.Option("--without-consent", help="Only those with none on record.")] = False,
    json: Json = False,
) -> None:
    """List the people, in the order in which they came."""
    from projections.engine.paging import Page
    from projections.views.people import Directory

    with opened() as custode:
        directory, offset = Directory(custode.projector, viewer()), 0
        while lines := directory.all(Page(limits.PAGE_ITEMS, offset), without_consent=without_consent).items:
            offset += len(lines)
            for line in lines:
                (print_json if json_wanted(json) else _say_line)(line)
    if not offset and not json_wanted(json):
        say("Nobody.")


@app.command()
def similar(json: Json = False) -> None:
    """List people with equal or similar names, who may be one person."""
    from projections.engine.paging import Page
    from projections.views.people import Directory

    with opened() as custode:
        groups = Directory(custode.projector, viewer()).lookalikes(Page(limits.PAGE_ITEMS))
    if json_wanted(json):
        return print_json(groups)
    for group in groups.items:
        for line in group:
            _say_line(line)
        say(f"If they are all one person: custode person merge {' '.join(line.id for line in group)}\n")
    return None if groups.total else say("No two names are alike.")


@app.command()
def show(person: Person, json: Json = False) -> None:
    """Show one person, with the history of their consent."""
    with opened() as custode:
        show_person(custode, person, json=json)


@app.command()
def add(name: Name, json: Json = False) -> None:
    """Add a person."""
    from archive.people.commands import People
    from archive.people.name_resolver import placeholder_warnings

    with opened() as custode:
        show_person(custode, People(custode.archive, viewer()).add(typed_name(name)), json=json)
    warn(placeholder_warnings(name))


@app.command()
def rename(person: Person, name: Name, json: Json = False) -> None:
    """Correct a person's name, also in the games that have the wrong one."""
    from archive.people.commands import People

    with opened() as custode:
        show_person(custode, People(custode.archive, viewer()).correct_name(person, typed_name(name)), json=json)


@app.command()
def merge(person: Person, others: Annotated[list[str], typer.Argument(metavar="OTHER...")], json: Json = False) -> None:
    """Make the others one with the first, under the strictest of their consents. It cannot be undone."""
    from archive.people.commands import People

    with opened() as custode:
        show_person(custode, People(custode.archive, viewer()).merge(person, others), json=json)


@app.command()
def consent(
    person: Person,
    words: Annotated[LevelName, typer.Option(case_sensitive=False, help="Who may read what they said.")],
    voice: Annotated[LevelName, typer.Option(case_sensitive=False, help="Who may hear them.")],
    named: Annotated[bool, typer.Option("--named", help="They may be named outside the association.")] = False,
    described: Annotated[
        bool, typer.Option("--described", help="Their details may go out; under a pseudonym, only the rough ones.")
    ] = False,
    embargo: Annotated[
        str | None, typer.Option(metavar="DATE", help="Until then, nothing leaves the association.")
    ] = None,
    licence: Annotated[str | None, typer.Option(help="Such as CC BY 4.0.")] = None,
    given_on: Annotated[str | None, typer.Option(metavar="DATE", help="By default, today.")] = None,
    form: Annotated[
        Literal["written", "oral"] | None, typer.Option(case_sensitive=False, help="How it was given.")
    ] = None,
    collected_by: Annotated[str | None, typer.Option(metavar="NAME", help="Who asked for it.")] = None,
    guardian: Annotated[str | None, typer.Option(metavar="NAME", help="Who gave it for a minor.")] = None,
    json: Json = False,
) -> None:
    """Record a person's consent. It replaces the earlier one whole."""
    from archive.people.commands import People
    from domain.privacy.consent import ConsentForm
    from exchange.validation_errors import validated

    terms = {
        "words": words,
        "voice": voice,
        "named": named,
        "described": described,
        "embargo": embargo,
        "licence": licence,
    }
    given = {"given_on": given_on, "form": form, "collected_by": collected_by, "guardian": guardian}
    with opened() as custode:
        people = People(custode.archive, viewer())
        recorded = people.record_consent(person, validated(ConsentForm, terms | given))
        warn(people.warnings)
        show_person(custode, recorded, json=json)


@app.command()
def link(person: Person, url: Url = None, json: Json = False) -> None:
    """Print a new link to a person's own page. It lasts until it is revoked.

    Whoever has it is taken for the narrator. It keeps working after a merge, and no new link ends it. A phone
    remembers it for 30 days; a browser in which somebody is signed in, for an hour.
    """
    from archive.narrators.links import issue_link

    with opened() as custode:
        say_link(issue_link(custode.archive, viewer(), person), url, "narrator", json=json)


@app.command()
def unlink(person: Person, json: Json = False) -> None:
    """Revoke all the links to a person's own page."""
    from archive.narrators.links import revoke_links

    with opened() as custode:
        revoked = revoke_links(custode.archive, viewer(), person)
    return print_json({"revoked": revoked}) if json_wanted(json) else say(f"Links revoked: {revoked}.")


@app.command()
def export(
    person: Person,
    out: Annotated[Path, typer.Option(metavar="PATH", help="A page to read if it ends in .html, else JSON.")],
    lang: Lang = "it",
    json: Json = False,
) -> None:
    """Write all that the archive holds on one person, to hand to them.

    It has their names, details, consents, games, moves and all that they told, retracted parts too. That includes
    what they told together with others, and the names of those others. It lists their recordings, which `recording
    show ID --out FILE` copies.
    """
    from exchange.dossiers import dossier_page
    from exchange.exports.guarded_dossier import guarded_dossier
    from exchange.files.disk import write_file

    as_page = out.suffix.lower() in (".html", ".htm")
    with opened() as custode:
        custode.refuse_to_overwrite(out)
        held, check = guarded_dossier(custode.projector, viewer(), person, lang if as_page else "en")
        written = dossier_page(held, lang) if as_page else held.model_dump_json(indent=2)
        write_file(out, [written.encode()], custode.archive.media.work, check)
    return print_json({"out": str(out)}) if json_wanted(json) else say(f"Wrote {out}.")


@app.command()
def erase(
    person: Person, yes: Yes = False, uploads: DiscardUploads = False, strays: DiscardStrays = False, json: Json = False
) -> None:
    """Erase a person's names and words, after showing what will go. It cannot be undone."""
    erase_after_asking(person, person=True, yes=yes, json=json_wanted(json), uploads=uploads, strays=strays)


def _say_line(line: PersonLine) -> None:

    kept = f", {counted(line.entries, 'entry', 'entries')}" * bool(line.entries)
    kept += ", only in a withdrawn import" * line.left_behind
    say(f"{line.id}  {line.name} ({counted(line.games, 'game')}{kept}; {_terms(line.consent)})")


def _terms(terms: Terms | None) -> str:
    if terms is None:
        return "no consent on record"
    embargo = f", embargo until {terms.embargo}" if terms.embargo else ""
    named = ("named" if terms.named else "not named") + ", described" * terms.described
    return f"words for {terms.words}, voice for {terms.voice}, {named}{embargo}"


def show_person(custode: Custode, person: str, *, json: bool) -> None:
    from projections.published.status import on_site
    from projections.views.personal_data import person_view

    view = person_view(custode.archive, viewer(), person)
    if json_wanted(json):
        return print_json(view)
    say(f"{view.id}  {view.name}")
    say(f"Pseudonym: {view.portrait.pseudonym} (code {view.portrait.code}).")
    for line in view.portrait.details.lines():
        say_wrapped(", ".join(line.spelt), f"{line.about.label.en}: ")
    say(f"Now: {_terms(view.consent)}.")
    for each in view.consents:
        notes = {"licence": each.licence, "collected by": each.collected_by, "guardian": each.guardian}
        how = "on their own page" if each.recorded_by == "narrator" else each.form
        details = [_terms(each.terms), how, *(f"{label} {plain(note)}" for label, note in notes.items() if note)]
        say_wrapped("; ".join(filter(None, details)), f"  {each.given_on or 'by a merge'}  ")
        if each.given_on and len(view.consents) > 1:
            say(f"    consent {each.id}")
        for signed in each.signed_forms:
            say(f"    signed form {signed.id} ({signed.media_type}, attached on {local_day(signed.attached_at)})")
    say_exports(view.exports, "They went out in these exports. After a withdrawal, tell whoever received them:")
    if site := on_site(custode.projector, [view.id, *view.also_known_as]):
        say(f"The site made on {local_day(site.made_at)} holds their {', '.join(site.held)}.")
        if site.is_outdated:
            say("Your site still shows something of theirs that has since been closed. Publish it again.")
    return None
