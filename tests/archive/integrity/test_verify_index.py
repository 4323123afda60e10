from archive.integrity.verify_index import MOST_USERS, Sightings
from archive.storage.envelope import Head

ONE, OTHER = "vault:" + "ab" * 32, "vault:" + "ab" * 31 + "cd"


def sightings(*uses):
    seen = Sightings()
    for position, (stream, words) in enumerate(uses, 1):
        seen.advance(stream, position, bytes([position]) * 32)
        seen.refer(stream, words)
    return seen


def test_a_value_is_missing_until_the_vault_is_seen_to_hold_it():
    seen = sightings(("a", ONE), ("b", OTHER), ("c", ONE), ("a", ONE))

    assert seen.users(ONE, held=True) == ["a", "c"]
    assert list(seen.missing()) == [OTHER]
    assert (seen.head("a"), seen.head("z")) == (Head("a", 4, "04" * 32), Head("z"))


def test_only_the_first_users_of_a_value_are_kept():
    streams = [str(number) for number in range(MOST_USERS + 1)]

    assert sightings(*((stream, ONE) for stream in streams)).users(ONE) == streams[:-1]


def test_a_hash_that_is_written_otherwise_or_lies_across_two_others_is_unknown(monkeypatch):
    monkeypatch.setattr("archive.integrity.verify_index._SHELVES", 1)
    seen = sightings(("a", ONE))
    others = (ONE[:-2] + "AB", ONE + " ", ONE[:-2], ONE[:-2] + "00", "vault:", "vault:abaè")

    assert [seen.users(each, held=True) for each in others] == [[]] * len(others)
    assert list(seen.missing()) == [ONE]
