"""All the pages."""

from api.pages import assets, curating, door, evenings, exports, manual, register, tables, worlds

_MODULES = (tables, assets, door, evenings, exports, manual, register, worlds)
PAGES = (*(each.router for each in _MODULES), *curating.ROUTERS)
