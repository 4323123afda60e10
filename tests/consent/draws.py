"""The step in which an archivist gives a trial the Generator's word, and then corrects it."""

from archive.register.draws import correct_draws
from domain.privacy.levels import OPERATOR
from exchange.draw_corrections import DrawChanges
from tests.consent.commands import step
from tests.consent.model import ARCHIVISTS


@step()
def correct_a_draw(run):
    trials = (each for each in run.model.standing(run.model.tellings) if not each.game.world)
    telling = run.pick([each for each in trials if not any(one.now.erased for one in each.speakers)])
    for word in (run.word(), run.word()):
        changes = DrawChanges(moves={str(telling.move): {"generated": [word]}})
        correct_draws(run.ours.archive, OPERATOR, telling.game.id, changes.amendments())
        for old in run.model.texts(telling, "drawn"):
            old.current, old.cap = False, ARCHIVISTS
        run.model.say(telling, drawn=word)
