"""What the entries of a MODI lack, and how to supply it."""

from collections import Counter
from collections.abc import Iterable

from archive.publishing.identity import Identity
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.values import Id
from exchange.research.modi_values import MANDATORY, Values
from projections.export.corpus_types import EntryPart, Part
from projections.views.citations import readable, shortened

_CHECKED = _(
    "The format was checked against the ministry’s schema, and not against its system (SIGECweb). Ask the office that "
    "wants the inventory to try a few entries first."
)
_LEFT_EMPTY = _(
    "What is missing stays empty, and nothing is made up. The schema allows that; the ministry’s rules do not."
)
_NOT_PUBLIC = _(
    "The ministry’s catalogue shows titles and descriptions to everybody. For an inventory that may be published, "
    "export for the public."
)


class MissingField(View):
    code: str
    name: str
    entries: int
    """How many lack it."""
    advice: str


class EntryCheck(View):
    id: Id
    title: str
    lacks: list[str]
    """The codes of mandatory fields."""
    doubts: list[str]


class ModiCheck(View):
    notices: list[str]
    incomplete: int
    """How many entries lack something mandatory."""
    fields: list[MissingField]
    entries: list[EntryCheck]
    """Those that lack something, and then those with only a doubt."""
    unlisted: int
    """How many more of them there are."""


def check(parts: Iterable[Part], archive: Identity, viewer: Viewer, most: int | None) -> ModiCheck:
    """It lists at `most` so many entries."""
    found, missing, language = list[EntryCheck](), Counter[str](), viewer.language
    for part in parts:
        if isinstance(part, EntryPart) and not part.retracted:
            values = Values(part, archive)
            missing.update(lacks := values.lacks)
            if lacks or values.doubts:
                title = shortened(readable(part.fields.title) or part.id, 100)
                doubts = [each.spoken(language) for each in values.doubts]
                found.append(EntryCheck(id=part.id, title=title, lacks=lacks, doubts=doubts))
    listed = sorted(found, key=lambda each: not each.lacks)[:most]
    notices = [_CHECKED, *[_LEFT_EMPTY] * bool(missing), *[_NOT_PUBLIC] * (viewer.level != "public")]
    return ModiCheck(
        notices=[each.spoken(language) for each in notices],
        incomplete=sum(bool(each.lacks) for each in found),
        fields=[
            MissingField(code=code, name=field.name, entries=missing[code], advice=field.advice.spoken(language))
            for code, field in MANDATORY.items()
            if missing[code]
        ],
        entries=listed,
        unlisted=len(found) - len(listed),
    )
