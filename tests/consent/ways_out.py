"""Every way by which words and files leave the archive.

A way yields all that a viewer can get by it, and says which of the texts open to that viewer it must give.
"""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from domain.errors import NotFound
from domain.privacy.levels import Viewer
from exchange.exports.formats import FORMATS
from projections.views.recordings import recording_view
from tests.consent.model import ARCHIVISTS, LEVELS, MEMBERS, PUBLIC, TIMED, Entry, File, Telling
from tests.exports import export
from tests.jobs import media_file

WAYS = {}


class Way(NamedTuple):
    look: object
    gives: object
    is_cheap: bool


class Visit:
    """One viewer's look at the archive. It knows every address, as one who once was let in does."""

    def __init__(self, ours, model, level, client):
        self.ours, self.model, self.level, self.client = ours, model, level, client
        self.viewer, self.reaches = Viewer(LEVELS[level]), model.reaches()

    def borderline(self):
        """The words that only just reach this viewer, and those that only just do not."""
        return {each.word for each in self.model.said if self.reaches[each.word] - self.level in (0, 1)}

    def get(self, address):
        response = self.client().get(address, headers={"Accept": "text/html,*/*"})
        assert response.status_code < 500 or (response.status_code, address[-6:]) == (503, "/media"), address
        return response.content


def way(gives, *, is_cheap=False):
    return lambda look: WAYS.setdefault(look.__name__, Way(look, gives, is_cheap))


def unless_absent(read, *arguments, **options):
    with suppress(NotFound):
        return read(*arguments, **options)


def is_item(visit, said):
    return said.current and said.field not in ("file", "element", "chapter", "drawn")


def is_set_aside(visit, owner):
    """A duplicate, or what is withdrawn or retracted; or a file of one of those."""
    place = owner.place if isinstance(owner, File) else owner
    return owner.taken_back or (isinstance(place, Entry) and visit.model.survivor(place) is not None)


def is_listed(visit, said):
    """In the Register's lists, which show one wording of a sentence, and only the files that have a title."""
    owner, model = said.owner, visit.model
    hidden = isinstance(owner, Entry) and model.survivor(owner)
    blunted = isinstance(owner, Telling) and len(model.wordings(owner)) > 1
    untitled = isinstance(owner, File) and said.field != "cue" and not model.texts(owner, "title", current=True)
    return is_item(visit, said) and not (hidden or blunted or untitled or owner.taken_back)


def is_headline(visit, said):
    return is_listed(visit, said) and said.field in ("title", "told", "cue")


def is_in_a_game(visit, said):
    game = None if isinstance(said.owner, File) else said.owner.game
    return said.current and game is not None and game.level <= visit.level and said.field not in ("place", "extra")


def is_of_a_file(visit, said):
    return said.current and isinstance(said.owner, File)


@way(is_headline, is_cheap=True)
def lists(visit):
    for withdrawn in {False, visit.level == ARCHIVISTS}:
        yield (results := visit.ours.results("", visit.viewer, counts=True, withdrawn=withdrawn))
        assert results.total == len(results.items)
        assert sum(each.count for each in results.facets["kind"]) == results.total


@way(is_of_a_file, is_cheap=True)
def recordings(visit):
    for file in visit.model.files:
        yield (view := unless_absent(recording_view, visit.ours.archive, visit.viewer, file.id))
        if view and view.audible and visit.level >= MEMBERS:
            named = {each.name for each in visit.model.living() if each.name in view.speakers}
            assert named == {each.now.name for each in file.speakers if not each.now.erased}, f"the speakers of {file}"
        if media := unless_absent(media_file, visit.ours.archive, visit.viewer, file.id):
            yield media.path.read_bytes()


@way(lambda visit, said: said.current and isinstance(said.owner, Entry))
def entries(visit):
    for entry in visit.model.entries:
        if item := unless_absent(visit.ours.item, entry.id, visit.viewer):
            yield item
            yield [unless_absent(visit.ours.item, entry.id, visit.viewer, each) for each in range(1, item.version)]


@way(lambda visit, said: is_listed(visit, said) and not isinstance(said.owner, Entry))
def tellings_and_passages(visit):
    known = [each.id for each in visit.model.tellings] + [each["id"] for each in visit.ours.search(kind="passage")]
    known += [each.id for each in visit.model.files]
    yield [unless_absent(visit.ours.item, each, visit.viewer) for each in known]


def stops_here(visit, said):
    return is_listed(visit, said) and visit.reaches[said.word] == visit.level


@way(stops_here)
def totals(visit):
    """A count of one gives a word away."""
    yield [word for word in visit.borderline() if visit.ours.results(f'"{word}"', visit.viewer).total]


@way(stops_here)
def suggestions(visit):
    yield [visit.ours.results(f"zx{word[2:]}", visit.viewer).widened for word in visit.borderline()]


@way(is_in_a_game)
def replays(visit):
    yield visit.ours.games(visit.viewer)
    yield [unless_absent(visit.ours.steps, game.id, visit.viewer) for game in visit.model.games]


def is_in_a_world(visit, said):
    """Reinstating a retracted telling returns it to the Register, and not to the game."""
    return said.field == "element" and said.owner.move <= said.owner.game.stands_to


@way(is_in_a_world)
def worlds(visit):
    worlds = visit.ours.worlds(visit.viewer)
    yield worlds.all()
    for name in (each.world for each in visit.model.games if each.world):
        if world := unless_absent(worlds.world, name):
            yield world, worlds.tides(world), [worlds.life(name, each.name) for each in world.elements]


@way(lambda visit, said: visit.level == PUBLIC and is_headline(visit, said) and isinstance(said.owner, Entry))
def harvests(visit):
    if visit.level == PUBLIC:
        yield visit.get("/oai?verb=ListSets")
        yield visit.get("/oai?verb=ListRecords&metadataPrefix=oai_dc")
        for entry in visit.model.entries:
            yield visit.get(f"/oai?verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:a.example:{entry.id}")


@way(lambda visit, said: is_headline(visit, said) or is_of_a_file(visit, said))
def pages(visit):
    model = visit.model
    addresses = ["/", "/register", "/games", "/worlds"]
    addresses += [f"/register/{each.id}" for each in (*model.entries, *model.tellings)]
    addresses += [f"/register/{each.id}?version={n}" for each in model.entries for n in range(1, each.versions)]
    addresses += [f"/recordings/{each.id}" for each in model.files]
    addresses += [f"/api/v1/recordings/{each.id}/media" for each in model.files]
    addresses += [f"/games/{each.id}{part}" for each in model.games for part in ("", "/table")]
    addresses += [f"/worlds/{each.world}" for each in model.games if each.world]
    yield from map(visit.get, addresses)


def exported(format, visit):
    scopes = {
        "game": [{"game": each.id} for each in visit.model.games],
        "transcript": [{"recording": each.id} for each in visit.model.files],
        None: [{}],
    }
    for scope in scopes[FORMATS[format].of_one]:
        if made := unless_absent(export, visit.ours, format, LEVELS[visit.level], **scope):
            yield b"".join(made.stream())


def is_exported(format, visit, said):
    """A new format must give at least the titles, until it is named here."""
    match format:
        case "bag" | "events":
            if isinstance(said.owner, File) and not said.current and visit.level < ARCHIVISTS:
                return False
            return (said.field != "file" or format == "bag") and not is_set_aside(visit, said.owner)
        case "vtt" | "eaf":
            return said.field == "cue" and is_listed(visit, said)
        case "ohms":
            return said.field in TIMED and said.current and not is_set_aside(visit, said.owner)
        case "tei" if said.field == "chapter":
            return said.current and not is_set_aside(visit, said.owner)
        case "modi":
            return is_headline(visit, said) and isinstance(said.owner, Entry)
        case "report":
            # It shows only a choice, and of one year.
            return False
        case "record":
            return is_in_a_game(visit, said)
        case "qdpx" if isinstance(said.owner, File) and said.field == "title":
            # A file with no text to code is no source.
            texts = visit.model.texts(said.owner, "text", current=True)
            return is_headline(visit, said) and any(visit.reaches[each.word] <= visit.level for each in texts)
        case "csv" | "xlsx" | "docx" | "qdpx" | "tei":
            return is_headline(visit, said)
    return is_headline(visit, said) and said.field == "title"


for _format in FORMATS:
    WAYS[f"{_format} export"] = Way(partial(exported, _format), partial(is_exported, _format), _format == "events")


def stored(ours):
    """Every row of the database, and every file in the data folder, the media among them."""
    if ours.archive.database.name == "postgresql":
        for (table,) in ours.sql("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"):
            yield ours.sql(f'SELECT * FROM "{table}"')
    for file in ours.custode.settings.data.rglob("*"):
        if file.is_file():
            yield file.name.encode() + b" " + file.read_bytes()
