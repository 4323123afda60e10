"""The pages by which people come in: home, sign-in, one-time links and seat links."""

from importlib.resources import files

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from api.http.callers import COOKIE, Caller, address_of, check_csrf, csrf_token, end_session, start_session
from api.http.given import Body, Open
from api.pages.rendering import form_of, language_of, page
from archive.accounts import find_account
from archive.credentials import Credentials
from archive.signing_in import Door, WeakPassword
from domain.errors import Conflict, NotFound, TooOften, Unauthenticated
from domain.notation import clean_name
from projections.replays import Board

router = APIRouter(tags=["pages"], default_response_class=HTMLResponse)


def _home() -> Response:
    return RedirectResponse("/", 303)


@router.get("/")
def home(request: Request, custode: Open, caller: Caller) -> Response:
    account = find_account(custode.archive, caller.account) if caller.account else None
    return page(request, "home.html", account=account, csrf=csrf_token(request.cookies.get(COOKIE, "")))


@router.get("/style.css")
def style() -> Response:
    return Response((files("api.pages") / "style.css").read_bytes(), media_type="text/css")


@router.get("/sign-in")
def sign_in_page(request: Request) -> Response:
    return page(request, "sign_in.html", username="", error=None)


@router.post("/sign-in")
def sign_in_form(request: Request, custode: Open, body: Body) -> Response:
    form = form_of(body)
    username = form.get("username", "")
    try:
        issued = Door(custode.archive).sign_in(username, form.get("password", ""), address_of(request))
    except Unauthenticated:
        return page(request, "sign_in.html", 401, username=username, error="wrong")
    except TooOften:
        return page(request, "sign_in.html", 429, username=username, error="too_often")
    return start_session(request, _home(), issued.token)


@router.post("/sign-out")
def sign_out_form(request: Request, custode: Open, body: Body) -> Response:
    if session := request.cookies.get(COOKIE):
        check_csrf(session, form_of(body).get("csrf", ""))
    return end_session(request, _home(), custode)


@router.get("/link/{token}")
def link_page(request: Request, custode: Open, token: str) -> Response:
    """The form of a set-up, invitation or reset link. Opening it does not use the link up."""
    return _link_form(request, custode, token)


@router.post("/link/{token}")
def link_form(request: Request, custode: Open, token: str, body: Body) -> Response:
    form, door = form_of(body), Door(custode.archive)
    typed = form.get("username", "")
    try:
        username = clean_name(typed) if door.link(token).role else None
        issued = door.use_link(token, username, form.get("password", ""))
    except NotFound:
        return page(request, "spent.html", 404)
    except WeakPassword:
        return _link_form(request, custode, token, 422, typed, password="weak")
    except Conflict:
        return _link_form(request, custode, token, 409, typed, username="taken")
    except ValueError:
        return _link_form(request, custode, token, 422, typed, username="bad_username")
    return start_session(request, _home(), issued.token)


def _link_form(
    request: Request, custode: Open, token: str, status: int = 200, typed: str = "", **errors: str
) -> Response:
    try:
        link = Door(custode.archive).link(token)
    except NotFound:
        return page(request, "spent.html", 404)
    username = find_account(custode.archive, link.account).username if link.account else typed
    return page(request, "link.html", status, link=link, username=username, errors=errors)


@router.get("/seat/{token}")
def seat_page(request: Request, custode: Open, token: str) -> Response:
    """One player's own secret cards, and whose turn it is."""
    viewer = Credentials(custode.archive).viewer(token, "seat")
    if viewer is None or viewer.seat is None:
        return page(request, "spent.html", 404)
    game, seat = viewer.seat
    board = Board.open(custode.archive, game, viewer.at_table(game))
    cards = [(number, card.wording.spoken(language_of(request))) for number, card in board.own_cards()]
    facts = {"name": board.lens.names[seat], "game": board.play.game.title, "state": board.state(), "cards": cards}
    return page(request, "seat.html", 200, **facts)
