"""The commands that record games: a whole record at once, or one move."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from functools import partial
from typing import NamedTuple, NoReturn

from archive.archive import Archive, persistently
from archive.closed_values import close_added_words, follow_tellings
from archive.db.interface import Clash
from archive.games.duplicates import find_twin, note_outline, outline_head
from archive.games.table_names import drop_telling_pseudonyms
from archive.games.world_order import Succession, check_inheritance
from archive.state.access_facts import TableNews
from archive.state.games import StoredPlay
from archive.storage.envelope import Head
from archive.storage.idempotency import Once
from archive.storage.log import Commit
from domain import streams
from domain.errors import Conflict, IllegalMove, Refusal, Stale
from domain.play.clerk import Clerk, Deposit
from domain.play.dry_run import rehearse
from domain.play.history import Play, Step
from domain.play.lens import Lens
from domain.play.moves import End, Move
from domain.play.opening import Seating
from domain.play.record_writer import Record
from domain.play.referee import judge
from domain.play.set_up import NamedPerson, SetUp, SetUpInWorld
from domain.privacy.gate import Gate
from domain.privacy.levels import DEFAULT_LEVEL, Level, Viewer
from domain.register.entries import EntryOpened
from domain.register.heritage import HeritageRegistered
from domain.text.day_doubts import past_day_doubts
from domain.text.messages import _
from domain.text.names import fold, is_placeholder
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import Id


class Receipt(NamedTuple):
    play: Play
    move: int
    """The move at which the command left the game."""
    duplicate: bool = False
    warnings: Sequence[Wording] = ()
    lens: Lens | None = None
    """The command's own, which has already read what an answer needs."""


class Games:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._succession = Succession(archive.log, archive.plays)

    def add_game(
        self,
        record: Record,
        viewer: Viewer,
        *,
        level: Level = DEFAULT_LEVEL,
        dry_run: bool = False,
        new_table: bool = False,
        key: str | None = None,
    ) -> Receipt:
        """Store a record whole, or not at all. A record that the archive already has adds nothing.

        With `new_table`, a set-up with no id and no moves starts a new game, however like an earlier one.
        """
        viewer.require_to_add(level)
        if record.fault:
            self._refuse(record, viewer, level)
        once = None
        if key is not None:
            request = "\n".join([level, *(part.model_dump_json() for part in (record.set_up, *record.moves))])
            once = Once(f"{viewer.recorder} games", key, request)
        compare = not (new_table and not record.moves)
        return persistently(partial(self._add_game, record, viewer, level, once, dry_run=dry_run, compare=compare))

    def _refuse(self, record: Record, viewer: Viewer, level: Level) -> NoReturn:
        assert record.fault
        try:
            self._add_game(record, viewer, level, None, dry_run=True, compare=False)
        except IllegalMove as illegal:
            if illegal.move:
                raise
        raise record.fault

    def _add_game(
        self, record: Record, viewer: Viewer, level: Level, once: Once | None, *, dry_run: bool, compare: bool
    ) -> Receipt:
        archive, set_up = self._archive, record.set_up
        if once and (made := once.made(archive.database)):
            return Receipt(archive.plays.visible(made[0], viewer).play, made[1])
        if set_up.id and (stored := archive.plays.find(set_up.id)):
            return _same_id(stored.play, record, viewer)
        twin, outline = find_twin(archive, record, viewer) if compare else (None, None)
        if twin:
            return Receipt(twin, twin.move, duplicate=True)

        deposit = archive.deposit(viewer)
        claim = self._succession.claim(set_up, deposit.gate) if isinstance(set_up, SetUpInWorld) else None
        seating = Seating(deposit, archive.new_id)
        play = seating.open(record.game, set_up, level, claim.inherits if claim else None)
        if isinstance(set_up, SetUpInWorld):
            check_inheritance(set_up, Lens(play, deposit.gate))
        play = rehearse(play, record.moves, deposit, is_new=not set_up.id)
        doubts = [*_nameless(set_up), *_namesakes(set_up), *_misdated(record, deposit.gate.today)]
        deposit.warnings += doubts if compare else viewer.heed(doubts)
        if dry_run:
            return Receipt(play, play.move, warnings=deposit.warnings)

        commit = archive.commit(viewer, deposit)
        for person, added in seating.newcomers.items():
            commit.add(Head(streams.person(person)), [added])
        drop_telling_pseudonyms(archive, commit, deposit, seating.newcomers)
        if claim:
            self._succession.open(commit, claim, play)
        head = Head(streams.game(play.evening.id))
        for step in play.steps:
            head = _add_step(commit, head, play.evening.id, step)
        head = commit.add(head, play.curation)
        if outline:
            note_outline(commit, outline, play)
        self._store(commit, StoredPlay(play, head), once)
        return Receipt(play, play.move, warnings=deposit.warnings)

    def make_move(
        self,
        game: str,
        move: Move | Callable[[Play], Move],
        viewer: Viewer,
        *,
        only_at: Sequence[int] | None = None,
        key: str | None = None,
        just_read: TableNews | None = None,
    ) -> Receipt:
        """Store one move, drawing whatever chance it leaves out. With `only_at`, only if the game stands there.

        The move may be given as a function that reads it, once the game is known.
        """
        if not viewer.sits_in(game):
            viewer.require("member")
        viewer, first_seen = viewer.at_table(game), None

        def attempt() -> Receipt:
            nonlocal first_seen
            stored, gate = self._archive.table(game, viewer, just_read if first_seen is None else None)
            read, stands = move(stored.play) if callable(move) else move, stored.play.move
            scope = f"{viewer.recorder} {stored.play.evening.id}"
            once = None if key is None else Once(scope, key, read.model_dump_json(exclude_unset=True))
            first_seen = stands if first_seen is None else first_seen
            try:
                if only_at is not None and stands not in only_at:
                    raise Stale(
                        _("The game now stands at move {move}. Nothing was stored; look at it again.", move=stands)
                    )
                if stands != first_seen:
                    raise Conflict(
                        _("Another move became move {move} first. Nothing was stored; look again.", move=first_seen + 1)
                    )
                return self._make_move(stored, read, gate, once)
            except (Refusal, Clash):
                # A request that is sent again is refused, or clashes with its own key. Only then is the key looked up.
                if once and (made := once.made(self._archive.database)):
                    return Receipt(self._archive.plays.visible(game, viewer).play, made[1])
                raise

        return persistently(attempt)

    def _make_move(self, stored: StoredPlay, move: Move, gate: Gate, once: Once | None) -> Receipt:
        archive, before, viewer = self._archive, stored.play, gate.viewer
        in_world, was_over = before.evening.inherits is not None, before.state.status != "playing"
        world = self._succession.hold(before) if in_world and was_over else None
        deposit, lens = Deposit(gate, archive.chance), Lens(before, gate)
        play = before.after([judge(move, Clerk(lens, deposit, live=True))])
        lens.follow(play)
        if play.closures:
            close_added_words(deposit, play)

        commit = archive.commit(viewer, deposit)
        head = _add_step(commit, stored.head, play.evening.id, play.steps[-1])
        if len(play.retractions) > len(before.retractions):
            follow_tellings(archive.log, commit, gate, play)
        if play.state.status != "playing":
            note_outline(commit, outline_head(archive, play, commit), play)
            world = world or (self._succession.hold(before) if in_world else None)
        if world:
            self._succession.record_turn(commit, world, play)
        self._store(commit, StoredPlay(play, head), once)
        # A page has asked before sending the move.
        reveals = (
            isinstance(move, End)
            and not viewer.asks_first
            and any(
                holder is not None and words not in lens.secrets for words, holder in Lens(before, gate).secrets.items()
            )
        )
        warnings = [_("The game is stopped, so its secret cards can be seen by whoever may see the game.")] * reveals
        return Receipt(play, play.move, warnings=warnings, lens=lens)

    def _store(self, commit: Commit, stored: StoredPlay, once: Once | None) -> None:
        if once:
            commit.inserts.append(once.claim(stored.play.evening.id, stored.play.move))
        self._archive.log.store(commit)
        self._archive.plays.remember(stored)


def _nameless(set_up: SetUp) -> list[Wording]:
    """A player needs a name to move by, and a consent for what they tell, so even `anonimo` is a person here."""
    return [
        _("{name} is nobody's name. That player becomes a new person all the same, called so.", name=quoted(each.name))
        for player in set_up.players
        for each in player.members or [player]
        if not each.person and is_placeholder(each.name)
    ]


def _namesakes(set_up: SetUp) -> list[Wording]:
    """Two in teams may share a name, but more often one was typed twice. Known people are told apart already."""
    named = defaultdict[str, list[NamedPerson]](list)
    for player in set_up.players:
        for each in player.members or [player]:
            named[fold(each.name)].append(each)
    return [
        _("{name} is at the table more than once. Each is taken for a different person.", name=quoted(same[0].name))
        for same in named.values()
        if len(same) > 1 and not all(each.person for each in same)
    ]


def _misdated(record: Record, today: date) -> list[Wording]:
    """The evening's day, and the first of its moves' that is in doubt."""
    days = (datetime.fromisoformat(move.at).date() for move in record.moves if move.at)
    # A move's time may be that of a zone where it is tomorrow.
    of_moves = (past_day_doubts(day, today + timedelta(1)) for day in days if day != record.set_up.played_on)
    return [*past_day_doubts(record.set_up.played_on, today), *next(filter(None, of_moves), [])]


def _add_step(commit: Commit, head: Head, game: Id, step: Step) -> Head:
    for event in step.events:
        if isinstance(event, HeritageRegistered):
            opened = EntryOpened(
                game=game, move=step.move, description=event.description, keepers=event.keepers, level=event.level
            )
            commit.add(Head(streams.entry(event.entry)), [opened])
    return commit.add(head, step.events, step.move, step.at)


def _same_id(stored: Play, record: Record, viewer: Viewer) -> Receipt:
    if not viewer.sees(stored.level):
        raise Conflict(_("The record's `id` cannot be used in this archive."), move=0)
    warnings = []
    if len(record.moves) > stored.move:
        warnings.append(
            _(
                "The record has {count} moves, and the archive's game of the same `id` has {stored}. The others were "
                "not added; to keep this version as a game of its own, remove its `id`.",
                count=len(record.moves),
                stored=stored.move,
            )
        )
    return Receipt(stored, stored.move, duplicate=True, warnings=warnings)
