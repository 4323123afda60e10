"""The formats of `export`, a row each. `--help` reads them, so a writer is only named here, and loaded when needed."""

from typing import Literal, NamedTuple

from domain.text.messages import _
from domain.text.wording import Wording


class Purpose(NamedTuple):
    """A card of the exports page."""

    drawing: str
    title: Wording
    text: Wording


PURPOSES = {
    "reading": Purpose("tale", _("To read and print"), _("A booklet, to open in Word or LibreOffice.")),
    "tables": Purpose("sheet", _("For Excel"), _("Tables to sort and filter. As CSV they suit R and Python too.")),
    "coding": Purpose(
        "search", _("For NVivo and the like"), _("A REFI-QDA project, for NVivo, ATLAS.ti, MAXQDA and QualCoder.")
    ),
    "deposit": Purpose(
        "keeper",
        _("To deposit"),
        _(
            "For a library or another archive: texts, sound and photos, with proof that nothing was changed. It can "
            "be very large."
        ),
    ),
    "citing": Purpose("poet", _("To cite, with Zotero"), _("Ready citations, to import into a bibliography.")),
    "transcript": Purpose(
        "microphone",
        _("The transcript, with its times"),
        _("As subtitles for an audio or video player, or for ELAN, with a tier for each speaker."),
    ),
    "speech": Purpose(
        "microphone",
        _("For linguists and oral-history archives"),
        _("TEI for speech, with speakers and times. One recording also goes to OHMS, with its index."),
    ),
    "inventory": Purpose(
        "sheet",
        _("For the region’s inventory"),
        _("The entries as the ministry’s MODI 4.00. It was checked against the schema, not the ministry’s system."),
    ),
    "council": Purpose(
        "keeper",
        _("For the town council"),
        _("A year’s report, to edit in Word or LibreOffice: figures, a chart, photographs and quotations."),
    ),
    "raw": Purpose("seed", _("The raw data"), _("For programmers: every fact, in the order in which it was noted.")),
}


class Format(NamedTuple):
    gist: str
    """For `--help`."""
    ending: str
    """`zip` for a folder."""
    media_type: str
    purpose: str
    button: Wording
    writer: str
    """As `module:function`. It turns a `Material` into bytes."""
    takes_order: bool = False
    """Whether the writer needs more: it then turns an `Order` into what is `Written`."""
    holds: str = "tables"
    """What its preview counts: a function of `projections/export/holdings.py`, or `year` for the report."""
    of_one: Literal["game", "transcript"] | None = None
    """What it holds exactly one of."""
    names_files: bool = False
    """Whether it holds media, or gives their names or checksums. Any copies are then made first."""
    holds_media: bool = False
    """The ledger then notes whose voices went out."""
    holds_index: bool = False
    """If so, a recording that has only an index counts as a transcript."""
    shows_photographs: bool = False
    """Whether its `Material` has `pictures`, of which the ledger and the guard then know."""
    readable_names: bool = False
    """Whether it calls the unnamed as pages do. It must then give `Material.pseudonyms`."""
    secondary: bool = False
    """Whether its button stands after the others of its card."""


_OFFICE = "application/vnd.openxmlformats-officedocument"
# fmt: off
FORMATS = {
    "csv": Format("tables", "zip", "application/zip",
        "tables", _("CSV"),
        "exchange.exports.writers:write_csv", takes_order=True, names_files=True, secondary=True),
    "xlsx": Format("tables", "xlsx", f"{_OFFICE}.spreadsheetml.sheet",
        "tables", _("Download the tables"),
        "exchange.exports.writers:write_xlsx", takes_order=True, names_files=True),
    "docx": Format("a book", "docx", f"{_OFFICE}.wordprocessingml.document",
        "reading", _("Download the booklet"),
        "exchange.research.book:book", holds="book", shows_photographs=True, readable_names=True),
    "vtt": Format("a transcript", "vtt", "text/vtt",
        "transcript", _("Subtitles (VTT)"),
        "exchange.exports.writers:write_vtt", takes_order=True, holds="transcript", of_one="transcript"),
    "eaf": Format("a transcript", "eaf", "text/x-eaf+xml",
        "transcript", _("For ELAN"),
        "exchange.exports.writers:write_eaf", takes_order=True, holds="transcript",
        names_files=True, of_one="transcript"),
    "tei": Format("TEI for speech", "xml", "application/tei+xml",
        "speech", _("As TEI"),
        "exchange.research.tei:tei", holds="speech", names_files=True),
    "ohms": Format("a transcript and its index", "xml", "application/xml",
        "speech", _("For OHMS"),
        "exchange.exports.writers:write_ohms", takes_order=True, holds="transcript",
        of_one="transcript", holds_index=True),
    "qdpx": Format("REFI-QDA", "qdpx", "application/zip",
        "coding", _("Download the project"),
        "exchange.research.qda:qda_project", holds="coding"),
    "csl": Format("Zotero", "json", "application/vnd.citationstyles.csl+json",
        "citing", _("Download the citations"),
        "exchange.exports.references:write_csl", takes_order=True, holds="references"),
    "bag": Format("a deposit", "zip", "application/zip",
        "deposit", _("Download the deposit"),
        "exchange.exports.writers:write_bag", takes_order=True, holds="deposit", names_files=True, holds_media=True),
    "modi": Format("the ICCD's inventory", "xml", "application/xml",
        "inventory", _("Download the inventory"),
        "exchange.exports.writers:write_modi", takes_order=True, holds="inventory"),
    "report": Format("a year's activity", "docx", f"{_OFFICE}.wordprocessingml.document",
        "council", _("Download the report"),
        "exchange.exports.writers:write_report", takes_order=True, holds="year", shows_photographs=True,
        readable_names=True),
    "record": Format("one game", "json", "application/json",
        "raw", _("The game, for another Custode"),
        "exchange.exports.writers:write_game", takes_order=True, holds="record", of_one="game", secondary=True),
    "events": Format("the log", "jsonl", "application/x-ndjson",
        "raw", _("Download the data"),
        "exchange.exports.writers:write_events", takes_order=True, holds="log"),
}
# fmt: on
