"""From the flags of `serve` to a runtime."""

import ipaddress
import os
import re
from pathlib import Path
from typing import Literal

import httpx

from coursemake.adapters import commands, sandbox
from coursemake.core.errors import InputError
from coursemake.host.runtime.base import EXECUTE, Runtime
from coursemake.host.runtime.browser import Browser
from coursemake.host.runtime.local import Local
from coursemake.host.runtime.placing import prepared
from coursemake.host.runtime.proxy import TOKEN, Proxy
from coursemake.host.runtime.root import Root

__all__ = ["Runtime", "choose"]


def choose(
    *,
    host: bool,
    root: Path | None,
    remote: str | None,
    cloud: str | None,
    loopback: bool,
    state: Path | None = None,
) -> Runtime:
    """The mode that the flags ask for. `root` counts only with `host`.

    `loopback` says that the server listens nowhere else. `state` is the course's folder of records,
    which no root may expose. Without it, such a folder is known only by what it already holds.
    """
    flags = {"--host": host, "--remote": remote is not None, "--cloud": cloud is not None}
    given = [flag for flag, is_given in flags.items() if is_given]
    if given[1:]:
        raise InputError(f"{' and '.join(given)}: code runs in one place, so give only one of them")
    if remote is not None:
        return _proxy("remote", remote)
    if cloud is not None:
        return _proxy("cloud", cloud)
    return _local(root, state, loopback=loopback) if host else Browser()


def _local(root: Path | None, state: Path | None, *, loopback: bool) -> Local:
    if not loopback:
        raise InputError(
            "--host runs commands on this machine, so it is only for a server on loopback. "
            "For a class, use --grade-code, --remote URL or --cloud URL"
        )
    if root is None:
        raise InputError("--host needs a folder to work in: give --root DIR")
    if lack := sandbox.confinement():
        raise InputError(
            f"--host has no sandbox to run code in: {lack}. "
            "Install bubblewrap 0.7 or later, or use --remote URL"
        )
    return Local(Root(prepared(root, state)), commands.shell())


def _proxy(mode: Literal["remote", "cloud"], address: str) -> Proxy:
    """No message repeats the address, which may hold a secret."""
    try:
        url = httpx.URL(address.strip())
        is_named = re.fullmatch(r"[\w.:-]+", url.host) and 0 < (url.port or 1) < 1 << 16
    except (httpx.InvalidURL, UnicodeError):
        is_named = False
    if not is_named or url.scheme not in ("http", "https") or url.port == 0:
        raise InputError(
            f"--{mode}: give the server's address, as https://NAME or https://NAME:PORT"
        )
    if url.userinfo or url.query or url.fragment:
        raise InputError(
            f"--{mode}: an address holds no user, password, `?` or `#`. Put the token in {TOKEN}"
        )
    is_near = _is_loopback(url.host)
    if url.scheme == "http" and not is_near:
        raise InputError(
            f"--{mode}: plain http would show the token to the network. "
            "Use https, or a tunnel to a loopback address"
        )
    token = os.environ.get(TOKEN, "").strip()
    if not token:
        raise InputError(f"--{mode} needs that server's token: set {TOKEN}")
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError(f"{TOKEN}: give the token alone, in ASCII and with no space")
    base = str(url).rstrip("/?#").removesuffix(EXECUTE)
    return Proxy(mode, base, token, is_near=is_near)


def _is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
