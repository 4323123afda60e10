"""The pages on which an association looks after its archive."""

from api.pages.curating import (
    accounts,
    autobackup,
    drafts,
    editor,
    erasure,
    games,
    home,
    hub,
    imports,
    inbox,
    jobs,
    narrators,
    people,
    places,
    recordings,
    register,
    site,
    speech,
    stretches,
)

ROUTERS = tuple(
    each.router
    for each in (
        accounts,
        autobackup,
        drafts,
        editor,
        erasure,
        games,
        home,
        hub,
        imports,
        inbox,
        jobs,
        narrators,
        people,
        places,
        recordings,
        register,
        site,
        speech,
        stretches,
    )
)
