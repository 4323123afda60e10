"""All the pages."""

from api.pages import assets, door, evenings, manual, register, tables, worlds

PAGES = tuple(each.router for each in (assets, door, evenings, manual, register, tables, worlds))
