"""Feasts that are known by name, as patterns for folded text.

A name that several saints share, such as San Giovanni or Sant'Antonio alone, is left out.
"""

from typing import NamedTuple

from domain.text.messages import _
from domain.text.wording import Wording


class Movable(NamedTuple):
    title: Wording
    names: str


MOVABLE = {
    "carnival": Movable(_("Carnival"), "carnevale|carnival|(?:giovedi|martedi)'? grasso|shrove tuesday"),
    "lent": Movable(_("Lent"), "(?:mezza )?quaresima|mercoledi'? delle ceneri|ash wednesday|lent"),
    "palm_sunday": Movable(_("Palm Sunday"), "domenica delle palme|palm sunday"),
    "holy_week": Movable(
        _("Holy Week"), "settimana santa|(?:mercoledi|giovedi|venerdi|sabato)'? santo|holy week|good friday"
    ),
    "easter": Movable(_("Easter"), "pasqua|easter(?: sunday)?"),
    "easter_monday": Movable(_("Easter Monday"), "pasquetta|lunedi'? (?:dell' ?angelo|di pasqua)|easter monday"),
    "ascension": Movable(_("Ascension"), "ascensione?"),
    "pentecost": Movable(_("Pentecost"), "pentecoste?|whitsun"),
    "corpus_christi": Movable(_("Corpus Christi"), "corpus (?:domini|christi)"),
}
"""In the order in which they come."""

FIXED = {
    "capodanno|new year": "01-01",
    "epifania|befana|epiphany": "01-06",
    "candelora|candlemas": "02-02",
    "calendimaggio": "05-01",
    "notte di san giovanni": "06-24",
    "ferragosto": "08-15",
    "ognissanti|tutti i santi|all saints": "11-01",
    "(?:giorno|festa|commemorazione) dei (?:morti|defunti)|all souls": "11-02",
    "christmas eve": "12-24",
    "(?:santo )?natale|christmas": "12-25",
    "ultimo dell' ?anno|new year's eve": "12-31",
}

_SAINT = "(?:s |st |san |santo |santa |sant' ?|saint )"
SAINTS = {
    "annunciazione": "03-25",
    "(?:santi |ss |san )pietro e paolo": "06-29",
    "madonna del carmine": "07-16",
    "madonna della neve": "08-05",
    "assunta|assunzione": "08-15",
    "immacolata(?: concezione)?": "12-08",
} | {
    f"{_SAINT}(?:{name})": day
    for name, day in {
        "antonio abate": "01-17",
        "sebastiano": "01-20",
        "agnese": "01-21",
        "biagio": "02-03",
        "agata": "02-05",
        "valentino|valentine": "02-14",
        "giuseppe|joseph": "03-19",
        "giorgio|george": "04-23",
        "marco": "04-25",
        "rita": "05-22",
        "antonio d[ai] padova": "06-13",
        "vito": "06-15",
        "giovanni battista": "06-24",
        "anna": "07-26",
        "lorenzo": "08-10",
        "rocco": "08-16",
        "bartolomeo": "08-24",
        "matteo": "09-21",
        "michele(?: arcangelo)?": "09-29",
        "francesco d' ?assisi": "10-04",
        "martino|martin": "11-11",
        "cecilia": "11-22",
        "caterina d' ?alessandria": "11-25",
        "andrea": "11-30",
        "barbara": "12-04",
        "nicola|nicolo|nicholas": "12-06",
        "ambrogio": "12-07",
        "lucia|lucy": "12-13",
        "stefano|stephen": "12-26",
        "silvestro": "12-31",
    }.items()
}
"""These also name churches and villages, so they count only alone, or after such words as `festa di`."""
