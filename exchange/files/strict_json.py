"""Reads JSON strictly, and within limits."""

import json
import re

from pydantic import JsonValue

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.files.decoding import decoded_as

_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)
_TOKEN = re.compile(rf"[\[\]{{}},]|({_STRING.pattern})(\s*+:)?", re.DOTALL)


def check_size(size: int) -> None:
    if size > limits.RECORD_BYTES:
        raise TooLarge(_("A record has at most {most} MB.", most=limits.RECORD_BYTES // 1_000_000))


def read_json(sent: bytes) -> JsonValue:
    """A request's body, which is in Unicode as JSON's standard says. Guessing would take longer than a move does."""
    check_size(len(sent))
    return parse_json(decoded_as(sent, json.detect_encoding(sent)))


def parse_json(text: str) -> JsonValue:
    if not text.strip():
        raise Malformed(_("It is empty."))
    # Editors count a lone CR as the end of a line, and JSON allows one only between values.
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if len(text) > limits.JSON_NAMES or text.count("[") + text.count("{") > limits.NESTING:
        _check_shape(text)
    try:
        value: JsonValue = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        facts = {"line": error.lineno, "column": error.colno, "cause": _why(error)}
        raise Malformed(_("Not valid JSON at line {line}, column {column}: {cause}.", **facts)) from None
    except _RepeatedField:
        raise _repeated_field(text) from None
    return value


def _check_shape(text: str) -> None:
    """Refuse what would take long or much memory to parse, before parsing it."""
    depth, containers, commas, names = 0, 0, 0, set[int]()
    for index, token in enumerate(_TOKEN.finditer(text)):
        if (mark := text[token.start()]) == ",":
            commas += 1
        elif mark in "]}":
            depth -= 1
        elif mark != '"':
            depth, containers = depth + 1, containers + 1
            if depth > limits.NESTING:
                raise TooLarge(_("Lists and objects nest at most {most} deep.", most=limits.NESTING))
        elif token[2]:
            names.add(hash(token[1]))
            if len(names) > limits.JSON_NAMES:
                raise Malformed(_("It has unknown fields: over {most:,} different names.", most=limits.JSON_NAMES))
        if commas > limits.JSON_VALUES or containers > limits.JSON_CONTAINERS or index > 4 * limits.JSON_VALUES:
            facts = {"most": limits.JSON_VALUES, "lists": limits.JSON_CONTAINERS}
            raise TooLarge(_("A record holds at most {most:,} values, and {lists:,} lists and objects.", **facts))


class _RepeatedField(ValueError):
    pass


def without_repeats(pairs: list[tuple[str, JsonValue]]) -> dict[str, JsonValue]:
    """Of a repeated key, another reader might take the value that was not checked."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise _RepeatedField
    return fields


def _repeated_field(text: str) -> Malformed:
    """Where it is, which the parser does not tell."""
    objects: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        if token[0] == "{":
            objects.append(set())
        elif token[0] == "}":
            objects.pop()
        elif token[2]:
            if (field := json.loads(token[1])) in objects[-1]:
                break
            objects[-1].add(field)
    facts = {"field": quoted(field), "line": text.count("\n", 0, token.start()) + 1}
    return Malformed(
        _("The field {field} is given twice in one object, at line {line}, and one would be lost.", **facts)
    )


def _integer(digits: str) -> int:
    if len(digits) > 30:
        raise Malformed(_("The number {digits} is too long.", digits=quoted(digits)))
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats, parse_int=_integer)


def _why(error: json.JSONDecodeError) -> Wording:
    here, before = error.doc[error.pos : error.pos + 1], error.doc[: error.pos].rstrip()[-1:]
    if not here:
        return _("the text ends too soon")
    if here in "“”‘’'":
        return _('names and texts go between straight double quotes (")')
    # Python points at the comma from 3.13 on, and at the bracket before that.
    closing = error.doc[error.pos + 1 :].lstrip()[:1] if here == "," else here if before == "," else ""
    if closing in ("]", "}"):
        return _("the comma before the closing {closing} must go", closing=closing)
    if here == "\n":
        return _("a text is not closed on its line; write a line break inside it as \\n")
    if here in "/#":
        return _("JSON has no comments")
    cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
    # Translators: The parser's own words, in English. Say instead that a mark is missing here, or is one too many.
    return _("{syntax_error}", syntax_error=cause)
