"""The listening socket, and the URLs at which other devices can reach it."""

import contextlib
import socket
import sys
from ipaddress import ip_address
lazy import resource  # not available on Windows

import ifaddr

from data.errors import UserError

DEFAULT_PORT = 8050

LOOPBACK_BY_WILDCARD = frozendict({"0.0.0.0": "127.0.0.1", "::": "::1"})

_OPEN_FILE_LIMIT = 10_000
_VIRTUAL_ADAPTER_KEYWORDS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "utun",
    "tun",
    "vethernet",
    "virtualbox",
)


class ListenError(UserError):
    """The server cannot listen on the requested host and port."""


def create_listener(host: str, port: int | None) -> socket.socket:
    """Listen on `port`. None means DEFAULT_PORT or, if that is in use, any free port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, DEFAULT_PORT if port is None else port), family=family, backlog=2048
        )
    except OSError as error:
        if port is None:
            return create_listener(host, 0)
        raise ListenError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def raise_open_file_limit() -> None:
    """Raise the soft limit: it is 256 on macOS, and a class opens a few thousand sockets."""
    if sys.platform != "win32":
        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        new_limit = _OPEN_FILE_LIMIT
        if hard_limit != resource.RLIM_INFINITY:
            new_limit = min(new_limit, hard_limit)
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, new_limit), hard_limit))


def format_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _list_ipv4_addresses() -> list[str]:
    """Return the non-loopback addresses, with those that are virtual or link-local last."""
    preferred: list[str] = []
    fallback: list[str] = []
    for adapter in ifaddr.get_adapters():
        adapter_name = adapter.nice_name.lower()
        is_virtual = any(keyword in adapter_name for keyword in _VIRTUAL_ADAPTER_KEYWORDS)
        for address in (entry.ip for entry in adapter.ips):
            # ifaddr gives an IPv6 address as a tuple.
            if not isinstance(address, str) or ip_address(address).is_loopback:
                continue
            if is_virtual or ip_address(address).is_link_local:
                fallback.append(address)
            else:
                preferred.append(address)
    return preferred + fallback


def list_network_urls(host: str, port: int) -> list[str]:
    """Return the URLs of a server on `host`, the most likely first; none if it is loopback."""
    if host in LOOPBACK_BY_WILDCARD:
        return [format_url(address, port) for address in _list_ipv4_addresses()]
    is_loopback = host in ("localhost", "::1") or host.startswith("127.")
    return [] if is_loopback else [format_url(host, port)]
