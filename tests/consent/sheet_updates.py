"""The step in which an imported spreadsheet comes again, changed."""

from archive.register.sheet_updates import Order, update_import
from domain.privacy.levels import OPERATOR
from exchange.spreadsheets import read_sheet
from tests.consent.commands import add_entry, attach, step
from tests.consent.model import LEVELS


def sheet(row):
    return "{}\n{}\n".format(",".join(row), ",".join(row.values()))


def update(run, entry, **cells):
    entry.row |= cells
    changed = read_sheet(sheet(entry.row).encode(), {"level": "livello"})
    update_import(run.ours.archive, OPERATOR, changed, Order(entry.batch, "titolo"))


def imported(run):
    """A row with a file. The entry remembers it, and the level and the text that the sheet last put in."""
    texts, level, keepers = {"title": run.word(), "text": run.word()}, run.level(), run.some_people()
    row = {"titolo": texts["title"], "testo": texts["text"], "livello": LEVELS[level]}
    named = sheet(row | {"custode": "|".join(each.name for each in keepers)})
    batch, *_ = run.ours.import_sheet(named, level=LEVELS[level], people={each.name: each.id for each in keepers})
    add_entry(run, texts, level, keepers, batch=batch)
    entry = run.model.entries[-1]
    entry.row, entry.sheet_level, (entry.sheet_text,) = row, level, run.model.texts(entry, "text")
    attach(run, entry, entry=entry.id)
    return entry


@step(2)
def update_sheet(run):
    """It closes and never opens, and leaves alone whatever was corrected, withdrawn, merged or erased since."""
    earlier = [each for each in run.model.entries if hasattr(each, "row") and not each.import_withdrawn]
    whole = [each for each in earlier if not any(one.erased for one in run.model.said if one.owner is each)]
    entry, text, level = whole[-1] if whole else imported(run), run.word(), run.level()

    update(run, entry, testo=text, livello=LEVELS[level])

    if entry.withdrawn or run.model.survivor(entry):
        return
    if entry.sheet_text.current:
        run.model.correct(entry, {"text": text})
        (entry.sheet_text,) = run.model.texts(entry, "text", current=True)
    if level > max(entry.level, entry.sheet_level):
        entry.sheet_level = level
        for each in run.model.with_parts(entry):
            each.level = max(each.level, level)
