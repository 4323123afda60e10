"""Idempotency keys: a request that is sent again finds the move that it made the first time."""

import os
from hashlib import sha256
from typing import NamedTuple

from archive.db.interface import Database, Insert
from domain.errors import Conflict, KeyUsed
from domain.privacy.vault_values import SALT_BYTES
from domain.text.messages import _
from domain.values import Id


class Once(NamedTuple):
    """A key, the caller and route for which it holds, and the request. Only hashes of them are stored."""

    scope: str
    key: str
    request: str

    @property
    def _key(self) -> str:
        return sha256(f"{self.scope}\n{self.key}".encode()).hexdigest()

    def _digest(self, salt: bytes) -> str:
        return sha256(salt + self.request.encode()).hexdigest()

    def made(self, database: Database) -> tuple[Id, int] | None:
        """The game and move that this key has already made."""
        rows = database.query("SELECT salt, digest, game, move FROM idempotency WHERE key = ?", [self._key])
        if not rows:
            return None
        salt, digest, game, move = rows[0]
        if digest is None:
            raise Conflict(
                _("This Idempotency-Key made move {move}. Since an erasure, its request cannot be compared.", move=move)
            )
        if digest != self._digest(salt):
            why = _("This Idempotency-Key was already used for a different request. Send a new key.")
            raise KeyUsed(why, {"id": game})
        return game, move

    def claim(self, game: Id, move: int) -> Insert:
        salt = os.urandom(SALT_BYTES)
        return Insert("idempotency", [(self._key, salt, self._digest(salt), game, move)])
