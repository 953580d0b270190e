"""The address that links should carry, which need not be the one that the host typed."""

import re
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

import segno
from starlette.requests import HTTPConnection

from app.settings import Settings
from app.web.requests.local_network import local_addresses
from app.web.requests.tunnel_status import tunnel_of

EVERYWHERE = ("0.0.0.0", "::", "")


@dataclass(frozen=True, slots=True)
class Addresses:
    base: str
    loopback: bool
    lasting: bool = True  # False for a quick tunnel, whose links die with it
    tunnel_down: bool = False

    def invite(self, code: str) -> str:
        return f"{self.base}/join/{code}"

    def watch(self, code: str) -> str:
        return f"{self.base}/watch/{code}"

    def replay(self, code: str) -> str:
        return f"{self.base}/replay/{code}"

    def resume(self, table_id: str, code: str) -> str:
        """The code follows a #, so it reaches no proxy's log and no link preview can use it up."""
        return f"{self.base}/t/{table_id}/resume#{code}"


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host == "localhost" or host.endswith(".localhost")


def local_address() -> str | None:
    return next(iter(local_addresses()), None)


def is_secure(connection: HTTPConnection, settings: Settings) -> bool:
    """Whether the browser is on HTTPS.

    Any proxy is believed about this, trusted or not: a false claim spoils only the claimant's own links and
    cookie. Origin alone would not do, since a browser sends none when it gets a page.
    """
    headers = connection.headers
    origin = headers.get("origin", "")
    if connection.scope["scheme"] in ("https", "wss") or origin.startswith("https:"):
        return True
    if headers.get("x-forwarded-proto", "").lower().startswith(("https", "wss")):
        return True
    if re.match(r'[^,]*\bproto="?https', headers.get("forwarded", ""), re.IGNORECASE):
        return True
    return settings.public_url.startswith("https:") and not origin.startswith("http:")


def _is_from_this_machine(connection: HTTPConnection) -> bool:
    """Docker hands on a request for 127.0.0.1 to the container's own address, which no friend can reach."""
    arrived_at = connection.scope.get("server")
    return not arrived_at or is_loopback(arrived_at[0].removeprefix("::ffff:"))


def addresses_for(connection: HTTPConnection, settings: Settings) -> Addresses:
    if tunnel := tunnel_of(connection.scope):
        return Addresses(tunnel.address, loopback=False, lasting=tunnel.lasting, tunnel_down=tunnel.down)
    if settings.public_url:
        return Addresses(settings.public_url, loopback=False, lasting=_lasts(settings.public_url))
    host = connection.headers.get("host", f"localhost:{settings.port}")
    name, colon, port = host.rpartition(":") if not host.endswith("]") and ":" in host else (host, "", "")
    loopback = is_loopback(name.strip("[]"))
    if (
        loopback
        and settings.host in EVERYWHERE
        and _is_from_this_machine(connection)
        and (local := local_address())
    ):
        return Addresses(f"http://{local}{colon}{port}", loopback=False)
    base = f"{'https' if is_secure(connection, settings) else 'http'}://{host}"
    return Addresses(base, loopback, lasting=_lasts(base))


def _lasts(base: str) -> bool:
    """The host may have started a quick tunnel by hand."""
    return not base.endswith(".trycloudflare.com")


def qr_code(address: str) -> segno.QRCode:
    return segno.make(address, error="l", micro=False)
