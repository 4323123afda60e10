"""The languages that every one of the models knows."""

from domain.errors import Malformed
from domain.text.messages import _
from domain.text.names import fold

_CODES = (
    "af am ar as az ba be bg bn bo br bs ca cs cy da de el en es et eu fa fi fo fr gl gu ha haw he hi hr ht hu hy id "
    "is it ja jw ka kk km kn ko la lb ln lo lt lv mg mi mk ml mn mr ms mt my ne nl nn no oc pa pl ps pt ro ru sa sd "
    "si sk sl sn so sq sr su sv sw ta te tg th tk tl tr tt uk ur uz vi yi yo zh"
)
LANGUAGES = tuple(_CODES.split())
WITHOUT_SPACES = ("ja", "lo", "my", "th", "zh")
_STANDARD_CODES = {"jw": "jv", "tl": "fil"}


def known_language(code: str) -> str:
    language = code.strip().lower().replace("_", "-").partition("-")[0]
    if language not in LANGUAGES:
        raise Malformed(
            _("The speech models do not know the language “{code}”. Give a code such as it, de or fr.", code=code)
        )
    return language


def language_names(locale: str) -> dict[str, str]:
    """Each code's name in that language, in the order of the names."""
    from babel import Locale, UnknownLocaleError

    try:
        known = Locale.parse(locale.replace("-", "_")).languages
    except (UnknownLocaleError, ValueError):
        known = Locale("en").languages
    names = {code: known.get(_STANDARD_CODES.get(code, code), code) for code in LANGUAGES}
    return dict(sorted(names.items(), key=lambda each: fold(each[1])))
