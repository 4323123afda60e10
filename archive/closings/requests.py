"""Putting narrators' requests to erase or to correct before the archivists again, without their words."""

from archive.closings.restored import Restored
from archive.narrators.requests import Requests
from archive.people.commands import find_person
from archive.state.requests import stream_of
from domain import streams
from domain.play import tellings
from domain.privacy.closing_acts import Asked
from domain.privacy.levels import OPERATOR
from domain.privacy.requests import RequestMade, StoryPlace


def ask_again(restored: Restored) -> None:
    """No list has the answers, so one that was declined waits again."""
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


def _is_held(restored: Restored, story: StoryPlace) -> bool:
    if (story.kind == "telling") != (story.game is not None) or not (found := restored.find(stream_of(story))):
        return False
    return story.kind != "telling" or bool(tellings.moves_of(found.thing, story.id))
