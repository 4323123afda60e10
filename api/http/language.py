"""Which language a request is answered in."""

import logging
import re
from pathlib import Path

from fastapi import Request

from domain.text.catalogues import catalogue, languages, read_also, readings

COOKIE = "custode_language"


def load_languages(folder: Path) -> None:
    """At the start, so that no request waits for a catalogue."""
    read_also(folder)
    for tag in languages():
        catalogue(tag)
    for file, reading in readings().items():
        if reading.fault:
            logging.getLogger("custode").warning("%s is left out. %s", file, reading.fault)


def language_of(request: Request) -> str:
    """By `?lang=`, by the page that sent it, by an earlier choice, or else the first that the browser asks for."""
    wishes = (
        request.query_params.get("lang", ""),
        request.headers.get("content-language", ""),
        request.cookies.get(COOKIE, ""),
        request.headers.get("accept-language", ""),
    )
    # Whoever asks for de-AT is content with de, and the other way round.
    offered = {tag.partition("-")[0]: tag for tag in reversed(languages())} | {tag.lower(): tag for tag in languages()}
    asked = re.findall(r"(?:^|,)\s*(([a-z]+)\b[-a-z0-9]*)", ",".join(wishes).lower())
    return next((offered[tag] for tags in asked for tag in tags if tag in offered), "it")
