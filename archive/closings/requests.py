"""Narrators' requests after a restore: those that must wait again, and those that must wait no more."""

from archive.closings.restored import Restored
from archive.narrators.requests import Requests
from archive.people.commands import find_person
from archive.state.requests import stream_of
from domain import streams
from domain.play import tellings
from domain.privacy.closing_acts import Asked, StoryShut
from domain.privacy.levels import OPERATOR
from domain.privacy.requests import RequestAnswered, RequestMade, StoryPlace


def ask_again(restored: Restored) -> None:
    """To erase or to correct, without their words. No list has the answers, so one that was declined waits again."""
    archive = restored.archive
    for stream, acts in restored.acts(Asked, "person").items():
        ids = sorted(restored.same_person(streams.id_of(stream)))
        for person in dict.fromkeys(each.id for each in map(archive.gate(OPERATOR).person, ids) if each):
            stored = find_person(archive, person, even_erased=True)
            for act in () if stored.person.erased else acts:
                requests = Requests(archive)
                is_known = any(each.made.request == act.request for each in requests)
                if not is_known and (act.story is None or _is_held(restored, act.story)):
                    made = RequestMade(
                        request=act.request,
                        person=person,
                        wish=act.wish,
                        story=act.story,
                        text=None,
                        terms=None,
                        consent_position=stored.consent_head.position,
                    )
                    archive.append(OPERATOR, requests.head, made)


def decline_reopenings(restored: Restored) -> None:
    """To confirm the backup's wish to open a story would undo its narrator's later closing."""
    archive, shut = restored.archive, restored.acts(StoryShut, "game", "entry", "recording")
    for made in (each.made for each in Requests(archive).waiting()):
        if made.story and made.wish == "reopening":
            closings = (each for each in shut.get(stream_of(made.story), ()) if each.story == made.story.id)
            if any(not restored.same_person(made.person).isdisjoint(each.people) for each in closings):
                declined = RequestAnswered(request=made.request, confirmed=False, reply=None)
                archive.append(OPERATOR, restored.log.head(streams.REQUESTS), declined)


def _is_held(restored: Restored, story: StoryPlace) -> bool:
    if (story.kind == "telling") != (story.game is not None) or not (found := restored.find(stream_of(story))):
        return False
    return story.kind != "telling" or bool(tellings.moves_of(found.thing, story.id))
