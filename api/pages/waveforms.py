"""A page with a waveform, which brings a style sheet of its own."""

from secrets import token_urlsafe

from fastapi import Response

from api.http.browser_security import HEADERS
from api.pages.visits import Visit


def page_with_waveform(visit: Visit, template: str, **facts: object) -> Response:
    nonce = token_urlsafe()
    response = visit.page(template, 200, nonce=nonce, **facts)
    policy = HEADERS["Content-Security-Policy"].replace("style-src", f"style-src 'nonce-{nonce}'")
    response.headers["Content-Security-Policy"] = policy
    return response
