"""Corrects what an evening is called, and when and where it was played."""

from archive.archive import Archive, retried
from archive.games.duplicates import note_corrected
from domain import streams
from domain.errors import Forbidden
from domain.input_types import Shown
from domain.play.events import EveningCorrected
from domain.play.history import Play
from domain.play.set_up import EveningChanges
from domain.privacy.levels import DEFAULT_LEVEL, LevelSet, Viewer
from domain.text.day_doubts import past_day_doubts
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import Words, words_in


def may_correct(archive: Archive, viewer: Viewer, play: Play) -> bool:
    """A member may correct the evening that they entered, until an archivist has given it another level."""
    if viewer.may("archivist") or not viewer.may("member"):
        return viewer.may("archivist")
    stream = streams.game(play.evening.id)
    opened = archive.log.streams([stream], first_and=LevelSet)[stream][0]
    return opened.stamp.recorded_by == viewer.recorder and play.level == DEFAULT_LEVEL


def require_to_correct(archive: Archive, viewer: Viewer, play: Play) -> None:
    if not may_correct(archive, viewer, play):
        raise Forbidden(_("Only an archivist, or whoever entered this evening, can correct it."))


@retried
def correct_evening(archive: Archive, viewer: Viewer, game: str, changes: EveningChanges) -> list[Wording]:
    """A title or a place may be corrected for somebody's sake, so the one that it replaces is for archivists."""
    viewer.require("member")
    deposit, (play, head) = archive.deposit(viewer), archive.plays.visible(game, viewer)
    require_to_correct(archive, viewer, play)
    evening, given = play.evening, changes.model_fields_set

    def label(name: str, now: Words | None, text: Shown | None) -> Words | None:
        if name not in given or (now and (kept := deposit.gate.read(now)) and kept.value == text):
            return now
        return None if text is None else deposit.keep(text, "note", head.stream, 0)

    corrected = EveningCorrected(
        title=label("title", evening.title, changes.title),
        played_on=changes.played_on if "played_on" in given else evening.played_on,
        place=label("place", evening.place, changes.place),
    )
    after = play.curated([corrected])
    if after.evening == evening:
        return []
    is_redated = corrected.played_on != evening.played_on
    warnings = viewer.heed(past_day_doubts(corrected.played_on, deposit.gate.today) * is_redated)
    commit = archive.commit(viewer, deposit)
    commit.add(head, [corrected])
    replaced = (each for each in words_in([evening.title, evening.place]) if each not in words_in(corrected))
    commit.close(head, [each for each in replaced if deposit.gate.unjudged(each)], "archivists")
    note_corrected(archive, commit, after)
    archive.log.store(commit)
    return warnings
