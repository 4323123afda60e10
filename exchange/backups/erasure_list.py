"""The list of all that was erased or closed, in ids alone. It lies beside the backups, so that none undoes it."""

import re
from collections.abc import Iterable
from functools import reduce
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, FailFast, StringConstraints, ValidationError

from archive.archive import Archive
from archive.closings import finding
from archive.integrity.erasures import ErasedStretch, Erasures
from domain import limits
from domain.errors import Malformed, TooLarge
from domain.media.stretches import CutConfirmed, StretchErased
from domain.privacy.closing_acts import History
from domain.text.messages import _
from domain.values import UUID_PATTERN, VAULT, Id, Words
from exchange.files.decoding import read_text
from exchange.files.disk import read_file

FILE_NAME = "custode-erasures.json"
LARGEST = 1_000_000_000
_TIMES, _FILE = "[0-9]{1,15}-[0-9]{1,15}", f"{VAULT}[0-9a-f]{{64}}"
_STRETCH = f"^{UUID_PATTERN} (erased {_TIMES}|cut {_TIMES}( for {_TIMES})?)$"
_FORMAT = re.compile(r'"format"\s*:\s*"custode-erasures/([0-9]{1,9})"')
_REPLACED = f"^{_FILE} {_FILE}$"


class NewerList(Malformed):
    """It must not be taken for a damaged one, which people are told to delete."""


class _List(BaseModel, defer_build=True, extra="forbid"):
    """A further field, or a further kind of act, needs a new `format`. An unknown field is a damaged name."""

    format: Literal["custode-erasures/1"]
    people: Annotated[list[Id], FailFast()]
    words: Annotated[list[Words], FailFast()]
    stretches: Annotated[list[Annotated[str, StringConstraints(pattern=_STRETCH)]], FailFast()] = []
    """`RECORDING erased FROM-TO`, or `RECORDING cut FROM-TO` and perhaps `for FROM-TO`, in milliseconds."""
    replaced: Annotated[list[Annotated[str, StringConstraints(pattern=_REPLACED)]], FailFast()] = []
    """`OLD NEW`."""
    archives: Annotated[list[History], FailFast()] = []
    folders: Annotated[list[Id], FailFast()] = []


class Lists(NamedTuple):
    """What some lists know together. Adding one to another loses nothing, whichever is the older."""

    erasures: Erasures = Erasures()
    histories: tuple[History, ...] = ()
    """One for each archive. The first release's lists have none."""
    folders: frozenset[Id] = frozenset()
    """By which archives know the folder that the list was written to."""

    def plus(self, other: "Lists") -> "Lists":
        histories = _joined((*self.histories, *other.histories))
        return Lists(self.erasures.plus(other.erasures), histories, self.folders | other.folders)


def _joined(histories: Iterable[History]) -> tuple[History, ...]:
    found: dict[str | None, History] = {}
    for new in histories:
        old = found.get(new.origin, new)
        acts = {each.id: each for each in (*old.acts, *new.acts)}
        found[new.origin] = old.but(until=max(old.until, new.until), acts=tuple(acts.values()))
    return tuple(found.values())


def read_list(path: Path) -> Lists:
    try:
        found = _List.model_validate_json(_text(path))
    except NewerList:
        raise
    except (ValidationError, Malformed) as error:
        cause = error.errors()[0]["msg"] if isinstance(error, ValidationError) else str(error).rstrip(".")
        raise Malformed(
            f"{path} is not a list of erasures that this release can read ({cause}). Put a good copy in its place."
        ) from None
    stretches = frozenset(map(_read_stretch, found.stretches))
    replaced = frozenset((old, new) for old, new in map(str.split, found.replaced))
    erasures = Erasures(frozenset(found.people), frozenset(found.words), stretches, replaced)
    return Lists(erasures, _joined(found.archives), frozenset(found.folders))


def _read_stretch(line: str) -> ErasedStretch:
    recording, what, *rest = line.split()
    own, *settled = ((int(start), int(end)) for start, end in (each.split("-") for each in rest[::2]))
    if what == "erased":
        return recording, StretchErased(stretch_ms=own)
    return recording, CutConfirmed(stretch_ms=own, settles=next(iter(settled), None))


def _stretch_line(recording: Id, event: StretchErased | CutConfirmed) -> str:
    if isinstance(event, StretchErased):
        return "{} erased {}-{}".format(recording, *event.stretch_ms)
    settled = " for {}-{}".format(*event.settles) if event.settles else ""
    return "{} cut {}-{}".format(recording, *event.stretch_ms) + settled


def _text(path: Path) -> str:
    size = path.stat().st_size if path.is_file() else limits.RECORD_BYTES
    if size > LARGEST:
        raise TooLarge(f"It has more than {LARGEST:,} bytes.")
    text = read_text(read_file(path, size)).text.rstrip("\x1a")
    if (stated := _FORMAT.search(text)) and int(stated[1]) > 1:
        why = _("A newer Custode wrote the list of withdrawals {file}. Keep it, and upgrade Custode.", file=str(path))
        raise NewerList(why)
    # Parsing takes memory for each item, and a list is mostly long ids.
    if text.count("[") + text.count("{") > 10 + len(text) // 24 or text.count(",") > 10 + len(text) // 6:
        raise Malformed("It holds something other than ids.")
    return text


def lists_in(folder: Path) -> Lists | None:
    """A browser saves a newer list as `custode-erasures (1).json`, beside the old one, so all of them count."""
    lists = [read_list(path) for path in sorted(folder.glob(FILE_NAME.replace(".", "*.")))]
    return reduce(Lists.plus, lists) if lists else None


def own_list(archive: Archive) -> Lists:
    return Lists(finding.erasures(archive), (finding.history(archive),))


def erasure_list(archive: Archive) -> bytes:
    """The list as this archive knows it now."""
    return written(own_list(archive))


def written(lists: Lists) -> bytes:
    erasures = lists.erasures
    whole = _List(
        format="custode-erasures/1",
        people=sorted(erasures.people),
        words=sorted(erasures.words),
        stretches=sorted(_stretch_line(*each) for each in erasures.stretches),
        replaced=sorted(map(" ".join, erasures.replaced)),
        archives=list(lists.histories),
        folders=sorted(lists.folders),
    )
    empty = {name for name in ("stretches", "replaced", "archives", "folders") if not getattr(whole, name)}
    return whole.model_dump_json(indent=1, exclude=empty, exclude_none=True).encode()
