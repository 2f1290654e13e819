"""Where the host listens, and the names by which it may be called."""

import errno
import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil

from coursemake.core.errors import InputError

LOOPBACK = "127.0.0.1"
_OWN_NAMES = (LOOPBACK, "localhost", "::1")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::(\d{1,5}))?", re.ASCII)
_USUAL_PORT = {"http": ":80", "https": ":443"}


@dataclass(frozen=True)
class Place:
    """A host's addresses."""

    url: str = f"http://{LOOPBACK}"
    """The one in links."""
    near: str = f"http://{LOOPBACK}"
    """The one for clients on this machine."""
    is_class: bool = False

    def is_named(self, host: str, reached: str) -> bool:
        """Whether a Host header names this server. `reached` is the address that was connected to.

        Any port passes, since a tunnel changes it, and DNS rebinding needs a foreign name.
        """
        found = _HOST.fullmatch(host.lower())
        own = (*_OWN_NAMES, reached, urlsplit(self.url).hostname)
        return found is not None and (found[1] or found[2]) in own

    def is_own(self, origin: str, scheme: str, host: str) -> bool:
        """Whether an Origin header names this server's pages. Another port is another program."""
        return origin.lower() in (self.url, f"{scheme}://{host.lower()}")

    def link(self, token: str, to: str = "") -> str:
        """The link that lets a token's holder in."""
        return f"{self.url}/enter?token={token}{to and f'&to={to}'}"


def public(url: str) -> str:
    """The value of --url, as a browser writes an origin."""
    scheme, _, host = url.strip().lower().removesuffix("/").partition("://")
    found = _HOST.fullmatch(host)
    if scheme not in _USUAL_PORT or not found or not 0 < int(found[3] or 1) < 1 << 16:
        raise InputError("--url: give https://NAME or https://NAME:PORT, in ASCII and with no path")
    return f"{scheme}://{host.removesuffix(_USUAL_PORT[scheme])}"


def address(bind: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    """The value of --bind."""
    try:
        return ipaddress.ip_address(LOOPBACK if bind == "localhost" else bind.strip("[]"))
    except ValueError:
        raise InputError("--bind: give one of this machine's IP addresses, or 0.0.0.0") from None


def listener(bind: str, port: int) -> socket.socket:
    """A listening socket. Port 0 is any free one."""
    ip = address(bind)
    family = socket.AF_INET6 if ip.version == 6 else socket.AF_INET
    both = ip.version == 6 and ip.is_unspecified
    try:
        made = socket.create_server((str(ip), port), family=family, dualstack_ipv6=both)
    except OSError as error:
        causes = {
            errno.EADDRINUSE: f"port {port} is in use; free it, or give another with --port",
            errno.EADDRNOTAVAIL: f"--bind: this machine does not have the address {ip}",
        }
        raise InputError(causes.get(error.errno or 0, f"port {port}: {error.strerror}")) from None
    # asyncio leaves Nagle's algorithm on for a socket that it did not make: 40 ms an answer.
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return made


def placed(bind: str, port: int, *, url: str = "", tls: bool = False, is_class: bool) -> Place:
    """The addresses of a host that listens there."""
    ip, scheme = address(bind), "https" if tls else "http"

    def at(name: str) -> str:
        host = f"[{name}]:{port}" if ":" in name else f"{name}:{port}"
        return f"{scheme}://{host.removesuffix(_USUAL_PORT[scheme])}"

    near = at(LOOPBACK if ip.is_unspecified else str(ip))
    url = public(url) if url else at(_on_the_network()) if ip.is_unspecified else near
    return Place(url, url if tls else near, is_class)  # A certificate is for the public name.


def _on_the_network() -> str:
    """This machine's IPv4 address, on an interface that is up and is no bridge for containers."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    for name, entries in psutil.net_if_addrs().items():
        if name in up and not name.startswith(("docker", "br-", "virbr", "veth", "vmnet")):
            for ip in (address(one.address) for one in entries if one.family == socket.AF_INET):
                if not (ip.is_loopback or ip.is_link_local):
                    return str(ip)
    raise InputError("--class: this machine is on no network. Give its address with --url")
