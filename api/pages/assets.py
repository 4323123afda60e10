"""Style sheets, scripts and their messages, the icon, and the template for translators."""

import json
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.resources import files

from fastapi import Request, Response

from api.http.language import language_of
from api.pages.visits import page_router
from domain.errors import NotFound
from domain.text.catalogues import TEMPLATE, catalogue, said_by_scripts
from domain.text.messages import _

router = page_router()
# Not from the system's own table, which on Windows may call a script plain text.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "pot": "text/x-gettext-translation"}


@cache
def static_files() -> dict[str, tuple[bytes, str]]:
    """Each with its tag."""
    pages = files("api.pages")
    own = list((pages / "static").iterdir())
    found = {each.name: each for each in (*own, TEMPLATE) if each.is_file()}
    for folder in (each for each in (*own, *(pages / "bundled").iterdir()) if each.is_dir()):
        found |= {f"{folder.name}/{each.name}": each for each in folder.iterdir()}
    return {name: _tagged(file.read_bytes()) for name, file in found.items()}


def _tagged(content: bytes) -> tuple[bytes, str]:
    return content, f'"{sha256(content).hexdigest()[:16]}"'


def script_messages(language: str, is_wanted: Callable[[str], bool] = bool) -> bytes:
    """What `_` in `api.js` looks up. A browser takes the first of the locales that it knows."""
    own = catalogue(language)
    locales = [str(each.locales["dates"]).replace("_", "-") for each in (own, catalogue(own.fallback))]
    texts = {key[1]: own.texts[key].forms[0] for key in said_by_scripts() if key in own.texts and is_wanted(key[1])}
    return f"globalThis.catalogue = {json.dumps({'locales': locales, 'texts': texts})};".encode()


def is_asset(path: str) -> bool:
    file = path.removeprefix("/static/")
    return file != path and (file == "messages.js" or file in static_files()) and file.rpartition(".")[2] in _TYPES


@router.get("/static/{file:path}", response_class=Response)
async def asset(request: Request, file: str) -> Response:
    if not is_asset(f"/static/{file}"):
        raise NotFound(_("There is no such file."))
    content, tag = _tagged(script_messages(language_of(request))) if file == "messages.js" else static_files()[file]
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    # A proxy that compresses puts `W/` before it.
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_TYPES[file.rpartition(".")[2]])
