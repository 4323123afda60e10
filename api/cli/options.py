"""The options that several commands share, and the archive that they act on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from api.cli.console import complain
from domain.errors import Malformed
from domain.text.messages import listed

if TYPE_CHECKING:
    from api.wiring import Custode
    from domain.privacy.levels import Viewer
    from projections.register.facets import Facet

# Spelled out here because the domain's own definitions would load pydantic before `--help` could answer.
LevelName = Literal["public", "researchers", "members", "archivists"]

Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
As = Annotated[LevelName, typer.Option("--as", case_sensitive=False, help="See only what this level may see.")]
Limit = Annotated[int, typer.Option(min=0, help="Print at most this many.")]
Offset = Annotated[int, typer.Option(min=0, help="Skip this many first.")]
Lang = Annotated[Literal["it", "en"], typer.Option(case_sensitive=False, help="The language of prompts and cards.")]
GameId = Annotated[str, typer.Argument(metavar="GAME")]
MoveNumber = Annotated[int, typer.Argument(metavar="MOVE", help="Its number in the replay.")]
Kind = StrEnum("Kind", "entry telling passage recording photograph document")
KindFilter = Annotated[list[Kind] | None, typer.Option(case_sensitive=False, help="Repeat it for several kinds.")]
Where = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FILTER=VALUE",
        help="Such as nature, domain, category, language, place, tag, decade, keeper or game. "
        "Repeat a filter to find what has any of its values.",
    ),
]
Withdrawn = Annotated[bool, typer.Option("--withdrawn", help="Search the withdrawn entries instead.")]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A text file's own, such as utf-8, cp1252, mac-roman or cp850."),
]
KnownPeople = Annotated[
    list[str] | None,
    typer.Option("--person", metavar="NAME=ID", help="A keeper or speaker in the file whom the archive already has."),
]


def opened(warn: Callable[[str], None] = complain, *, for_rescue: bool = False) -> Custode:
    from api.settings import Settings
    from api.wiring import Custode

    custode = Custode(Settings(), for_rescue=for_rescue)
    if not custode.erasures_finished:
        warn("Warning: erased words may still lie in the database's files. The next start tries again to clear them.")
    if doubt := custode.archive.clock_watch.doubt:
        warn(f"Warning: {doubt}")
    return custode


def viewer(level: LevelName = "archivists") -> Viewer:
    from domain.privacy.levels import OPERATOR, Viewer

    return OPERATOR if level == "archivists" else Viewer(level)


def typed_name(name: str) -> str:
    from domain.input_types import clean_name

    try:
        return clean_name(name)
    except ValueError as error:
        raise Malformed(f"A name or label {error}.") from None


def typed_text(text: str) -> str:
    from domain.input_types import clean_text

    try:
        return str(clean_text(text))
    except ValueError as error:
        raise Malformed(f"The text {error}.") from None


def option_pairs(given: list[str] | None, form: str) -> dict[str, str]:
    from exchange.import_reports import pairs

    try:
        return pairs(given or (), form)
    except Malformed as refusal:
        raise typer.BadParameter(str(refusal)) from None


def search_filters(
    where: list[str] | None, kinds: Sequence[str] | None, game: str | None = None
) -> dict[Facet, list[str]]:
    """`--kind` and `--game` take the place of those filters in `--where`."""
    from projections.register.facets import FACETS

    given: dict[Facet, list[str]] = {}
    for each in where or ():
        facet, equals, value = each.partition("=")
        if not (equals and facet.strip()):
            raise typer.BadParameter(f"“{each}” must be written FILTER=VALUE.")
        given.setdefault(facet.strip(), []).append(value)
    given |= ({"kind": list(map(str, kinds))} if kinds else {}) | ({"game": [game]} if game else {})
    if unknown := given.keys() - set(FACETS):
        raise typer.BadParameter(f"there is no filter {min(unknown)}. The filters are {listed(FACETS)}.")
    return {facet: given[facet] for facet in FACETS if facet in given}
