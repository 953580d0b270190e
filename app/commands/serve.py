"""`friday serve`."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.configuration import DatabaseUrl, database_of, prepare, settings_from, using_database
from app.commands.console import fail
from app.settings import Settings

if TYPE_CHECKING:
    from app.web.server.tunnel import Tunnel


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
    alert_hosts: Annotated[
        str | None, typer.Option(help="More hosts that pushes and webhooks may go to, with commas.")
    ] = None,
    bot_delay: Annotated[
        float | None, typer.Option(help="Seconds that a bot's turn takes.  [default: 1]")
    ] = None,
    tunnel: Annotated[
        str | None, typer.Option(help="Make it public, through cloudflare or tailscale.", metavar="PROVIDER")
    ] = None,
    create_password: Annotated[
        str | None, typer.Option(help="Require this password for making tables. Joining never needs it.")
    ] = None,
) -> None:
    """Migrate the database, serve, and print the address. Each flag is also a FRIDAY_ variable."""
    from app.commands.announcement import announce
    from app.store.database import is_postgres, shares_sessions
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
        alert_hosts=alert_hosts,
        bot_delay=bot_delay,
        tunnel=tunnel,
        create_password=create_password,
    )
    if create_password is not None and not settings.create_password:  # an unset shell variable, most likely
        fail("--create-password is blank. Give a password, or leave it out to let anyone make tables.", 2)
    # Each excludes the other, and a flag wins over a variable.
    if tunnel and not public_url:
        settings.public_url = ""
    elif public_url and not tunnel:
        settings.tunnel = ""
    if settings.tunnel and settings.public_url:
        fail("A tunnel brings its own address. Leave out --tunnel, or --public-url (FRIDAY_PUBLIC_URL).", 2)
    if settings.workers > 1 and (sys.platform == "win32" or not hasattr(socket, "send_fds")):
        fail("Windows cannot pass a connection from one process to another. Use --workers 1.")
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
        with using_database():
            if settings.workers > 1 and shares_sessions(url):
                fail(
                    "The database is behind a pooler in transaction mode, such as PgBouncer, "
                    "so one worker cannot hear of another's moves. "
                    "Use --workers 1, session mode, or the database's direct address."
                )
        settings.port = listener.getsockname()[1]
        kept_in = "Postgres" if is_postgres(url) else str(url.database)
        if settings.tunnel:
            with _open_tunnel(settings) as opened:
                announce(settings, kept_in, opened)
                process.run(settings, listener, opened)
        else:
            announce(settings, kept_in)
            process.run(settings, listener)


@contextmanager
def _open_tunnel(settings: Settings) -> Iterator["Tunnel"]:
    from app.commands.announcement import announce_reopening
    from app.web.server.process import listen
    from app.web.server.tunnel import Tunnel, TunnelFailed
    from app.web.server.tunnel_providers import PROVIDERS

    provider = PROVIDERS[settings.tunnel]
    with listen("127.0.0.1", 0) as listener, ExitStack() as stack:
        try:
            tunnel = Tunnel(provider, listener, partial(announce_reopening, settings))
            if sys.stdout.isatty():
                typer.echo(f"Opening a tunnel through {provider.company}...")
            stack.enter_context(tunnel)
        except TunnelFailed as failure:
            fail(str(failure))
        yield tunnel


def _cannot_listen(settings: Settings, error: OSError) -> str:
    other = f"Choose another with --port or FRIDAY_PORT, such as {8001 if settings.port != 8001 else 8002}."
    if error.errno == errno.EADDRINUSE:
        return f"Port {settings.port} is already in use. {other}"
    if error.errno == errno.EACCES:
        return f"Port {settings.port} needs more privileges. {other}"
    reason = "no such name" if isinstance(error, socket.gaierror) else "not an address of this machine"
    return f"Cannot listen on {settings.host} ({reason}). Use --host 127.0.0.1, or 0.0.0.0 for other devices."
