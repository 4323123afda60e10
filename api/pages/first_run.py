"""The pages of a restore into a new archive: choosing the backup, its progress, and the way in afterwards."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlencode

from fastapi import Response
from fastapi.responses import RedirectResponse

from api.http.backup_places import allowed_places
from api.pages.visits import Visit, Visiting, page_router
from archive.accounts.first_run import first_link
from archive.accounts.roles import read_accounts
from archive.closings.folders import folders
from archive.integrity.autobackup import destinations
from domain.errors import NotFound, Refusal
from exchange.backups.automatic.layout import HOME_PREFIX, listing
from exchange.backups.automatic.places import MOST_LISTED, Allowed
from exchange.backups.first_restore import State, state_of

router = page_router()


@router.get("/link/{token}/restore")
def restore_page(visit: Visiting, token: str, folder: str = "", file: str = "", upload: bool = False) -> Response:
    try:
        link = first_link(visit.archive, token)
    except NotFound:
        return visit.page("sign_in/spent.html", 404)
    first_page, state = f"/link/{quote(token)}", state_of(visit.archive)
    source = {"file": file} if file else {"folder": folder} if folder else {"upload": "true"} if upload else {}
    if state and is_running(state):
        if state.source != source:
            return to_the_restore(token, state)
    elif link.purpose == "recovery":
        return RedirectResponse(first_page, 303)
    allowed = allowed_places(visit.custode)
    chosen = allowed.path(file) if file else None
    places = None if file or upload else allowed.browse(folder)
    return visit.page(
        "sign_in/restore.html",
        token=token,
        first_page=first_page,
        source=source,
        running=state if state and is_running(state) else None,
        chosen=chosen,
        places=places,
        files=_zip_files(allowed, Path(places.here.path)) if places and places.here else [],
    )


def is_running(state: State) -> bool:
    return state.stage in ("restoring", "indexing")


def to_the_restore(token: str, state: State) -> Response:
    return RedirectResponse(f"/link/{quote(token)}/restore?{urlencode(state.source)}", 303)


def _zip_files(allowed: Allowed, folder: Path) -> list[Path]:
    found = []
    for each in listing(folder):
        with suppress(Refusal, OSError):
            if each.suffix.lower() == ".zip" and allowed.path(str(each)).is_file():
                found.append(each)
    return found[:MOST_LISTED]


def restored_page(visit: Visit, status: int, state: State | None, **form: object) -> Response:
    going_on = [each.path for each in destinations(visit.archive) if each.active]
    others = [each.path for each in folders(visit.archive) if each.path not in going_on]
    admins = read_accounts(visit.archive, "role = 'admin' AND disabled = 0")
    return visit.page(
        "sign_in/restored.html",
        status,
        report=state and state.report,
        going_on=list(map(_as_chosen, going_on)),
        others=list(dict.fromkeys(map(_as_chosen, others))),
        # A program's key has an account of its own.
        admins=[each.username for each in admins if each.username != f"token-{each.id[:13]}"],
        **form,
    )


def _as_chosen(path: str) -> str:
    """Without Custode's own folder in it. The path may be another system's."""
    above, found, _name = path.rpartition(HOME_PREFIX)
    return (above[:-1] or above) if found and above.endswith(("/", "\\")) else path
