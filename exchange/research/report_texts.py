"""What the yearly report says, in Italian and English. A bar parts a singular from its plural."""

# ruff: noqa: E501

from domain.text.messages import grouped
from domain.text.wording import Wording
from projections.export.activity import Figures

# fmt: off
REPORT_TEXTS = {
    "title": Wording("Relazione sull’attività del {year}", "Report on the year {year}"),
    "only": Wording("Questa relazione riguarda solo una parte dell’archivio: {title}.", "This report covers only a part of the archive: {title}."),
    "summary": Wording("Nel {year} l’archivio della memoria si è arricchito di {what}.", "In {year} the archive of memories grew by {what}."),
    "held": Wording("Si è tenuta una serata di gioco e di racconto{who}.|Si sono tenute {n} serate di gioco e di racconto{who}.", "One evening of play and storytelling was held{who}.|{n} evenings of play and storytelling were held{who}."),
    "attended": Wording(", a cui ha partecipato una persona|, a cui hanno partecipato {n} persone", ", in which one person took part|, in which {n} people took part"),
    "nothing": Wording("Per il {year} non risulta alcuna attività aperta a questo livello.", "No activity of {year} is open at this level."),
    "some_tellings": Wording("un racconto|{n} racconti", "one telling|{n} tellings"),
    "some_entries": Wording("una nuova voce del Registro|{n} nuove voci del Registro", "one new entry in the Register|{n} new entries in the Register"),
    "some_recordings": Wording("una registrazione|{n} registrazioni", "one recording|{n} recordings"),
    "some_photographs": Wording("una fotografia|{n} fotografie", "one photograph|{n} photographs"),
    "some_documents": Wording("un documento|{n} documenti", "one document|{n} documents"),
    "figures": Wording("L’anno in cifre", "The year in figures"),
    "evenings": Wording("Serate", "Evenings"),
    "participants": Wording("Partecipanti", "Participants"),
    "attendances": Wording("Presenze in tutte le serate", "Attendances at all evenings"),
    "narrators": Wording("Persone che hanno lasciato un racconto", "People who told something"),
    "tellings": Wording("Racconti raccolti nelle serate", "Tellings gathered at the evenings"),
    "entries": Wording("Nuove voci del Registro", "New entries"),
    "recordings": Wording("Registrazioni", "Recordings"),
    "recorded_ms": Wording("Ore registrate", "Hours recorded"),
    "older_recordings": Wording("Registrazioni di altri anni entrate in archivio", "Recordings of other years brought into the archive"),
    "older_ms": Wording("Durata di queste ultime", "Their length"),
    "photographs": Wording("Fotografie", "Photographs"),
    "documents": Wording("Documenti", "Documents"),
    "by_month": Wording("Mese per mese", "Month by month"),
    "the_evenings": Wording("Le serate", "The evenings"),
    "date": Wording("Data", "Date"),
    "evening": Wording("Serata", "Evening"),
    "place": Wording("Luogo", "Place"),
    "undated": Wording("senza data", "undated"),
    "the_entries": Wording("Le nuove voci del Registro", "The Register’s new entries"),
    "register_is": Wording("Il Registro descrive il patrimonio della comunità: usanze, saperi, canti e storie.", "The Register describes the community’s heritage: customs, skills, songs and stories."),
    "more_entries": Wording("E un’altra voce.|E altre {n} voci.", "And one more.|And {n} more."),
    "quotations": Wording("Con le loro parole", "In their own words"),
    "pictures": Wording("Immagini", "Pictures"),
    "photographer": Wording("foto di {who}", "photograph by {who}"),
    "method": Wording("Come leggere queste cifre", "How to read these figures"),
    "at_least": Wording("Ciò che è riservato non compare e non è contato: l’attività svolta può quindi essere maggiore.", "What is closed is neither shown nor counted, so the work done may be more."),
    "counting": Wording("Ogni persona è contata una volta sola. Le voci nate in una serata hanno la sua data; le altre, quella in cui sono entrate nel Registro. Fotografie e documenti sono quelli fatti o entrati in archivio nell’anno.", "Each person is counted once. An entry from an evening has that evening’s date, and any other the day on which it entered the Register. Photographs and documents are those that were made, or brought into the archive, in the year."),
    "some_undated": Wording("Una serata o un file non ha data, e conta nel giorno in cui è stato inserito.|Tra serate e file, {n} non hanno data, e contano nel giorno in cui sono stati inseriti.", "One evening or file has no date, and counts by the day on which it was entered.|{n} evenings and files have no date, and count by the day on which they were entered."),
    "some_unmeasured": Wording("Di una registrazione non si conosce la durata.|Di {n} registrazioni non si conosce la durata.", "The length of one recording is not known.|The length of {n} recordings is not known."),
    "some_invented": Wording("Tra racconti e voci, una è una storia inventata per gioco, e non una testimonianza.|Tra racconti e voci, {n} sono storie inventate per gioco, e non testimonianze.", "One of the tellings and entries is fiction, invented in play, and no testimony.|{n} of the tellings and entries are fiction, invented in play, and no testimony."),
    "quoting": Wording("Citazioni e immagini sono solo quelle consentite dalle persone. Chi non vuole essere nominato ha uno pseudonimo. Non è citata alcuna trascrizione automatica non verificata.", "Quotations and pictures are only those that people have allowed. Whoever may not be named has a pseudonym. No unchecked machine transcript is quoted."),
}
# fmt: on
_ALWAYS = ("evenings", "participants", "entries", "recorded_ms")
_FIGURES = (
    *("evenings", "participants", "attendances", "narrators", "tellings", "entries", "recordings", "recorded_ms"),
    *("older_recordings", "older_ms", "photographs", "documents"),
)


def figure_rows(figures: Figures, language: str) -> list[tuple[str, str]]:
    """Each under its label. Only the main ones are given when they are nought."""
    return [
        (REPORT_TEXTS[name].spoken(language), _length(value) if name.endswith("_ms") else grouped(value, language))
        for name in _FIGURES
        if (value := getattr(figures, name)) or (value == 0 and name in _ALWAYS)
    ]


def _length(milliseconds: int) -> str:
    """Never more than it is."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{seconds} s" if milliseconds and not minutes else f"{minutes // 60} h {minutes % 60:02} min"
