from hashlib import sha256

import pytest

from domain.errors import Malformed
from domain.publishing.seals import MerkleTree, Seal


def root(leaves):
    """RFC 9162, section 2.1.1."""
    if len(leaves) <= 1:
        return sha256(b"".join(b"\x00" + leaf for leaf in leaves)).digest()
    split = 1 << (len(leaves) - 1).bit_length() - 1
    return sha256(b"\x01" + root(leaves[:split]) + root(leaves[split:])).digest()


def test_the_tree_agrees_with_the_recursive_definition_at_every_size():
    tree, leaves = MerkleTree(), [str(number).encode() for number in range(300)]

    for size, leaf in enumerate(leaves):
        assert tree.seal() == Seal(size, root(leaves[:size]))
        tree.add(leaf)


def test_a_seal_is_read_back_as_it_is_copied_from_the_minutes():
    seal = Seal(330, root([b"a"]))
    written = str(seal).upper()

    assert Seal.read(f" {written[:30]}\n {written[30:]} ") == seal
    with pytest.raises(Malformed, match="64 digits"):
        Seal.read(written[:-1])
