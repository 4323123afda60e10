"""What holds at every table, whatever the game."""

import pytest
from playwright.sync_api import expect

from api.wiring import Custode
from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from projections.views.replays import Board
from tests.association import Association, ocanto_record, tells
from tests.browser.site import INSECURE_HOST, PHONE, barriers
from tests.browser.tables import moving, press, standing, throw, unfold
from tests.media import make_media

TO_A_TELLING = tells("")[0]
BYTES_HEARD = """import("/static/takes.js").then(async ({all, soundOf}) =>
    (await Promise.all((await all()).map(soundOf)))[0]?.size)"""


@pytest.fixture
def game(ours):
    return ours.add(ocanto_record(TO_A_TELLING), level="public")


def told(page):
    return page.locator("#moves").get_by_label("What was told")


def recordings(ours, game):
    return Board.open(ours.archive, game, OPERATOR).recordings()


def test_the_first_admin_names_the_archive_signs_out_and_in_and_chooses_a_language(site, ours):
    page = site.open(f"/link/{Keys(ours.archive, OPERATOR).setup().token}", language="it", size=PHONE)
    page.get_by_label("Nome dell’associazione").fill("Amici <del> Filò")
    page.get_by_label("Nome utente").fill("segretaria")
    page.get_by_label("Scegli una password").fill("corta")
    page.get_by_role("button", name="Salva ed entra").click()
    expect(page.get_by_label("Scegli una password")).to_have_accessible_description(
        "La password deve avere da 10 a 1000 caratteri."
    )
    assert barriers(page) == []
    page.get_by_label("Scegli una password").fill("una frase lunga")
    page.get_by_role("button", name="Salva ed entra").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Amici <del> Filò")
    expect(page.get_by_role("link", name="Comincia una partita")).to_be_visible()

    page.get_by_role("link", name="English").click()
    page.get_by_role("button", name="Sign out").click()
    page.goto("/new")
    assert barriers(page) == []
    page.get_by_role("main").get_by_role("link", name="Sign in").click()
    page.get_by_label("Username").fill("segretaria")
    page.get_by_label("Password").fill("una frase lunga")
    page.get_by_role("button", name="Sign in").click()

    expect(page.get_by_role("heading", level=1)).to_have_text("What shall we play?")
    assert barriers(page) == []


def test_a_projector_follows_another_process_and_a_withdrawal_of_consent(site, ours, game):
    ours.consent("Anna", "public", named=True)
    projector = site.open(f"/games/{game}/projector", reduced_motion="no-preference")

    with Custode(ours.custode.settings) as other:
        elsewhere = Association(other)
        elsewhere.move(game, tells("Il pane di una volta.")[1])
        expect(projector.locator("#last")).to_contain_text("Il pane di una volta.")
        assert barriers(projector) == []
        elsewhere.consent("Anna", "members")

    expect(projector.locator("#last")).to_contain_text("These words are withheld.")
    assert "Anna" not in projector.content()


def test_typed_text_outlives_a_reload_an_undo_and_somebody_elses_move(site, ours, game):
    page = site.open(f"/games/{game}/table", "member")
    told(page).fill("La nonna diceva")
    page.reload()
    expect(told(page)).to_have_value("La nonna diceva")
    told(page).press("End")
    with moving(page):
        ours.move(game, {"move": "register", "player": "Bruno", "title": "Intanto"})
    page.keyboard.type(" così.")
    press(page, "Trial passed")
    expect(page.locator("#last")).to_contain_text("La nonna diceva così.")

    press(page, "Undo the last move")
    expect(told(page)).to_have_value("La nonna diceva così.")
    ours.move(game, tells("Altro.")[1])

    expect(page.locator("#unsent blockquote")).to_have_text("La nonna diceva così.")
    page.get_by_role("button", name="Throw it away").click()
    expect(page.locator("#unsent")).to_be_empty()


def test_a_slow_double_tap_makes_one_move_though_the_next_button_is_already_there(site, ours):
    game = ours.add(ocanto_record())
    page = site.open(f"/games/{game}/table", "member")
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {get: () => window.now ?? 0})")
    for _ in range(2):
        page.get_by_role("radio", name="1").check()
        page.get_by_role("button", name="2", exact=True).click()
        expect(standing(page)).to_contain_text("Bruno’s turn")

    page.evaluate("window.now = 700")
    with moving(page):
        page.get_by_role("button", name="3", exact=True).click()

    assert [move["dice"] for move in ours.record(game)["moves"]] == [[1, 2], [1, 3]]


def test_a_move_whose_answer_is_lost_is_sent_again_even_after_a_reload_and_stored_once(site, ours, game):
    page = site.open(f"/games/{game}/table", "member")
    page.route("**/moves", lambda route: (route.fetch(), route.abort()))
    told(page).fill("Una volta sola.")
    page.get_by_role("button", name="Trial passed").click()
    expect(standing(page)).to_contain_text("Bruno’s turn")
    expect(page.locator("#moves")).to_have_js_property("inert", True)
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    page.wait_for_function("() => !Object.keys(sessionStorage).some((key) => key.startsWith('pending'))")

    page.context.set_offline(True)
    with moving(page):
        page.get_by_role("button", name="Let the archive throw").click()
        expect(page.locator("#offline")).to_be_visible()
        page.context.set_offline(False)

    expect(page.locator("#unsent")).to_be_empty()
    assert [move["move"] for move in ours.record(game)["moves"]] == ["roll", "trial", "roll"]


def test_a_registration_that_keeps_clashing_is_given_up_and_the_table_goes_on(site, ours, game):
    page, entry = site.open(f"/games/{game}/table", "member"), ours.enter("Da cancellare")

    def lose_the_answer(route):
        route.fetch()
        ours.erasure(entry, person=False).carry_out()
        route.abort()

    page.route("**/moves", lose_the_answer, times=1)
    page.locator("#register summary").first.click()
    page.locator("#register [name=player]").select_option("Anna")
    page.locator("#register [name=title]").fill("Il pane")
    page.locator("#register button.primary").click()
    expect(page.locator("#register .error, #toast p")).to_contain_text("Since an erasure")

    press(page, "Trial passed")
    assert [move["move"] for move in ours.record(game)["moves"]] == ["roll", "register", "trial"]


def test_one_tap_records_a_telling_and_its_move_attaches_it(site, ours, game):
    page = site.open(f"/games/{game}/table", "member", permissions=["microphone"])

    page.locator("#moves").get_by_role("button", name="Record the voice").click()
    while not page.evaluate(BYTES_HEARD):
        expect(page.locator("#takes")).to_contain_text("Recording.")
    press(page, "Trial passed")

    expect(page.locator("#last audio")).to_be_visible()
    ((move, media_type, heard),) = [(each.move, each.media_type, each.seconds > 0.5) for each in recordings(ours, game)]
    assert (move, media_type, heard) == (2, "audio/webm", True)

    press(page, "Undo the last move")
    expect(page.locator("#takes")).to_contain_text("is ready")
    press(page, "Trial passed")
    expect(page.locator("#last audio")).to_be_visible()
    assert [each.move for each in recordings(ours, game)] == [2, 4]

    press(page, "Undo the last move")
    page.locator("#moves").get_by_role("button", name="Record the voice").click()
    expect(page.locator("#takes")).to_contain_text("Recording.")
    ours.move(game, tells("Da un altro schermo.")[1])
    expect(page.get_by_role("button", name="With the last telling")).to_have_count(2)


def test_over_plain_http_the_page_says_why_there_is_no_microphone_and_takes_a_file(site, ours, game):
    page = site.open(f"/games/{game}/table", "member", address=site.address.replace("127.0.0.1", INSECURE_HOST))
    moves = page.locator("#moves")
    moves.get_by_role("button", name="Record the voice").click()
    expect(moves.get_by_role("alert")).to_contain_text("only on the computer that runs Custode, or over HTTPS")

    moves.get_by_label("Choose an audio file").set_input_files(
        {"name": "a.ogg", "mimeType": "audio/ogg", "buffer": make_media("ogg")}
    )
    expect(page.locator("#takes")).to_contain_text("is ready")
    page.reload()
    expect(page.locator("#takes")).to_contain_text("is ready")
    ours.move(game, tells("Dal telefono.")[1])
    page.get_by_role("button", name="With the last telling").click()

    expect(page.locator("#last audio")).to_be_visible()
    assert [(each.move, each.media_type) for each in recordings(ours, game)] == [(2, "audio/ogg")]
    throw(page, 1, 2)
    press(unfold(page, "Correct or stop"), "Stop the game here")
    expect(standing(page)).to_contain_text("Nobody arrived")


def test_a_keyboard_makes_no_move_by_guess_and_undoing_twice_loses_neither_text(site, ours):
    game = ours.add(ocanto_record())
    page = site.open(f"/games/{game}/table", "member")
    page.get_by_role("radio", name="5").check()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="1", exact=True)).to_be_focused()
    form = unfold(page, "Entrust something")
    form.get_by_label("What would you like kept?").fill("Senza nome")
    page.keyboard.press("Enter")
    expect(form.get_by_role("alert")).to_have_text("Make a choice here.")

    for title in ("Prima", "Seconda"):
        form.get_by_label("Who").select_option("Bruno")
        form.get_by_label("What would you like kept?").fill(title)
        press(form, "Entrust it to the Register")
        expect(form.get_by_label("What would you like kept?")).to_have_value("")
    press(page, "Undo the last move")
    expect(form.get_by_label("What would you like kept?")).to_have_value("Seconda")
    with moving(page):
        page.keyboard.press("Enter")

    expect(form.get_by_label("What would you like kept?")).to_have_value("Prima")
    expect(page.locator("#unsent blockquote")).to_have_text("Seconda")
