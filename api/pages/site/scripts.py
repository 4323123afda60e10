"""The pages' modules as plain scripts, since a browser loads no module from a stick.

Where `static/site/` has a module of the same name, that one stands in for it.
"""

import json
import posixpath
import re
from collections.abc import Iterable
from functools import cache

from api.pages.assets import script_messages, static_files

MESSAGES = "messages.js"
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|function|class) (\w+))", re.MULTILINE)
_UNREAD = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


@cache
def needed_by(module: str) -> list[str]:
    """Those that it imports, and last itself."""
    if module == MESSAGES:
        return [module]
    imported = (_beside(module, path) for _names, path in _IMPORT.findall(_source(module)[1]))
    return list(dict.fromkeys([*(each for other in imported for each in needed_by(other)), module]))


def plain_script(module: str) -> bytes:
    def imported(found: re.Match[str]) -> str:
        other, names = _beside(module, found[2]), re.findall(r"(\w+)(?: as \w+)?", found[1] or "")
        if lacking := set(names) - {name for _declared, name in _EXPORT.findall(_source(other)[1])}:
            raise ImportError(f"{module} imports {sorted(lacking)} from {other}, which a static site does not have.")
        return f"const {found[1].replace(' as ', ': ')} = modules[{json.dumps(other)}];" if names else ""

    source = _source(module)[1]
    body = _EXPORT.sub(r"\1", _IMPORT.sub(imported, source))
    if unread := _UNREAD.search(body):
        raise ImportError(f"{module} cannot become a plain script: {unread[0]}")
    exported = ", ".join(name for _declared, name in _EXPORT.findall(source))
    opening = f'(globalThis.modules ??= {{}})[{json.dumps(module)}] = (() => {{\n"use strict";\n'
    return f"{opening}{body}return {{ {exported} }};\n}})();\n".encode()


def messages_of(modules: Iterable[str], language: str) -> bytes:
    sources = "".join(_source(each)[1] for each in modules if each != MESSAGES)
    return script_messages(language, lambda english: english in sources)


def _source(module: str) -> tuple[str, str]:
    name = f"site/{module}" if f"site/{module}" in static_files() else module
    return name, static_files()[name][0].decode().replace("\r\n", "\n")


def _beside(module: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(_source(module)[0]), path)).removeprefix("site/")
