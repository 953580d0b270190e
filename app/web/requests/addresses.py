"""The address that links should carry, which need not be the one that the host typed."""

from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

import ifaddr
import segno
from starlette.requests import HTTPConnection

from app.settings import Settings
from app.web.requests.tunnel_status import tunnel_of

EVERYWHERE = ("0.0.0.0", "::", "")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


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
    """This machine's likeliest address on the local network, from its list of interfaces."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return min(found)[-1] if found else None


def is_secure(connection: HTTPConnection, settings: Settings) -> bool:
    """Whether the browser is on HTTPS. A tunnel that we were not told about still shows in its Origin."""
    origin = connection.headers.get("origin", "")
    if connection.scope["scheme"] in ("https", "wss") or origin.startswith("https:"):
        return True
    return settings.public_url.startswith("https:") and not origin.startswith("http:")


def addresses_for(connection: HTTPConnection, settings: Settings) -> Addresses:
    if tunnel := tunnel_of(connection.scope):
        return Addresses(tunnel.address, loopback=False, lasting=tunnel.lasting, tunnel_down=tunnel.down)
    if settings.public_url:
        return Addresses(settings.public_url, loopback=False, lasting=_lasts(settings.public_url))
    host = connection.headers.get("host", f"localhost:{settings.port}")
    name, colon, port = host.rpartition(":") if not host.endswith("]") and ":" in host else (host, "", "")
    loopback = is_loopback(name.strip("[]"))
    if loopback and settings.host in EVERYWHERE and (local := local_address()):
        return Addresses(f"http://{local}{colon}{port}", loopback=False)
    base = f"{'https' if is_secure(connection, settings) else 'http'}://{host}"
    return Addresses(base, loopback, lasting=_lasts(base))


def _lasts(base: str) -> bool:
    """The host may have started a quick tunnel by hand."""
    return not base.endswith(".trycloudflare.com")


def qr_code(address: str) -> segno.QRCode:
    return segno.make(address, error="l", micro=False)
