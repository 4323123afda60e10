"""How many of 1,000 seeded random changes `verify` catches. The tests run the first 60."""

import random
from collections.abc import Iterator

from archive.integrity.verify import verify
from benchmarks.rig import Figure, Rig
from tests.archives import damage, fill, unguard
from tests.association import Association

CHANGES = 1000


def run(rig: Rig) -> Iterator[Figure]:
    with rig.empty() as custode:
        association, caught = Association(custode), 0
        fill(association)
        unguard(association)
        for seed in range(CHANGES):
            owner, undo = damage(association, random.Random(seed))
            caught += any(owner in place for fault in verify(custode.archive).faults for place in fault.where)
            undo()
        yield Figure(f"random changes caught and named, of {CHANGES:,}", caught, least=CHANGES)
        yield Figure("  faults once all are undone", len(verify(custode.archive).faults), most=0)
