"""Which of the two languages a request is answered in."""

import re

from fastapi import Request

from domain.text.wording import Language

COOKIE = "custode_language"


def language_of(request: Request) -> Language:
    """By `?lang=`, by the page that sent it, by an earlier choice, or else the first that the browser asks for."""
    wishes = (
        request.query_params.get("lang", ""),
        request.headers.get("content-language", ""),
        request.cookies.get(COOKIE, ""),
        request.headers.get("accept-language", ""),
    )
    found = re.search(r"(?:^|,)\s*(it|en)\b", ",".join(wishes).lower())
    return "en" if found and found[1] == "en" else "it"
