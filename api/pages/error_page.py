"""The page that a browser gets in place of a problem document."""

from fastapi import Request, Response

from api.pages.visits import Visit
from domain.errors import Refusal


def anonymous_trouble_page(request: Request, status: int, message: str) -> Response:
    """It reads nothing from the archive."""
    visit = Visit(request, request.app.state.custode, anonymous=True)
    return visit.page("error.html", status, code=status, message=message)


def trouble_page(request: Request, status: int, message: str) -> Response:
    custode = request.app.state.custode
    try:
        return Visit(request, custode, anonymous=status >= 500).page("error.html", status, code=status, message=message)
    except Refusal:
        return anonymous_trouble_page(request, status, message)
