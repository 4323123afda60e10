from datetime import UTC, datetime, timedelta

import pytest

from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from tests.association import ocanto_record, tale_record

PASSWORD = "il pane di segale"
SESSION, GAMES = "/api/v1/session", "/api/v1/games"


@pytest.fixture
def now(ours):
    """The archive's time, as a list of one that a test moves on."""
    now = [datetime(2025, 8, 10, 21, tzinfo=UTC)]
    ours.archive.clock = lambda: now[0]
    return now


@pytest.fixture
def admin(ours, browser):
    return browser(headers=ours.bearer("admin"))


@pytest.fixture
def invite(admin):
    return lambda role="member": admin.post("/api/v1/invitations", json={"role": role}).json()


@pytest.fixture
def anna(browser, invite):
    """A member, signed in with a cookie."""
    client = browser()
    joined = client.post("/api/v1/links", json={"token": invite()["token"], "username": "Anna", "password": PASSWORD})
    client.headers["X-CSRF-Token"] = joined.json()["csrf_token"]
    return client


def sign_in(client, username="Anna", password=PASSWORD):
    return client.post(SESSION, json={"username": username, "password": password})


def level(client, **request):
    return client.get(SESSION, **request).json().get("level")


def test_each_event_says_which_account_recorded_it(anna, ours):
    game = anna.post(GAMES, json=ocanto_record()).json()["id"]

    assert {line["event"]["recorded_by"] for line in ours.events(game)} == {anna.get(SESSION).json()["account"]["id"]}


@pytest.mark.parametrize("cheap_passwords", [False])
def test_no_password_or_token_is_stored_as_it_is(anna, ours):
    token = anna.post("/api/v1/tokens").json()["token"]

    stored = str([ours.sql(f"SELECT * FROM {table}") for table in ("accounts", "credentials", "sign_ins")])

    assert "$argon2id$v=19$m=65536,t=3," in stored
    assert [secret for secret in (PASSWORD, token, anna.cookies["custode_session"]) if secret in stored] == []


@pytest.mark.parametrize(("address", "secure"), [("http://testserver", False), ("https://testserver", True)])
def test_the_cookie_is_out_of_reach_of_scripts_and_other_sites(anna, browser, address, secure):
    cookie = sign_in(browser(base_url=address), " ANNA ").headers["set-cookie"]

    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, "Secure" in cookie) == (True, True, secure)


@pytest.mark.parametrize(
    "headers",
    [
        {"X-CSRF-Token": ""},
        {"X-CSRF-Token": "0" * 64},
        {"Origin": "http://altro.example"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_cookie_alone_writes_nothing(anna, headers):
    assert anna.post(GAMES, json=ocanto_record(), headers=headers).status_code == 403
    assert anna.post("/sign-out", data={"csrf": "x"}).status_code == 403
    assert anna.post(GAMES, json=ocanto_record(), headers={"Origin": "http://testserver"}).status_code == 201


def test_signing_out_ends_the_session_on_the_server_too(anna, browser):
    copied = browser(cookies=dict(anna.cookies))
    assert level(copied) == "members"

    anna.delete(SESSION)

    assert level(copied) == "public"


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(anna, browser):
    answers = [sign_in(browser(), *given) for given in (("Anna", "sbagliata"), ("Nessuno", PASSWORD), ("Anna", "\x00"))]

    assert {(answer.status_code, answer.text) for answer in answers} == {(401, answers[0].text)}


def test_five_failures_shut_a_username_out_for_a_quarter_of_an_hour(now, anna, browser):
    failures = [sign_in(browser(client=(f"10.0.0.{number}", 1)), password="x").status_code for number in range(5)]

    shut = sign_in(browser())
    now[0] += timedelta(minutes=15)

    assert (failures, shut.status_code, shut.headers["retry-after"]) == ([401] * 5, 429, "900")
    assert sign_in(browser()).status_code == 201


def test_one_address_cannot_try_name_after_name(anna, browser, monkeypatch):
    monkeypatch.setattr("archive.accounts.passwords.FAILURES_FROM_AN_ADDRESS", 2)

    assert [sign_in(browser(), name).status_code for name in ("Anna", "a", "Anna", "b", "c")] == [
        201,
        401,
        201,
        401,
        429,
    ]
    assert sign_in(browser(client=("10.0.0.9", 1))).status_code == 201


def test_an_invitation_works_once_and_survives_a_look_and_a_refused_form(anna, browser, invite):
    link, client = invite("archivist")["link"], browser(headers={"Accept-Language": "en-GB,it;q=0.5"})

    assert "Create your account" in client.get(link).text
    weak = client.post(link, data={"username": "<b>Bea", "password": "corta"})
    taken = client.post(link, data={"username": "anna", "password": PASSWORD})
    blank = client.post(link, data={"username": " ", "password": PASSWORD})
    home = client.post(link, data={"username": "<b>Bea", "password": PASSWORD})

    assert (weak.status_code, taken.status_code, blank.status_code) == (422, 409, 422)
    assert 'value="&lt;b&gt;Bea"' in weak.text
    assert (">&lt;b&gt;Bea</a>" in home.text, level(client)) == (True, "archivists")
    assert browser().post(link, data={"username": "Altra", "password": PASSWORD}).status_code == 404


def test_links_and_sessions_expire_and_tokens_do_not(now, anna, browser, invite, admin):
    link = invite()["link"]

    now[0] += timedelta(days=7)
    assert (browser().get(link).status_code, level(anna)) == (404, "members")
    now[0] += timedelta(days=7)
    assert (level(anna), level(admin)) == ("public", "archivists")


def test_a_reset_shuts_out_whoever_had_the_old_password(anna, admin, browser):
    token = {"Authorization": f"Bearer {anna.post('/api/v1/tokens').json()['token']}"}

    link = admin.post("/api/v1/accounts/anna/reset").json()["link"]
    browser().post(link, data={"password": "una frase nuova"})

    assert (level(anna), browser().get(GAMES, headers=token).status_code) == ("public", 401)
    assert [sign_in(browser(), password=each).status_code for each in (PASSWORD, "una frase nuova")] == [401, 201]


def test_a_link_is_no_token_and_a_token_is_no_link(anna, browser, invite):
    token = anna.post("/api/v1/tokens").json()["token"]

    assert browser().get(GAMES, headers={"Authorization": f"Bearer {invite()['token']}"}).status_code == 401
    assert browser().post(f"/link/{token}", data={"password": "una frase nuova"}).status_code == 404


def test_a_token_is_revoked_by_its_holder_and_by_no_other_member(anna, browser, ours):
    issued, other = (
        anna.post("/api/v1/tokens", json={"label": "script"}).json(),
        browser(headers=ours.bearer("archivist")),
    )
    program = browser(headers={"Authorization": f"Bearer {issued['token']}"})

    assert issued["id"] not in other.get("/api/v1/tokens").text
    assert (other.delete(f"/api/v1/tokens/{issued['id']}").status_code, level(program)) == (404, "members")
    assert anna.delete(f"/api/v1/tokens/{issued['id']}").status_code == 204
    assert (program.get(GAMES).status_code, program.get(GAMES).headers["www-authenticate"]) == (401, "Bearer")


def test_a_change_of_account_holds_from_the_next_request(anna, admin, browser):
    admin.patch("/api/v1/accounts/Anna", json={"role": "researcher"})
    assert level(anna) == "researchers"

    admin.patch("/api/v1/accounts/Anna", json={"disabled": True})
    assert (level(anna), sign_in(browser()).status_code) == ("public", 401)

    own = admin.get(SESSION).json()["account"]["id"]
    assert admin.patch(f"/api/v1/accounts/{own}", json={"disabled": True}).status_code == 409


def test_only_one_of_the_printed_set_up_links_makes_an_admin(ours, browser):
    first, second = (Keys(ours.archive, OPERATOR).setup().token for _ in range(2))

    browser().post(f"/link/{first}", data={"username": "Prima", "password": PASSWORD})

    assert browser().post(f"/link/{second}", data={"username": "Seconda", "password": PASSWORD}).status_code == 404
    assert Keys(ours.archive, OPERATOR).setup() is None


@pytest.fixture
def table(anna):
    """A game in which it is Anna's turn to read the story."""
    return anna.post(GAMES, json=tale_record()).headers["location"]


def seat_of(player, table, member, browser):
    issued = member.post(f"{table}/seats", json={"player": player}).json()
    return browser(headers={"Authorization": f"Bearer {issued['token']}"}), issued


def test_a_seat_link_makes_its_own_moves_in_its_own_game_and_nothing_else(anna, table, browser, ours):
    seat, _ = seat_of(" anna", table, anna, browser)
    other = anna.post(GAMES, json=tale_record(world="Altrove")).headers["location"]
    story = {"move": "story", "player": "Anna", "text": "Un tempo."}
    not_its_own = [
        {"move": "end"},
        {"move": "retract", "to": 0},
        {"move": "adjust", "player": "Anna", "reason": "x", "set": {"sparks": 99}},
        {"move": "register", "player": "Bruno", "title": "x"},
        {"move": "deal"},
    ]

    assert [seat.post(f"{table}/moves", json=move).status_code for move in not_its_own] == [403] * 5
    assert seat.post(f"{other}/moves", json=story).status_code == 403
    assert seat.post(f"{table}/moves", json=story).json()["state"]["move"] == 1
    assert [seat.get(path).status_code for path in (table, f"{table}/replay", f"{table}/record", other)] == [
        200,
        404,
        404,
        404,
    ]
    assert ours.events(table.rpartition("/")[2])[-1]["event"]["recorded_by"] == "seat-0"


def test_a_seat_link_is_revoked_or_replaced(anna, table, browser):
    first, _ = seat_of("Bruno", table, anna, browser)
    second, issued = seat_of("Bruno", table, anna, browser)
    assert (first.get(table).status_code, second.get(table).status_code) == (401, 200)

    anna.delete(f"/api/v1/tokens/{issued['id']}")

    assert (second.get(table).status_code, browser().get(issued["link"]).status_code) == (401, 404)


def test_links_do_not_outlast_the_role_of_whoever_gave_them_out(anna, admin, browser, table):
    seat, _ = seat_of("Bruno", table, anna, browser)
    admin.patch("/api/v1/accounts/Anna", json={"role": "admin"})
    own = admin.get(SESSION).json()["account"]["id"]
    links = [anna.post("/api/v1/invitations", json={"role": "admin"}), anna.post(f"/api/v1/accounts/{own}/reset")]

    admin.patch("/api/v1/accounts/Anna", json={"role": "researcher"})

    assert [browser().get(each.json()["link"]).status_code for each in links] == [404, 404]
    assert (seat.get(table).status_code, level(anna)) == (401, "researchers")


def test_closing_a_game_closes_its_seats(anna, admin, table, browser):
    seat, _ = seat_of("Anna", table, anna, browser)

    admin.put(f"{table}/level", json={"level": "archivists"})

    assert (
        seat.get(table).status_code,
        seat.post(f"{table}/moves", json={"move": "pass", "player": "Anna"}).status_code,
    ) == (404, 404)
    assert admin.post(f"{table}/seats", json={"player": "Anna"}).status_code == 409
