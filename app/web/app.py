"""Putting the web application together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI, Request
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response

from app import presenters
from app.engine.registry import GAMES
from app.settings import Settings
from app.store.database import Database, parse_url
from app.tables import limits
from app.tables.model.clock_and_tokens import Sources
from app.tables.runtime.runtime import Runtime
from app.web.render.assets import Assets
from app.web.render.partials import Templates
from app.web.requests.errors import handle_errors
from app.web.requests.guard import Guard
from app.web.requests.tunnel_status import TunnelStatus
from app.web.routes import (
    after_the_game,
    alerts,
    api,
    catching_up,
    claims,
    damaged,
    home_screen,
    pages,
    panels,
    replays,
    sitting_out,
    sockets,
)
from app.web.routes.api_calls import REFUSALS
from app.web.server.metrics import Metrics
from app.web.site import Site, TheSite

router = APIRouter()


def create_app(
    settings: Settings, sources: Sources | None = None, tunnel: TunnelStatus | None = None
) -> FastAPI:
    """The application, on a database that has been migrated."""
    database, rates = (
        Database(parse_url(settings.database_url)),
        limits.Rates(enforced=not settings.no_rate_limit),
    )
    runtime = Runtime(
        database,
        sources or Sources(),
        rates,
        settings.bot_delay,
        settings.alert_hosts,
        lambda: tunnel.address if tunnel else settings.public_url,
    )
    assets = Assets(settings.prefix)
    templates = Templates(
        static=assets.address,
        modules=assets.modules,
        root=settings.prefix,
        games=GAMES,
        present=presenters,
        limits=limits,
    )
    site = Site(settings, runtime, assets, templates, Metrics(runtime), tunnel)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        if settings.metrics_port:
            site.metrics.serve(settings.metrics_host, settings.metrics_port, settings.workers)
        async with runtime.running():
            if tunnel:
                runtime.tasks.start("tunnel", lambda: _tell_pages_of_changes(tunnel, runtime))
            yield {"table_with_code": runtime.table_with_code}  # for `WorkerServer`

    app = FastAPI(
        title="Friday Night",
        summary="Tables of hidden-information board games. Each reply holds only what its asker may know.",
        version="1",
        servers=[{"url": settings.prefix}] if settings.prefix else None,
        docs_url=None,  # those pages load their scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        lifespan=lifespan,
    )
    app.state.site = site
    for part in (
        api,
        after_the_game,
        alerts,
        catching_up,
        claims,
        damaged,
        home_screen,
        sitting_out,
        sockets,
        pages,
        panels,
        replays,
    ):
        app.include_router(part.router)
    app.include_router(router)
    handle_errors(app)
    app.add_middleware(GZipMiddleware, minimum_size=1400, compresslevel=4)
    app.add_middleware(Guard, settings=settings, tunnel=tunnel)
    return app


async def _tell_pages_of_changes(tunnel: TunnelStatus, runtime: Runtime) -> None:
    async for _ in tunnel.changes():
        for room in runtime.rooms.all():
            room.wake()


@router.get("/healthz", responses={503: REFUSALS[503]})
async def health(site: TheSite) -> dict[str, str]:
    """200 while the database answers, unless it has been found to be full."""
    await site.runtime.store.ping()
    return {"status": "ok"}


@router.get("/now", include_in_schema=False)
async def now(site: TheSite) -> dict[str, float]:
    """What a page sets its turn clock by. In a frame, it would make every poll differ from the last."""
    return {"now": site.runtime.sources.now()}


@router.get("/static/{version}/{path:path}", include_in_schema=False)
async def static_file(site: TheSite, request: Request, version: str, path: str) -> Response:
    return site.assets.response(version, path, request.headers.get("accept-encoding", ""))


@router.get("/worker.js", include_in_schema=False)
async def service_worker(site: TheSite) -> Response:
    """A service worker covers only the addresses below its own."""
    return site.assets.response("", "frame/worker.js", "")


@router.get("/favicon.ico", include_in_schema=False)
async def favicon(site: TheSite) -> Response:
    return site.assets.response("", "frame/icon-192.png", "")
