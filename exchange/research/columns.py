"""The tidy tables, and what each of their columns means."""

from typing import Literal, NamedTuple

from domain.privacy.details import DETAILS
from domain.register.entry_fields import FIELDS, SHOWN_FIELDS


class Column(NamedTuple):
    name: str
    description: str
    type: Literal["string", "integer", "boolean", "date"] = "string"
    refers_to: str | None = None
    """The table in which it is an `id`."""


class Table(NamedTuple):
    name: str
    description: str
    columns: tuple[Column, ...]


def _table(name: str, description: str, identifier: str, *columns: Column) -> Table:
    return Table(name, description, (Column("id", f"{identifier} It is the same in every export."), *columns))


def _people(name: str, who: str) -> tuple[Column, Column]:
    return (
        Column(f"{name}s", f"The names or pseudonyms of {who}; a list."),
        Column(f"{name}_ids", "Their ids in `people`; a list."),
    )


def _field(name: str) -> Column:
    return Column(name, FIELDS[name].exported.meaning)


LISTS = "A list is its items joined by “; ”, or a JSON array if an item holds a semicolon or the first starts with [."

_GAME = Column("game_id", "The game.", refers_to="games")
_ITS_GAME = Column("game_id", "The game that it comes from, if that is in this export.", refers_to="games")
_MOVE = Column("move", "The number of its move in that game, from 1.", "integer")
_NATURE = _field("nature")
_FICTION = Column("fiction", "True if it was invented in play, and so is no testimony.", "boolean")
_RETRACTED = Column("retracted", "True if the table took its move back.", "boolean")
_LEVEL = Column("level", "Who may see it in the archive: `public`, `researchers`, `members` or `archivists`.")
_TEXT = Column("text", "The words; empty unless `words` is `given`.")
_WORDS = Column("words", "`given`; `withheld` if they are closed or erased; `unwritten` if nobody typed them.")
_CITED = (Column("address", "Its lasting address."), Column("citation", "A ready citation."))
_READ_FROM = {
    "period": (
        Column("first_year", "The first year that `period` gives.", "integer"),
        Column("last_year", "The last year that `period` gives.", "integer"),
    )
}

GAMES = _table(
    "games",
    "A row for each evening of play.",
    "The game's id.",
    Column("title", "What the table called the evening."),
    Column("game", "Which game was played, as a key such as `ocanto`."),
    Column("game_name", "That game's name."),
    Column("played_on", "The day.", "date"),
    Column("place", "Where it was played."),
    Column("world", "The world whose memory it inherits and hands on."),
    Column("status", "`playing`, `finished`, or `stopped` early."),
    Column("moves", "How many moves it has, retracted ones too.", "integer"),
    Column("fiction", "True if all that this game asks for is invented.", "boolean"),
    _LEVEL,
    *_CITED,
)
_EXACT = "Never given under a pseudonym."
_ROUGH = "Given under a pseudonym too, if they agreed."
PEOPLE = _table(
    "people",
    "A row for each player, keeper and speaker.",
    "The person's id.",
    Column("name", "Their name, or the pseudonym that they have in every file."),
    Column("pseudonym", "True if `name` is a pseudonym.", "boolean"),
    Column("licence", "The terms that they set for reuse, if this level may know them."),
    Column("readable_pseudonym", "What the archive's pages call them, if `name` is a pseudonym."),
    *(
        Column(
            name,
            f"{about.meaning} {_ROUGH if about.blurs else _EXACT}",
            "integer" if about.shape in ("year", "decade") else "string",
        )
        for name, about in DETAILS.items()
    ),
)
PLAYERS = _table(
    "players",
    "Who sat at which game: a row for each person at each seat. Empty for a search.",
    "The game's id, the seat and the person's id.",
    _GAME,
    Column("seat", "The place in the order of play, from 1. A team shares one.", "integer"),
    Column("player", "What the seat is called in `moves`: a person's or a team's name, or a pseudonym."),
    Column("person_id", "The person.", refers_to="people"),
    Column("winner", "True if the seat won, or shared the win.", "boolean"),
)
MOVES = _table(
    "moves",
    "A row for each move. Empty for a search.",
    "The game's id and the move's number.",
    _GAME,
    _MOVE,
    Column("kind", "Such as `roll`, `trial`, `act` or `blunt`; `secret` while it hides a card or a tile."),
    Column("player", "Whose move it was; empty for the whole table's."),
    Column("dice", "What was thrown; a list."),
    Column("at", "When the table says that it was made, in ISO 8601."),
    Column("told", "What happened, in sentences."),
    Column("details", "The move's other fields as JSON, as a game record has them."),
    Column("telling_id", "What it told or worded anew.", refers_to="tellings"),
    _FICTION,
    Column("adjusted", "True if the table departed from the rules here.", "boolean"),
    _RETRACTED,
)
ENTRIES = _table(
    "entries",
    "A row for each entry of the Register, as it now stands. `custode import` reads this table back.",
    "The entry's id.",
    *(column for name in SHOWN_FIELDS if name != "licence" for column in (_field(name), *_READ_FROM.get(name, ()))),
    _field("tags"),
    _field("domains"),
    _NATURE,
    _FICTION,
    _field("licence"),
    Column("extra", "Its further fields as a JSON object. `extra_fields` has them one to a row."),
    *_people("keeper", "those who keep it"),
    _LEVEL,
    _ITS_GAME,
    _MOVE,
    Column("registered_on", "The day on which the archive stored it, in UTC.", "date"),
    Column("version", "1, and one more for each correction.", "integer"),
    _RETRACTED,
    *_CITED,
)
EXTRA_FIELDS = _table(
    "extra_fields",
    "A row for each further field of an entry, such as a column of the association's own spreadsheet.",
    "The entry's id and the field's number.",
    Column("entry_id", "The entry.", refers_to="entries"),
    Column("field", "The field's name."),
    Column("text", "What it holds."),
)
TELLINGS = _table(
    "tellings",
    "A row for each answer to a prompt, in the latest wording that counts and that this level may read.",
    "The telling's id.",
    _GAME,
    _MOVE,
    Column("prompt_key", "The prompt's key within its game."),
    Column("prompt_it", "The prompt that drew it out, in Italian."),
    Column("prompt_en", "The same in English."),
    Column("drawn", "The words or cards that the teller drew to go with the prompt; a list."),
    _TEXT,
    _WORDS,
    _NATURE,
    _FICTION,
    *_people("speaker", "all whose words it holds"),
    Column("outcome", "How the table judged it, in a game that judges."),
    Column("about_id", "The entry that it retells, if that is in this export.", refers_to="entries"),
    Column("bluntings", "How often it was worded anew; `sentences` has each wording.", "integer"),
    Column("recording_id", "A recording in which it is heard.", refers_to="recordings"),
    Column("start_ms", "Where it starts there, in milliseconds.", "integer"),
    Column("end_ms", "Where it ends there.", "integer"),
    _RETRACTED,
    *_CITED,
)
SENTENCES = _table(
    "sentences",
    "A row for each wording of a sentence: as it was spoken, and after each Blunting by which a player changed it.",
    "The id of the move that worded it so.",
    Column("telling_id", "The sentence.", refers_to="tellings"),
    _GAME,
    _MOVE,
    Column("blunting", "0 as it was spoken, 1 after the first Blunting, and so on.", "integer"),
    Column("action", "The key of the sentence's prompt."),
    *_people("author", "those who worded it so"),
    _TEXT,
    _WORDS,
    Column("current", "True for the wording that `tellings` gives.", "boolean"),
    _NATURE,
    _FICTION,
    _RETRACTED,
)
WORLD_CHANGES = _table(
    "world_changes",
    "A row for each change of the World Memory, and for what each game inherited. Empty for a search.",
    "The move's id and the change's number.",
    _GAME,
    Column("move", "The number of the move; 0 for what the game inherited.", "integer"),
    Column("world", "The world's name."),
    Column("element", "The element's name, or its placeholder."),
    Column("element_number", "Its number in the world. One that is forgotten and comes back has a new one.", "integer"),
    Column("kind", "`character`, `place` or `object`."),
    Column("change", "`inherited`, `entered`, `recalled`, `decayed` or `forgotten`."),
    Column("links", "How many links it has afterwards.", "integer"),
    _FICTION,
    _RETRACTED,
)
_SETTING = (
    Column(
        "title", "The recording's title; failing that its file's name, if this level may know it, or its entry's title."
    ),
    Column("date", "The recording's date, as it was typed; failing that its evening's day, or its entry's period."),
    Column("place", "The recording's place; failing that its entry's, or its evening's."),
    Column("language", "The recording's language or dialect; failing that its entry's."),
)
_SILENCED = Column(
    "silenced_ms", "Where the file is silent and blank, as `FROM-TO` in the recording's milliseconds; a list."
)
RECORDINGS = _table(
    "recordings",
    "A row for each recording, photograph and document.",
    "The recording's id.",
    Column("media_type", "Such as `audio/ogg`. For a copy, this, `bytes`, `file` and `sha256` are the copy's own."),
    Column("duration_ms", "Its length in milliseconds; empty for a photograph or a document.", "integer"),
    Column("bytes", "The file's size.", "integer"),
    Column("file", "Its name in a bag's `media` folder; empty if this level may read it and not hear it."),
    Column("sha256", "The file's SHA-256, if it may be heard."),
    *_people("speaker", "those who are heard or seen"),
    _ITS_GAME,
    _MOVE,
    Column("entry_id", "The entry that it belongs to, if that is in this export.", refers_to="entries"),
    _FICTION,
    _LEVEL,
    *_CITED,
    Column("kind", "`recording`, `photograph` or `document`."),
    *_SETTING,
    Column("description", "What the archive says of it."),
    Column("maker", "The name or pseudonym of the interviewer or photographer."),
    Column("maker_id", "That person.", refers_to="people"),
    Column("original_name", "The name that the file came with, which is for members and archivists alone."),
    Column(
        "file_is",
        "`original`; `cut` for an original from which a stretch was erased; `copy` if this level may not have the "
        "original; `left_out` if that copy could not be made; `withheld` if it may not be heard at all; "
        "`excerpts` if a collection holds only some of its words.",
    ),
    _SILENCED,
)
PASSAGES = _table(
    "passages",
    "A row for each cue of a transcript. For a search, only those that it found; for excerpts, only their words.",
    "The passage's id.",
    Column("recording_id", "The recording.", refers_to="recordings"),
    Column("number", "Its place in the transcript, from 1.", "integer"),
    Column("start_ms", "Where it starts, in milliseconds; empty if the text has no times.", "integer"),
    Column("end_ms", "Where it ends.", "integer"),
    Column("speaker", "The name or pseudonym of who speaks; empty if the transcript does not say."),
    Column("speaker_id", "That person.", refers_to="people"),
    _TEXT,
    _WORDS,
    _FICTION,
    *_CITED,
    *_SETTING,
    Column("checked", "False if a machine wrote it, and no person has checked it.", "boolean"),
    Column("translation", "Its translation, if it has one."),
)
CHAPTERS = _table(
    "chapters",
    "A row for each chapter of an interview's index that this level may read. For a search, only of its hits.",
    "The recording's id and `order`.",
    Column("recording_id", "The recording.", refers_to="recordings"),
    Column("order", "From 1, among the chapters that this export holds of it.", "integer"),
    Column("start_ms", "Where it starts in the recording, in milliseconds.", "integer"),
    Column("end_ms", "Where it ends.", "integer"),
    Column("title", "Its title."),
    Column("synopsis", "What is said in it, in the indexer's words."),
    Column("keywords", "Its keywords, as a list."),
    _FICTION,
)
PAGES = _table(
    "pages",
    "A row for each page of a document's text layer; an empty line also starts one. For a search, only of its hits.",
    "The document's id and `order`.",
    Column("recording_id", "The document.", refers_to="recordings"),
    Column("order", "From 1. Pages with no text are not counted, so it is no page number.", "integer"),
    Column("text", "Its text layer, unchecked."),
)
CLIPS = _table(
    "clips",
    "A row for each stretch that this level may hear of a recording which it may not hear whole. Each is a copy.",
    "The clip's id.",
    Column("recording_id", "The recording.", refers_to="recordings"),
    Column("telling_id", "The telling that is heard in it, if that is in this export.", refers_to="tellings"),
    Column("start_ms", "Where it starts in the recording, in milliseconds. Its own file starts at 0.", "integer"),
    Column("end_ms", "Where it ends there.", "integer"),
    *_people("speaker", "those who are heard in it"),
    Column("media_type", "Such as `audio/mp4`."),
    Column("bytes", "The file's size.", "integer"),
    Column("file", "Its name in a bag's `media` folder; empty if it could not be made."),
    Column("sha256", "The file's SHA-256."),
    _SILENCED,
)
RETELLINGS = _table(
    "retellings",
    "A row for each telling or excerpt that tells an entry's story, if both are in this export.",
    "The link's id.",
    Column("entry_id", "The entry.", refers_to="entries"),
    Column("origin", "`archivist` if one linked it; `play` if its teller did; `source` if the entry was made of it."),
    Column("kind", "`telling` or `excerpt`."),
    Column("telling_id", "The telling, if it is one.", refers_to="tellings"),
    Column("recording_id", "An excerpt's recording.", refers_to="recordings"),
    Column("passage_ids", "The passages of which an excerpt has words; a list."),
    Column("start_ms", "Where an excerpt starts, in milliseconds; empty if its text has no times.", "integer"),
    Column("end_ms", "Where it ends.", "integer"),
    Column("date", "When it was told: a day, or a period as it was typed."),
    *_people("speaker", "those who tell it"),
    Column("text", "Its words, as they read today."),
    Column("checked", "False if a machine wrote any of them, and no person has checked that.", "boolean"),
    _FICTION,
    _RETRACTED,
    *_CITED,
)
PIECES = _table(
    "pieces",
    "A row for each piece of a collection, in its order. Empty in any other export.",
    "The item's id; for an excerpt, its recording's and the end of its address.",
    Column("order", "From 1, among the pieces that this export holds.", "integer"),
    Column("kind", "`entry`, `telling`, `excerpt`, `recording`, `photograph` or `document`."),
    Column("entry_id", "The entry, if it is one.", refers_to="entries"),
    Column("telling_id", "The telling, if it is one.", refers_to="tellings"),
    Column("recording_id", "The file; for an excerpt, its recording.", refers_to="recordings"),
    Column("belongs_to", "For a file that only comes along with an entry or a telling, that piece's id."),
    Column("title", "Its title, or a telling's prompt."),
    Column("text", "The words of an entry, a telling or an excerpt; the description of a file."),
    _FICTION,
    *_CITED,
)

TABLES = (
    GAMES,
    PEOPLE,
    PLAYERS,
    MOVES,
    ENTRIES,
    EXTRA_FIELDS,
    TELLINGS,
    SENTENCES,
    WORLD_CHANGES,
    RECORDINGS,
    PASSAGES,
    CHAPTERS,
    PAGES,
    CLIPS,
    RETELLINGS,
    PIECES,
)
