"""Style sheets, scripts and the icon."""

from functools import cache
from hashlib import sha256
from importlib.resources import files

from fastapi import Request, Response

from api.pages.visits import page_router
from domain.errors import NotFound
from domain.text.wording import Wording

router = page_router()
# Not from the system's own table, which on Windows may call a script plain text.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@cache
def _assets() -> dict[str, tuple[bytes, str]]:
    contents = {each.name: each.read_bytes() for each in (files("api.pages") / "static").iterdir()}
    return {name: (content, f'"{sha256(content).hexdigest()[:16]}"') for name, content in contents.items()}


@router.get("/static/{file}", response_class=Response)
async def asset(request: Request, file: str) -> Response:
    if file not in _assets() or (media_type := _TYPES.get(file.rpartition(".")[2])) is None:
        raise NotFound(Wording("Questo file non c’è.", "There is no such file."))
    content, tag = _assets()[file]
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=media_type)
