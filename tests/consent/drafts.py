"""The step in which a machine drafts a transcript, which an archivist may release and take back."""

from archive.recordings.drafts import commands
from archive.recordings.drafts.pieces import keep_piece, next_task
from archive.state.items import find_recording
from domain.privacy.levels import OPERATOR
from tests.consent.commands import sounds, step
from tests.consent.model import MEMBERS, PUBLIC, Said
from tests.consent.planting import SECONDS
from tests.drafts import heard


@step()
def draft(run):
    transcribed = [said.owner for said in run.model.said if said.field == "cue"]
    blank = (each for each in sounds(run) if each not in transcribed and not each.erased)
    file = run.pick([each for each in blank if not any(one.now.erased for one in each.speakers)])
    archive, words = run.ours.archive, [run.word() for _ in range(SECONDS - 1)]
    commands.ask(archive, OPERATOR, file.id, "tiny", "it")
    task = next_task(archive, archive.gate(OPERATOR), find_recording(archive.log, file.id).recording)
    keep_piece(archive, task, [heard(*each) for each in enumerate(words)], task.stretch[1])
    cap = MEMBERS
    for released in run.pick([[], [True], [True, False]]):
        commands.release(archive, OPERATOR, file.id, released=released)
        cap = PUBLIC if released else MEMBERS
    run.model.said += [Said(word, file, "cue", None, second, cap=cap) for second, word in enumerate(words)]
