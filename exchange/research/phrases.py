"""All the prose of an export, by key. A bag carries its own, so that a later release can make its copies again."""

import json
from collections.abc import Mapping

from domain.text.wording import Wording
from exchange.research.columns import LISTS, TABLES, Table
from exchange.research.texts import TEXTS
from projections.export.corpus import GAME_PHRASES
from projections.views.citations import CITING

Phrases = Mapping[str, Wording]

_GUARD = "A text that starts with =, +, - or @ has an apostrophe put before it, so that no spreadsheet runs it."
_STYLE = """
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/1.5 Georgia, serif; color: #222;
  background: #fffdf8; overflow-wrap: anywhere; }
h1, h2, h3, a, .notice { color: #7a2e1d; font-weight: normal; }
h2 { margin-top: 3.5rem; border-bottom: 1px solid #d8cdb8; }
h3 { margin: 2rem 0 .25rem; }
p { margin: .5rem 0; white-space: pre-wrap; }
img, video, audio { max-width: 100%; }
.setting, .prompt { font-style: italic; color: #555; }
.prompt, .aside { margin-left: 1.5rem; font-size: 1rem; }
.notice { font-variant: small-caps; }
.source { margin-bottom: 1.25rem; font-size: .8rem; color: #555; }
"""
_ENGLISH = {
    "lists": LISTS,
    "guard": _GUARD,
    "style": _STYLE,
    **{f"table.{table.name}": table.description for table in TABLES},
    **{f"column.{table.name}.{each.name}": each.description for table in TABLES for each in table.columns},
}
PHRASES: Phrases = TEXTS | CITING | GAME_PHRASES | {key: Wording(text, text) for key, text in _ENGLISH.items()}

_INTERPRETED = ("column.moves.told", "column.entries.first_year", "column.entries.last_year")
"""What code makes of the evidence, and may one day make better. No bag has these columns."""
BAG_PHRASES: Phrases = {key: each for key, each in PHRASES.items() if key not in _INTERPRETED}

EDITIONS = frozenset(
    {
        "4a515183744b8d5fa190524dc13d0ce07e5c81c47e00dee9b19e10c476dfb44f",
    }
)
"""The SHA-256 of each `wording.json` that Custode has ever written. Add to them, and remove none."""


def write_phrases(phrases: Phrases) -> str:
    lines = (f"{json.dumps(key)}: {json.dumps(each, ensure_ascii=False)}" for key, each in phrases.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_phrases(written: bytes) -> Phrases:
    return {key: Wording(*each) for key, each in json.loads(written).items()}


def tables_in(phrases: Phrases) -> list[Table]:
    """The tables and columns that these phrases describe, as they describe them."""

    def described(table: Table) -> Table:
        prefix, columns = f"column.{table.name}.", {each.name: each for each in table.columns}
        own = (
            columns[key.removeprefix(prefix)]._replace(description=each.en)
            for key, each in phrases.items()
            if key.startswith(prefix)
        )
        return Table(table.name, phrases[f"table.{table.name}"].en, tuple(own))

    return [described(table) for table in TABLES if f"table.{table.name}" in phrases]
