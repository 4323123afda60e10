"""Routes for accounts, tokens and links."""

from fastapi import APIRouter, Request, Response

from api.http.authentication import Admin, Member, SignedIn
from api.http.parameters import Body, Open, Paged, answer, base_url, parsed, takes
from api.http.problems import may_answer
from api.http.table_device import table_device
from archive.accounts.credentials import Credential, Issued
from archive.accounts.roles import Account, change_account, list_accounts
from archive.accounts.tokens_and_links import Keys
from domain.input_types import Flag, Keyword, Name, Notation
from domain.play.views import View
from domain.privacy.levels import Role

router = APIRouter(prefix="/api/v1", tags=["accounts"], responses=may_answer(403, 404, 409))


class AccountChange(Notation):
    role: Keyword[Role] | None = None
    disabled: Flag | None = None


class Labelled(Notation):
    label: Name | None = None
    """To know it again in the list."""


class Invitation(Labelled):
    role: Keyword[Role]


class TokenForm(Labelled):
    role: Keyword[Role] | None = None
    """For an admin: the token gets an account of its own, with this role."""


class SeatFor(Notation):
    player: Name


class AccountList(View):
    total: int
    items: list[Account]


class CredentialList(View):
    total: int
    items: list[Credential]


class Link(Issued):
    link: str


def _link(request: Request, page: str, issued: Issued) -> Response:
    return answer(Link(**dict(issued), link=f"{base_url(request)}/{page}/{issued.token}"), 201)


@router.get("/accounts", response_model=AccountList)
def accounts(custode: Open, caller: Admin, page: Paged) -> Response:
    """All the accounts."""
    found = list_accounts(custode.archive, caller)
    return answer(AccountList(total=len(found), items=page.cut(found)))


@router.patch("/accounts/{id}", response_model=Account, openapi_extra=takes(AccountChange))
def change(custode: Open, caller: Admin, id: str, body: Body) -> Response:
    """Change an account's role, or disable or enable it.

    Not the caller's own. A change of role holds from the account's next request, and ends the links that it gave
    out. Disabling it ends those, and its sessions and tokens, for good.
    """
    given = parsed(AccountChange, body)
    return answer(change_account(custode.archive, caller, id, role=given.role, disabled=given.disabled))


@router.post("/accounts/{id}/reset", status_code=201, response_model=Link)
def reset(request: Request, custode: Open, caller: Admin, id: str) -> Response:
    """A one-time link by which the account's holder sets a new password."""
    return _link(request, "link", Keys(custode.archive, caller).reset(id))


@router.post("/invitations", status_code=201, response_model=Link, openapi_extra=takes(Invitation))
def invite(request: Request, custode: Open, caller: Admin, body: Body) -> Response:
    """A one-time link that creates an account with this role."""
    given = parsed(Invitation, body)
    return _link(request, "link", Keys(custode.archive, caller).invitation(given.role, given.label))


@router.post("/games/{id}/seats", status_code=201, response_model=Link, openapi_extra=takes(SeatFor))
def seat(request: Request, custode: Open, caller: Member, id: str, body: Body) -> Response:
    """A link, and a token, for one player of this game. It replaces that player's earlier one.

    In Quella Volta, a session must be the table's device.
    """
    table_device(request, custode.archive, id, caller).require()
    return _link(request, "seat", Keys(custode.archive, caller).seat(id, parsed(SeatFor, body).player))


@router.post("/tokens", status_code=201, response_model=Issued, openapi_extra=takes(TokenForm))
def create_token(custode: Open, caller: SignedIn, body: Body) -> Response:
    """A token that acts as the caller's own account, or with `role` as a program's."""
    given, keys = parsed(TokenForm, body or b"{}"), Keys(custode.archive, caller)
    return answer(keys.token_for_role(given.role, given.label) if given.role else keys.token(given.label), 201)


@router.get("/tokens", response_model=CredentialList)
def tokens(custode: Open, caller: SignedIn, page: Paged) -> Response:
    """The tokens, sessions and links that the caller may revoke."""
    found = Keys(custode.archive, caller).all()
    return answer(CredentialList(total=len(found), items=page.cut(found)))


@router.delete("/tokens/{id}", status_code=204)
def revoke(custode: Open, caller: SignedIn, id: str) -> None:
    """Revoke a token, a session or a link."""
    Keys(custode.archive, caller).revoke(id)
