"""Playing through the page, as people at a table do."""

from contextlib import contextmanager

from playwright.sync_api import expect


def standing(page):
    return page.locator("#standing")


@contextmanager
def moving(page, moves=1):
    """Waits until the page shows the moves that the block makes."""
    before = int(standing(page).get_attribute("data-move"))
    yield
    page.locator(f'#standing[data-move="{before + moves}"]').wait_for(state="attached")
    expect(page.locator("form[aria-busy]")).to_have_count(0)


def press(scope, name, moves=1):
    """By keyboard, which no guard against double taps slows down."""
    page = getattr(scope, "page", scope)
    with moving(page, moves):
        scope.get_by_role("button", name=name, exact=True).press("Enter")


def throw(page, *dice):
    form = page.locator("#moves")
    if len(dice) == 2:
        form.get_by_role("radio", name=str(dice[0])).check()
    press(form, str(dice[-1]))


def unfold(scope, summary):
    fold = scope.locator("details > summary").filter(has_text=summary).filter(visible=True).first
    if fold.locator("..").get_attribute("open") is None:
        fold.click()
    return fold.locator("..")


def game_of(page):
    expect(standing(page)).to_be_visible()
    return page.url.split("/")[4]


def seat_link(page, player):
    unfold(page, "Phones and projector").get_by_role("button", name=f"Show the code : {player}").press("Enter")
    link = page.get_by_role("dialog").get_by_role("link").get_attribute("href")
    page.get_by_role("button", name="Done, hide it").click()
    return link
