"""One story, told at two evenings and in an interview, and the entry that it belongs to."""

from archive.recordings.commands import Recordings
from domain.privacy.levels import OPERATOR
from projections.register.retellings.comparison import compare
from projections.register.retellings.links import Links
from projections.register.retellings.suggestions import suggest
from tests.archive.recordings.described import narrator
from tests.association import PUBLIC, ocanto_record, tale_record, tells
from tests.projections.citations.interviews import Interview

EARLY = "Il mugnaio Baldassarre vide tre anguane lavare le lenzuola alla roggia, di notte."
LATE = "Il vecchio Baldassarre vide sette anguane lavare alla roggia. Poi scappò a casa."
SAID = (
    ("Ugo", "Che cosa si diceva?"),
    ("Rosa", "Il mugnaio Baldassarre vide due anguane"),
    ("Rosa", "lavare le camicie alla roggia, di notte."),
    ("Rosa", "Poi si parlava d’altro."),
)


def marked(column):
    signs = {"same": "{}", "added": "+{}+", "omitted": "[{}]"}
    return "|".join("".join(signs[each.change].format(each.text) for each in turn.pieces) for turn in column.turns)


class Village:
    def __init__(self, ours):
        self.ours, self.projector = ours, ours.custode.projector
        self.tape = Interview(ours, SAID)
        self.people = {name: narrator(ours, name, named=True) for name in ("Anna", "Bruno", "Carla")}
        self.entry = ours.enter("Le anguane della roggia", level="public", nature="tradition")
        self.late_game, self.late = self.evening("Bruno", LATE, "2024-11-02")
        self.early_game, self.early = self.evening("Anna", EARLY, "1987-01-17")
        self.excerpt = f"{self.tape.id}:{self.tape.cite(1, 2)}"

    def evening(self, name, text, day, level="public", **fields):
        players = [{"name": name, "person": self.people[name]}, {"name": "Zeno"}]
        record = ocanto_record(*tells(text, name, **fields), players=players, played_on=day, place="Borgo Inventato")
        game = self.ours.add(record, level=level)
        return game, self.ours.search(kind="telling", game=game)[0]["id"]

    def sentence(self):
        record = tale_record(
            {"move": "story", "player": "Anna", "text": "Un tempo.", "elements": [{"name": "Torre", "kind": "place"}]},
            {"move": "act", "player": "Anna", "action": "plan", "text": "Salimmo sulla Torre.", "mentions": ["Torre"]},
            {"move": "blunt", "player": "Bruno", "text": "Volammo sulla Torre."},
            {"move": "blunt", "player": "Carla", "text": "Volammo sulla Torre in groppa a un’oca."},
        )
        for player in record["players"][:3]:
            player["person"] = self.people[player["name"]]
        game = self.ours.add(record, level="public")
        return game, self.ours.search("volammo")[0]["id"]

    def link(self, *keys, entry=None):
        for key in keys or (self.late, self.excerpt, self.early):
            Links(self.projector, OPERATOR).link(entry or self.entry, key)

    def unlink(self, key, entry=None):
        Links(self.projector, OPERATOR).unlink(entry or self.entry, key)

    def point(self, game, move, start, end):
        Recordings(self.ours.archive, OPERATOR).point(game, move, self.tape.id, start, end)

    def compare(self, viewer=PUBLIC, of=None, **choice):
        return compare(self.projector, viewer, of or self.entry, **choice)

    def keys(self, viewer=PUBLIC, of=None):
        return [each.key for each in self.compare(viewer, of).versions]

    def retells(self, key, viewer=PUBLIC):
        return [each.id for each in self.compare(viewer, key).retells]

    def suggest(self, viewer=PUBLIC, of=None, query=""):
        return suggest(self.projector, viewer, of or self.entry, query).items
