"""A search's query, as the words of a command."""

from typing import Annotated

import typer

from domain.text.messages import listed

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
