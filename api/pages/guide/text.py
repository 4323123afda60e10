"""Reads the guide into its parts, as HTML."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

FOLDER = Path(__file__).parent
DENSITY = 1.5
"""A picture's pixels for each of the page's."""
_HEADING = re.compile(r'^## <a id="([a-z-]+)"></a>(.+)$', re.MULTILINE)


class Part(NamedTuple):
    anchor: str
    title: str
    body: Markup


class Guide(NamedTuple):
    title: str
    opening: Markup
    parts: list[Part]


@cache
def guide(language: str) -> Guide:
    head, *rest = _HEADING.split((FOLDER / f"{language}.md").read_text("utf-8"))
    title, _, opening = head.removeprefix("# ").partition("\n")
    parts = zip(rest[::3], rest[1::3], map(_rendered, rest[2::3]), strict=True)
    return Guide(title, _rendered(opening), [Part(*each) for each in parts])


@cache
def pictures() -> dict[str, Path]:
    """By the address that the Markdown gives them."""
    return {each.relative_to(FOLDER).as_posix(): each for each in FOLDER.glob("pictures/*/*.webp")}


def _rendered(source: str) -> Markup:
    from markdown_it import MarkdownIt
    from PIL import Image

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(source)
    for image in (each for token in tokens for each in token.children or () if each.type == "image"):
        address = str(image.attrs["src"])
        # With their sizes known, pictures that arrive late do not push the wanted part off the screen.
        with Image.open(pictures()[address]) as picture:
            width, height = (round(each / DENSITY) for each in picture.size)
        image.attrs |= {"src": f"/guide/{address}", "width": width, "height": height}
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))
