"""A draft of three hours with the small model, in the memory of one of ten minutes."""

from collections.abc import Iterator

from benchmarks.rig import Figure, Rig
from benchmarks.speech import Draft, drafting_server


def run(rig: Rig, minutes: int = 180, few: int = 10) -> Iterator[Figure]:
    with drafting_server(rig) as (custode, client):
        short, long = [Draft(custode, client, each).begin().watch() for each in (few, minutes)]
    yield Figure(f"peak memory for {minutes} minutes, beside {few}", long.megabytes, "MB", short.megabytes, most=1.1)
    yield Figure("  by itself", long.megabytes, "MB", most=1500)
    yield Figure("  the server's, meanwhile", long.servers_megabytes, "MB", short.servers_megabytes)
    yield Figure("  minutes that it took", long.seconds / 60)
