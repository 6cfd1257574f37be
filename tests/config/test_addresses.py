"""Which of a laptop's addresses goes into the QR code, on stand-ins for its adapters."""

import ifaddr
import pytest
from django.test import Client

from sheets.people import addresses

WIFI, IPHONE = ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.5"), ("en0", "172.20.10.2")


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(*pairs):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in [("lo", "127.0.0.1"), *pairs]]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    monkeypatch.setattr(addresses, "_arrivals", {})
    return plug_in


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"), WIFI),
        (IPHONE, ("bridge100", "192.168.64.1")),
        (IPHONE, ("tailscale0", "100.101.102.103")),
        (IPHONE, ("OpenVPN Data Channel Offload", "10.8.0.6")),
        (IPHONE, ("utun4", "10.8.0.6")),
        (IPHONE, ("An adapter unheard of", "192.168.56.1")),
        (("wlan0", "172.16.0.9"), ("An adapter unheard of", "100.64.0.2")),
        (("wlan0", "10.0.0.7"), ("Hyper-V Virtual Ethernet Adapter", "192.168.80.1")),
        (("wlan0", "10.0.0.7"), ("Microsoft Wi-Fi Direct Virtual Adapter", "169.254.3.4")),
        (WIFI, ("eth0", "10.0.0.7")),
    ],
)
def test_the_address_that_phones_reach_comes_first(adapters, right, wrong):
    adapters(wrong, right)
    assert addresses.lan_addresses() == [right[1], wrong[1]]


def test_an_address_by_which_a_phone_has_lately_come_is_preferred(adapters, client):
    adapters(WIFI, ("eth0", "10.0.0.7"))
    client.get("/healthz", SERVER_NAME="10.0.0.7", REMOTE_ADDR="10.0.0.7")  # The laptop itself.
    client.get("/healthz", SERVER_NAME="127.0.0.1", REMOTE_ADDR="127.0.0.2", headers={"Host": "10.0.0.7"})
    assert addresses.lan_addresses()[0] == "192.168.1.5"
    client.get("/healthz", SERVER_NAME="10.0.0.7", REMOTE_ADDR="10.0.0.31")
    assert addresses.lan_addresses()[0] == "10.0.0.7"
    addresses._arrivals["10.0.0.7"] -= addresses.LATELY + 1
    assert addresses.lan_addresses()[0] == "192.168.1.5"


def test_on_loopback_no_page_advertises_an_address_that_nothing_listens_on(adapters, godbound, monkeypatch):
    adapters(WIFI)
    gm, here = godbound.gm, {"Host": "127.0.0.1:8000"}
    gm.client.post(gm.url("choose_origin"), {"origin": "http://192.168.1.5:8000"}, headers=here)
    monkeypatch.setattr(addresses, "loopback_only", True)
    for browser, path in [(Client(), godbound.campaign.display_link), (gm.client, gm.url("people"))]:
        page = browser.get(path, headers=here).text
        assert "192.168.1.5" not in page and "Scan to join" not in page
        assert "http://127.0.0.1:8000" in page and "Phones cannot connect" in page
