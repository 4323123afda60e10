"""One's own account; and for admins, everybody's, and the archive's identity."""

from fastapi import Response

from api.http.authentication import COOKIE
from api.pages.visits import Visit, Visiting, page_router
from archive.accounts.credentials import Credentials
from archive.accounts.passwords import SHORTEST_PASSWORD
from archive.accounts.roles import list_accounts
from archive.accounts.tokens_and_links import Keys
from domain.publishing.italy import PROVINCES, REGIONS
from domain.values import Id

router = page_router()


def _this_session(visit: Visit) -> Id | None:
    found = Credentials(visit.archive).find(visit.request.cookies.get(COOKIE, ""), "session")
    return found.id if found else None


@router.get("/account")
def own_account(visit: Visiting) -> Response:
    visit.require("researcher")
    return visit.page(
        "curating/account.html",
        keys=[each for each in Keys(visit.archive, visit.viewer).all() if each.account == visit.viewer.account],
        this_session=_this_session(visit),
        shortest=SHORTEST_PASSWORD,
        twin="/api/v1/session",
    )


@router.get("/curate/accounts")
def all_accounts(visit: Visiting) -> Response:
    visit.require("admin")
    return visit.page(
        "curating/accounts.html",
        accounts=list_accounts(visit.archive, visit.viewer),
        keys=Keys(visit.archive, visit.viewer).all(),
        this_session=_this_session(visit),
        twin="/api/v1/accounts",
    )


@router.get("/curate/identity")
def identity_page(visit: Visiting) -> Response:
    visit.require("admin")
    regions = [(each.name, each.name) for each in REGIONS]
    provinces = [(each.code, f"{each.name} ({each.code})") for each in sorted(PROVINCES, key=lambda each: each.name)]
    return visit.page("curating/identity.html", regions=regions, provinces=provinces, twin="/api/v1/identity")
