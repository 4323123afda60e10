"""The pages away from the table."""

from api.pages import assets, curating, door, evenings, exports, manual, register, worlds

_MODULES = (assets, door, evenings, exports, manual, register, worlds)
PAGES = (*(each.router for each in _MODULES), *curating.ROUTERS)
