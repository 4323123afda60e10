import copy
import pickle

from domain.media.transcripts import SpokenCue
from domain.privacy.vault_values import Kept

CLOSED = Kept("vault:0", b"", "Rosa", "name", "person-1", None, (), "archivists")


def test_a_tuple_that_has_gained_fields_is_the_sequence_that_was_released():
    cue = SpokenCue(0, 900, "Dove?", "Ugo", translation="Where?")
    start, end, text, speaker = cue

    assert (start, end, text, speaker) == cue == (0, 900, "Dove?", "Ugo")
    assert (len(cue), cue[-1], cue[2:], "Where?" in cue) == (4, "Ugo", ("Dove?", "Ugo"), False)
    assert cue in {(0, 900, "Dove?", "Ugo")}
    assert SpokenCue._make(cue) == SpokenCue(**cue._asdict()) == SpokenCue(0, 900, "Dove?", "Ugo") != cue


def test_a_later_field_outlasts_a_change_a_copy_and_a_pickle():
    made = CLOSED._replace(move=3), copy.deepcopy(CLOSED), pickle.loads(pickle.dumps(CLOSED))

    assert [each.closed_to for each in made] == ["archivists"] * 3
    assert CLOSED._replace(closed_to="members").closed_to == "members"
