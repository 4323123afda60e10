"""The recovery key: an age identity, read as people type it from paper or save it."""

import hmac
import re
import unicodedata
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from domain.errors import Complaint, Conflict, Malformed
from domain.text.messages import _
from domain.text.wording import Wording
from exchange.files.decoding import read_text
from exchange.files.disk import read_file

PREFIX = "AGE-SECRET-KEY-1"
LENGTH = 58
"""After the prefix."""
LONGEST_TEXT = 20_000
# A key has none of the first four, which on paper look like the others.
_LOOKALIKES = str.maketrans("OI1B", "0LL8")
_NO_LIBRARY = _(
    "Encrypted backups need the library pyrage, which is not installed here. On Windows for ARM, install Custode "
    "with the x64 Python. The plain backup works without it."
)


class WrongKey(Malformed):
    code = "wrong-key"

    def __init__(self, why: Wording) -> None:
        super().__init__(why, fields=[Complaint(("key",), why)])


class RecoveryKey(NamedTuple):
    secret: str
    recipient: str

    def __repr__(self) -> str:
        return f"RecoveryKey({key_number(self.recipient)})"


def age_library() -> ModuleType:
    try:
        return import_module("pyrage")
    except ImportError:
        raise Conflict(_NO_LIBRARY) from None


def why_unavailable() -> Wording | None:
    return None if find_spec("pyrage") else _NO_LIBRARY


def new_key() -> RecoveryKey:
    identity = age_library().x25519.Identity.generate()
    return RecoveryKey(str(identity), str(identity.to_public()))


def read_key(typed: str) -> RecoveryKey:
    """In any case, broken by any spaces, lines and dashes, with or without its prefix or other text around it."""
    pyrage, text = age_library(), unicodedata.normalize("NFKC", typed[:LONGEST_TEXT])
    lines = (each for each in text.upper().splitlines() if not each.lstrip().startswith("#"))
    plain = re.sub("[^A-Z0-9]", "", "".join(lines))
    bodies = [plain[each.end() :] for each in re.finditer("AGESECRETKEY[1IL]", plain)] or [plain]
    keys = set()
    for body in bodies:
        try:
            identity = pyrage.x25519.Identity.from_str(PREFIX + body[:LENGTH].translate(_LOOKALIKES))
        except pyrage.IdentityError:
            continue
        keys.add(RecoveryKey(str(identity), str(identity.to_public())))
    if len(keys) > 1:
        raise WrongKey(_("This holds several keys. Give only the one on the recovery sheet."))
    if keys:
        return keys.pop()
    if re.search(r"(?i)\bage1[a-z0-9]{58}", text) and bodies == [plain]:
        raise WrongKey(_("This is a public key, which opens nothing. The recovery key begins with AGE-SECRET-KEY-1."))
    if len(bodies[0]) == LENGTH:
        raise WrongKey(_("The key has a wrong character. Compare it with the sheet, group by group."))
    raise WrongKey(
        _(
            "A recovery key is AGE-SECRET-KEY-1 and then {length} letters and digits. This has {found:,}.",
            length=LENGTH,
            found=len(bodies[0]),
        )
    )


def read_key_file(path: Path) -> RecoveryKey:
    try:
        return read_key(read_text(read_file(path, LONGEST_TEXT)).text)
    except Malformed as refusal:
        raise Malformed(_("{path} holds no recovery key.", path=str(path)).then(refusal.wording)) from None


def key_number(recipient: str) -> str:
    """It stands on the sheet and beside each snapshot, and says only which goes with which."""
    return keyed_name(recipient, "key")[:8]


def keyed_name(recipient: str, name: str) -> str:
    """Without the key, not even somebody who has the same file can tell that a folder holds it."""
    return hmac.new(recipient.encode(), name.encode(), "sha256").hexdigest()[:32]
