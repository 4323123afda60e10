"""Citing some words as a historian does: by mouse, by keyboard, by touch, and with no script."""

from playwright.sync_api import expect

from tests.browser.site import INSECURE_HOST, PHONE, barriers
from tests.jobs import run_jobs, without_children
from tests.projections.citations.interviews import Interview, spoken

SAID = (
    spoken(0, "Ugo", "Che cosa si faceva?"),
    spoken(1, "Rosa", "🍞🍞 la pọ̈rta\r\n👩🏽‍🌾 al mulino di notte,", translation="To the mill by night"),
    spoken(2, "Rosa", "con la lanterna accesa."),
    spoken(3, "Rosa", "Poi a casa."),
)
RANGE = """word => {
  const text = [...document.querySelectorAll(".words")].find((each) => each.textContent.includes(word)).firstChild;
  const range = new Range(), start = text.data.indexOf(word);
  range.setStart(text, start), range.setEnd(text, start + word.length);
  return range;
}"""


def inside(page, word):
    box = page.evaluate(f"word => ({RANGE})(word).getBoundingClientRect().toJSON()", word)
    return box["x"] + box["width"] / 4, box["y"] + box["height"] / 2


def pasted(page):
    page.evaluate("document.body.append(Object.assign(document.createElement('textarea'), {id: 'notes'}))")
    page.locator("#notes").press("Control+v")
    return page.locator("#notes").input_value()


def test_a_reader_on_the_halls_network_selects_words_copies_their_citation_and_hears_just_them(site, ours):
    tape = Interview(ours, SAID)
    with without_children():
        run_jobs(ours.archive)
    page = site.open(f"/recordings/{tape.id}", address=site.address.replace("127.0.0.1", INSECURE_HOST))
    expect(page.locator(".translation")).to_contain_text("To the mill by night")

    page.mouse.move(*inside(page, "mulino"))
    page.mouse.down()
    page.mouse.move(*inside(page, "lanterna"), steps=3)
    page.mouse.up()
    expect(page.locator("#chosen")).to_have_text("mulino di notte, con la lanterna")
    assert barriers(page) == []
    page.locator("#citing").get_by_role("button", name="Copy the citation").click()
    citation = pasted(page)
    assert citation.startswith("Rosa, interviewed by Ugo, “Il mulino”, excerpt of a recording, at 0:01–0:03, Borgo")

    tape.correct(2, "con la lucerna accesa.")
    page.goto(citation.split()[-1])
    expect(page.locator("#as-cited .words")).to_have_text(["mulino di notte,", "con la lanterna"])
    expect(page.locator("#today .words")).to_have_text(["mulino di notte,", "con la lucerna"])
    page.get_by_role("button", name="Listen to these words").click()
    expect(page.locator("audio")).to_have_js_property("paused", False)
    expect(page.locator("audio")).to_have_js_property("paused", True)
    start, end = page.locator("audio").evaluate("sound => [sound.played.start(0), sound.played.end(0)]")
    assert (round(start), round(end)) == (1, 3)
    assert barriers(page) == []


def test_words_are_chosen_by_keyboard_and_by_touch_and_lines_with_no_script(site, ours):
    tape = Interview(ours, SAID)
    page = site.open(f"/recordings/{tape.id}", size=PHONE, has_touch=True)

    page.get_by_label("Cite line 3").press("Space")
    for key in ("ArrowRight", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#chosen")).to_have_text("la lanterna accesa. Poi")
    for key in ("Enter", "Enter"):
        page.keyboard.press(key)
    assert pasted(page).endswith("/excerpts/1-2.4-3.3-2000-4000")

    page.evaluate(f"getSelection().removeAllRanges(), getSelection().addRange(({RANGE})('al'))")
    expect(page.locator("#chosen")).to_have_text("al")
    panel, words = (
        page.locator("#citing").bounding_box(),
        page.evaluate(f"({RANGE})('al').getBoundingClientRect().bottom"),
    )
    assert words <= panel["y"]
    page.get_by_role("button", name="Begin one word earlier").tap()
    expect(page.locator("#chosen")).to_have_text("👩🏽‍🌾 al")

    page = site.open(f"/recordings/{tape.id}", java_script_enabled=False)
    for line in (4, 3):
        page.get_by_label(f"Cite line {line}").check()
    page.get_by_role("button", name="Cite the ticked lines").click()
    expect(page.locator(".words")).to_have_text(["con la lanterna accesa.", "Poi a casa."])


def test_whoever_looks_as_the_public_does_is_given_the_publics_citation(site, ours):
    tape = Interview(ours)
    ours.consent("Rosa", "public", named=False)
    page = site.open(f"/recordings/{tape.id}", "archivist")
    page.get_by_role("button", name="See it as the public does").click()
    expect(page.locator(".as-public")).to_be_visible()

    page.get_by_label("Cite line 3").check()

    expect(page.locator("#chosen")).to_have_text("con la lanterna accesa.")
    assert "Rosa" not in page.locator("body").inner_text()
