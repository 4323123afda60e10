"""The transcript editor in Chromium, on three hours of sound and a draft of 3,000 cues."""

import random
import wave
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import Page, sync_playwright

from api.wiring import Custode
from archive.recordings.commands import Recordings, Target
from benchmarks.rig import Figure, Rig, seconds, serving
from domain.privacy.levels import OPERATOR
from tests.association import Association
from tests.browser.site import FLAGS, Site, chromium_path
from tests.editing import draft
from tests.jobs import run_jobs

CUES, MINUTES, RATE = 3000, 180, 8000
WORDS = "il pane si faceva di notte nel forno del paese con la farina di segale e l’acqua della fonte".split()  # noqa: SIM905
_TYPING = "#cues textarea:focus"
_UNTIL_DRAWN = """addEventListener("keydown", ({ timeStamp }) => {
  const frame = new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  window.drawn = frame.then(() => performance.now() - timeStamp);
}, true)"""


def seed(custode: Custode, folder: Path) -> str:
    chance, times = random.Random(1), np.arange(60 * RATE) / RATE
    minute = np.sin(900 * times) * (np.sin(9 * times) * np.sin(0.7 * times)).clip(0) * 9000
    with wave.open(str(path := folder / "interview.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(minute.astype("<i2").tobytes() * MINUTES)
    recording = Recordings(custode.archive, OPERATOR).add(path, Target(None, None, None)).id
    draft(custode.archive, recording, *(" ".join(chance.choices(WORDS, k=10)) for _ in range(CUES)))
    run_jobs(custode.archive)
    return recording


class Stopwatch:
    """Also counts the processor time of the page's own thread, which a busy machine hardly changes."""

    def __init__(self, page: Page) -> None:
        self._page, self._devtools = page, page.context.new_cdp_session(page)
        self._devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def figures(self, work: str, key: str, before: str = "") -> Iterator[Figure]:
        times, efforts = [], []
        for _ in range(40):
            if before:
                self._press(before)
            started = self._effort()
            times.append(self._press(key))
            efforts.append(self._effort() - started)
        yield Figure(f"{work}, until it is drawn", median(times), "ms")
        yield Figure(f"{work}, processor time", median(efforts), "ms")

    def _press(self, key: str) -> float:
        self._page.keyboard.press(key)
        return float(self._page.evaluate("drawn"))

    def _effort(self) -> float:
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))


def measure(site: Site, recording: str) -> Iterator[Figure]:
    page = site.open(f"/recordings/{recording}/edit?t={CUES // 2}", "archivist")
    page.wait_for_selector(_TYPING)
    openings = [seconds(lambda: (page.reload(), page.wait_for_selector(_TYPING))) for _ in range(5)]
    yield Figure("opening, until one can type", median(openings), "s")
    page.wait_for_selector("#drawing", state="hidden")
    page.evaluate(_UNTIL_DRAWN)
    watch = Stopwatch(page)
    yield from watch.figures("a keystroke", "a")
    yield from watch.figures("a split", "Enter", before="a")
    page.keyboard.press("Escape")
    yield from watch.figures("a keystroke while it plays", "a")


def run(rig: Rig) -> Iterator[Figure]:
    with rig.vacant() as settings, Custode(settings) as custode:
        recording = seed(custode, rig.folder)
        with serving(settings) as client, sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
            yield from measure(Site(chromium, Association(custode), f"http://127.0.0.1:{client.port}"), recording)
