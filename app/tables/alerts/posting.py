"""One POST to a push service or a webhook, and what its answer means."""

import asyncio
import json
import logging
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import NamedTuple

import httpx

PATIENCE = 6  # seconds for the whole request
CONNECT_PATIENCE = 3
LONGEST_WAIT = 24 * 3600  # whatever a receiver asks for

log = logging.getLogger("friday")


class Post(NamedTuple):
    url: str
    headers: Mapping[str, str]
    body: bytes
    gone: Collection[int]  # the statuses by which this service says that the address will never work again
    busy: Collection[int] = (408, 429)  # and that it is to be tried later, besides every 5xx


class Verdict(Enum):
    DONE = auto()  # delivered, perhaps delivered, or refused in a way that sending it again would not mend
    RETRY = auto()
    GONE = auto()


class Answer(NamedTuple):
    verdict: Verdict
    wait: float = 0  # the seconds for which the receiver asked to be left alone


def new_client() -> httpx.AsyncClient:
    timeout = httpx.Timeout(None, connect=CONNECT_PATIENCE)
    return httpx.AsyncClient(follow_redirects=False, trust_env=False, timeout=timeout)


async def send(client: httpx.AsyncClient, post: Post) -> Answer:
    """Only the host is ever logged: the rest of an address lets anyone post to it."""
    host = httpx.URL(post.url).host
    try:
        async with (
            asyncio.timeout(PATIENCE),
            client.stream("POST", post.url, headers=post.headers, content=post.body) as response,
        ):
            status = response.status_code
            if not response.is_success:
                log.warning("%s answered an alert with status %d.", host, status)
            if status in post.gone:
                return Answer(Verdict.GONE)
            if status in post.busy or response.is_server_error:
                return Answer(Verdict.RETRY, min(await _asked_wait(response), LONGEST_WAIT))
            return Answer(Verdict.DONE)
    except TimeoutError:
        log.warning("%s took an alert and did not answer in time. It is not sent twice.", host)
        return Answer(Verdict.DONE)
    except httpx.HTTPError as error:
        log.warning("An alert could not be sent to %s (%s).", host, type(error).__name__)
        return Answer(Verdict.RETRY)


async def _asked_wait(response: httpx.Response) -> float:
    """Retry-After is seconds or a date. Discord also puts `retry_after` in the body."""
    header = response.headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0, float(header))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(header).timestamp() - time.time())
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        return max(0, float(json.loads(await anext(response.aiter_bytes(1000), b""))["retry_after"]))
    return 0
