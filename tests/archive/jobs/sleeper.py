"""Work that never ends, in a module that a child loads quickly."""

import os
import time


def note_and_sleep(note, progress):
    (new := note.with_suffix(".new")).write_text(str(os.getpid()))
    new.rename(note)
    time.sleep(600)
