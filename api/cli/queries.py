"""A search's query, as the words of a command."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import say
from domain.text.messages import listed

if TYPE_CHECKING:
    from projections.register.results import Widened

WITH_EXCLUSIONS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
"""Unknown options pass as words, so that -word excludes one."""
QueryWords = Annotated[
    list[str] | None, typer.Argument(metavar="[QUERY]", help='Words, "a phrase", this OR that, prefix* and -excluded.')
]


def typed_query(words: list[str] | None) -> str:
    from projections.register.facets import FACETS

    if unknown := [word for word in words or () if word.startswith("--") and word[2:3].isalpha()]:
        raise typer.BadParameter(f"there is no option or filter {unknown[0]}. The filters are {listed(FACETS)}.")
    return " ".join(words or ())


def say_widened(widened: list[Widened]) -> None:
    for each in widened:
        say(f"Nothing has “{each.word}”, so this is a search for {listed(each.to, 'or')}.\n")
