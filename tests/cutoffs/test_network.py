import socket

import ifaddr
import pytest

from cutoffs import network


@pytest.fixture
def occupied_port():
    with socket.create_server(("127.0.0.1", 0)) as occupant:
        yield occupant.getsockname()[1]


def test_explicit_port_in_use_raises_listen_error(occupied_port):
    with pytest.raises(network.ListenError, match=f"port {occupied_port}"):
        network.create_listener("127.0.0.1", occupied_port)


def test_default_port_in_use_falls_back_to_a_free_port(occupied_port, monkeypatch):
    monkeypatch.setattr(network, "DEFAULT_PORT", occupied_port)
    with network.create_listener("127.0.0.1", None) as listener:
        assert listener.getsockname()[1] != occupied_port


@pytest.mark.parametrize(
    ("host", "expected_urls"),
    [
        ("127.0.0.1", []),
        ("localhost", []),
        ("2001:db8::1", ["http://[2001:db8::1]:80"]),
        ("0.0.0.0", ["http://192.0.2.2:80", "http://192.0.2.1:80"]),
    ],
)
def test_urls_omit_loopback_and_list_virtual_adapters_last(host, expected_urls, monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "192.0.2.1", "eth0": "192.0.2.2"}
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.list_network_urls(host, 80) == expected_urls
