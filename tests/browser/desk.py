"""What a volunteer does on the curating pages."""

from contextlib import contextmanager
from fnmatch import fnmatch

from playwright.sync_api import expect

from tests.browser.site import barriers

MARKUP = '<img src=x id="injected">&amp;'


def press(within, label):
    """Once the button's page has its scripts."""
    button = within.get_by_role("button", name=label, exact=True).first
    button.wait_for()
    button.page.wait_for_load_state()
    button.click()


def follow(within, label):
    """Until the page that it leads to has wholly arrived."""
    link = within.get_by_role("link", name=label).first
    link.click()
    link.page.wait_for_load_state()


def name_a_stranger(page, label, name):
    """Until the offers have come, which move the buttons below them."""
    page.get_by_role("textbox", name=label).fill(name)
    expect(page.get_by_role("button", name=f"{name}: a new person")).to_be_visible()


def fill(within, **labelled):
    """An underscore stands for a space."""
    for label, text in labelled.items():
        within.get_by_label(label.replace("_", " ")).first.fill(text)


def choose_files(within, **contents):
    """An underscore stands for a dot."""
    files = [{"name": name.replace("_", "."), "mimeType": "", "buffer": data} for name, data in contents.items()]
    within.locator("[type=file]").set_input_files(files)


@contextmanager
def holding(page, pattern):
    """Keeps the next such request waiting. The list then holds its route."""
    held = []

    def hold(route):
        held.append(route)
        page.evaluate("window.held = true")

    page.route(lambda url: not held and fnmatch(url, pattern), hold)
    yield held
    page.wait_for_function("() => window.held")


def said(page, message):
    """Waits for the message, and takes it away, so that the next one like it is really the next."""
    note = page.locator("#toast p", has_text=message)
    expect(note).to_be_visible()
    note.evaluate_all("notes => notes.forEach((note) => note.remove())")


def is_sound(page, heading):
    """The page has arrived, has no barrier, and has made no element of anybody's markup."""
    expect(page.locator("h1")).to_contain_text(heading)
    page.wait_for_load_state()
    assert page.locator("#injected").count() == 0
    assert barriers(page) == []


def agreeing(page):
    page.on("dialog", lambda dialog: dialog.accept())
    return page
