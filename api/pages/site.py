"""All the pages."""

from api.pages import assets, door, evenings, manual, tables

PAGES = tuple(each.router for each in (assets, door, evenings, manual, tables))
