from itertools import combinations

from domain.publishing.proofs import Subtree, seal_from, subtrees_beside
from domain.publishing.seals import MerkleTree, leaf_hash


def test_any_leaves_of_any_small_tree_give_its_seal_and_nothing_else_does():
    tree, leaves = MerkleTree(), []
    for size in range(12):
        for shown in (each for count in range(4) for each in combinations(range(size), count)):
            beside = subtrees_beside(leaves, size, shown)
            own = [Subtree(at, at + 1, leaves[at]) for at in shown]

            assert seal_from([*beside, *own], size) == tree.seal()
            if own:
                assert seal_from([*beside, *own[1:]], size) is None
                assert seal_from([*beside, *own, own[-1]], size) is None
                assert seal_from([Subtree(0, size, tree.seal().root), *own], size) is None
                assert seal_from([*beside, own[0]._replace(root=bytes(32)), *own[1:]], size) != tree.seal()
        tree.add(bytes([size]))
        leaves.append(leaf_hash(bytes([size])))
