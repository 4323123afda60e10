"""Captions that roll up the screen, so that each cue shows again the last lines of the one before."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from domain.media.speaker_labels import Turn
from domain.text.messages import _
from exchange.transcripts.builder import Draft, line_at
from exchange.transcripts.subtitle_blocks import Block

_FLASH_MS = 50
"""Too short to say anything in. YouTube puts a cue of 10 ms between two lines."""
_SCREEN_LINES = 4

Caption = tuple[Block, list[Turn]]


def unrolled(captions: Sequence[Caption], draft: Draft) -> Sequence[Caption]:
    """Each line once, in the cue that first shows it. Only a file that rolls as a habit is changed.

    A cue that lasts always keeps its last line, so what somebody says twice is there twice.
    """
    blocks, lines = [block for block, _turns in captions], [_lines(turns) for _block, turns in captions]
    carried = [0] * len(blocks)
    for index, (above, block) in enumerate(pairwise(blocks), 1):
        if abs(block.timing.start_ms - above.timing.end_ms) <= 2 * _FLASH_MS:
            most = min(len(lines[index]) - (not _flashes(block)), _SCREEN_LINES)
            carried[index] = max(
                (n for n in range(1, most + 1) if lines[index][:n] == lines[index - 1][-n:]), default=0
            )
    flashes = sum(_flashes(block) and count > 0 for block, count in zip(blocks, carried, strict=True))
    rolls = sum(count > 0 and lines[index] != lines[index - 1] for index, count in enumerate(carried))
    if not (4 * flashes >= len(blocks) or (rolls > 2 and 3 * rolls >= 2 * len(blocks))):
        return captions
    kept: list[Caption] = []
    for block, shown, count in zip(blocks, lines, carried, strict=True):
        if count:
            draft.warn(line_at(block.line), _("The captions roll, and a line shown again was kept only once"))
        voices = groupby(shown[count:], key=lambda line: line.speaker)
        if turns := [Turn(speaker, "".join(f"{line.text}\n" for line in said)) for speaker, said in voices]:
            kept.append((block, turns))
    return kept


def _flashes(block: Block) -> bool:
    return 0 <= block.timing.end_ms - block.timing.start_ms <= _FLASH_MS


def _lines(turns: Sequence[Turn]) -> list[Turn]:
    return [
        Turn(turn.speaker, " ".join(line.split())) for turn in turns for line in turn.text.split("\n") if line.strip()
    ]
