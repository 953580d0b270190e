"""What a phone reads to put the app on its home screen."""

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from app.tables.commands import access
from app.web.requests import visits
from app.web.site import Site, TheSite

router = APIRouter(include_in_schema=False)


def _manifest(site: Site, app_id: str, start: str) -> Response:
    icons = [
        {
            "src": site.assets.address(f"frame/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    root = site.settings.prefix
    described = {
        "name": "Friday Night",
        "short_name": "Friday Night",
        "icons": icons,
        "display": "standalone",
    }
    placed = {"id": root + app_id, "start_url": root + start, "scope": f"{root}/"}
    colours = {"background_color": "#090d12", "theme_color": "#090d12"}
    return JSONResponse(described | placed | colours, media_type="application/manifest+json")


@router.get("/manifest.webmanifest")
async def manifest(site: TheSite) -> Response:
    return _manifest(site, "/", "/")


@router.get("/t/{table}/manifest.webmanifest")
async def seated_manifest(site: TheSite, request: Request, table: str) -> Response:
    """An app on an iPhone's home screen has cookies of its own, so it starts at the personal link."""
    visit = await visits.seated(site, request, table)
    # Android shares the browser's cookies, and sends a manifest to Google to have the app built.
    if visit.room.viewer(visit.secret).role != "player" or "Android" in request.headers.get("user-agent", ""):
        return await manifest(site)
    path = f"/t/{visit.room.id}"
    return _manifest(site, path, f"{path}/resume?app#{access.personal_code(visit.room.table, visit.secret)}")
