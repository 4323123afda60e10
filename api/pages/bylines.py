"""A list of people in a sentence, each linked to their page if they have one."""

from collections.abc import Sequence

from markupsafe import Markup

from domain.text.messages import worded
from projections.views.portraits import Byline


def linked(people: Sequence[Byline], language: str) -> Markup:
    names = [
        Markup('<a href="/narrators/{}">{}</a>').format(each.page, each.name) if each.page else each.name
        for each in people
    ]
    between = worded(["\0"] * len(names), language).split("\0")
    return Markup().join(part for pair in zip(between, [*names, ""], strict=True) for part in pair)
