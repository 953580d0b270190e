"""The API of pushes, webhooks and nudges."""

import json

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field
from starlette.responses import JSONResponse, Response

from app.tables.commands import alerts
from app.tables.model.table import Subscription
from app.web.requests.addresses import addresses_for
from app.web.requests.credentials import Visiting
from app.web.routes import schemas
from app.web.routes.api_calls import REFUSALS, document_for, edit_table
from app.web.site import TheSite

router = APIRouter(prefix="/api", responses=REFUSALS)


class Nudged(schemas.Document):
    unreached: list[int] = Field(description="The nudged players who are away, with no push and no channel.")


class PushKey(BaseModel):
    key: str = Field(description="The server's public VAPID key, in base64url.")


class PushKeys(BaseModel):
    p256dh: str = Field(max_length=100)
    auth: str = Field(max_length=100)


class PushSubscription(BaseModel):
    """What a browser's `PushSubscription.toJSON()` gives. Fields that browsers add later are ignored."""

    model_config = ConfigDict(allow_inf_nan=False)

    endpoint: str
    keys: PushKeys
    expiration_time: float | None = Field(default=None, alias="expirationTime", description="Milliseconds.")


class PushEndpoint(BaseModel):
    endpoint: str | None = None


class NewWebhook(schemas.Body):
    url: str = Field(description="Of a Discord or Slack webhook, or on a host in `--alert-hosts`.")


@router.get("/push")
async def push_key(site: TheSite) -> PushKey:
    return PushKey(key=(await site.runtime.alerts.key()).public)


@router.put("/tables/{table}/push", response_model=schemas.Document)
async def subscribe(visit: Visiting, request: Request, body: PushSubscription) -> Response:
    """Push this player's alerts to the device that has this token."""
    subscription = Subscription(
        endpoint=body.endpoint,
        p256dh=body.keys.p256dh,
        auth=body.keys.auth,
        expires=None if body.expiration_time is None else body.expiration_time / 1000,
        base=addresses_for(request, visit.site.settings).base,
    )
    await edit_table(
        visit, lambda edit: alerts.subscribe(edit, visit.site.runtime.alerts.hosts, subscription)
    )
    return document_for(visit)


@router.delete("/tables/{table}/push", response_model=schemas.Document)
async def unsubscribe(visit: Visiting, body: PushEndpoint | None = None) -> Response:
    await edit_table(visit, lambda edit: alerts.unsubscribe(edit, body.endpoint if body else None))
    return document_for(visit)


@router.put("/tables/{table}/webhook", response_model=schemas.Document)
async def set_webhook(visit: Visiting, request: Request, body: NewWebhook) -> Response:
    """The host has turns announced in a channel while the table is slow. The address is never shown."""
    hosts, base = visit.site.runtime.alerts.hosts, addresses_for(request, visit.site.settings).base
    await edit_table(visit, lambda edit: alerts.set_webhook(edit, hosts, body.url, base))
    return document_for(visit)


@router.delete("/tables/{table}/webhook", response_model=schemas.Document)
async def remove_webhook(visit: Visiting) -> Response:
    await edit_table(visit, alerts.remove_webhook)
    return document_for(visit)


@router.post("/tables/{table}/nudge", response_model=Nudged)
async def nudge(visit: Visiting) -> Response:
    """Remind whoever the game waits for."""
    unreached = await edit_table(visit, alerts.nudge)
    return JSONResponse(json.loads(bytes(document_for(visit).body)) | {"unreached": unreached})
