"""All the pages."""

from api.pages import assets, curating, door, evenings, manual, register, tables, worlds

PAGES = (*(each.router for each in (assets, door, evenings, manual, register, tables, worlds)), *curating.ROUTERS)
