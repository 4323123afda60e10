"""Somebody who finds each button by the name that the guide gives it, in their language, and takes pictures."""

import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from api.pages.guide.text import DENSITY, FOLDER
from tests.guide.source import italian_names

NARROW = {"width": 560, "height": 900}
"""So that a picture can still be read on a phone."""


class Volunteer:
    def __init__(self, language, pictures):
        self.language, self.pictures, self.page = language, pictures / language, None
        self._italian = italian_names()
        source = " ".join((FOLDER / f"{language}.md").read_text("utf-8").split())
        self._quoted = set(re.findall(r"\*\*(.*?)\*\*", source))

    def arrive(self, site, path):
        self.page = site.open(path, size=NARROW, language=self.language, device_scale_factor=DENSITY)

    def name(self, english):
        names = ({english} if self.language == "en" else self._italian[english]) & self._quoted
        assert names, f"The guide does not speak of “{english}”."
        return re.compile(rf"^\W*({'|'.join(map(re.escape, names))})(?!\w)")

    def control(self, english):
        name, page = self.name(english), self.page
        found = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name))
        found = found.or_(page.locator("summary").filter(has_text=name)).filter(visible=True)
        found.first.wait_for()
        page.wait_for_load_state()
        whole = found.filter(has_text=re.compile(rf"{name.pattern}\W*$"))
        return (whole if whole.count() else found).first

    def press(self, *names):
        """By keyboard, which no guard against double taps slows down."""
        for english in names:
            control = self.control(english)
            leads_to = control.evaluate("(each) => each.hasAttribute('download') ? null : each.href")
            control.press("Enter")
            if leads_to:
                self.page.wait_for_url(lambda url, leads_to=leads_to: url == leads_to)

    def open(self, text):
        """By a title or a name from the archive."""
        link = self.page.locator("main").get_by_role("link", name=text).first
        address = link.evaluate("(each) => each.href")
        link.click()
        self.page.wait_for_url(lambda url: url == address)

    def field(self, english):
        return self.page.get_by_label(self.name(english)).and_(self.page.locator("input:visible")).first

    def sees(self, *names):
        for english in names:
            expect(self.page.get_by_text(self.name(english)).filter(visible=True).first).to_be_visible()

    def fill(self, **by_name):
        self.page.wait_for_load_state()
        for name, text in by_name.items():
            self.page.locator(f"main [name={name}]:visible").first.fill(text)

    def saved(self):
        """Waits for the note that says so, and takes it away."""
        notes = self.page.locator("#toast p")
        notes.first.wait_for()
        assert "grave" not in (notes.first.get_attribute("class") or ""), notes.first.inner_text()
        notes.evaluate_all("(notes) => notes.forEach((each) => each.remove())")

    def picture(self, name, first, last=None, *, height=620, width=None, margin=10):
        """From the top of one element to the foot of another, across the page."""
        page = self.page
        page.set_viewport_size({"width": width or NARROW["width"], "height": 1600})
        page.locator(last or first).first.wait_for()
        page.evaluate("document.activeElement.blur(), document.querySelector('#toast').replaceChildren()")
        page.wait_for_function("() => [...document.images].every((each) => each.complete || each.loading == 'lazy')")
        page.locator(first).first.evaluate("(each) => each.scrollIntoView()")
        page.wait_for_timeout(600)  # A map and a waveform are drawn anew for the new width.
        top, foot = (page.locator(each).first.bounding_box() for each in (first, last or first))
        tall = min(height, foot["y"] + foot["height"] - top["y"] + 2 * margin)
        clip = {"x": 0, "y": top["y"] - margin, "width": page.viewport_size["width"], "height": tall}
        with Image.open(BytesIO(page.screenshot(clip=clip))) as taken:
            taken.thumbnail((1200, 1200), Image.Resampling.LANCZOS)
            self.pictures.mkdir(parents=True, exist_ok=True)
            taken.convert("RGB").save(self.pictures / f"{name}.webp", quality=62, method=6)
        page.set_viewport_size(NARROW)
