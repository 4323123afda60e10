"""The page on which many files are dropped, and then sorted.

Three files go up at a time. Hidden files and what operating systems leave behind are skipped. To know a file again,
the browser keeps a checksum and the upload's id for 30 days, and no name. From another browser or account, or under
another name, the same file is added a second time, with a warning.
"""

from fastapi import Response

from api.pages.curating.drafts import recogniser
from api.pages.visits import Offset, Visiting, page_router
from domain.media.types import PICKER_ENDINGS
from projections.engine.paging import Page
from projections.views.inbox import inbox

router = page_router()
FILES_A_PAGE = 300


@router.get("/curate/inbox")
def inbox_page(visit: Visiting, offset: Offset = 0) -> Response:
    visit.require("member")
    page = Page(FILES_A_PAGE, offset)
    files = inbox(visit.archive, visit.viewer, page)
    facts = {"files": files, "endings": PICKER_ENDINGS, "recogniser": recogniser(visit)}
    return visit.page("curating/inbox.html", 200, page=page, twin="/api/v1/inbox", **facts)
