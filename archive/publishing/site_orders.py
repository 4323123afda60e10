"""The sites that somebody has asked for in the browser, until a job has made them."""

from typing import NamedTuple

from archive.archive import Archive
from domain.privacy.levels import Viewer
from domain.values import Id

KIND = "site"
EXPECTED_SECONDS = 60


class SiteOrder(NamedTuple):
    id: Id
    folder: str
    language: str
    account: Id | None


def site_orders(archive: Archive) -> dict[Id, SiteOrder]:
    return {row[0]: SiteOrder._make(row) for row in archive.database.query("SELECT * FROM site_orders ORDER BY folder")}


def order_site(archive: Archive, viewer: Viewer, folder: str, language: str) -> Id:
    """It takes the place of an earlier order for the same folder."""
    viewer.require("archivist")
    order = SiteOrder(archive.new_id(), folder, language, viewer.account)
    with archive.database.writing() as session:
        session.lock("publications")
        session.run("DELETE FROM site_orders WHERE folder = ?", [folder])
        session.run("INSERT INTO site_orders VALUES (?, ?, ?, ?)", order)
    return order.id


def drop_order(archive: Archive, order: Id) -> None:
    with archive.database.writing() as session:
        session.run("DELETE FROM site_orders WHERE id = ?", [order])
