"""A recogniser that hears what a test says, for the orders and races that the real one is too slow for."""

import re
from unittest.mock import patch

from api.job_kinds import job_kinds
from domain.media.transcripts import SpokenCue
from domain.media.word_times import TimedWord
from domain.privacy.levels import OPERATOR
from exchange.speech import recognition
from exchange.speech.drafting import ask_for_draft
from exchange.speech.models import FILES
from projections.views.drafts import DRAFT
from tests.jobs import run_jobs


def heard(second, text):
    """Its words share that second evenly."""
    found, start = list(re.finditer(r"\S+", text)), second * 1000
    step = 1000 // len(found)
    words = [TimedWord(*word.span(), start + n * step, start + (n + 1) * step, 80) for n, word in enumerate(found)]
    return SpokenCue(start, start + 1000, text, words=words, state="drafted")


class Ear:
    """A piece for each text, a second long. It is deaf to nothing, not even to what it is told is silenced."""

    def __init__(self, ours, *texts):
        self.ours, self.texts, self.calls, self.before = ours, texts, [], {}
        self.folder = ours.custode.settings.models
        (self.folder / "tiny").mkdir(parents=True, exist_ok=True)
        for name in FILES:
            (self.folder / "tiny" / name).touch()

    def __call__(self, path, media_type, folder, model, take, **order):
        self.calls.append(order)
        for second in range(order["since_ms"] // 1000, len(self.texts)):
            self.before.pop(second, lambda: None)()
            take(recognition.Piece([heard(second, self.texts[second])], second * 1000 + 1000))

    def listening(self):
        return patch.object(recognition, "recognise", self)

    def ask(self, recording, viewer=OPERATOR, **choices):
        return ask_for_draft(self.ours.archive, self.folder, viewer, recording, **choices)

    def work(self):
        with self.listening():
            return run_jobs(self.ours.archive, {DRAFT: job_kinds(self.ours.custode)[DRAFT]})

    def draft(self, recording, **choices):
        self.ask(recording, **choices)
        return self.work()
