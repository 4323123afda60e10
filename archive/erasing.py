"""The commands that erase. Each deletes from the vault, appends one event, and notes that a scrub is due."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from archive import vault
from archive.archive import Archive, persistently
from archive.database import Clash, Database, Session
from archive.envelope import Head
from archive.people import find_person
from domain import streams
from domain.access import Viewer
from domain.erasure import PersonErased, WordsErased
from domain.errors import Conflict, NotFound
from domain.heritage import item_texts
from domain.people import Person
from domain.play.history import Play
from domain.values import Id, Words
from domain.words import Kept


class Doomed(NamedTuple):
    """What an erasure would take, as things stand."""

    values: Sequence[Kept]
    head: Head
    person: Person | None = None
    item: Id | None = None


def doomed_with_person(archive: Archive, typed: str) -> Doomed:
    """Their names, their consent's notes, and every text of which they are a speaker."""
    stored = find_person(archive, typed, even_erased=True)
    with archive.database.reading() as session:
        values = vault.spoken_by(session, stored.person.ids)
    if stored.person.erased and not values:
        raise NotFound("That person is already erased.")
    return Doomed(values, stored.head, person=stored.person)


def doomed_with_item(archive: Archive, play: Play, item: Id) -> Doomed:
    """An entry, or a telling in all its wordings."""
    values = vault.read(archive.database, _items(play).get(item, ()))
    if not values:
        raise NotFound("That item is already erased.")
    return Doomed(list(values.values()), archive.log.head(streams.ERASURES), item=item)


def doomed_with_text(archive: Archive, words: Words) -> Doomed:
    """One text, such as a game's title or an element's name. Part of an entry or a telling takes the rest with it."""
    kept = vault.read(archive.database, [words]).get(words)
    if kept is None or kept.kind == "secret":
        raise NotFound("The archive holds no such text.")
    if (game := archive.game_of(kept.owner)) is None:
        raise Conflict("A person's name goes only with that person, and a world's name cannot be erased.")
    stored = archive.plays.find(game)
    assert stored is not None
    for item, texts in _items(stored.play).items():
        if words in texts:
            return doomed_with_item(archive, stored.play, item)
    return Doomed([kept], archive.log.head(streams.ERASURES))


def _items(play: Play) -> dict[Id, list[Words]]:
    return item_texts(play.evening.id, ((step.move, event) for step in play.steps for event in step.events))


def erase(archive: Archive, viewer: Viewer, find: Callable[[], Doomed]) -> Doomed:
    viewer.require("archivist")

    def attempt() -> Doomed:
        doomed = find()
        words = tuple(kept.words for kept in doomed.values)

        def delete(session: Session) -> None:
            vault.delete(session, words)
            if doomed.person and vault.spoken_by(session, doomed.person.ids):
                raise Clash
            # A request's digest lies beside its salt, so a guessed name or text could be checked against it.
            session.run("UPDATE idempotency SET digest = NULL WHERE digest IS NOT NULL")
            session.run("INSERT INTO scrubs_due VALUES (?)", [archive.new_id()])

        commit = archive.commit(viewer)
        commit.alongside.append(delete)
        commit.add(
            doomed.head, [PersonErased(words=words) if doomed.person else WordsErased(item=doomed.item, words=words)]
        )
        archive.log.store(commit)
        return doomed

    return persistently(attempt)


def scrubs_due(database: Database) -> list[str]:
    """The erasures whose bytes may still lie in the database's files."""
    return [identifier for (identifier,) in database.query("SELECT id FROM scrubs_due")]


def scrub(database: Database, due: Sequence[str], tables: Sequence[str]) -> None:
    """Rewrite the files of the vault and of these further tables. The projections must have caught up first."""
    database.scrub(["vault", "idempotency", *tables])
    with database.writing() as session:
        session.run_many("DELETE FROM scrubs_due WHERE id = ?", [(each,) for each in due])
