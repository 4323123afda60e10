"""What a file of each format really holds, read from its bytes alone. A new format needs a reader here."""

import csv
import io
import json
import re
from collections import Counter

import docx
from lxml import etree
from python_calamine import CalamineWorkbook

from tests.exports import unzipped

READERS = {}
WITHHELD = "[withheld]"


def reads(*formats):
    """A reader gives how many things of each kind the file holds, and how many it marks as withheld."""
    return lambda reader: READERS.update(dict.fromkeys(formats, reader)) or reader


def count(pattern, texts):
    return sum(bool(re.search(pattern, each or "")) for each in texts)


def _tables(tables):
    def worded(name, words):
        return [row for row in tables[name] if row["words"] == words]

    sentences = {row["telling_id"] for row in tables["sentences"]}
    held = {name: len(tables[name]) for name in ("games", "entries", "recordings")}
    held |= {name: len(worded(name, "given")) for name in ("tellings", "passages")}
    marked = {
        "tellings": sum(row["id"] not in sentences for row in worded("tellings", "withheld"))
        + len(worded("sentences", "withheld")),
        "passages": len(worded("passages", "withheld")),
        "recordings": sum(row["file_is"] == "withheld" for row in tables["recordings"]),
    }
    return held, marked


@reads("csv")
def csv_tables(saved):
    files = {name.rpartition("/")[2]: each for name, each in unzipped(saved).items() if name.endswith(".csv")}
    texts = {name[:-4]: io.StringIO(each.decode("utf-8-sig")) for name, each in files.items()}
    return _tables({name: list(csv.DictReader(each, delimiter=";")) for name, each in texts.items()})


@reads("xlsx")
def workbook(saved):
    book = CalamineWorkbook.from_filelike(io.BytesIO(saved))
    sheets = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    return _tables(
        {name: [dict(zip(head, row, strict=True)) for row in rows] for name, (head, *rows) in sheets.items()}
    )


def _cues(text):
    cues = re.findall(r" --> .*\n(.*)", text)
    return len(cues) - (hidden := count(re.escape(WITHHELD), cues)), hidden


@reads("bag")
def bag(saved):
    held, marked = csv_tables(saved)
    shown, hidden = _cues("\n".join(each.decode() for name, each in unzipped(saved).items() if name.endswith(".vtt")))
    return held | {"passages": shown}, marked | {"passages": hidden}


@reads("vtt")
def subtitles(saved):
    shown, hidden = _cues(saved.decode())
    return {"recordings": 1, "passages": shown}, {"passages": hidden}


@reads("ohms")
def ohms(saved):
    return subtitles(etree.fromstring(saved).findtext(".//{*}vtt_transcript", "").encode())


@reads("eaf")
def elan(saved):
    cues = etree.fromstring(saved).xpath("//ALIGNABLE_ANNOTATION/*/text()")
    return {"recordings": 1, "passages": len(cues) - cues.count(WITHHELD)}, {"passages": cues.count(WITHHELD)}


def _paragraphs(saved):
    document = docx.Document(io.BytesIO(saved))
    return document, [(each._p.style, each.text) for each in document.paragraphs]


@reads("docx")
def book(saved):
    """Each thing ends with its address."""
    held, marked, since = Counter(), Counter(), []
    document, paragraphs = _paragraphs(saved)
    for style, text in paragraphs:
        since.append((style, text))
        held["games"] += style.startswith("Heading") and bool(re.search("OCAnto|Quella Volta", text))
        if style != "Source":
            continue
        said = [each for style, each in since if style in ("Told", "Aside")]
        if "/recordings/" in text:
            cues = [each for style, each in since if style == "Cue"]
            hidden = count(re.escape(WITHHELD), cues)
            held.update(recordings=1, passages=len(cues) - hidden)
            marked.update(passages=hidden, recordings=said.count("The file is not open at this level."))
        elif any(re.match("Voce .* del Registro", each) for _, each in since):
            held["entries"] += 1
        elif "/register/" in text:
            held["tellings"] += said[0] != WITHHELD
            marked["tellings"] += count(re.escape(WITHHELD), said)
        since = []
    return held | Counter(pictures=len(document.inline_shapes)), marked


@reads("report")
def report(saved):
    document, paragraphs = _paragraphs(saved)
    styles, pictures = Counter(style for style, _text in paragraphs), len(document.element.xpath("//a:blip"))
    held = {"games": sum(len(each.rows) - 1 for each in document.tables[1:]), "entries": styles["ListBullet"]}
    held |= {"tellings": styles["Prompt"], "passages": styles["Quote"] - styles["Prompt"]}
    return held | {"recordings": pictures, "pictures": pictures}, {}


@reads("qdpx")
def project(saved):
    held, marked, files = Counter(), Counter(), unzipped(saved)
    for source in etree.fromstring(files["project.qde"]).iter("{*}TextSource"):
        kind = source.findtext("{*}VariableValue/{*}TextValue")
        held[{"entry": "entries", "telling": "tellings"}.get(kind, "recordings")] += 1
        cues = re.findall(r"(?m)^\[\d+:\d\d\] .*", files[f"sources/{source.get('guid')}.txt"].decode())
        hidden = count(re.escape(WITHHELD), cues)
        held["passages"] += len(cues) - hidden
        marked["passages"] += hidden
    return held, marked


@reads("csl")
def references(saved):
    kinds = {"evening": "games", "entry": "entries", "telling": "tellings", "passage": "passages"}
    held = Counter()
    for item in json.loads(saved):
        if "/excerpts/" in item["URL"]:
            held["passages"] += count("brano", item["abstract"].split())
        else:
            held[kinds.get(item["genre"].split()[0], "recordings")] += 1
    return held, {}


@reads("tei")
def tei(saved):
    root, kinds = etree.fromstring(saved), {"game": "games", "entry": "entries"}
    held = Counter(kinds.get(each.get("type"), "recordings") for each in root.iter("{*}text") if each.get("type"))
    tellings = root.findall(".//{*}div[@type='telling']")
    cues = root.findall(".//{*}body/{*}annotationBlock/{*}u")
    held.update(tellings=sum(any(said.text for said in each.iter("{*}u")) for each in tellings))
    held.update(passages=sum(bool(each.text) for each in cues))
    notes = [each.text for each in root.iterfind(".//{*}note[@type='file']")]
    marked = {"tellings": sum(len(each.findall(".//{*}gap")) for each in tellings)}
    return held, marked | {"passages": len(cues) - held["passages"], "recordings": count("file is not open", notes)}


@reads("modi")
def modi(saved):
    root = etree.fromstring(saved)
    return {"entries": len(root.findall(".//scheda")), "recordings": len(root.findall(".//DO/*"))}, {}


@reads("record")
def record(saved):
    moves = json.loads(saved)["moves"]
    titles = [each["title"] for each in moves if "title" in each]
    wordings = [each for each in moves if "text" in each and "title" not in each]
    given = [each for each in wordings if isinstance(each["text"], str)]
    held = {"games": 1, "entries": sum(isinstance(each, str) for each in titles)}
    held["tellings"] = sum(each["move"] != "blunt" for each in given)
    return held, {"entries": len(titles) - held["entries"], "tellings": len(wordings) - len(given)}


@reads("events")
def events(saved):
    """It goes by the words that tests give to each kind of thing."""
    lines = list(map(json.loads, saved.splitlines()))
    streams = Counter(name.partition("-")[0] for name in {line["event"]["stream"] for line in lines})
    said = {each["value"] for line in lines for each in line["vault"].values()}
    held = {"entries": count("^testo", said), "tellings": count("^racconto", said)}
    return held | {"games": streams["game"], "recordings": streams["recording"], "passages": count("^brano", said)}, {}
