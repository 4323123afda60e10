"""How often one address may ask."""

from collections import OrderedDict
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil
from time import monotonic

MINUTE = 60
MOST_ADDRESSES = 50_000
"""Beyond these, the one that was served longest ago is forgotten."""


def household(address: str) -> str:
    """With IPv6 a subscriber has a whole network, and can ask from any address in it."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


class Rate:
    """An address may use a minute's requests at once, and gets them back evenly. With 0 there is no limit."""

    def __init__(self, a_minute: int, clock: Callable[[], float] = monotonic) -> None:
        self._a_minute, self._clock = a_minute, clock
        self._whole_again: OrderedDict[str, float] = OrderedDict()

    def seconds_to_wait(self, address: str, requests: float) -> int:
        """0 if it may ask now, and then the requests are counted. A refusal counts for nothing."""
        if not (self._a_minute and requests):
            return 0
        now, whole_again = self._clock(), self._whole_again
        owed = max(whole_again.get(address, now) - now, 0) + MINUTE * min(requests / self._a_minute, 1)
        if (wait := ceil(round(owed - MINUTE, 6))) > 0:
            return wait
        whole_again[address] = now + owed
        whole_again.move_to_end(address)
        while len(whole_again) > MOST_ADDRESSES or next(iter(whole_again.values())) < now:
            whole_again.popitem(last=False)
        return 0
