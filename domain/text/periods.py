"""The years that the words of a period give, in Italian or English."""

import re

from domain.text.feast_days import DAYS, MONTH
from domain.text.names import unaccented

Years = tuple[int, int]

FIRST_YEAR, LAST_YEAR = 1, 2100
_NO_YEARS = 0, 0
ABOUT = 5
"""How many years `circa` adds on either side."""
EITHER_CENTURY = 30
"""Up to this, the two digits that end a date may as well be of the 2000s."""


def _numbered(*lists: str, first: int = 1) -> dict[str, int]:
    return {word: number for words in lists for number, word in enumerate(words.split(), first)}


_ORDINALS = _numbered(
    "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi",
    "primo secondo terzo quarto quinto sesto settimo ottavo nono decimo undicesimo dodicesimo tredicesimo"
    " quattordicesimo quindicesimo sedicesimo diciassettesimo diciottesimo diciannovesimo ventesimo ventunesimo",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
    " fifteenth sixteenth seventeenth eighteenth nineteenth twentieth twenty-first",
)
_HUNDREDS = _numbered("due tre quattro cinque sei sette otto nove", first=12)
_ITALIAN_TENS = _numbered("dieci venti trenta quaranta cinquanta sessanta settanta ottanta novanta")
_ENGLISH_TENS = _numbered("twenties thirties forties fifties sixties seventies eighties nineties", first=2)
_TENS = _ITALIAN_TENS | _ENGLISH_TENS

# The words for a part, then its years within a century and within a decade.
_PARTS: dict[str, tuple[str, Years, Years]] = {
    "half_1": (r"(?:prima|1[a°^]?|i) meta|(?:first|1st) half", (0, 49), (0, 4)),
    "half_2": (r"(?:seconda|2[a°^]?|ii) meta|(?:second|2nd|latter) half", (50, 99), (5, 9)),
    "quarter_1": ("primo quarto|first quarter", (0, 24), (0, 2)),
    "quarter_2": ("secondo quarto|second quarter", (25, 49), (2, 4)),
    "quarter_3": ("terzo quarto|third quarter", (50, 74), (5, 7)),
    "quarter_4": ("ultimo quarto|last quarter", (75, 99), (7, 9)),
    "early": ("inizio?|prim[io]|principio|early|beginning|start", (0, 29), (0, 3)),
    "middle": ("meta|mid|middle", (40, 59), (4, 6)),
    "late": ("fine|tard[io]|ultimi|late|end", (70, 99), (7, 9)),
}
_PART = "|".join(words for words, _, _ in _PARTS.values())
_ORDINAL = rf"(?:{'|'.join(sorted(_ORDINALS, key=len, reverse=True))}|[0-9]{{1,2}}(?:st|nd|rd|th|o)?)\b°?"
_CENTURY = r"(?:secol[oi]|secc?|century|centuries|cent)\b\.?"
_OF = r"(?:del |dell(?:' ?|(?='))|degli |di |of the |of )"
_LINK = r"(?: ?[-/] ?| (?:e|ed|o|a|al|agli|alla|and|or|to) | all')(?:il |l'|gli |la |i |the )?"
_LINK_AND_PART = rf"{_LINK}(?:(?:{_PART})[- ]{_OF}?)?"
_HUNDRED = "|".join(_HUNDREDS)
_NAMED_CENTURY = rf"\b(?:{_HUNDRED})cento\b|'[2-9]00\b|\b{_ORDINAL}[- ]?{_CENTURY}|\b{_CENTURY} ?{_ORDINAL}"
_TEN = rf"(?:'?[0-9]0|[12][0-9][0-9]0|duemila|{'|'.join(_ITALIAN_TENS)})\b"
_CIRCA = r"circa|ca|c|about|around|approx|approximately|intorno|attorno|verso"
_NEXT_TEN = rf"'?[0-9]0\b|2000\b|duemila|{'|'.join(_ITALIAN_TENS)}"
_NEXT_CENTURY = rf"(?!{_PART}|quarto){_ORDINAL}(?![- ]?{_CENTURY})"
_COMMA = re.compile(rf"\b({_ORDINAL}|{'|'.join(_ITALIAN_TENS)}), ?(?='?({_ORDINAL}|{'|'.join(_ITALIAN_TENS)}))")

_STREET = r"(?:via|viale|vicolo|piazza|piazzale|corso|largo|strada|contrada|calle|salita|v\.le|p\.z?za|c\.so)"
_DATE_WORD = (
    rf"(?:(?:ne|da|de|a|i|su)l|ne[gl]l[ai]|all|dall|dell|l|in|da|a|e|ed|o|tra|fra|ann[oi]|post|ante|year|ad|from|to|and|or"
    rf"|of|since|until|between|primavera|estate|autunno|inverno|spring|summer|autumn|winter|{MONTH}|{_PART}|{_CIRCA})\b"
)
_OTHER_WORD = rf"\b(?!{_DATE_WORD})[a-z]{{1,30}}"
_FIGURES = r"[12][0-9]{3}\b(?![-/.][0-9])"
_SHELF_MARK = (
    r"\b(?:cassetta|nastro|bobina|scheda|busta|fasc|fascicolo|prot|segnatura|rif|ref|tape|reel|img|dsc)[-.: ]{0,2}"
    r"(?:[a-z][-/ ]?|[0-9]{1,3}[-/])?|(?<![-/.'a-z0-9])(?![civx])[a-z][-/]?|#"
)
"""A lone letter may also be `circa` or a Roman number."""
# Four figures that may be no year: in an address or a shelf mark, after any other word, or before a word.
_DOUBTFUL = re.compile(
    rf"(?:\b{_STREET} (?:[0-9]{{1,2}}°? )?(?:[a-z.']{{1,20}} ){{0,3}}?{_OTHER_WORD}(?P<comma>,)? |{_SHELF_MARK})"
    rf"(?P<house>{_FIGURES})"
    rf"|{_OTHER_WORD}[-.: ]{{1,2}}(?P<after>{_FIGURES})"
    rf"|(?:^|(?<=[,;(])|(?<=[,;] ))(?=1[0-7])(?P<before>{_FIGURES}) (?={_OTHER_WORD}[a-z]{{2}})"
)
_TELEPHONE = (
    r"\b(?:tel(?:efono)?|cell(?:ulare)?|fax|phone)[.: ]{0,3}(?:\+|(?=0[26] |[03][0-9]{2}))(?:[ ./-]?[0-9]){5,14}"
)
_RECENT = 1800
"""From here on, four figures are more often a year than anything else."""
_FAR_HOUSE, _FAR_NUMBER = 30, 150
"""By how many years a doubtful number must stand apart from the sure dates to be left out."""
# The first drop numbers that are no years. The others spell out what is left unsaid, as in `XVIII-XIX secolo` or
# `anni '50 e '60`. Those that come several times take one more of a list each time.
_ELLIPSES = [
    (re.compile(shortened), whole)
    for shortened, whole in (
        (rf"\b(?!(?<=in )piazza){_STREET} (?:(?:[0-9]{{1,2}}°?|[ivx]{{1,6}}) {MONTH} [0-9]{{4}}|ragazzi del '99)", " "),
        (rf"(?:{DAYS}) ?(?:di |of )?(?={MONTH})", " "),
        (_TELEPHONE, " "),
        (r"(?<![-/.0-9])(?:[0-3]?[0-9]-){1,30}(?=[0-3]?[0-9][/.][01]?[0-9]\b)", ""),
        (r"\banni (20|1[0-8](?!90))([0-9]0) ?[-/] ?'?([1-9]0)\b", r"anni \1\2 e anni \1\3"),
        (rf"\b({MONTH}) {DAYS}(?![-/.]?[0-9])", r"\1"),
        (r"\b(?:ore|h|n|nr|num|numero|civico|inv|quota|km)[.:°]{0,2} ?[0-9]{4}\b", " "),
        (r"\b[0-9]{4} ?(?:(?:m|mt|metri|km|kg|persone|abitanti|copie|euro|lire)(?![a-z'])|[€£])", " "),
        (r"(?<![-/.0-9])[0-9]{1,2}\.[0-9]{4,}[,; ]{1,2}[0-9]{1,3}\.[0-9]{4,}(?<!\.(?:1[89]|20)[0-9]{2})", " "),
        (r"\b[12][0-9]00 (?:anni|years)(?=$|[,.;)]| (?:di|of|or|circa|ca)\b)", " "),
        (r"(?<=[-/.][0-9]{4}),? (?:ore )?[0-2]?[0-9](?:\.[0-5][0-9]){2}(?![0-9])", " "),
        (r"\b(1[0-9]|20)(?:xx|uu|\?\?|--)(?![0-9a-z])", r"\g<1>00-\g<1>99"),
        (r"\b((?:1[0-9]|20)[0-9])(?:[xu?](?![0-9a-z])|-(?=\??\]|$))", r"\g<1>0-\g<1>9"),
        (rf"\b({_ORDINAL})(?=(?:{_LINK_AND_PART}{_ORDINAL}){{1,5}}[- ]?{_CENTURY})", r"\1 secolo"),
        *[(rf"\b({_CENTURY} ?{_ORDINAL}{_LINK_AND_PART})({_NEXT_CENTURY})", r"\1sec. \2")] * 3,
        (rf"\b({_CENTURY} ?{_ORDINAL},? \(?(?:{_PART})\)? ?- ?)({_NEXT_CENTURY})", r"\1sec. \2"),
        (rf"\b({_HUNDRED})(?=(?:{_LINK}|, ?)(?:{_HUNDRED})cento)", r"\1cento"),
        (rf"\b((?:{_PART}) (?:anni )?{_OF}?)1?([2-9]00)\b(?! ?d\.? ?c\b)", r"\1'\2"),
        (r"\banni ?'?((?:[12][0-9])?[0-9]0)(?= ?[-/] ?'?(?:[12][0-9])?[0-9][1-9]\b)", r"'\1"),
        *[(rf"\b(anni ?{_TEN}{_LINK_AND_PART})({_NEXT_TEN})", r"\1anni \2")] * 3,
        (rf"\b(anni ?{_TEN})(?=(?:{_LINK}anni ?{_TEN}){{1,5}}( {_OF}(?:{_NAMED_CENTURY})))", r"\1\2"),
        (r"\b(1[0-9])([0-9]0'?s)( ?[-/] ?| (?:and|to) )'?([0-9]0'?s)", r"\1\2\3\1\4"),
        (rf"({_NAMED_CENTURY}),? \(?({_PART})\)?(?=$| ?-)", r"\2 \1"),
    )
]
_DECADE = (
    rf"\banni ?(?P<ten>{_TEN})|'?(?<![0-9])(?P<tens>(?:[12][0-9])?[0-9]0)'?s\b|(?P<word>{'|'.join(_ENGLISH_TENS)})"
)
_CLOCK = r"(?:[t ][0-9]{1,2}:[0-9:.]{2,15}(?:z|[-+][0-9:]{2,5})?)?"
_MONTH = "gen|feb|mar|apr|mag|giu|lug|ago|set|ott|nov|dic|jan|may|jun|jul|aug|sep|oct|dec"
_MENTIONS = {
    "decade": rf"(?:{_DECADE})(?: {_OF}?(?P<within>{_NAMED_CENTURY}|(?<=del )(?:1?[0-9]00|2000)\b))?",
    "century": _NAMED_CENTURY,
    "iso": rf"(?<![0-9])(?P<iso_year>[0-9]{{4}})[-/.][01]?[0-9][-/.][0-3]?[0-9](?![0-9]){_CLOCK}",
    "day": rf"\b[0-3]?[0-9](?P<mark>[-/.]) ?(?:[0-3]?[0-9]|{_MONTH})(?P=mark) ?(?P<day_year>[0-9]{{4}}|[0-9]{{2}})\b"
    rf"(?!(?P=mark)[0-9]{{4}}){_CLOCK}",
    "year": r"(?<![0-9])(?P<start>[12][0-9]{3}|'[0-9]{2})(?![0-9])"
    rf"(?:(?P<link>{_LINK})'?(?P<end>[0-9]{{1,2}})\b(?![-/.][0-9]|°? (?:{_MONTH}|anni|years)))?",
    "ancient": r"(?:(?<=\banno )|(?<=\byear )|(?<=\bad )|(?<=\ba\.d\. ))[0-9]{1,3}\b"
    r"|\b[0-9]{1,3}(?= ?(?:d\.? ?c|a\.?d|ce)\b)",
    "about": rf"(?<![a-z])(?<!d\.)(?<!d\. )(?:{_CIRCA})(?![a-z])|~",
    **{part: rf"\b(?:{words})\b" for part, (words, _, _) in _PARTS.items()},
}
_MENTION = re.compile("|".join(f"(?P<{kind}>{form})" for kind, form in _MENTIONS.items()))
# Amid other words a small number is a day, an age or a house number.
_SMALL_YEARS = re.compile(
    rf"(?:(?:{_CIRCA})\.? ?|(?:nel|dal|tra il|in|from|between) )?[0-9]{{3}}(?:{_LINK}[0-9]{{3,4}})?"
    rf"(?: ?(?:{_CIRCA}|d\.? ?c|ad)\.?)?"
)
_SMALL_START = re.compile(
    rf"^((?:(?:{_CIRCA})\.? ?|dal |dall'|tra il |tra l'|from |between )?)([0-9]{{3}})"
    rf"(?=(?: ?(?:{_CIRCA})\.?)?{_LINK}\S)"
)
_ENDS_HERE = re.compile(rf"\.?\)?(?:$|{_LINK}|[,;])")
_FROM = re.compile(
    rf"\b(?:da|dal|dall[ao']|dagli|dai|from)(?:\b|(?<='))(?:[ .]|{_PART}|{_OF}|{_CIRCA}|ann[oi]|the|{MONTH}){{0,12}}"
    rf"(?:'?[0-9]|{_NAMED_CENTURY}|{'|'.join(_TENS)})(?!.{{0,80}}\b(?:a|al|all|to)[ ']+[0-9])"
)
_OPEN_MARK = re.compile(r"^(?:[<>≤≥]|\.\.|[-/] ?[0-9]{4}$)|[0-9] ?(?:[-/] ?(?:\.{2,3}|\?|in corso|presente)?|\.\.|\+)$")
_MONTH_OR_RANGE = re.compile(r"(?<![-/.0-9])([12][0-9]{3})-(0[1-9]|1[0-2])(?![-.]?[0-9])")
_BEYOND_COUNTING = re.compile(r"(?<![a-z])(?:a\.? ?c|b\.?c\.?e?|avanti cristo|anni fa|years ago)\b")
_OPEN_ENDED = re.compile(
    r"\b(?:prima d[a-z]{1,4}|dopo|ante|post|pre|entro|fino|sino|in poi|oggi|before|after|since|until|till|onwards?"
    r"|today|present|(?:anterior|posterior|precedent|antecedent|successiv)[a-z]{1,6} a(?:l|ll|gli)?|non oltre"
    r"|no later|earlier than|later than)\b|[0-9] ?[-/] ?(?:ancora|tuttora|attual|in uso|in attivita|ongoing|now\b)"
)
_SHORT_RANGE = re.compile(r"[0-9]{4}-[0-9]{2}\b(?!-)")
_PLAIN_YEAR = re.compile("(?:1[0-9]|20)[0-9]{2}")
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−_", "-"))


def years_of(typed: str) -> Years | None:
    """The first and last year, both included. None if the words give no range, or one with an open end."""
    if _PLAIN_YEAR.fullmatch(typed):
        return int(typed), int(typed)
    if not typed:
        return None
    # Unlike a hyphen, a dash in `2003–07` never stands before a month.
    words = re.sub("(?<=[0-9]{4})[–—](?=[0-9]{2}(?![-–—0-9]))", "/", typed)
    words = unaccented(words).translate(_DASHES).replace("meta'", "meta ").replace("  ", " ").strip()
    if _BEYOND_COUNTING.search(words):
        return None
    starts, words = _FROM.search(words), _COMMA.sub(_linked, words)
    for shortened, whole in _ELLIPSES:
        words = shortened.sub(whole, words)
    spans = _spans(_without_strays(words))
    if _OPEN_MARK.search(words) or (starts and len(spans) == 1 and not _SHORT_RANGE.search(words)):
        return None
    if not spans or (len(spans) == 1 and _OPEN_ENDED.search(words) and not _SHORT_RANGE.search(words)):
        return None
    return max(min(first for first, _ in spans), FIRST_YEAR), min(max(last for _, last in spans), LAST_YEAR)


def may_be_month_or_range(typed: str) -> bool:
    """As `2003-07` may: July, or until 2007."""
    found = _MONTH_OR_RANGE.search(typed)
    return found is not None and 0 < (int(found[2]) - int(found[1])) % 100 <= 12


def _without_strays(words: str) -> str:
    """The 1200 of `1952 (Via Roma 1200)` and of `1952, foto 1200` is no year. That of `Trento 1200` may well be."""
    bare, count = _DOUBTFUL.subn(" ", words)
    sure = _spans(bare) if count else []
    first, last = min((first for first, _ in sure), default=0), max((last for _, last in sure), default=0)

    def is_stray(found: re.Match[str]) -> bool:
        number = int(found["house"] or found["after"] or found["before"])
        if not found["house"]:
            return number < _RECENT <= first and first - number > _FAR_NUMBER
        if sure:
            return not first - _FAR_HOUSE <= number <= last + _FAR_HOUSE
        return number < _RECENT and not found["comma"]

    return _DOUBTFUL.sub(lambda found: " " if is_stray(found) else found[0], words)


def _linked(found: re.Match[str]) -> str:
    """A comma lists centuries or decades only if they follow closely: not in `Pio IX, XIX secolo`."""
    first, second = (each.rstrip("°") for each in found.groups())
    for steps in (_ORDINALS, _ITALIAN_TENS, {f"{ten}0": ten for ten in range(10)}):
        if first in steps and second in steps and 0 < steps[second] - steps[first] <= 4:
            return f"{found[1]} e "
    return found[0]


def _spans(words: str) -> list[Years]:
    if _SMALL_YEARS.fullmatch(words):
        words = re.sub("(?<![0-9])([0-9]{3})(?![0-9])", r" anno \1", words)
    elif _SMALL_START.match(words) and any(each["century"] or each["year"] for each in _MENTION.finditer(words)):
        words = _SMALL_START.sub(r"\1 anno \2", words)
    spans: list[Years] = []
    part, about, end = None, False, 0
    for found in _MENTION.finditer(words):
        if found.lastgroup == "about":
            follows = spans and not words[end : found.start()].strip(" (") and _ENDS_HERE.match(words, found.end())
            if follows:
                spans[-1] = _widened(spans[-1])
            about = not follows
        elif found.lastgroup in _PARTS:
            part = found.lastgroup
        else:
            span = _part_of(_span(found), part) if found.lastgroup in {"century", "decade"} else _span(found)
            if span[1] < FIRST_YEAR or span[0] > LAST_YEAR:
                return []
            spans.append(_widened(span) if about else span)
            part, about, end = None, False, found.end()
    if about and spans:
        spans[-1] = _widened(spans[-1])
    return spans


def _span(found: re.Match[str]) -> Years:
    if found["century"]:
        first = _century(found["century"])
        return first, first + 99
    if found["decade"]:
        return _decade(found)
    if found["year"]:
        return _years(found)
    if len(short := found["day_year"] or "") == 2:
        figures = [int(each) for each in re.findall("[0-9]+", found["day"])]
        if int(short) <= EITHER_CENTURY or (len(figures) == 3 and min(figures[:2]) > 12):
            return _NO_YEARS
    year = int(found["ancient"]) if found["ancient"] else _year(found["iso_year"] or found["day_year"])
    return year, year


def _year(digits: str) -> int:
    digits = digits.lstrip("'")
    return int(digits) + (1900 if len(digits) == 2 else 0)


def _years(found: re.Match[str]) -> Years:
    first, end = _year(found["start"]), found["end"]
    if not end or (len(end) == 1 and found["link"] not in {"-", "/"}):
        return first, first
    ahead = (int(end) - first) % 10 ** len(end)
    # `1998-02` may end in 2002, and that range holds February 1998 too. `1950-04` is only a month.
    if int(end) <= 12 and found["link"] in {"-", "/"} and (ahead > 12 or (len(end) == 1 and int(end) < first % 10)):
        return first, first
    if found["link"] == "-" and len(end) == 2 and first % 100 < int(end) <= 12:
        return (first, first + ahead) if found.string.endswith("anni ", 0, found.start()) else (first, first)
    return (first, first) if int(end) < first % 100 and ahead > 30 else (first, first + ahead)


def _century(named: str) -> int:
    """Its first year. `XIX secolo` is the same as `Ottocento`, so that it does not spill into the 1900s."""
    if named.endswith("cento"):
        return _HUNDREDS[named.removesuffix("cento")] * 100
    if named.lstrip("'").isdigit():
        year = int(named.lstrip("'"))
        return year if year >= 1000 else year + 1000
    ordinal = re.sub(rf"^{_CENTURY}|{_CENTURY}$", "", named).strip(" -°")
    return ((_ORDINALS.get(ordinal) or int(ordinal.rstrip("stndrho"))) - 1) * 100


def _decade(found: re.Match[str]) -> Years:
    ten = (found["ten"] or found["tens"] or found["word"]).lstrip("'").replace("duemila", "2000")
    first = _TENS[ten] * 10 if ten in _TENS else int(ten)
    if first < 100:
        first += _century(found["within"]) if found["within"] else 1900
    elif first % 100 == 0 and first < 2000:
        return first, first + 99
    return first, first + 9


def _part_of(span: Years, part: str | None) -> Years:
    if part is None:
        return span
    _, of_century, of_decade = _PARTS[part]
    first, last = of_century if span[1] - span[0] > 9 else of_decade
    return span[0] + first, span[0] + last


def _widened(span: Years) -> Years:
    return span[0] - ABOUT, span[1] + ABOUT
