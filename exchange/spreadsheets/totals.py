"""The rows that add up others or sign them off, and are no entries."""

import re
from collections import Counter
from collections.abc import Sequence

from domain.text.names import unaccented
from exchange.spreadsheets.grids import Row

_TOTAL = r"(?:(?:sub|grand?)[- ]?)?(?:total[eis]?|tot)\b\.?"
_OF_WHAT = "generale|complessiv[oi]|parziale|schede|voci|righe|record|records|entries|rows|items|elementi"
_SURELY = re.compile(rf"{_TOTAL}(?: (?:{_OF_WHAT}))? ?[:=]?(?P<count> ?[0-9.,]+(?: \w+)?)?")
_PERHAPS = re.compile(rf"(?:{_TOTAL}|somma\b|sum\b|conteggio\b|count\b).*|.* {_TOTAL}:?")
_HINT = re.compile("tot|somma|sum|conteggio|count", re.IGNORECASE)
_AMOUNT = re.compile(r"[-+€$£ ]*[0-9][0-9.,: ]*(?:[%€$£]|[^\W\d]+\.?)?|[-–—]")
_FOOTER = re.compile(
    r"(?:(?:dati |elenco )?aggiornat[oai] (?:al?|il)|ultimo aggiornamento|(?:compilato|redatto) da|a cura d[a-z]+"
    r"|(?:last )?updated|compiled by)\b|(?:fonte|fonti|source|legenda|nota|note|n\.? ?b\.?) ?:"
)


def footers(rows: Sequence[Row]) -> list[Row]:
    """The last rows, if each is one remark about the table."""
    found: list[Row] = []
    for row in reversed(rows[-5:]):
        words = [cell for cell in row.cells if cell]
        if len(words) != 1 or not _FOOTER.match(unaccented(words[0][:80])):
            break
        found.insert(0, row)
    return found


def totals(rows: Sequence[Row]) -> list[int]:
    """Their numbers. A row that only starts like one, as `Totale eclissi` does, must also add up."""
    found: list[int] = []
    if not any(_label(row) for row in rows):
        return found
    # Under -1 the rows are counted.
    whole, part = Counter[int](), Counter[int]()
    for row in rows:
        figures = {at: value for at, cell in enumerate(row.cells) if (value := _hundredths(cell))}
        label = _label(row)
        sure = _SURELY.fullmatch(label)
        if sure:
            is_total = bool(sure["count"]) or sum(map(bool, row.cells)) > 1 or row.number == rows[-1].number
        else:
            counted = [*figures.items(), *((-1, int(each) * 100) for each in re.findall(r"\b[0-9]{1,7}\b", label))]
            is_total = bool(label) and any(
                value in (sums[at], sums[-1]) for at, value in counted for sums in (whole, part) if sums[-1] > 100
            )
        if is_total:
            found.append(row.number)
            part.clear()
        else:
            for sums in (whole, part):
                sums.update({**figures, -1: 100})
    return found


def _label(row: Row) -> str:
    """The row's only words, if they speak of a total."""
    if not any(len(cell) < 80 and _HINT.search(cell) for cell in row.cells):
        return ""
    above = row.marks.filled_down if row.marks else ()
    words = [cell for at, cell in enumerate(row.cells) if cell and at not in above and not _AMOUNT.fullmatch(cell[:80])]
    return label if len(words) == 1 and _PERHAPS.fullmatch(label := unaccented(words[0][:80])) else ""


def _hundredths(cell: str) -> int:
    found = re.fullmatch(r"[€$£ ]*(-?[0-9]{1,12}(?:[.,][0-9]{1,2})?)[€$£ ]*", cell)
    return round(float(found[1].replace(",", ".")) * 100) if found else 0
