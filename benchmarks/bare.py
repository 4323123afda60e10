"""The least that a durable write can cost: one row straight through the driver, and a FastAPI route that stores it."""

import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager

import psycopg
from fastapi import FastAPI

from api.settings import Settings

ROW = b"x" * 400


@contextmanager
def bare_insert(settings: Settings) -> Iterator[Callable[[], object]]:
    """In a transaction of its own, as durably as the archive writes."""
    if url := settings.database_url:
        with psycopg.connect(url.get_secret_value(), autocommit=True) as server:
            server.execute("CREATE TABLE IF NOT EXISTS bare (id bigserial PRIMARY KEY, state bytea)")
            yield lambda: server.execute("INSERT INTO bare (state) VALUES (%s)", [ROW])
    else:
        path = settings.data / "bare.sqlite3"
        with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as file:
            file.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS bare (state BLOB)"
            )
            yield lambda: file.execute("INSERT INTO bare VALUES (?)", [ROW])


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with bare_insert(Settings()) as app.state.insert:
        yield


app = FastAPI(lifespan=_lifespan)


@app.post("/moves", status_code=201)
def store(move: dict[str, object]) -> dict[str, bool]:
    app.state.insert()
    return {"stored": True}
