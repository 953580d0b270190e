"""Running the application on uvicorn."""

import os
import signal
import socket
import sys
from contextlib import suppress
from functools import partial
from ipaddress import ip_network

import uvicorn
from starlette.types import ASGIApp

from app.lifeline import when_orphaned
from app.logs import log_config
from app.settings import Settings
from app.tables import limits
from app.tables.model.clock_and_tokens import Sources
from app.web.requests.tunnel_status import TunnelStatus
from app.web.server.compression import Websockets
from app.web.server.gc_tuning import collect_often
from app.web.server.request_heads import Http
from app.web.server.tunnel import Tunnel
from app.web.server.workers import Dispatcher, WorkerServer

STALLED_AFTER_MS = 30_000


def listen(host: str, port: int) -> socket.socket:
    """Bound before anything else is done, so that a taken port is the first thing that we say."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits for unsent data, so without this a client that never reads would keep its buffers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_AFTER_MS)
    return listener


def configure(settings: Settings, sources: Sources | None = None) -> uvicorn.Config:
    return uvicorn.Config(
        partial(_create_app, settings, sources),
        factory=True,
        workers=1,
        loop=_event_loop(settings),
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=_trusted_proxies(settings),
        http=Http,
        ws=Websockets,
        ws_max_size=2 * limits.BODY_BYTES,
        timeout_keep_alive=65,
        timeout_graceful_shutdown=3,
    )


def _event_loop(settings: Settings) -> str:
    """psycopg refuses the loop that Windows has by default. The other holds only 512 sockets there."""
    on_postgres = settings.database_url.lower().startswith("postgres")
    return "asyncio:SelectorEventLoop" if sys.platform == "win32" and on_postgres else "auto"


def _trusted_proxies(settings: Settings) -> str:
    """On `::`, an IPv4 proxy's address arrives inside an IPv6 one."""
    if settings.host != "::" or settings.trusted_proxies in ("", "*"):
        return settings.trusted_proxies
    networks = [ip_network(proxy) for proxy in settings.trusted_proxies.split(",")]
    mapped = [f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in networks if n.version == 4]
    return ",".join([settings.trusted_proxies, *mapped])


def run(settings: Settings, listener: socket.socket, tunnel: Tunnel | None = None) -> None:
    """Serve until told to stop."""
    _allow_many_sockets()
    others, status = ([tunnel.listener], tunnel.status) if tunnel else ([], None)
    config = _configure_process(settings, status)
    with suppress(KeyboardInterrupt):
        if settings.workers > 1:
            Dispatcher(listener, settings.workers, partial(_work, settings, status), others).run()
        else:
            uvicorn.Server(config).run([listener, *others])


def _work(settings: Settings, tunnel: TunnelStatus | None, inbox: socket.socket) -> None:
    when_orphaned(lambda: os.kill(os.getpid(), signal.SIGTERM))
    with suppress(KeyboardInterrupt):
        WorkerServer(_configure_process(settings, tunnel), inbox).run()


def _configure_process(settings: Settings, tunnel: TunnelStatus | None) -> uvicorn.Config:
    config = configure(settings)
    config.app = partial(_create_tuned_app, settings, tunnel)
    config.log_config = log_config(as_json=settings.log_json)
    config.configure_logging()
    return config


def _create_app(settings: Settings, sources: Sources | None, tunnel: TunnelStatus | None = None) -> ASGIApp:
    from app.web.app import create_app  # late, because the parent of several workers has no use for it

    return create_app(settings, sources, tunnel)


def _create_tuned_app(settings: Settings, tunnel: TunnelStatus | None) -> ASGIApp:
    app = _create_app(settings, None, tunnel)
    collect_often()
    return app


def _allow_many_sockets() -> None:
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(65536, hard)), hard))
