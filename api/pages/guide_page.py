"""The volunteers' guide. It needs no account, since whoever restores a backup has none yet."""

from fastapi import Response

from api.pages.guide.text import guide, pictures
from api.pages.visits import Visiting, page_router
from domain.errors import NotFound
from domain.text.messages import _
from domain.text.wording import data_language

router = page_router()


@router.get("/guide")
def guide_page(visit: Visiting) -> Response:
    return visit.page("guide.html", guide=guide(data_language(visit.language)))


@router.get("/guide/pictures/{language}/{file}", response_class=Response)
def guide_picture(language: str, file: str) -> Response:
    if (found := pictures().get(f"pictures/{language}/{file}")) is None:
        raise NotFound(_("There is no such file."))
    return Response(found.read_bytes(), media_type="image/webp")
