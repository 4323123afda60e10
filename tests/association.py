"""An archive as an association uses it, in the JSON that its users see."""

import json
import tempfile
from pathlib import Path

from archive.accounts.tokens_and_links import Keys
from archive.people.commands import People
from archive.recordings.commands import Recordings, Target
from archive.register import curation
from archive.register.entries import Entries
from archive.register.sheet_imports import SheetImport
from domain.privacy.consent import ConsentForm
from domain.privacy.levels import OPERATOR, Viewer
from domain.register.entries import EntryForm
from exchange.exports.pipeline import Export
from exchange.game_records import read_move, read_record
from exchange.spreadsheets import read_sheet
from exchange.transcripts import read_transcript
from projections.engine.paging import Page
from projections.erasure import Erasure
from projections.export.scope import Scope
from projections.register.item import Items
from projections.register.searching import search
from projections.views.game_list import list_games
from projections.views.people import Directory
from projections.views.replays import Board
from projections.views.worlds import Worlds

EXAMPLES = Path(__file__).parent / "examples"
PUBLIC, RESEARCHER, MEMBER, ARCHIVIST = (Viewer(level) for level in ("public", "researchers", "members", "archivists"))
ALL = Page(10_000)


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_bytes())


def saved(value):
    return json.dumps(value, ensure_ascii=False).encode()


def ocanto_record(*moves, **set_up):
    """Anna and Bruno, with no Circle."""
    players = [{"name": "Anna"}, {"name": "Bruno"}]
    return {"game": "ocanto", "rules": {"circle": False}, "players": players, "moves": list(moves)} | set_up


def registers(title, player="Anna", **fields):
    return {"move": "register", "player": player, "title": title} | fields


def tells(text, player="Anna", **fields):
    """From square 0, a roll to a Heritage square and a telling there."""
    return (
        {"move": "roll", "player": player, "dice": [4, 4]},
        {"move": "trial", "player": player, "outcome": "passed", "text": text} | fields,
    )


def tale_record(*moves, **set_up):
    """Anna the dwarf, Bruno the elf, Carla the human and Dario the halfling, with real cards."""
    heroes = {"Anna": "benin", "Bruno": "dieb", "Carla": "duilar", "Dario": "pagi"}
    players = [{"name": name, "character": character} for name, character in heroes.items()]
    record = {"game": "quella_volta", "world": "Brumalonga", "rules": {"objectives": "table"}, "players": players}
    return record | {"moves": list(moves)} | set_up


class Association:
    def __init__(self, custode):
        self.custode = custode
        self.archive = custode.archive

    def receipt(self, record, viewer=OPERATOR, **options):
        return self.custode.games.add_game(read_record(saved(record)), viewer, **options)

    def add(self, record, viewer=OPERATOR, **options):
        return self.receipt(record, viewer, **options).play.evening.id

    def move(self, game, move, viewer=OPERATOR, **options):
        play = self.archive.plays.visible(game, viewer).play
        read = read_move(play.game, saved(move), play.move + 1)
        receipt = self.custode.games.make_move(game, read, viewer, **options)
        return Board(self.archive, receipt.play, viewer).state(receipt.move).model_dump(mode="json")

    def state(self, game, viewer=OPERATOR, at=None):
        return Board.open(self.archive, game, viewer).state(at).model_dump(mode="json")

    def steps(self, game, viewer=OPERATOR):
        return json.loads("".join(Board.open(self.archive, game, viewer).replay()))["steps"]

    def states(self, game, viewer=OPERATOR):
        return [step["state"] for step in self.steps(game, viewer)]

    def export(self, format, game=None, viewer=OPERATOR):
        return b"".join(Export(self.custode.projector, viewer, format, Scope(game)).stream())

    def record(self, game, viewer=OPERATOR):
        return json.loads(self.export("record", game, viewer))

    def events(self, game=None, viewer=OPERATOR):
        return [json.loads(line) for line in self.export("events", game, viewer).splitlines()]

    def games(self, viewer=OPERATOR):
        return list_games(self.custode.projector, viewer, ALL).model_dump(mode="json")["items"]

    def item(self, item, viewer=OPERATOR, version=None):
        return Items(self.custode.projector, viewer).whole(item, version)

    def results(self, query="", viewer=OPERATOR, page=ALL, *, counts=False, withdrawn=False, **filters):
        return search(self.custode.projector, viewer, query, filters, page, counts=counts, withdrawn=withdrawn)

    def search(self, query="", viewer=OPERATOR, kind=None, **filters):
        hits = self.results(query, viewer, **filters, **({"kind": kind} if kind else {})).model_dump(mode="json")
        assert hits["total"] == len(hits["items"])
        return hits["items"]

    def enter(self, title, viewer=OPERATOR, **fields):
        return Entries(self.archive, viewer).add(EntryForm.model_validate({"title": title} | fields))

    def set_level(self, identifier, level, **options):
        owner = curation.kind_of(self.archive, identifier)
        curation.set_level(self.archive, owner, identifier, level, OPERATOR, **options)

    def import_sheet(self, text, viewer=OPERATOR, level=None, columns=None, **options):
        return SheetImport(self.archive, viewer, read_sheet(text.encode(), columns or {}), level).run(**options)

    def attach(self, media, transcript=None, *, viewer=OPERATOR, game=None, move=None, entry=None, **options):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder) / "media").write_bytes(media)
            cues = read_transcript(transcript.encode()) if transcript else None
            return Recordings(self.archive, viewer).add(file, Target(game, move, entry), transcript=cues, **options).id

    def titles(self, query="", viewer=OPERATOR):
        return [hit["title"] for hit in self.search(query, viewer, "entry")]

    def worlds(self, viewer=OPERATOR):
        return Worlds(self.custode.projector, viewer)

    def people(self):
        """Each name's ids."""
        ids = {}
        for line in Directory(self.custode.projector, OPERATOR).all(ALL).items:
            ids.setdefault(line.name, []).append(line.id)
        return ids

    def person(self, name):
        (only,) = self.people()[name]
        return only

    def consent(self, name, words, **terms):
        form = ConsentForm.model_validate({"words": words, "voice": words} | terms)
        People(self.archive, OPERATOR).record_consent(self.people().get(name, [name])[0], form)

    def erasure(self, target, *, person=True):
        return Erasure(self.custode.projector, OPERATOR, target, person=person)

    def bearer(self, role):
        return {"Authorization": f"Bearer {Keys(self.archive, OPERATOR).token_for_role(role).token}"}

    def sql(self, statement, *parameters):
        with self.archive.database.writing() as session:
            return session.run(statement, parameters)
