"""Which address the links name. The adapters are made up, and no socket is opened."""

import ifaddr
import pytest

from companion.engine.errors import UserError
from companion.web.networks import address_for_links, networks

HOME = "192.168.1.20"


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(*lines):
        adapters = []
        for line in ("lo 127.0.0.1/8", *lines):
            name, _, place = line.rpartition(" ")
            address, prefix = place.split("/")
            ips = [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(address, int(prefix), name)]
            adapters.append(ifaddr.Adapter(name, name, ips))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return plug_in


@pytest.mark.parametrize(
    "other",
    [
        "tun0 10.8.0.2/24",
        "work 10.8.0.2/32",
        "TAP-Windows Adapter V9 10.8.0.2/24",
        "docker0 172.17.0.1/16",
        "Hyper-V Virtual Ethernet Adapter 172.20.0.1/20",
        "rmnet_data0 10.44.1.9/29",
        "wlan1 169.254.7.7/16",
        "eth1 100.64.0.9/24",
    ],
)
def test_the_home_network_comes_before_those_that_phones_seldom_share(plug_in, other):
    plug_in(other, f"en0 {HOME}/24")
    assert address_for_links("0.0.0.0") == HOME
    assert len(networks()) == 2


def test_a_hotspot_comes_before_the_cable_that_feeds_it(plug_in):
    plug_in(f"eth0 {HOME}/24", "wlan0 10.42.0.1/24")
    assert address_for_links("") == "10.42.0.1"


def test_a_network_with_no_router_will_do(plug_in):
    plug_in("docker0 172.17.0.1/16", "eth0 169.254.7.7/16")
    assert address_for_links("") == "169.254.7.7"


def test_the_chosen_adapter_is_used_while_it_is_connected(plug_in):
    plug_in(f"wlan0 {HOME}/24", "tun0 10.8.0.2/24")
    assert address_for_links("", "tun0") == "10.8.0.2"
    assert address_for_links("", "eth0") == HOME


def test_loopback_is_no_network_but_can_be_asked_for(plug_in):
    plug_in()
    assert address_for_links("127.0.0.1") == "127.0.0.1"
    with pytest.raises(UserError, match="on no network"):
        address_for_links("0.0.0.0")
