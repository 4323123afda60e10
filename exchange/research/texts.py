"""What the exports themselves say, in Italian and English."""

# ruff: noqa: E501

from domain.register.entry_fields import FIELDS
from domain.text.wording import WITHHELD_MARK, Language, Wording

# fmt: off
# A bar parts a level's name from its people, and a singular from its plural.
TEXTS: dict[str, Wording] = {
    "withheld": WITHHELD_MARK,
    "and": Wording("e", "and"),
    "public": Wording("pubblico|a chiunque", "public|anyone"),
    "researchers": Wording("ricercatori|a chi fa ricerca", "researchers|researchers"),
    "members": Wording("soci|ai soci dell’associazione", "members|the association’s members"),
    "archivists": Wording("archivisti|a chi cura l’archivio", "archivists|the archivists"),
    "stated": Wording(
        "Esportato il {day} al livello «{level}»: contiene solo ciò che è aperto {who}.",
        "Exported on {day} at the level “{level}”: it holds only what is open to {who}.",
    ),
    "holds": Wording("La selezione comprende {what}.", "The selection covers {what}."),
    "empty": Wording("La selezione non comprende nulla.", "The selection holds nothing."),
    "gaps": Wording("Omessi perché riservati o cancellati: {what}.", "Withheld or erased: {what}."),
    "no_gaps": Wording("Nulla ne è stato omesso.", "Nothing of it was withheld."),
    "beyond": Wording(
        "Ciò che è chiuso per intero a questo livello non compare e non è contato.",
        "Whatever is wholly closed to this level is neither shown nor counted.",
    ),
    "games": Wording("serata|serate", "game|games"),
    "entries": Wording("voce del Registro|voci del Registro", "entry|entries"),
    "tellings": Wording("racconto|racconti", "telling|tellings"),
    "passages": Wording("brano trascritto|brani trascritti", "transcribed passage|transcribed passages"),
    "recordings": Wording("file multimediale|file multimediali", "media file|media files"),
    "people": Wording("persona|persone", "person|people"),
    "names": Wording(
        "nome (sostituito da uno pseudonimo)|nomi (sostituiti da pseudonimi)",
        "name (replaced by a pseudonym)|names (replaced by pseudonyms)",
    ),
    "of_archive": Wording("Racconti e memorie", "Tellings and memories"),
    "of_search": Wording("Pagine scelte dal Registro", "A selection from the Register"),
    "of_collection": Wording("Pagine scelte dal Registro", "A selection from the Register"),
    "sought": Wording("Ricerca: {search}", "Search: {search}"),
    "contents": Wording("Indice", "Contents"),
    "register": Wording("Il Registro", "The Register"),
    "all_recordings": Wording("Registrazioni e fotografie", "Recordings and photographs"),
    "all_documents": Wording("Documenti", "Documents"),
    "recording": Wording("Registrazione", "Recording"),
    "photograph": Wording("Fotografia", "Photograph"),
    "document": Wording("Documento", "Document"),
    "media_title": Wording("Titolo", "Title"),
    "media_date": Wording("Data", "Date"),
    "media_description": Wording("Descrizione", "Description"),
    "maker_of_recording": Wording("Intervista di", "Interviewer"),
    "maker_of_photograph": Wording("Fotografia di", "Photographer"),
    "maker_of_document": Wording("A cura di", "Collected by"),
    "is_copy": Wording(
        "Il file è una copia, non l’originale ({media_type}, {size} byte, SHA-256 {sha256}).",
        "The file is a copy, not the original ({media_type}, {size} bytes, SHA-256 {sha256}).",
    ),
    "is_clip": Wording(
        "Copia del solo tratto {start}–{end}, in cui si sente: {who}.",
        "A copy of the stretch {start}–{end} alone, which holds: {who}.",
    ),
    "silenced": Wording("Tratti non aperti a questo livello, e perciò muti: {times}.", "Silent, since they are not open at this level: {times}."),
    "cut": Wording("Tratti cancellati dall’originale, e perciò muti: {times}.", "Silent, since they were erased from the original: {times}."),
    "left_out": Wording(
        "Il file manca: a questo livello può uscire solo una copia, e non è stato possibile farla.",
        "The file is left out: only a copy may go out at this level, and none could be made.",
    ),
    "copies": Wording("File che sono copie, e non originali: {count}.", "Files that are copies, and not originals: {count}."),
    "unmade": Wording(
        "File che mancano perché non è stato possibile copiarli: {count}.",
        "Files left out because no copy of them could be made: {count}.",
    ),
    "excerpt": Wording("Citazione", "Excerpt"),
    "excerpts": Wording(
        "Sono date solo le parole scelte per questa raccolta, senza il resto della registrazione.",
        "Only the words chosen for this collection are given, without the rest of the recording.",
    ),
    "unheard": Wording("Il file non è aperto a questo livello.", "The file is not open at this level."),
    "machine": Wording("trascrizione automatica", "machine transcript"),
    "some_machine": Wording(
        "I brani segnati come «trascrizione automatica» sono scritti da un programma, e nessuno li ha ancora verificati.",
        "The passages marked “machine transcript” were written by a program, and nobody has checked them yet.",
    ),
    "machine_class": Wording(
        "Trascrizione automatica: i brani di classe «machine» sono scritti da un programma, e nessuno li ha ancora verificati.",
        "Machine transcript: the cues of class “machine” were written by a program, and nobody has checked them yet.",
    ),
    "untimed_class": Wording(
        "I brani di classe «untimed» non hanno tempi propri, e coprono perciò tutta la registrazione.",
        "The cues of class “untimed” have no times of their own, so they span the whole recording.",
    ),
    "translation": Wording("Traduzione", "Translation"),
    "pseudonyms": Wording(
        "Nelle tabelle e negli altri file gli pseudonimi hanno un codice: {pairs}.",
        "In tables and other files, the pseudonyms have a code: {pairs}.",
    ),
    "index": Wording("Indice dell’intervista", "Index of the interview"),
    "concerning": Wording("{what} che riguarda {who}", "{what} concerning {who}"),
    "transcription": Wording("Trascrizione", "Transcription"),
    "unattributed": Wording("Voce non attribuita", "Unattributed"),
    "at_table": Wording("Al tavolo: {who}.", "At the table: {who}."),
    "won": Wording("Vittoria: {who}.", "Won by {who}."),
    "in_world": Wording("Mondo: {world}.", "World: {world}."),
    "nothing_told": Wording("Di questa serata non è trascritto alcun racconto.", "No telling of this evening was written down."),
    "all_fiction": Wording(
        "Storia inventata per gioco: non è una testimonianza.", "Fiction, invented in play: this is no testimony."
    ),
    "some_fiction": Wording(
        "Una parte del contenuto è inventata per gioco, ed è segnata come tale: non è una testimonianza.",
        "Some of the content was invented in play, and is marked so: it is no testimony.",
    ),
    "oral_history": Wording("Storia orale", "Oral history"),
    "invented": Wording("storia inventata", "invented story, fiction"),
    "memory": Wording("ricordo personale", "personal memory"),
    "tradition": Wording("tradizione", "tradition"),
    "move": Wording("mossa {move}", "move {move}"),
    "prompt": Wording("Domanda", "Prompt"),
    "drawn": Wording("(Estratto a sorte: {cards})", "(Drawn by lot: {cards})"),
    "first_said": Wording("Prima versione, di {who}", "First said by {who}"),
    "blunted": Wording("Smussata da {who}", "Blunted by {who}"),
    "last_blunted": Wording("smussata da {who}", "blunted by {who}"),
    "kept_by": Wording("Custodita da {who}", "Kept by {who}"),
    **{name: about.exported.caption for name, about in FIELDS.items() if about.exported.caption},
    "oral_traditions": Wording("tradizioni orali", "oral traditions"),
    "performing_arts": Wording("arti dello spettacolo", "performing arts"),
    "social_practices": Wording("pratiche sociali, riti e feste", "social practices, rituals and festive events"),
    "nature_and_universe": Wording("natura e universo", "nature and the universe"),
    "craftsmanship": Wording("artigianato", "craftsmanship"),
    "prompts": Wording("Domande", "Prompts"),
    "categories": Wording("Categorie", "Categories"),
    "natures": Wording("Natura", "Nature"),
    "kinds": Wording("Tipo di testo", "Kind of text"),
    "about": Wording("Su questa raccolta", "About this collection"),
    "method": Wording("Come sono nati questi testi", "How these texts came about"),
    "method_text": Wording(
        "I racconti sono nati giocando, intorno a un tavolo: il gioco poneva una domanda, e chi era di turno "
        "rispondeva davanti agli altri. Ogni racconto è dato con la sua domanda. Le voci del Registro sono state "
        "compilate durante una serata o dall’associazione. I testi sono come l’associazione li ha scritti o corretti, e "
        "possono riassumere ciò che fu detto: dove c’è una registrazione, fa fede quella.\n"
        "Ricordi e tradizioni sono riferiti come furono raccontati, senza verifica. Ciò che è segnato come «storia "
        "inventata» è finzione, non testimonianza.",
        "The tellings came about in play, round a table: the game put a prompt, and whoever’s turn it was answered it "
        "in front of the others. Each telling is given with its prompt. The Register’s entries were made during an "
        "evening or by the association. The texts are as the association typed or corrected them, and may sum up what "
        "was said: where there is a recording, trust that.\n"
        "Memories and traditions are given as they were told, unchecked. Whatever is marked “invented” is fiction, and "
        "no testimony.",
    ),
    "terms": Wording("Consenso e condizioni d’uso", "Consent and terms of use"),
    "consent_text": Wording(
        "Ogni persona ha deciso chi può leggere le sue parole, ascoltare la sua voce e conoscere il suo nome. Chi non "
        "può essere nominato ha uno pseudonimo, sempre lo stesso: non cercate di scoprire chi sia. Un consenso può "
        "essere ritirato: prima di pubblicare, chiedete all’archivio se vale ancora.",
        "Each person has decided who may read their words, hear their voice and know their name. Whoever may not be "
        "named has a pseudonym, the same throughout: do not try to find out who they are. A consent can be withdrawn, "
        "so ask the archive whether it still holds before you publish.",
    ),
    "archive_terms": Wording("Condizioni dell’archivio: {terms}", "The archive’s terms: {terms}"),
    "no_terms": Wording(
        "L’archivio non ha indicato una licenza: per ogni riuso serve il suo permesso.",
        "The archive has stated no licence: any reuse needs its permission.",
    ),
    "own_terms": Wording(
        "Dove una persona o una voce del Registro ha condizioni proprie, valgono quelle.",
        "Where a person or an entry has terms of their own, those hold.",
    ),
    "contact": Wording("Per scrivere all’archivio: {contact}", "To write to the archive: {contact}"),
    "approval": Wording("Per chi ha raccontato", "For those who told"),
    "approval_text": Wording(
        "Rileggi le tue parole e segna pure a margine ciò che vuoi correggere o togliere. Se così ti vanno bene, firma "
        "qui sotto. Potrai sempre cambiare idea.",
        "Read your words again, and mark in the margin whatever you want corrected or taken out. If they are right as "
        "they stand, sign below. You can always change your mind.",
    ),
    "signature": Wording("data e firma", "date and signature"),
    "files": Wording("I file", "The files"),
    "files_text": Wording(
        "index.html: tutto il contenuto, da leggere in un browser anche senza rete.\n"
        "tables/: tabelle CSV (UTF-8, separate da punto e virgola); datapackage.json spiega ogni colonna.\n"
        "records/: ogni partita, mossa per mossa. Manca quella che nasconde ancora una carta o una tessera.\n"
        "media/ e transcripts/: i file, e le trascrizioni in WebVTT e per ELAN. Un file con «.copy» o «.clip» nel nome è una copia, che il sigillo non copre; gli altri sono originali.\n"
        "LICENCES.txt: le condizioni d’uso dell’archivio, delle persone e delle voci.\n"
        "events.jsonl, proof.json, export.json: gli eventi, la prova che sono sigillati, e i dati di questa esportazione.\n"
        "wording.json: le frasi fisse con cui sono composti gli altri file.\n"
        "ro-crate-metadata.json e datacite.xml: la descrizione per i repository.",
        "index.html: all of the content, to read in a browser with no network.\n"
        "tables/: CSV tables (UTF-8, separated by semicolons); datapackage.json explains every column.\n"
        "records/: each game, move by move. One that still hides a card or a tile is missing.\n"
        "media/ and transcripts/: the files, and their transcripts in WebVTT and for ELAN. A file with “.copy” or “.clip” in its name is a copy, which the seal does not cover; the others are originals.\n"
        "LICENCES.txt: the terms of the archive, of people and of entries.\n"
        "events.jsonl, proof.json, export.json: the events, the proof that they are sealed, and this export’s particulars.\n"
        "wording.json: the set phrases with which the other files are written.\n"
        "ro-crate-metadata.json and datacite.xml: the description for repositories.",
    ),
    "check": Wording("Come verificarla", "How to check it"),
    "check_text": Wording(
        "Quando l’esportazione è cominciata, il sigillo dell’archivio era:\n{seal}\n"
        "Fatevelo confermare dall’associazione, perché chi falsificasse questi file cambierebbe anche questa riga. Poi "
        "«custode verify CARTELLA --seal SIGILLO» dimostra che le mosse e le parole sono tra quelle sigillate.\n"
        "Senza Custode: in events.jsonl ogni chiave di «vault» è lo SHA-256 del sale seguito dal testo, e compare nel "
        "suo evento; ogni evento, in JSON canonico (RFC 8785), è la foglia numero «leaf» di un albero di Merkle "
        "(RFC 9162); proof.json dà le radici dei sottoalberi mancanti; la radice dell’albero è quella del sigillo.",
        "When the export began, the archive’s seal was:\n{seal}\n"
        "Have the association confirm it, since whoever forged these files would change this line too. Then "
        "“custode verify FOLDER --seal SEAL” proves that the moves and the words are among those sealed.\n"
        "Without Custode: in events.jsonl each key of “vault” is the SHA-256 of the salt followed by the text, and "
        "stands in its event; each event, as canonical JSON (RFC 8785), is leaf number “leaf” of a Merkle tree "
        "(RFC 9162); proof.json gives the roots of the missing subtrees; the tree’s root is the seal’s.",
    ),
}
# fmt: on


def say(key: str, language: Language, **facts: object) -> str:
    return TEXTS[key].spoken(language).format_map(facts)
