"""The ways in which Custode says no."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from domain.text.wording import Wording


class Complaint(NamedTuple):
    """What is wrong with one field, in words to stand beside it in a form."""

    path: tuple[str | int, ...]
    wording: Wording


class Refusal(Exception):
    """A request that was not carried out, and of which nothing was stored."""

    code: ClassVar[str]

    def __init__(
        self, message: str | Wording, *, move: int | None = None, fields: Sequence[Complaint] = (), advice: str = ""
    ) -> None:
        """A plain string is for what no page can show. `advice` is for those who type: a page has its own controls."""
        self.wording = Wording(message, message) if isinstance(message, str) else message
        self.message = f"{self.wording.en} {advice}" if advice else self.wording.en
        self.move = move
        self.fields = fields
        super().__init__(self.message)

    def __str__(self) -> str:
        if self.move is None:
            return self.message
        return f"{'Move 0 (the set-up)' if self.move == 0 else f'Move {self.move}'}: {self.message}"


class Malformed(Refusal):
    """The input cannot be read, whatever state the archive is in."""

    code = "malformed"


class TooLarge(Malformed):
    code = "too-large"


class KeyUsed(Malformed):
    """An idempotency key came again with another request. `earlier` holds the ids in the first one's answer."""

    def __init__(self, message: Wording, earlier: Mapping[str, str]) -> None:
        super().__init__(message)
        self.earlier = earlier


class IllegalMove(Refusal):
    """A well-formed move that the rules do not allow now."""

    code = "illegal-move"

    def __init__(
        self, message: Wording, *, move: int, rule: str, expects: tuple[str, ...] = (), advice: str = ""
    ) -> None:
        super().__init__(message, move=move, advice=advice)
        self.rule = rule
        self.expects = expects


class NotFound(Refusal):
    """It does not exist, or the viewer may not know that it does."""

    code = "not-found"


class Unauthenticated(Refusal):
    code = "unauthenticated"


class TooOften(Refusal):
    code = "too-often"

    def __init__(self, message: str | Wording, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


class Forbidden(Refusal):
    code = "forbidden"


class Conflict(Refusal):
    """Somebody else got there first, or the archive's state does not allow it."""

    code = "conflict"


class Stale(Conflict):
    """The game no longer stands where the caller said that it must."""

    code = "stale"


class Question(Conflict):
    """It would be carried out if it were sent again without asking first."""

    code = "question"


class FileFault(Refusal):
    code = "file"


class Unavailable(Refusal):
    """The archive cannot be opened, read or written at present."""

    code = "unavailable"


class DiskFull(Unavailable):
    code = "disk-full"


class ReadOnly(Unavailable):
    code = "read-only"


class Unfit(ValueError):
    """Raised by a field's validator: how the value falls short, in words that follow “This field”."""

    def __init__(self, it: Wording | str, en: str = "") -> None:
        """It takes a message, or else a text in Italian and English."""
        self.wording = Wording(it, en or it) if isinstance(it, str) else it
        super().__init__(self.wording.en)
