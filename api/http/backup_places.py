"""The folders in which the browser may choose, for backups and for a restore."""

import os

from api.wiring import Custode
from exchange.backups.automatic.places import Allowed, drives, expanded


def allowed_places(custode: Custode) -> Allowed:
    """A laptop is told from a server by having neither PostgreSQL nor an address of its own."""
    settings = custode.settings
    if settings.backup_folders is not None:
        roots = [expanded(each.strip()) for each in settings.backup_folders.split(os.pathsep)]
    else:
        roots = [] if settings.database_url or settings.base_url else [*drives(), expanded("~")]
    return Allowed([each for each in roots if each.is_absolute()], custode.own_folders)
