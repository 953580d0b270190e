"""What every route needs: the hall, the settings and the templates."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from app.settings import Settings
from app.tables.hall import Hall
from app.web.assets import Assets
from app.web.metrics import Metrics
from app.web.partials import Templates


@dataclass(frozen=True)
class Site:
    settings: Settings
    hall: Hall
    assets: Assets
    templates: Templates
    metrics: Metrics

    def page(self, template: str, status_code: int = 200, /, **values: object) -> HTMLResponse:
        return HTMLResponse(self.templates.render(template, values), status_code)


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


async def _site(connection: HTTPConnection) -> Site:
    return site_of(connection)


TheSite = Annotated[Site, Depends(_site)]
