"""The web application, whose routes take longer to set up than most tests take to run."""

from api.app import create_app, serve_from
from api.http.visitors.rate import Rate

_made = []


def application(custode):
    """The same one for all of a process's tests, turned to this archive."""
    if not _made:
        _made.append(create_app(custode))
    serve_from(_made[0], custode)
    # All of a walk's requests come from one address, far faster than a person's.
    _made[0].state.visitors.rate = Rate(0)
    return _made[0]
