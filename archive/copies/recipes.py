"""Which copies a recording has."""

from collections.abc import Collection, Iterable

from domain.media.copies import Recipe
from domain.media.recordings import Recording
from domain.media.stretches import Stretch, within, without
from domain.privacy.levels import LEVELS, PUBLIC, Viewer
from domain.values import Id


def recipe_for(
    recording: Recording, original: str, viewer: Viewer, clip: Stretch | None = None, narrator: Collection[Id] = ()
) -> Recipe:
    silenced = recording.silenced_for(viewer, narrator)
    return Recipe(original, recording.media_type, within(silenced, clip) if clip else silenced, clip)


def recipes(recording: Recording, original: str) -> list[Recipe]:
    """All that anybody can be given, at any level or on a narrator's own page. Any other copy is deleted."""
    closers = {person for closure in recording.closures for person in closure.people}
    # A narrator has closed nothing, or has done so under one id, or under several that were merged since.
    narrators = [{"nobody"}, *({each} for each in closers), *(set(each.people) for each in recording.closures), closers]
    hearers = [*((Viewer(level), ()) for level in LEVELS), *((PUBLIC, each) for each in narrators)]
    return _heard_by(recording, original, hearers)


def recipes_to_prepare(recording: Recording, original: str) -> list[Recipe]:
    """By its level alone, so that the copy is ready when a consent widens or an embargo ends."""
    viewers = (viewer for viewer in map(Viewer, LEVELS) if viewer.sees(recording.level))
    return _heard_by(recording, original, [(viewer, ()) for viewer in viewers])


def _heard_by(recording: Recording, original: str, hearers: Iterable[tuple[Viewer, Collection[Id]]]) -> list[Recipe]:
    clips = [None, *(clip.stretch_ms for clip in recording.stretches.clips)]
    found = {recipe_for(recording, original, viewer, clip, ids): 0 for viewer, ids in hearers for clip in clips}
    return [each for each in found if not each.clip or without([each.clip], [*each.silenced, *recording.stretches.cut])]
