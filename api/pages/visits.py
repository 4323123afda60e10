"""One request for a page: who reads it, in which language, and what every page shows around its content."""

from dataclasses import replace
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse

from api.http import language
from api.http.authentication import COOKIE, csrf_token, identify, looks_as_public
from api.http.parameters import Open
from api.pages.rendering import templates
from archive.accounts.roles import Account, find_account
from archive.publishing.identity import Identity, identity
from archive.recordings.transcribers import may_edit
from archive.state.items import find_recording
from domain import limits
from domain.errors import Unauthenticated
from domain.privacy.levels import PUBLIC, Role
from domain.text.messages import _

SHOWN_ON_SITE = "custode.site"
"""In the scope of a static site's request: a dictionary, into which the page's template and facts are put."""
REFRESH = "custode-refresh"
"""The header by which a live screen asks for its regions alone."""
_A_YEAR = 365 * 24 * 3600


class Visit:
    def __init__(self, request: Request, custode: Open, *, anonymous: bool = False) -> None:
        """An `anonymous` visit reads nothing from the archive."""
        self.request = request
        self.custode = custode
        self.archive = custode.archive
        self.language = language.language_of(request)
        self.refreshes = REFRESH in request.headers
        self._anonymous = anonymous
        self._shown: dict[str, object] | None = request.scope.get(SHOWN_ON_SITE)
        self.on_site = self._shown is not None
        """Whether the page is for a static site, and so must lead to nothing that needs the server."""
        # A page's own form brings no token in a header, and acts as nobody.
        self._holder = PUBLIC if anonymous or request.method == "POST" else identify(request, custode)
        self.as_public = looks_as_public(request) and self._holder != PUBLIC
        self.viewer = replace(PUBLIC if self.as_public else self._holder, language=self.language, readable_names=True)

    def ignore_the_switch(self) -> None:
        """A table goes on while another tab looks at the archive as the public does."""
        self.as_public, self.viewer = False, replace(self._holder, language=self.language, readable_names=True)

    def require(self, role: Role) -> None:
        """For a page of tools: the public is asked to sign in, and a lower role is told that there is nothing here."""
        if self._holder == PUBLIC:
            raise Unauthenticated(_("Sign in to use this page."))
        self.viewer.require_to_see(role)

    def may_transcribe(self, recording: str) -> bool:
        found = find_recording(self.archive.log, recording).recording
        return may_edit(self.archive.gate(self.viewer), found)

    def here(self, **changes: object) -> str:
        """This page's own address, with some of its parameters changed; `None` takes one out, and a list repeats it."""
        kept = [
            (name, value) for name, value in self.request.query_params.multi_items() if name not in {*changes, "lang"}
        ]
        query = urlencode(kept + [(name, value) for name, value in changes.items() if value is not None], True)
        return quote("/" + self.request.scope["path"].lstrip("/")) + (f"?{query}" if query else "")

    def page(self, template: str, status: int = 200, /, **facts: object) -> HTMLResponse:
        session = self.request.cookies.get(COOKIE)
        # A page that refreshes itself keeps its header and footer.
        bare = self._anonymous or self.refreshes
        around = {
            "visit": self,
            "viewer": self.viewer,
            "account": None if bare else self._account(),
            "identity": Identity() if bare else identity(self.archive),
            "csrf": csrf_token(session) if session else "",
        }
        if self._shown is not None:
            self._shown.update(facts, template=template)
        layout = templates(self.language, on_site=self.on_site).get_template(template)
        response = HTMLResponse(layout.render(around | facts), status)
        if self.request.query_params.get("lang") == self.language:
            response.set_cookie(language.COOKIE, self.language, _A_YEAR, httponly=True, samesite="lax")
        return response

    def _account(self) -> Account | None:
        return find_account(self.archive, self._holder.account) if self._holder.account else None


def _visit(request: Request, custode: Open) -> Visit:
    return Visit(request, custode)


Visiting = Annotated[Visit, Depends(_visit)]
Offset = Annotated[int, Query(ge=0, le=limits.COUNT)]


def page_router() -> APIRouter:
    return APIRouter(tags=["pages"], default_response_class=HTMLResponse)
