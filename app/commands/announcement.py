"""What `friday serve` tells its host about where it can be reached."""

import logging
import os
import sys

import typer

from app.logs import JsonFormatter
from app.settings import Settings
from app.web.requests.addresses import EVERYWHERE, is_loopback, qr_code
from app.web.requests.local_network import local_addresses
from app.web.server.tunnel import Tunnel


def announce(settings: Settings, kept_in: str, tunnel: Tunnel | None = None) -> None:
    everywhere = settings.host in EVERYWHERE
    host = "127.0.0.1" if everywhere else f"[{settings.host}]" if ":" in settings.host else settings.host
    here = f"http://{host}:{settings.port}{settings.prefix}"
    public = tunnel.status.address if tunnel else settings.public_url
    contained = everywhere and bool(os.environ.get("FRIDAY_IN_CONTAINER"))  # set by the Dockerfile
    local = local_addresses() if everywhere and not (public or contained) else []
    shared, *others = [f"http://{address}:{settings.port}" for address in local] or [public]
    if settings.log_json:
        _log(f"Friday Night is at {here}" + (f" and {shared}" if shared else ""))
        if tunnel:
            _log(_what_is_public(settings, tunnel))
        return
    typer.echo(f"Friday Night is at {here}")
    if shared:
        typer.echo(f"Friends can open {shared}")
        if not settings.public_url:
            _print_qr_code(shared)
        if others:
            typer.echo(
                f"If they cannot, open one of these yourself, and invite from there: {' '.join(others)}"
            )
    elif contained:
        typer.echo("A container cannot see your computer's address. For links, set FRIDAY_PUBLIC_URL.")
    elif is_loopback(host):
        advice = "For the same network: make share. For friends anywhere: make invite."
        typer.echo(f"Only this computer can reach it. {'No network was found.' if everywhere else advice}")
    if tunnel:
        typer.echo(_what_is_public(settings, tunnel))
    typer.echo(f"Games are kept in {kept_in}. Stop with Ctrl+C.")


def announce_reopening(settings: Settings, address: str) -> None:
    message = f"The tunnel is open again. Friends can open {address}"
    if settings.log_json:
        _log(message)
    else:
        typer.echo(message)
        _print_qr_code(address)


def _what_is_public(settings: Settings, tunnel: Tunnel) -> str:
    provider = tunnel.provider
    who = (
        "anyone with the password can make a table"
        if settings.create_password
        else "anyone with the address can make a table (see FRIDAY_CREATE_PASSWORD)"
    )
    return (
        f"This server is now public: {who}, "
        f"and {provider.company} carries the traffic. "
        f"The address {'stays the same' if provider.lasting else 'changes each time'}."
    )


def _print_qr_code(address: str) -> None:
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        qr_code(address).terminal(compact=True, border=2)
        sys.stdout.flush()


def _log(message: str) -> None:
    record = logging.makeLogRecord({"name": "friday", "levelname": "INFO", "msg": message})
    typer.echo(JsonFormatter().format(record), err=True)
