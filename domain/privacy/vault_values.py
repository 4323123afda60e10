"""What the vault holds: every name, text and secret that an event refers to."""

from hashlib import sha256
from typing import Literal, NamedTuple

from domain.old_tuples import released_up_to
from domain.privacy.levels import Level
from domain.values import VAULT, Id, Words

Kind = Literal[
    "name", "words", "note", "secret", "file", "clip", "timing", "detail", "rough_detail", "pseudonym", "position"
]
"""A person's or team's name; what someone said; a text that is nobody's own; a secret of play; a media file's hash;
the times of a stretch that is heard alone; when each word of a cue is heard; what is noted about a person, exactly
or roughly; the made-up name that was chosen for them; where a placed name is."""
DETAIL_KINDS: tuple[Kind, ...] = ("detail", "rough_detail")

SALT_BYTES = 16


@released_up_to("speakers")
class Kept(NamedTuple):
    """One value of the vault."""

    words: Words
    salt: bytes
    value: str
    kind: Kind
    owner: str
    """The stream of the game, entry, recording or person whose level governs it."""
    move: int | None
    speakers: tuple[Id, ...]
    closed_to: Level = "public"
    """It goes no further than this, whatever its owner's level and its speakers' consents."""


def reference(salt: bytes, value: str) -> Words:
    return VAULT + sha256(salt + value.encode()).hexdigest()
