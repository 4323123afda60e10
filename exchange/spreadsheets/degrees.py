"""A position in degrees, minutes and seconds, or with the letters of its hemispheres."""

import re

_NUMBER = r"[0-9]{1,3}(?:[.,][0-9]+)?"
_ANGLE = rf"([-+]?{_NUMBER})(?: ?[°:]| (?=[0-9]))? ?(?:(?<=[°: ])({_NUMBER}) ?[':]? ?(?:(?<=[': ])({_NUMBER}) ?\"?)?)?"
_BETWEEN = r"(?: ?[;/] ?|,? |,(?=[NSEWO])|(?<=[NSEWO'\"°]),?)"
_FORMS = [
    re.compile(rf"(){_ANGLE} ?([NSEWO]){_BETWEEN}(){_ANGLE} ?([NSEWO])"),
    re.compile(rf"([NSEWO]) ?{_ANGLE}(){_BETWEEN}([NSEWO]) ?{_ANGLE}()"),
    re.compile(rf"(){_ANGLE}() ?; ?(){_ANGLE}()"),
    re.compile(rf"(?=[^°]*°[^°]*°)(){_ANGLE}()(?<=['\"]),? ?(){_ANGLE}()"),
]
_SIGNS = str.maketrans({"º": "°", "˚": "°", "′": "'", "’": "'", "‘": "'", "´": "'", "″": '"', "”": '"', "“": '"'})


def decimal_degrees(typed: str) -> str | None:
    """Latitude and longitude. `O` is the Italian for west."""
    words = " ".join(typed[:100].upper().translate(_SIGNS).replace("''", '"').split())
    found = next(filter(None, (form.fullmatch(words) for form in _FORMS)), None)
    if not found:
        return None
    angles: dict[bool, str] = {}
    for second, (before, *figures, after) in enumerate((found.groups()[:5], found.groups()[5:])):
        side, given = before or after, [each.replace(",", ".") for each in figures if each]
        parts = [abs(float(each)) for each in given]
        signed = given[0].startswith("-")
        if any(each >= 60 for each in parts[1:]) or any("." in each for each in given[:-1]) or (signed and side):
            return None
        size = sum(each / 60**place for place, each in enumerate(parts))
        sign = "-" if signed or side in {"S", "W", "O"} else ""
        angles[side in "EWO" if side else bool(second)] = sign + f"{size:.6f}".rstrip("0").rstrip(".")
    return f"{angles[False]}, {angles[True]}" if len(angles) == 2 else None
