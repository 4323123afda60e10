"""A number or a date as its format shows it: `00042`, `7.10`, `19-Mar`.

A whole date stays in ISO form and thousands are not grouped, since how those look depends on the reader's computer.
"""

import re
from datetime import date, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "0",
    4: "0.00",
    9: "0%",
    10: "0.00%",
    14: "yyyy-mm-dd",
    15: "yyyy-mm-dd",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm",
    20: "h:mm",
    22: "yyyy-mm-dd h:mm",
    37: "0",
    38: "0",
    39: "0.00",
    40: "0.00",
}
"""Excel's own formats for dates, and those that show something else than the plain value."""
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|d+|m+|y+|h+|s+|.', re.IGNORECASE)
_DIGITS = ("0", "#", "?")
_ENGLISH = "January February March April May June July August September October November December"
_ITALIAN = "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"


@lru_cache(maxsize=256)
def _tokens(code: str) -> list[str]:
    tokens = _TOKEN.findall(code[:255])
    return tokens[: tokens.index(";")] if ";" in tokens else tokens


@lru_cache(maxsize=256)
def _parts(code: str) -> str:
    """Those of a date and a time that it shows, in their order."""
    return "".join(each[0].lower() for each in _tokens(code) if re.fullmatch("d{1,2}|m+|y+|h+|s+", each.lower()))


@lru_cache(maxsize=256)
def changes(code: str) -> bool:
    """Whether a cell with this format can read otherwise than its plain value."""
    if parts := _parts(code):
        return not set(parts) >= set("dmy")
    tokens = _tokens(code)
    exotic = re.search(r"\[[<>=]|[0#]e[-+]|\?/|[0#],(?![0#?])", code, re.IGNORECASE)
    return not exotic and any(each in _DIGITS for each in tokens)


def shown(plain: str, code: str) -> str:
    parts = _parts(code)
    if not parts:
        return _number(Decimal(plain), _tokens(code)) if re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", plain) else plain
    if parts == "hm" and (clock := re.search("([0-9]{2}:[0-9]{2}):[0-9]{2}", plain)):
        return clock[1]
    if "s" in parts or not re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}", plain):
        return plain
    try:
        return _day(date.fromisoformat(plain[:10]), code, plain[11:16] or "00:00")
    except ValueError:
        return plain


def has_day(code: str) -> bool:
    return not set(_parts(code)).isdisjoint("dy")


def early_day(days: float, code: str, program: str, *, from_1904: bool) -> str | None:
    """None unless it is a date that calamine misreads.

    Of a negative count it gives only the time of day. Up to 1 March 1900 it counts as Excel does, which has a
    29 February there that LibreOffice has not.
    """
    if days >= (61 if program == "Calc" and not from_1904 else 0) or not has_day(code):
        return None
    try:
        moment = datetime.fromisoformat("1904-01-01" if from_1904 else "1899-12-30")
        plain = str(moment + timedelta(seconds=round(days * 86_400))).removesuffix(" 00:00:00")
    except (OverflowError, ValueError):
        return f"{days:.15g}"
    return shown(plain, code) if changes(code) else plain


def _literal(token: str) -> str:
    if token.startswith("["):
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return "" if token[0] in "_*" else token.strip('"').removeprefix("\\")


def _day(day: date, code: str, clock: str) -> str:
    """A year has all its digits, and a month before its day has its name: neither can then be misread."""
    month = (_ITALIAN if re.search(r"\[\$-(?:0*410|it)", code) else _ENGLISH).split()[day.month - 1]
    figures = (month[:3],) * 2 if _parts(code).startswith("md") else (str(day.month), f"{day.month:02}")
    pieces = {"d": str(day.day), "dd": f"{day.day:02}", "m": figures[0], "mm": figures[1], "mmm": month[:3]}
    said = ""
    for token in _tokens(code):
        kind = token[0].lower()
        if kind == "h":
            return said + clock
        longer = {"d": "", "m": month, "y": str(day.year)}.get(kind, _literal(token))
        said += pieces.get(token.lower(), longer)
    return said.strip(" ,") or str(day)


def _number(value: Decimal, tokens: list[str]) -> str:
    point = tokens.index(".") if "." in tokens else len(tokens)
    places = [each for each in tokens[point:] if each in _DIGITS][:10]
    scaled = abs(value) * (100 if "%" in tokens else 1)
    whole, _, decimals = f"{scaled.quantize(Decimal(10) ** -len(places), ROUND_HALF_UP):f}".partition(".")
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    digits = list(whole.lstrip("0"))
    first = next((at for at, each in enumerate(tokens[:point]) if each in _DIGITS), None)
    said = "".join(digits) if first is None else ""
    for at, token in reversed(list(enumerate(tokens[:point]))):
        if token in _DIGITS:
            digit = digits.pop() if digits else "0" * (token == "0")
            said = ("".join(digits) if at == first else "") + digit + said
        elif token != ",":
            said = _literal(token) + said
    after = "".join(_literal(each) for each in tokens[point + 1 :] if each not in _DIGITS)
    said = (said + (f".{decimals}" if decimals else "") + after).strip()
    return "-" * (value < 0) + (said or "0")
