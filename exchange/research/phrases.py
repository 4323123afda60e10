"""All the prose of an export, by key. A bag carries its own, so that a later release can make its copies again."""

import json
from collections.abc import Mapping

from domain.text.wording import Wording
from exchange.research.columns import LISTS, TABLES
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


def write_phrases(phrases: Phrases) -> str:
    lines = (f"{json.dumps(key)}: {json.dumps(each, ensure_ascii=False)}" for key, each in phrases.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_phrases(written: bytes) -> Phrases:
    return {key: Wording(*each) for key, each in json.loads(written).items()}
