"""The pages away from the table."""

from api.pages import api_docs, assets, curating, first_run, guide_page, labels, narrator, sign_in
from api.pages.reading import (
    collections,
    concordance,
    dates,
    evenings,
    excerpts,
    exports,
    home,
    narrators,
    recordings,
    register,
    retellings,
    searches,
    worlds,
)
from api.pages.reading import map as the_map

_MODULES = (
    the_map,
    assets,
    sign_in,
    first_run,
    narrator,
    home,
    labels,
    evenings,
    exports,
    api_docs,
    guide_page,
    register,
    recordings,
    excerpts,
    retellings,
    worlds,
    narrators,
    dates,
)
PAGES = (*(each.router for each in (*_MODULES, searches, concordance, collections)), *curating.ROUTERS)
