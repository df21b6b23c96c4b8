"""The networks that this device is on, and which of them the phones most likely share."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

import ifaddr

from companion.engine.errors import UserError

_OUT_OF_REACH = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|docker|br-|veth|virbr|lx[cd]br|cni|vmnet|vboxnet|(v4-)?rmnet|ccmni)"
    r"|vpn|tunnel|wireguard|tailscale|zerotier|hyper-v|virtualbox|vmware",
    re.IGNORECASE,
)
"""The usual names of tunnels, of the networks of virtual machines, and of mobile data."""
_WIRELESS = re.compile(r"^(s?wl|u?ap\d)|wi-?fi|wireless", re.IGNORECASE)
_TWO_ENDS = 31
"""A network with so long a prefix has no room for phones."""


class Network(NamedTuple):
    """An adapter's name, such as `wlan0`, and this device's address there."""

    name: str
    address: str

    def __str__(self) -> str:
        return f"{self.address} ({self.name})"


def networks() -> list[Network]:
    """List the adapters that have an IPv4 address, the likeliest first. Nothing is sent."""
    found = sorted(
        (
            (adapter.nice_name, IPv4Address(it.ip), it.network_prefix)
            for adapter in ifaddr.get_adapters()
            for it in adapter.ips
            if it.is_IPv4
        ),
        key=lambda it: _doubts(*it),
    )
    best: dict[str, Network] = {}
    for name, address, _ in found:
        if not (address.is_loopback or address.is_unspecified):
            best.setdefault(name, Network(name, str(address)))
    return list(best.values())


def means_every_network(host: str) -> bool:
    with suppress(ValueError):
        return not host or ip_address(host).is_unspecified
    return False


def address_for_links(host: str, adapter: str = "") -> str:
    """Give the address by which other devices reach a server that listens on `host`.

    Of every network it takes the `adapter`'s, if that is connected, and otherwise the likeliest.
    """
    if not means_every_network(host):
        return host
    if not (found := networks()):
        raise UserError("This device is on no network. Join the phones' Wi-Fi first.")
    return next((it for it in found if it.name == adapter), found[0]).address


def _doubts(name: str, address: IPv4Address, prefix: int) -> tuple[bool, ...]:
    """Give the reasons to think that phones are not on a network, the gravest first."""
    return (
        bool(_OUT_OF_REACH.search(name)) or prefix >= _TWO_ENDS,
        address.is_link_local,
        not address.is_private,
        not _WIRELESS.search(name),
    )
