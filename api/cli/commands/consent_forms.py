"""Commands for the signed forms of a person's consents."""

from pathlib import Path
from typing import Annotated

import typer

from api.cli.commands.erasure import Yes, erase_after_asking
from api.cli.console import json_wanted, print_json, say
from api.cli.options import Json, opened, viewer

app = typer.Typer(name="form", help="Signed consent forms, which only archivists see.", no_args_is_help=True)

Person = Annotated[str, typer.Argument(metavar="ID", help="As `custode person list` shows it.")]
Form = Annotated[str, typer.Argument(metavar="FORM", help="As `custode person show` shows it.")]


@app.command()
def add(
    person: Person,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A PDF or a photograph.")],
    consent: Annotated[
        str | None,
        typer.Option("--consent", metavar="CONSENT", help="As `person show` shows it. By default, the latest."),
    ] = None,
    json: Json = False,
) -> None:
    """Attach a signed form to a consent.

    Only archivists see it. It is never searched, and is in no export; the person's dossier says that it is held.
    Backups hold it, and `verify` checks it. It stays with its consent through a merge, and goes with the person's
    erasure.
    """
    from archive.recordings.consent_forms import ConsentForms

    with opened() as custode:
        form = ConsentForms(custode.archive, viewer(), person).attach(file, consent)
    return print_json({"id": form}) if json_wanted(json) else say(f"Attached as {form}.")


@app.command()
def save(
    person: Person,
    form: Form,
    out: Annotated[Path, typer.Option(metavar="PATH", help="The file to write.")],
    json: Json = False,
) -> None:
    """Write a signed form to a file, as it was attached."""
    from archive.recordings.consent_forms import ConsentForms
    from exchange.files.disk import write_file

    with opened() as custode:
        custode.refuse_to_overwrite(out)
        forms = ConsentForms(custode.archive, viewer(), person)

        def still_held() -> None:
            forms.find(form)

        write_file(out, forms.find(form).pieces(), custode.archive.media.work, still_held)
    return print_json({"out": str(out)}) if json_wanted(json) else say(f"Wrote {out}.")


@app.command()
def remove(person: Person, form: Form, yes: Yes = False, json: Json = False) -> None:
    """Erase a signed form. The consent stays. It cannot be undone."""
    from archive.recordings.consent_forms import ConsentForms

    with opened() as custode:
        file = ConsentForms(custode.archive, viewer(), person).find(form).attached.file
    erase_after_asking(file, person=False, yes=yes, json=json_wanted(json))
