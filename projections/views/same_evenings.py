"""Whether the notes that somebody is about to copy have been copied before."""

from domain.play.set_up import SetUp
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.names import fold
from domain.text.wording import Wording
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.views.game_list import Wanted, list_games


def copied_before(projector: Projector, viewer: Viewer, set_up: SetUp) -> list[Wording]:
    """A doubt, if the viewer can see a game of this kind, day and players."""
    if not (day := set_up.played_on):
        return []
    names = {fold(player.name) for player in set_up.players}
    found = list_games(projector, viewer, Page(100), Wanted(set_up.game, since=day, until=day)).items
    again = any(set(map(fold, each.players)) == names for each in found)
    return [_("The archive already has an evening of this game, on this day and with these players.")] * again
