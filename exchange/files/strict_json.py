"""Reads JSON strictly, and within limits."""

import json
import re

from pydantic import JsonValue

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.text.phrases import dotted, quoted
from domain.text.wording import Wording
from exchange.files.decoding import decoded_as

_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+"?', re.DOTALL)
_NOT_A_BRACKET = re.compile(r"[^\[\]{}]+")


def check_size(size: int) -> None:
    if size > limits.RECORD_BYTES:
        raise TooLarge(
            Wording(
                f"Il file di una partita può pesare al massimo {limits.RECORD_BYTES // 1_000_000} MB.",
                f"A record has at most {limits.RECORD_BYTES // 1_000_000} MB.",
            )
        )


def read_json(sent: bytes) -> JsonValue:
    """A request's body, which is in Unicode as JSON's standard says. Guessing would take longer than a move does."""
    check_size(len(sent))
    return parse_json(decoded_as(sent, json.detect_encoding(sent)))


def parse_json(text: str) -> JsonValue:
    if not text.strip():
        raise Malformed(Wording("Non c’è scritto nulla.", "It is empty."))
    # Editors count a lone CR as the end of a line, and JSON allows one only between values.
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if len(text) > limits.JSON_VALUES or text.count("[") + text.count("{") > limits.NESTING:
        _check_shape(text)
    try:
        value: JsonValue = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Malformed(
            Wording(
                f"Il JSON ha un errore alla riga {error.lineno}, colonna {error.colno}: {_why(error).it}.",
                f"Not valid JSON at line {error.lineno}, column {error.colno}: {_why(error).en}.",
            )
        ) from None
    except _RepeatedField:
        raise _repeated_field(text) from None
    return value


def _check_shape(text: str) -> None:
    """Refuse what would take long or much memory to parse, before parsing it."""
    too_many = TooLarge(
        Wording(
            f"Il file di una partita può contenere al massimo {dotted(limits.JSON_VALUES)} valori.",
            f"A record holds at most {limits.JSON_VALUES:,} values.",
        )
    )
    skeleton, strings = _STRING.subn("", text, count=2 * limits.JSON_VALUES)
    if strings == 2 * limits.JSON_VALUES or skeleton.count(",") > limits.JSON_VALUES:
        raise too_many
    depth = 0
    for index, bracket in enumerate(_NOT_A_BRACKET.sub("", skeleton)):
        depth += 1 if bracket in "[{" else -1
        if depth > limits.NESTING:
            raise TooLarge(
                Wording(
                    f"Elenchi e oggetti possono stare uno dentro l’altro per {limits.NESTING} livelli al massimo.",
                    f"Lists and objects nest at most {limits.NESTING} deep.",
                )
            )
        if index > 2 * limits.JSON_VALUES:
            raise too_many


class _RepeatedField(Exception):
    pass


def _object(pairs: list[tuple[str, JsonValue]]) -> dict[str, JsonValue]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise _RepeatedField
    return fields


def _repeated_field(text: str) -> Malformed:
    """Where it is, which the parser does not tell."""
    objects: list[set[str]] = []
    for token in re.finditer(rf"[{{}}]|({_STRING.pattern})(\s*:)?", text, re.DOTALL):
        if token[0] == "{":
            objects.append(set())
        elif token[0] == "}":
            objects.pop()
        elif token[2]:
            if (field := json.loads(token[1])) in objects[-1]:
                break
            objects[-1].add(field)
    line = text.count("\n", 0, token.start()) + 1
    return Malformed(
        Wording(
            f"Alla riga {line} il campo {quoted(field)} compare due volte nello stesso oggetto, "
            "e uno dei due andrebbe perso.",
            f"The field {quoted(field)} is given twice in one object, at line {line}, and one would be lost.",
        )
    )


def _integer(digits: str) -> int:
    if len(digits) > 30:
        raise Malformed(
            Wording(f"Il numero {quoted(digits)} è troppo lungo.", f"The number {quoted(digits)} is too long.")
        )
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer)


def _why(error: json.JSONDecodeError) -> Wording:
    here, before = error.doc[error.pos : error.pos + 1], error.doc[: error.pos].rstrip()[-1:]
    if not here:
        return Wording("il testo finisce troppo presto", "the text ends too soon")
    if here in "“”‘’'":
        return Wording(
            'nomi e testi vanno tra virgolette doppie dritte (")',
            'names and texts go between straight double quotes (")',
        )
    # Python points at the comma from 3.13 on, and at the bracket before that.
    closing = error.doc[error.pos + 1 :].lstrip()[:1] if here == "," else here if before == "," else ""
    if closing in ("]", "}"):
        return Wording(f"va tolta la virgola prima di {closing}", f"the comma before the closing {closing} must go")
    if here == "\n":
        return Wording(
            "un testo non si chiude sulla sua riga; per andare a capo al suo interno scrivi \\n",
            "a text is not closed on its line; write a line break inside it as \\n",
        )
    if here in "/#":
        return Wording("non sono ammessi commenti", "JSON has no comments")
    return Wording(
        "qui manca un segno, o ce n’è uno di troppo",
        error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting"),
    )
