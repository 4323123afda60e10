"""A transcript as people type it: `Name:` turns, with timecodes here and there."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from domain.media.speaker_labels import Labels, Turn
from domain.text.messages import _
from domain.text.names import fold
from domain.text.wording import Wording
from exchange.transcripts.builder import Draft, check_count, line_at
from exchange.transcripts.timecodes import LABELLED, Line, Piece, pieces_in
from exchange.transcripts.turn_times import TypedTurn

_NAME = re.compile(r"[^\W\d_][^:\[\]!?…]{0,59}(?<![.,;])|\w+ \w\.")
_TABBED = re.compile(r"^((?:[\d\[(#]\S+\s+)?[^\W\d_][^:\t\[\](#!?.,]{0,39}?) *\t+(?=[^\d\s\[(#])")
_BOLD = re.compile(r"\*\*([^*]{1,80})\*\*")
_OTHER_VOICES = re.compile(
    r"(?:domanda|risposta|tutt[ie]|insieme|coro|voc[ei]|question|answer|all|both|chorus|voices?)(?![\w'])"
)
"""They name no person, but what follows them is not the last speaker's."""
_REPORTING = re.compile(
    r"\b(?:(?:dice|chiede|risponde|ripete|grida|urla)va(?:no)?|(?:diss|chies|rispos)e(?:ro)?|said|asked)\b"
)
"""Whoever speaks is telling what others once said."""
_TOGETHER = (" insieme", " in coro", " together")
_HEADING_LINES = 15
_LONGEST_PARAGRAPH = 2000
_TEAMS_NOTICE = re.compile(
    r".{1,80} (?:(?:started|stopped) transcription|(?:ha \w+ la trascrizione|trascrizione (?:avviata|arrestata)))"
)

_Attributed = tuple[Piece, Turn, bool]
"""With whether it opens a turn."""


def lines_of(text: str) -> list[Line]:
    lines = []
    for number, line in enumerate(re.split("\r\r\n|\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]", text), 1):
        if line.strip():
            lines.append(Line(line_at(number), line))
            check_count(lines[-1].place, len(lines) // 3)
    return lines


def typed_turns(lines: Sequence[Line], draft: Draft) -> list[TypedTurn]:
    tidied = _tidied(lines)
    if 2 * sum(bool(_TABBED.match(line.text)) for line in tidied) > len(tidied):
        tidied = [Line(place, _TABBED.sub(r"\1: ", text)) for place, text in tidied]
    pieces = list(pieces_in(tidied))
    if not any(map(_is_timed, pieces)):
        return _paragraphs(_attributed(_without_heading(pieces, _first_turn(pieces), draft), draft))
    pieces = _names_as_labels(pieces, draft)
    pieces = _without_heading(pieces, next(index for index, piece in enumerate(pieces) if _is_timed(piece)), draft)
    return _timed_turns(_attributed(pieces, draft))


def named_turns(lines: Sequence[Line], speakers: Mapping[Wording, str | None]) -> list[TypedTurn]:
    """Where it is known who speaks at each place, so that only the times are among the words."""
    pieces = list(pieces_in(_tidied(lines)))
    attributed = (
        (piece, Turn(speakers[piece.place], piece.text), above is None or above.place != piece.place)
        for above, piece in zip([None, *pieces], pieces, strict=False)
    )
    return _timed_turns(attributed) if any(map(_is_timed, pieces)) else _paragraphs(attributed)


def _timed_turns(attributed: Iterable[_Attributed]) -> list[TypedTurn]:
    turns: list[TypedTurn] = []
    words: list[list[str]] = []
    ended = None
    for piece, (speaker, text, doubtful), opens in attributed:
        start = ended if piece.start is None else piece.start
        end, ended = piece.until if piece.end is None else piece.end, piece.end
        if turns and not opens and not any(words[-1]) and start is not None:
            turns[-1] = turns[-1]._replace(start=start, end=None)
        elif opens or start is not None or not turns:
            turns.append(TypedTurn(piece.place, start, None, "", speaker, bool(doubtful)))
            words.append([])
        words[-1].append(text.strip())
        if end is not None:
            turns[-1] = turns[-1]._replace(end=end)
    return [turn._replace(text="\n".join(said)) for turn, said in zip(turns, words, strict=True)]


def _paragraphs(attributed: Iterable[_Attributed]) -> list[TypedTurn]:
    """With no times, each is a cue. A line that ends no sentence goes on in the next, as verses and wrapped text do."""
    turns: list[TypedTurn] = []
    for piece, (speaker, text, doubtful), opens in attributed:
        if opens or not turns:
            turns.append(TypedTurn(piece.place, None, None, text.strip(), speaker, bool(doubtful)))
        elif _ends_a_sentence(above := turns[-1].text) or len(above) > _LONGEST_PARAGRAPH:
            turns.append(turns[-1]._replace(place=piece.place, text=text.strip()))
        else:
            turns[-1] = turns[-1]._replace(text=f"{above}\n{text}".strip())
    return turns


def _first_turn(pieces: Sequence[Piece]) -> int:
    """Near the top, that of the first label that comes again."""
    labels = list(map(_label_of, pieces))
    return next((at for at, label in enumerate(labels[:_HEADING_LINES]) if label and labels.count(label) > 1), 0)


def _ends_a_sentence(text: str) -> bool:
    return text.rstrip('"»”').endswith((".", "?", "!", "…"))


def _tidied(lines: Sequence[Line]) -> list[Line]:
    return [Line(place, kept) for place, text in lines if (kept := _tidy(text))]


def _tidy(text: str) -> str:
    text = _BOLD.sub(r"\1", text)
    return re.sub("[\u200b\u200e\u200f\ufeff]", "", text).replace("\xa0", " ").replace("\u202f", " ").strip()


def _is_timed(piece: Piece) -> bool:
    return piece.start is not None or piece.end is not None


def _label_of(piece: Piece) -> str | None:
    found = None if piece.within_line and piece.text[0].islower() else LABELLED.match(piece.text)
    return fold(found[1] or found[2]) if found else None


def _is_another_voice(piece: Piece, people: Mapping[str, str], speaker: str | None) -> bool:
    """So are `Le sorelle insieme: Sì`, and `Rosa canta:` below somebody else's words."""
    label = _label_of(piece) or ""
    in_chorus = label.endswith(_TOGETHER) and piece.text.partition(":")[2].lstrip()[:1].isupper()
    named = {people.get(label[: space.start()]) for space in re.finditer("[ ,]", label)}
    return bool(_OTHER_VOICES.match(label) or in_chorus or named - {None, speaker}) and not _REPORTING.search(label)


def _names_as_labels(pieces: list[Piece], draft: Draft) -> list[Piece]:
    """Word, Teams and others write a name with no colon beside or above a time, and the words below."""
    beside, above = [], []
    for index, piece in enumerate(pieces[:-1]):
        below = pieces[index + 1]
        if _NAME.fullmatch(piece.text) and len(piece.text.split()) <= 6:
            if _is_timed(piece) and below.start is None:
                beside.append(index)
            elif not _is_timed(piece) and below.start is not None:
                above.append(index)
    names = max(beside, above, key=len)
    capitals = sum(all(not word[0].islower() for word in _ends(pieces[index].text)) for index in names)
    if 2 * len(names) <= sum(map(_is_timed, pieces)) or 2 * capitals < len(names):
        return pieces
    if 2 * sum(bool(_label_of(pieces[index + 1])) for index in names) > len(names):
        return pieces
    joined: list[Piece | None] = list(pieces)
    for index in names:
        if joined[index]:
            name, below = pieces[index : index + 2]
            start = next(time for time in (name.start, name.end, below.start) if time is not None)
            until = below.until if name.until is None else name.until
            joined[index : index + 2] = Piece(name.place, f"{name.text}: {below.text}", start, below.end, until), None
    if (last := joined[-1]) and _TEAMS_NOTICE.fullmatch(last.text):
        draft.warn(last.place, _("The program's own notice was left out"))
        joined.pop()
    return list(filter(None, joined))


def _ends(name: str) -> tuple[str, str]:
    return name.split()[0], name.split()[-1]


def _without_heading(pieces: list[Piece], first: int, draft: Draft) -> list[Piece]:
    """A title, a date and the like stand above the first turn, and are neither sentences nor a speaker's."""
    speaking = set(map(_label_of, pieces[first:])) - {None}
    for index, piece in enumerate(pieces[:first]):
        spoken = _label_of(piece) in speaking or len(piece.text) > 120 or _ends_a_sentence(piece.text)
        if spoken and pieces[first].start != 0:
            return pieces[index:]
        draft.warn(piece.place, _("Text before the first cue was left out"))
    return pieces[first:]


def _attributed(pieces: Sequence[Piece], draft: Draft) -> Iterator[_Attributed]:
    """One with no label goes on in the voice above it."""
    blocks: list[list[Piece]] = []
    for piece in pieces:
        if not blocks or _label_of(piece):
            blocks.append([])
        blocks[-1].append(piece)
    said = [Turn(None, "\n".join(piece.text for piece in block)) for block in blocks]
    labels = Labels([[turn] for turn in said])
    speaker = None
    for block, whole in zip(blocks, said, strict=True):
        cut = labels.cut(whole)
        for piece, turn in zip(
            block, [Turn(None, each.text) for each in block] if cut == [whole] else cut, strict=True
        ):
            opens = bool(turn.doubtful) or turn.text.strip() != piece.text
            is_anothers = not opens and _is_another_voice(piece, labels.people, speaker)
            # A longer label may also be the speaker's own words, which then have lost their name.
            if turn.doubtful or (is_anothers and not _OTHER_VOICES.fullmatch(_label_of(piece) or "")):
                draft.warn(piece.place, _("A label that may be a speaker's name was left among the words"))
            opens = opens or is_anothers
            speaker = turn.speaker if opens else speaker
            yield piece, turn._replace(speaker=speaker), opens
