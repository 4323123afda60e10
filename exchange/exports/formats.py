"""The formats of `export`, a row each. `--help` reads them, so a writer is only named here, and loaded when needed."""

from typing import Literal, NamedTuple

from domain.text.wording import Wording


class Purpose(NamedTuple):
    """A card of the exports page."""

    drawing: str
    title: Wording
    text: Wording


PURPOSES = {
    "reading": Purpose(
        "tale",
        Wording("Da leggere e stampare", "To read and print"),
        Wording("Un libretto, da aprire con Word o LibreOffice.", "A booklet, to open in Word or LibreOffice."),
    ),
    "tables": Purpose(
        "sheet",
        Wording("Per Excel", "For Excel"),
        Wording(
            "Tabelle da ordinare e filtrare. In CSV vanno bene anche per R e Python.",
            "Tables to sort and filter. As CSV they suit R and Python too.",
        ),
    ),
    "coding": Purpose(
        "search",
        Wording("Per NVivo e simili", "For NVivo and the like"),
        Wording(
            "Un progetto REFI-QDA, per NVivo, ATLAS.ti, MAXQDA e QualCoder.",
            "A REFI-QDA project, for NVivo, ATLAS.ti, MAXQDA and QualCoder.",
        ),
    ),
    "deposit": Purpose(
        "keeper",
        Wording("Da depositare", "To deposit"),
        Wording(
            "Per una biblioteca o un altro archivio: testi, audio e foto, con la prova che nulla è stato cambiato. "
            "Può essere molto grande.",
            "For a library or another archive: texts, sound and photos, with proof that nothing was changed. "
            "It can be very large.",
        ),
    ),
    "citing": Purpose(
        "poet",
        Wording("Per citare, con Zotero", "To cite, with Zotero"),
        Wording(
            "Le citazioni già pronte, da importare in una bibliografia.",
            "Ready citations, to import into a bibliography.",
        ),
    ),
    "transcript": Purpose(
        "microphone",
        Wording("La trascrizione, con i tempi", "The transcript, with its times"),
        Wording(
            "Come sottotitoli per un lettore audio o video, oppure per ELAN, con una riga per ogni persona.",
            "As subtitles for an audio or video player, or for ELAN, with a tier for each speaker.",
        ),
    ),
    "raw": Purpose(
        "seed",
        Wording("I dati grezzi", "The raw data"),
        Wording(
            "Per chi programma: ogni fatto, nell’ordine in cui è stato annotato.",
            "For programmers: every fact, in the order in which it was noted.",
        ),
    ),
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
    of_one: Literal["game", "transcript"] | None = None
    """What it holds exactly one of."""
    holds_media: bool = False
    """The ledger then notes whose voices went out."""
    secondary: bool = False
    """Whether its button stands after the others of its card."""


_OFFICE = "application/vnd.openxmlformats-officedocument"
# fmt: off
FORMATS = {
    "csv": Format("tables", "zip", "application/zip",
        "tables", Wording("CSV", "CSV"),
        "exchange.exports.writers:write_csv", takes_order=True, secondary=True),
    "xlsx": Format("tables", "xlsx", f"{_OFFICE}.spreadsheetml.sheet",
        "tables", Wording("Scarica le tabelle", "Download the tables"),
        "exchange.research.workbook:workbook"),
    "docx": Format("a book", "docx", f"{_OFFICE}.wordprocessingml.document",
        "reading", Wording("Scarica il libretto", "Download the booklet"),
        "exchange.research.book:book"),
    "vtt": Format("a transcript", "vtt", "text/vtt",
        "transcript", Wording("Sottotitoli (VTT)", "Subtitles (VTT)"),
        "exchange.exports.writers:write_vtt", takes_order=True, of_one="transcript"),
    "eaf": Format("a transcript", "eaf", "text/x-eaf+xml",
        "transcript", Wording("Per ELAN", "For ELAN"),
        "exchange.exports.writers:write_eaf", takes_order=True, of_one="transcript"),
    "qdpx": Format("REFI-QDA", "qdpx", "application/zip",
        "coding", Wording("Scarica il progetto", "Download the project"),
        "exchange.research.qda:qda_project"),
    "csl": Format("Zotero", "json", "application/vnd.citationstyles.csl+json",
        "citing", Wording("Scarica le citazioni", "Download the citations"),
        "exchange.research.csl:references"),
    "bag": Format("a deposit", "zip", "application/zip",
        "deposit", Wording("Scarica il deposito", "Download the deposit"),
        "exchange.exports.writers:write_bag", takes_order=True, holds_media=True),
    "record": Format("one game", "json", "application/json",
        "raw", Wording("La partita, per un altro Custode", "The game, for another Custode"),
        "exchange.exports.writers:write_game", takes_order=True, of_one="game", secondary=True),
    "events": Format("the log", "jsonl", "application/x-ndjson",
        "raw", Wording("Scarica i dati", "Download the data"),
        "exchange.exports.writers:write_events", takes_order=True),
}
# fmt: on
