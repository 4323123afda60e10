"""Finds this machine's address on the hall's network, from its own list of interfaces. Nothing is sent."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Interface
from typing import NamedTuple

from domain.errors import Unavailable

_VIRTUAL = re.compile(
    r"^(docker|podman|br-|veth|virbr|lx[cd]|cni|vmnet|vmenet|vboxnet|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|hyper-v|vpn|wireguard|wintun|tailscale|zerotier|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|802\.11", re.IGNORECASE)
_HOTSPOTS = ("192.168.137.1", "10.42.0.1")
"""What Windows and NetworkManager call a machine that makes the network itself."""
_MAC_HOTSPOT = ("bridge100", "192.168.2.1")

EXPOSED = (
    "Custode is open to this network, over plain HTTP. Anyone on it can see the public pages and try to sign in, and "
    "with the right tools can read all that passes between this machine and the phones: seat links, secret cards, what "
    "is told, and any password typed on another device. Use a network of your own, with a password, and sign in only "
    "on this machine. Phones cannot record sound over plain HTTP."
)


class Interface(NamedTuple):
    name: str
    address: IPv4Interface

    def __str__(self) -> str:
        return f"{self.address.ip} ({self.name})"


def interfaces() -> list[Interface]:
    import ifaddr

    return [
        Interface(adapter.nice_name, IPv4Interface((each.ip, each.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]


def likeliest_first(found: Iterable[Interface]) -> list[Interface]:
    """A phone is most likely on this machine's own hotspot, then on its Wi-Fi, then on its cable."""

    def doubts(interface: Interface) -> tuple[bool, ...]:
        name, address = interface.name, interface.address
        return (
            str(address.ip) not in _HOTSPOTS and (name, str(address.ip)) != _MAC_HOTSPOT,
            bool(_VIRTUAL.search(name)) or address.network.prefixlen > 30,
            address.is_link_local,
            not address.is_private,
            not _WIRELESS.search(name),
        )

    return sorted((each for each in found if not (each.address.is_loopback or each.address.is_unspecified)), key=doubts)


def choose(found: Iterable[Interface], asked: IPv4Address | None) -> tuple[Interface, list[Interface]]:
    """The one to give to phones, and the others."""
    ranked = likeliest_first(found)
    if not ranked:
        raise Unavailable("This machine is on no network. Join the hall's Wi-Fi or a phone's hotspot, and start again.")
    chosen = next((each for each in ranked if asked in (None, each.address.ip)), None)
    if chosen is None:
        raise Unavailable(f"This machine does not have the address {asked}. It has {', '.join(map(str, ranked))}.")
    return chosen, [each for each in ranked if each != chosen]
