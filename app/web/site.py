"""What every route needs: the runtime, the settings and the templates."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from app.settings import Settings
from app.tables.runtime.runtime import Runtime
from app.web.render.assets import Assets
from app.web.render.partials import Templates
from app.web.requests.create_password import CreatePassword
from app.web.requests.shares import Shares
from app.web.requests.tunnel_status import TunnelStatus
from app.web.server.metrics import Metrics


@dataclass(frozen=True)
class Site:
    settings: Settings
    runtime: Runtime
    assets: Assets
    templates: Templates
    metrics: Metrics
    tunnel: TunnelStatus | None = None

    @cached_property
    def create_password(self) -> CreatePassword:
        return CreatePassword(self.settings, self.runtime)

    @cached_property
    def shares(self) -> Shares:
        return Shares(enforced=not self.settings.no_rate_limit)

    @property
    def hall(self) -> Runtime:
        """Version 1.0's name for it."""
        return self.runtime

    def page(self, template: str, status_code: int = 200, /, **values: object) -> HTMLResponse:
        return HTMLResponse(self.templates.render(template, values), status_code)


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


async def _site(connection: HTTPConnection) -> Site:
    return site_of(connection)


TheSite = Annotated[Site, Depends(_site)]
