"""The ways by which one person gets their own words: their link, and the dossier that an archivist hands them."""

from itertools import chain

from tests.consent.model import ARCHIVISTS, LEVELS, NOBODY, PUBLIC, TIMED, File, among


def theirs(model, person):
    """What they said, alone or with others, and has not been erased."""
    return [each for each in model.said if not each.erased and among(person, each.whose)]


def is_theirs_alone(person, said):
    return all(each.now is person for each in said.whose)


def names_of(model, people):
    return {each.name for each in model.people if among(each, people) and model.name_reach(each) < NOBODY}


def check_own_page(model, person, found_in, get):
    """`get` asks with the person's link."""
    own = get("/api/v1/narrator?limit=200")
    found = found_in(own.content) | found_in(get("/my-stories").content)
    for file in model.files:
        for address in (f"/api/v1/narrator/stories/{file.id}/media", f"/my-stories/files/{file.id}"):
            found |= found_in(get(address).content)

    allowed = [each for each in theirs(model, person) if each.field != "file" or _may_have_original(person, each)]
    # A file's name is for members.
    allowed = [each for each in allowed if each.field != "name"]
    leaked = found - {each.word for each in allowed} - names_of(model, [person]) - model.noted_of(person)
    assert not leaked, f"the link of {person} gave {[each for each in model.said if each.word in leaked] or leaked}"
    missed = [each for each in allowed if _is_shown(model, person, each) and each.word not in found]
    assert not missed, f"the link of {person} kept back {missed}"

    for story in own.json()["items"]:
        for part in story["parts"]:
            told, words = LEVELS.index(part["seen_by"]), found_in(part["text"])
            for said in (each for each in allowed if each.owner.id == story["id"] and each.current):
                if said.word in words:
                    assert model.reach(said) <= told <= max(model.reach(said), said.sure), f"who sees {said}"


def _may_have_original(person, said):
    file = said.owner
    by_others = (each.seconds or () for each in file.closures if not among(person, [each.narrator]))
    by_archivists = (seconds for seconds, level in file.closed.items() if level > PUBLIC)
    return is_theirs_alone(person, said) and file.cut.issuperset(chain(*by_others, *by_archivists, *file.waiting))


def _is_shown(model, person, said):
    """The page leaves out replaced wordings, and the lines of a shared recording that name nobody.

    Whoever had a line that is now erased can still be heard, so that file is not theirs alone.
    """
    if said.field == "file":
        if said.owner.original_reach > PUBLIC:
            return False
        return all(is_theirs_alone(person, each) for each in model.said if each.owner is said.owner and each.current)
    unmarked = (
        isinstance(said.owner, File)
        and said.speakers is None
        and (not is_theirs_alone(person, said) or (said.field in TIMED and _may_be_anothers(said)))
    )
    return said.current and said.field != "element" and not unmarked and not _may_be_erased(said)


def check_dossier(model, person, found):
    """It has every text of theirs, and nobody else's. It may name those with whom they played or spoke."""
    said = theirs(model, person)
    leaked = found - {each.word for each in said} - names_of(model, model.people) - model.noted_of(person)
    assert not leaked, f"the dossier of {person} has {[each for each in model.said if each.word in leaked] or leaked}"
    missed = [each for each in said if _is_in_a_dossier(each) and each.word not in found]
    assert not missed, f"the dossier of {person} lacks {missed}"
    assert model.noted_of(person) <= found, f"the dossier of {person} lacks a detail"


def _is_in_a_dossier(said):
    """A replaced line that named nobody stays with those who were its recording's speakers then."""
    if said.field in TIMED and said.speakers is None:
        return said.current and not _may_be_anothers(said)
    return said.field != "file" and not _may_be_erased(said)


def _may_be_erased(said):
    """It lies where something was erased, or was written when one of its speakers already was."""
    is_held_back = said.current and said.sure == ARCHIVISTS
    return said.field in TIMED and (is_held_back or said.second in said.owner.erased_seconds)


def _may_be_anothers(cue):
    """It names nobody, and lies where something was closed or erased."""
    return cue.owner.closed_to(cue.second) > PUBLIC or _may_be_erased(cue)
