"""Renders a page in the reader's language."""

import re
from urllib.parse import parse_qsl

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from api.pages.texts import TEXTS
from domain.wording import Language

_templates = Environment(loader=PackageLoader("api.pages"), autoescape=True, undefined=StrictUndefined)
LARGEST_FORM = 20_000


def language_of(request: Request) -> Language:
    """By `?lang=`, or else the first of the two that the browser asks for."""
    asked = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    found = re.search(r"(?:^|,)\s*(it|en)\b", asked.lower())
    return "en" if found and found[1] == "en" else "it"


def page(request: Request, template: str, status: int = 200, **facts: object) -> HTMLResponse:
    language = language_of(request)
    texts = {key: wording.spoken(language) for key, wording in TEXTS.items()}
    return HTMLResponse(_templates.get_template(template).render(lang=language, t=texts, **facts), status)


def form_of(body: bytes) -> dict[str, str]:
    return dict(parse_qsl(body[:LARGEST_FORM].decode(errors="replace")))
