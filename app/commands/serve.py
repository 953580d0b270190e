"""`friday serve`."""

import errno
import logging
import socket
import sys
from typing import Annotated

import typer

from app.commands.configuration import DatabaseUrl, database_of, prepare, settings_from
from app.commands.console import fail
from app.logs import JsonFormatter
from app.settings import Settings


def serve(
    host: Annotated[
        str | None, typer.Option(help="0.0.0.0 lets other devices in.  [default: 127.0.0.1]")
    ] = None,
    port: Annotated[int | None, typer.Option(help="[default: 8000]")] = None,
    database_url: DatabaseUrl = None,
    workers: Annotated[int | None, typer.Option(help="Processes. More than one needs Postgres.")] = None,
    public_url: Annotated[str | None, typer.Option(help="The address that friends use, for links.")] = None,
    no_rate_limit: Annotated[bool, typer.Option("--no-rate-limit", help="For benchmarks.")] = False,
    trusted_proxies: Annotated[
        str | None, typer.Option(help="Addresses or networks whose X-Forwarded headers count, with commas.")
    ] = None,
    metrics_port: Annotated[int | None, typer.Option(help="Serve Prometheus metrics on this port.")] = None,
    metrics_host: Annotated[str | None, typer.Option(help="[default: 127.0.0.1]")] = None,
    log_json: Annotated[bool, typer.Option("--log-json", help="Log one JSON object a line.")] = False,
    bot_delay: Annotated[
        float | None, typer.Option(help="Seconds that a bot's turn takes.  [default: 1]")
    ] = None,
) -> None:
    """Migrate the database, serve, and print the address. Each flag is also a FRIDAY_ variable."""
    from app.store.database import is_postgres
    from app.web.server import process

    settings = settings_from(
        host=host,
        port=port,
        database_url=database_url,
        workers=workers,
        public_url=public_url,
        no_rate_limit=no_rate_limit or None,
        trusted_proxies=trusted_proxies,
        metrics_port=metrics_port,
        metrics_host=metrics_host,
        log_json=log_json or None,
        bot_delay=bot_delay,
    )
    url = database_of(settings)
    if settings.workers > 1 and not is_postgres(url):
        fail("SQLite cannot tell one worker of another's moves. Use --workers 1, or Postgres.")
    try:
        listener = process.listen(settings.host, settings.port)
    except OSError as error:
        fail(_cannot_listen(settings, error))
    with listener:
        if settings.metrics_port:
            try:
                process.listen(settings.metrics_host, settings.metrics_port).close()
            except OSError:
                where = f"{settings.metrics_host} port {settings.metrics_port}"
                fail(f"Cannot serve metrics on {where}. Choose another --metrics-port or --metrics-host.")
        prepare(url)
        settings.port = listener.getsockname()[1]
        _announce(settings, "Postgres" if is_postgres(url) else str(url.database))
        process.run(settings, listener)


def _cannot_listen(settings: Settings, error: OSError) -> str:
    other = f"Choose another with --port or FRIDAY_PORT, such as {8001 if settings.port != 8001 else 8002}."
    if error.errno == errno.EADDRINUSE:
        return f"Port {settings.port} is already in use. {other}"
    if error.errno == errno.EACCES:
        return f"Port {settings.port} needs more privileges. {other}"
    reason = "no such name" if isinstance(error, socket.gaierror) else "not an address of this machine"
    return f"Cannot listen on {settings.host} ({reason}). Use --host 127.0.0.1, or 0.0.0.0 for other devices."


def _announce(settings: Settings, kept_in: str) -> None:
    from app.web.requests.addresses import EVERYWHERE, is_loopback, local_address, qr_code

    everywhere = settings.host in EVERYWHERE
    host = "127.0.0.1" if everywhere else f"[{settings.host}]" if ":" in settings.host else settings.host
    here = f"http://{host}:{settings.port}{settings.prefix}"
    local = local_address() if everywhere else None
    shared = settings.public_url or (f"http://{local}:{settings.port}" if local else "")
    if settings.log_json:
        message = f"Friday Night is at {here}" + (f" and {shared}" if shared else "")
        record = logging.makeLogRecord({"name": "friday", "levelname": "INFO", "msg": message})
        typer.echo(JsonFormatter().format(record), err=True)
        return
    typer.echo(f"Friday Night is at {here}")
    if shared:
        typer.echo(f"Friends can open {shared}")
        if everywhere and not settings.public_url and (sys.stdout.encoding or "").lower().startswith("utf"):
            qr_code(shared).terminal(compact=True, border=2)
    elif is_loopback(host):
        advice = (
            "No network was found." if everywhere else "For other devices: make share, or --host 0.0.0.0."
        )
        typer.echo(f"Only this computer can reach it. {advice}")
    typer.echo(f"Games are kept in {kept_in}. Stop with Ctrl+C.")
