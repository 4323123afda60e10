"""What the guide's Markdown quotes, and what the catalogue calls it."""

import re
from collections import defaultdict

from api.pages.guide.text import guide
from domain.text.catalogues import catalogue


def names_by_part(language):
    bold = re.compile(r"<strong>(.*?)</strong>", re.DOTALL)
    parts = {"": guide(language).opening} | {each.anchor: each.body for each in guide(language).parts}
    return {anchor: {" ".join(each.split()) for each in bold.findall(body)} for anchor, body in parts.items()}


def italian_names():
    """For each English text of the catalogue. Its context may give it more than one."""
    names = defaultdict(set)
    for (_, english), text in catalogue("it").texts.items():
        names[english].add(text.forms[0])
    return dict(names)
