"""The pages on which an association looks after its archive."""

from api.pages.curating import accounts, erasing, games, hub, imports, people, recordings, register

ROUTERS = tuple(each.router for each in (accounts, erasing, games, hub, imports, people, recordings, register))
