"""The API's description as a page."""

from fastapi import Response

from api.pages.visits import Visiting, page_router

router = page_router()


@router.get("/docs")
def docs(visit: Visiting) -> Response:
    described = visit.request.app.openapi()
    groups: dict[str, list[tuple[str, str, object]]] = {}
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            groups.setdefault(operation["tags"][0], []).append((method.upper(), path, operation))
    del groups["pages"]
    return visit.page("api_docs.html", groups=groups, schemas=described["components"]["schemas"], twin="/openapi.json")
