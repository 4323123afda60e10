"""Commands for a person's details and pseudonym."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Annotated

import typer

from api.cli.commands.people import Person, show_person
from api.cli.console import warn
from api.cli.options import Json, opened, typed_name, viewer
from domain.privacy.details import DETAILS, TYPED, DetailName

app = typer.Typer()


def _with_an_option_for_each_detail(command: Callable[..., None]) -> Callable[..., None]:
    def option(name: DetailName) -> Parameter:
        about = DETAILS[name]
        asked = typer.Option(metavar="YEAR" if about.shape == "year" else "TEXT", help=about.meaning)
        return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, asked])

    person, json, _details = signature(command).parameters.values()
    command.__signature__ = signature(command).replace(parameters=[person, *map(option, TYPED), json])  # type: ignore[attr-defined]
    return command


@app.command()
@_with_an_option_for_each_detail
def describe(person: Person, *, json: Json = False, **details: str | None) -> None:
    """Note a person's details. Only those that are given change, and "" takes one away. Commas part a list.

    You word the areas and the line of work, which must fit many people; left blank, they give nothing. The decade of
    birth and the main dialect, which is the first of up to 10, are worked out. A biography has up to 3,000
    characters.

    What you replace is kept for archivists, and a restore of an earlier backup leaves that detail blank. In a merge,
    the first person's details stay and the others' fill the gaps.
    """
    from archive.people import describing
    from domain.privacy.detail_forms import DetailChanges
    from exchange.validation_errors import validated

    if not (given := {name: text for name, text in details.items() if text is not None}):
        raise typer.BadParameter("Give at least one detail, such as --birth-year 1938.")
    with opened() as custode:
        described = describing.describe(custode.archive, viewer(), person, validated(DetailChanges, given))
        show_person(custode, described.person, json=json)
    warn(described.warnings)


@app.command()
def pseudonym(
    person: Person,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]")] = None,
    automatic: Annotated[
        bool, typer.Option("--automatic", help="Go back to the one that follows from their code.")
    ] = False,
    json: Json = False,
) -> None:
    """Choose what pages call a person wherever they are not named. Exports keep their code.

    It is refused if it holds a part of any name of theirs, or a diminutive, anagram or near spelling of one; if it
    shares a word with their birthplace, home or occupation; if it resembles anybody else's name, or another's
    present or former pseudonym; or if it has numbers, signs or initials. Custode cannot know a nickname.

    It is dropped if a corrected name, a name given at a table, a new detail or a merge makes it give them away. Two
    people get the same automatic one about once in 1.8 million pairs; choose another for one of them.
    """
    from archive.people.describing import choose_pseudonym

    if automatic == (name is not None):
        raise typer.BadParameter("Give either a NAME or --automatic.")
    with opened() as custode:
        chosen = None if name is None else typed_name(name)
        show_person(custode, choose_pseudonym(custode.archive, viewer(), person, chosen), json=json)
