"""What narrators have asked for: for each of them, and as the archivists' list."""

from collections.abc import Sequence

from archive.archive import Archive
from archive.narrators.requests import Requests, State
from archive.state.requests import Request
from domain.play.views import View
from domain.privacy.consent import Terms
from domain.privacy.levels import Viewer
from domain.privacy.people import Person
from domain.privacy.requests import Wish
from domain.text.messages import _
from domain.values import Id
from projections.engine.paging import Page
from projections.views.own_gate import own_gate
from projections.views.own_stories import OwnStories

WISHES = {
    "correction": _("A correction"),
    "consent": _("A wider consent"),
    "reopening": _("To open it again"),
    "erasure": _("To erase it for good"),
}
STATES = {
    "waiting": _("Waiting for an answer."),
    "done": _("It is done."),
    "declined": _("The answer is no."),
    "lapsed": _("It no longer applies, because things have changed since."),
}


class RequestView(View):
    id: Id
    person: Id
    name: str | None
    wish: Wish
    story: Id | None
    title: str | None
    """The story's, while it is theirs."""
    text: str | None
    terms: Terms | None
    made_at: str
    state: State
    answered_at: str | None
    reply: str | None


class RequestList(View):
    total: int
    items: list[RequestView]


def own_requests(archive: Archive, viewer: Viewer, person: Person) -> list[RequestView]:
    """The newest first."""
    requests = Requests(archive)
    return _views(archive, viewer, requests, requests.of(person)[::-1])


def list_requests(archive: Archive, viewer: Viewer, page: Page, *, settled: bool = False) -> RequestList:
    """Those that wait, the oldest first; or the others, the newest first."""
    viewer.require_to_see("archivist")
    requests = Requests(archive)
    found = requests.waiting()
    if settled:
        found = [each for each in requests if each not in found][::-1]
    return RequestList(total=len(found), items=_views(archive, viewer, requests, page.cut(found)))


def request_view(archive: Archive, viewer: Viewer, typed: str) -> RequestView:
    requests = Requests(archive)
    return _views(archive, viewer, requests, [requests.find(typed)])[0]


def _views(archive: Archive, viewer: Viewer, requests: Requests, wanted: Sequence[Request]) -> list[RequestView]:
    views = []
    for request in wanted:
        made, person = request.made, requests.asker(request).person
        gate, story = (
            own_gate(archive, viewer, person),
            made.story and OwnStories(archive, viewer, person).at(made.story),
        )
        views.append(
            RequestView(
                id=made.request,
                person=person.id,
                name=gate.value(person.name),
                wish=made.wish,
                story=made.story.id if made.story else None,
                title=story.title if story else None,
                text=gate.value(made.text),
                terms=made.terms,
                made_at=request.made_at,
                state=requests.state(request),
                answered_at=request.answered_at,
                reply=gate.value(request.answer.reply if request.answer else None),
            )
        )
    return views
