"""The pages away from the table."""

from api.pages import api_docs, assets, curating, first_run, narrator, sign_in
from api.pages.reading import (
    collections,
    concordance,
    evenings,
    excerpts,
    exports,
    narrators,
    recordings,
    register,
    retellings,
    searches,
    worlds,
)

_MODULES = (
    assets,
    sign_in,
    first_run,
    narrator,
    evenings,
    exports,
    api_docs,
    register,
    recordings,
    excerpts,
    retellings,
    worlds,
    narrators,
)
PAGES = (*(each.router for each in (*_MODULES, searches, concordance, collections)), *curating.ROUTERS)
