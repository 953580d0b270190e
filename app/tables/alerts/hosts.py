"""The only places that the server posts to."""

from contextlib import suppress
from fnmatch import fnmatchcase
from ipaddress import ip_address

import httpx

from app.tables import limits

PUSH_SERVICES = (
    "fcm.googleapis.com",
    "jmt17.google.com",  # Chromium
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
DISCORD = ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")
SLACK = ("hooks.slack.com", "hooks.slack-gov.com")


class AlertHosts:
    """Addresses are read by the library that will post to them, so the two cannot disagree."""

    def __init__(self, listed: str) -> None:
        """`listed` is the operator's `--alert-hosts`."""
        entries = (httpx.URL(f"//{entry.strip()}") for entry in listed.split(",") if entry.strip())
        self._listed = {(entry.host, entry.port) for entry in entries}

    def allow_push(self, address: str) -> bool:
        url = _parse(address)
        return url is not None and (self._is_listed(url) or _is_one_of(url, PUSH_SERVICES))

    def allow_webhook(self, address: str) -> bool:
        url = _parse(address)
        if url is None:
            return False
        discord = _is_one_of(url, DISCORD) and fnmatchcase(url.path, "/api*/webhooks/*/*")
        slack = _is_one_of(url, SLACK) and url.path.startswith("/services/")
        return discord or slack or self._is_listed(url)

    def _is_listed(self, url: httpx.URL) -> bool:
        port = url.port or (443 if url.scheme == "https" else 80)
        listed = not self._listed.isdisjoint({(url.host, None), (url.host, port)})
        return listed and (url.scheme == "https" or _is_loopback(url.host))


def _parse(address: str) -> httpx.URL | None:
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(address)
        plain = (
            url.host
            and not url.userinfo
            and url.raw_host.replace(b"-", b"").translate(None, b".:_").isalnum()
        )
        sized = len(address) <= limits.ALERT_ADDRESS_LENGTH and 0 <= (url.port or 0) < 2**16
        if plain and sized and url.scheme in ("http", "https"):
            return url
    return None


def _is_one_of(url: httpx.URL, hosts: tuple[str, ...]) -> bool:
    return url.scheme == "https" and url.port is None and any(fnmatchcase(url.host, host) for host in hosts)


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
