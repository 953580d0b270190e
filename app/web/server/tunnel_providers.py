"""The programs that open a tunnel: how each is started and installed, and what its output means."""

import platform
import shutil
import sys
from dataclasses import dataclass


@dataclass(frozen=True)
class Provider:
    company: str
    program: str
    arguments: tuple[str, ...]  # `{target}` is the address that it passes requests to
    connected: str  # a pattern for the line which says so
    hopeless: str  # and for one after which it keeps running, but will carry nothing
    lasting: bool  # whether its address is the same next time


PROVIDERS = {
    "cloudflare": Provider(
        company="Cloudflare",
        program="cloudflared",
        # No configuration file, since the ingress rules of a named tunnel would win over --url.
        arguments=("tunnel", "--no-autoupdate", "--url", "{target}", "--loglevel", "info", "--config", ""),
        connected=r"Registered tunnel connection|Connection \S+ registered",
        # Cloudflare deletes a quick tunnel that has been away, as when a laptop sleeps.
        hopeless=r"(?i)tunnel not found",
        lasting=False,
    ),
    "tailscale": Provider(
        company="Tailscale",
        program="tailscale",
        # Without --bg, the funnel lasts only as long as the program.
        arguments=("funnel", "{target}"),
        connected=r"Available on the internet",
        # It prints where to log in or to allow Funnel, and waits.
        hopeless=r"https://login\.tailscale\.com/",
        lasting=True,
    ),
}

_RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"
_PROCESSORS = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "armhf", "armv6l": "arm", "i686": "386"}


def install_command(provider: Provider) -> str:
    cloudflare = provider.program == "cloudflared"
    if sys.platform == "win32":
        return f"winget install --id {'Cloudflare.cloudflared' if cloudflare else 'Tailscale.Tailscale'}"
    if sys.platform == "darwin":
        if cloudflare:
            return "brew install cloudflared"
        # The app alone puts no command on PATH.
        return "brew install --cask tailscale-app (then add its command line tool, in its Settings)"
    if shutil.which("pacman"):
        return f"sudo pacman -S {provider.program}"
    if not cloudflare:
        return "curl -fsSL https://tailscale.com/install.sh | sh"
    file = f"cloudflared-linux-{_PROCESSORS.get(platform.machine(), platform.machine())}"
    if shutil.which("dpkg"):
        return f"curl -fLO {_RELEASES}/{file}.deb && sudo dpkg -i {file}.deb"
    return f"curl -fLO {_RELEASES}/{file} && sudo install {file} /usr/local/bin/cloudflared"
