"""A recording's transcript and index, as the XML of the Oral History Metadata Synchronizer 6.0.

Its `media_url` is the copy at `CUSTODE_BASE_URL`, which OHMS can play only if it is public. Fiction, a machine's
cues and silences are stated in `user_notes`. A point has only a start in whole seconds, so its link holds the exact
times, and Custode reads them back.
"""

from collections.abc import Iterator, Sequence
from uuid import UUID

from domain.media.types import sort_of
from exchange.files.escaping import DECLARATION, Xml, element, leaf
from exchange.research.statement import Material, Statement, exact_time
from exchange.research.transcripts import lasting_cues, vtt_cues, vtt_time
from projections.export.corpus_types import ChapterPart, Passage, RecordingPart

_NAMESPACE = "https://www.weareavp.com/nunncenter/ohms"


def ohms(part: RecordingPart, material: Material) -> str:
    statement, passages = material.statement, lasting_cues(part)
    translated = [each._replace(text=each.translation) for each in passages if each.translation]
    sort, is_heard = sort_of(part.media_type), part.form != "withheld"
    copy = f"{statement.base_url}/api/v1/recordings/{part.id}/copy" if statement.base_url and is_heard else None
    fields = [
        *_description(part, statement),
        leaf("translate", str(int(bool(translated)))),
        leaf("media_url", copy),
        element("mediafile", None, leaf("host", "Other"), leaf("clip_format", sort)),
        leaf("language", part.about.language),
        leaf("user_notes", " ".join(_notes(part, statement))),
        element("index", None, *(_point(each, part, statement) for each in part.chapters)),
        leaf("description", part.about.description),
        leaf("vtt_transcript", _web_vtt(passages, statement)),
        leaf("vtt_transcript_alt", _web_vtt(translated, statement)),
        leaf("rights", "\n".join([statement.rights(), *material.licence_lines()])),
        leaf("fmt", sort),
        leaf("usage", "\n".join([statement.summary(), *statement.terms()])),
    ]
    # OHMS wants a number of its own for each record.
    numbered = {"id": UUID(part.id).int % 2**31, "dt": statement.made_at.date()}
    record = element("record", numbered, Xml("\n"), *(Xml(f"{each}\n") for each in fields if each))
    return f"{DECLARATION}{element('ROOT', {'xmlns': _NAMESPACE}, record)}\n"


def _description(part: RecordingPart, statement: Statement) -> Iterator[Xml | None]:
    source, maker = part.source, part.about.maker
    yield leaf("version", "6.0")
    yield element("date", {"value": source.day or "", "format": "yyyy-mm-dd"})
    yield leaf("date_nonpreferred_format", source.period)
    yield leaf("cms_record_id", part.id)
    yield leaf("title", (source.title or statement.say("recording")) + source.fiction(statement.language))
    yield leaf("duration", vtt_time(part.duration_ms or 0)[:-4])
    yield leaf("repository", statement.archive.title)
    yield leaf("repository_url", statement.base_url)
    yield leaf("subject", source.place)
    yield from (leaf("interviewee", each.name) for each in part.speakers if not (maker and each.id == maker.id))
    yield leaf("interviewer", maker.name if maker else None)


def _notes(part: RecordingPart, statement: Statement) -> Iterator[str]:
    """The viewer shows these above the player."""
    if part.nature == "invented":
        yield statement.say("all_fiction")
    if not all(each.checked for each in part.passages):
        yield statement.say("machine_class")
    if not all(each.timed for each in part.passages):
        yield statement.say("untimed_class")
    yield from statement.silences(part.silenced, part.cut)
    yield statement.citer.text(part.source, statement.language)


def _point(chapter: ChapterPart, part: RecordingPart, statement: Statement) -> Xml:
    """A point has only a start, in whole seconds. Its link has the exact times, and Custode reads them back."""
    start, end = (f"{each / 1000:.3f}" for each in chapter.stretch_ms)
    link = leaf("hyperlink", f"{statement.base_url or ''}/recordings/{part.id}?t={start}&until={end}")
    label = leaf("hyperlink_text", f"{statement.archive.title}, {'–'.join(map(exact_time, chapter.stretch_ms))}")
    return element(
        "point",
        None,
        leaf("time", str(chapter.stretch_ms[0] // 1000)),
        leaf("title", chapter.title),
        leaf("synopsis", chapter.synopsis),
        leaf("keywords", ";".join(chapter.keywords)),
        element("hyperlinks", None, link, label),
    )


def _web_vtt(passages: Sequence[Passage], statement: Statement) -> str | None:
    blocks = ["WEBVTT", "NOTE\nTRANSCRIPTION BEGIN", *vtt_cues(passages, statement), "NOTE\nTRANSCRIPTION END\n"]
    return "\n\n".join(blocks) if passages else None
