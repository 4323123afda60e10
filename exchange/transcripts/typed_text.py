"""A transcript as people type it: `Name:` turns, with timecodes here and there."""

import re
from collections.abc import Iterator, Sequence

from domain.media.speaker_labels import Labels, Turn
from domain.text.messages import _
from domain.text.names import fold
from exchange.transcripts.builder import Draft, check_count, line_at
from exchange.transcripts.timecodes import LABELLED, Line, Piece, pieces_in
from exchange.transcripts.turn_times import TypedTurn, no_times

_NAME = re.compile(r"[^\W\d_][^:\[\]!?…]{0,59}(?<![.,;])|\w+ \w\.")
_TABBED = re.compile(r"^((?:[\d\[(#]\S+\s+)?[^\W\d_][^:\t\[\](#!?.,]{0,39}?) *\t+(?=[^\d\s\[(#])")
_BOLD = re.compile(r"\*\*([^*]{1,80})\*\*")
_OTHER_VOICES = ("domanda", "risposta", "tutti", "insieme", "coro", "question", "answer", "all", "both", "chorus")
"""They name no person, but what follows them is not the last speaker's."""
_TEAMS_NOTICE = re.compile(
    r".{1,80} (?:(?:started|stopped) transcription|(?:ha \w+ la trascrizione|trascrizione (?:avviata|arrestata)))"
)


def lines_of(text: str) -> list[Line]:
    lines = []
    for number, line in enumerate(re.split("\r\r\n|\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]", text), 1):
        if line.strip():
            lines.append(Line(line_at(number), line))
            check_count(lines[-1].place, len(lines) // 3)
    return lines


def typed_turns(lines: Sequence[Line], draft: Draft) -> list[TypedTurn]:
    tidied = [Line(place, kept) for place, text in lines if (kept := _tidy(text))]
    if 2 * sum(bool(_TABBED.match(line.text)) for line in tidied) > len(tidied):
        tidied = [Line(place, _TABBED.sub(r"\1: ", text)) for place, text in tidied]
    pieces = list(pieces_in(tidied))
    if pieces and not any(map(_is_timed, pieces)):
        raise no_times()
    pieces = _without_heading(_names_as_labels(pieces, draft), draft)
    turns: list[TypedTurn] = []
    words: list[list[str]] = []
    ended = None
    for piece, (speaker, text, doubtful), opens in _attributed(pieces):
        if doubtful:
            draft.warn(piece.place, _("A label that may be a speaker's name was left among the words"))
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


def _tidy(text: str) -> str:
    text = _BOLD.sub(r"\1", text)
    return re.sub("[\u200b\u200e\u200f\ufeff]", "", text).replace("\xa0", " ").replace("\u202f", " ").strip()


def _is_timed(piece: Piece) -> bool:
    return piece.start is not None or piece.end is not None


def _label_of(piece: Piece) -> str | None:
    found = None if piece.within_line and piece.text[0].islower() else LABELLED.match(piece.text)
    return fold(found[1] or found[2]) if found else None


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


def _without_heading(pieces: list[Piece], draft: Draft) -> list[Piece]:
    """A title, a date and the like stand above the first time, and are neither sentences nor a speaker's turns."""
    first = next((index for index, piece in enumerate(pieces) if _is_timed(piece)), 0)
    speaking = set(map(_label_of, pieces[first:])) - {None}
    for index, piece in enumerate(pieces[:first]):
        spoken = _label_of(piece) in speaking or len(piece.text) > 120 or piece.text.rstrip('"»”')[-1:] in ".?!…"
        if spoken and pieces[first].start != 0:
            return pieces[index:]
        draft.warn(piece.place, _("Text before the first cue was left out"))
    return pieces[first:]


def _attributed(pieces: Sequence[Piece]) -> Iterator[tuple[Piece, Turn, bool]]:
    """With whether each opens a turn. One with no label goes on in the voice above it."""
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
            opens = bool(turn.doubtful) or turn.text.strip() != piece.text or _label_of(piece) in _OTHER_VOICES
            speaker = turn.speaker if opens else speaker
            yield piece, turn._replace(speaker=speaker), opens
