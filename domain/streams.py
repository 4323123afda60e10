"""The names of the log's streams: a storage contract."""

from domain.values import Id

WORLDS = "worlds"
ERASURES = "erasures"
ALIASES = "aliases"
CARDS = "cards"
HOME = "home"
IDENTITY = "identity"
REQUESTS = "requests"
PLACES = "places"
TILES = "tiles"


def game(identifier: Id) -> str:
    return f"game-{identifier}"


def entry(identifier: Id) -> str:
    return f"entry-{identifier}"


def person(identifier: Id) -> str:
    return f"person-{identifier}"


def world(identifier: Id) -> str:
    return f"world-{identifier}"


def recording(identifier: Id) -> str:
    return f"recording-{identifier}"


def collection(identifier: Id) -> str:
    return f"collection-{identifier}"


def retelling(identifier: Id) -> str:
    return f"retelling-{identifier}"


def batch(identifier: Id) -> str:
    return f"import-{identifier}"


def sheet(digest: str) -> str:
    return f"sheet-{digest}"


def outline(digest: str) -> str:
    return f"outline-{digest}"


def kind_of(stream: str) -> str:
    return stream.partition("-")[0]


def id_of(stream: str) -> Id:
    return stream.partition("-")[2]
