"""Idempotency keys: a request that is sent again finds the move that it made the first time."""

import os
from hashlib import sha256
from typing import NamedTuple

from archive.db.interface import Database, Insert
from domain.errors import Conflict, Malformed
from domain.privacy.vault_values import SALT_BYTES
from domain.text.wording import Wording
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
                Wording(
                    f"Questa richiesta è già diventata la mossa {move}. "
                    "Dopo una cancellazione non si può più controllare che sia la stessa.",
                    f"This Idempotency-Key made move {move}. Since an erasure, its request cannot be compared.",
                )
            )
        if digest != self._digest(salt):
            raise Malformed(
                Wording(
                    "Questa richiesta risulta già inviata, con un altro contenuto. Ricarica la pagina e riprova.",
                    "This Idempotency-Key was already used for a different request. Send a new key.",
                )
            )
        return game, move

    def claim(self, game: Id, move: int) -> Insert:
        salt = os.urandom(SALT_BYTES)
        return Insert("idempotency", [(self._key, salt, self._digest(salt), game, move)])
