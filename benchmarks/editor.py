"""The transcript editor in Chromium, on three hours of sound and a draft of 3,000 cues."""

import random
import wave
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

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
_UNTIL_DRAWN = """() => {
  window.times = [];
  const note = (event) => times.push(performance.now() - event.timeStamp);
  addEventListener("keydown", (event) => requestAnimationFrame(() => setTimeout(note, 0, event)), true);
}"""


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


def _pressed(page: Page, work: str, before: tuple[str, ...], key: str) -> Iterator[Figure]:
    """From the key's going down to the end of the next frame."""
    times = []
    for _ in range(40):
        for each in (*before, key):
            page.evaluate("times.length = 0")
            page.keyboard.press(each)
            page.wait_for_function("() => times.length")
        times.append(page.evaluate("times[0]"))
    yield Figure(f"{work}, median", median(times), "ms", most=50)
    yield Figure(f"{work}, p95", quantiles(times, n=20)[-1], "ms")


def measure(site: Site, recording: str) -> Iterator[Figure]:
    page = site.open(f"/recordings/{recording}/edit?t={CUES // 2}", "archivist")

    def opened() -> None:
        page.reload()
        page.wait_for_selector("#cues textarea:focus")

    page.wait_for_selector("#cues textarea:focus")
    yield Figure("opening, until one can type", median(seconds(opened) for _ in range(5)), "s", most=2)
    page.wait_for_selector("#drawing", state="hidden")
    page.evaluate(_UNTIL_DRAWN)
    yield from _pressed(page, "a keystroke", (), "a")
    yield from _pressed(page, "a split", ("a",), "Enter")
    page.keyboard.press("Escape")
    yield from _pressed(page, "a keystroke while it plays", (), "a")


def run(rig: Rig) -> Iterator[Figure]:
    with rig.vacant() as settings, Custode(settings) as custode:
        recording = seed(custode, rig.folder)
        with serving(settings) as client, sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
            yield from measure(Site(chromium, Association(custode), f"http://127.0.0.1:{client.port}"), recording)
