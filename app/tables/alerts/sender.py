"""Emptying the outbox."""

import asyncio
from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

import httpx

from app.store.database import DatabaseAway
from app.store.rows import AlertRow
from app.store.store import Store
from app.tables.alerts import news, posting, webhook
from app.tables.alerts.hosts import AlertHosts
from app.tables.alerts.news import ForChannel, ForDevice, Later
from app.tables.alerts.posting import Post, Verdict
from app.tables.alerts.web_push import ServerKey
from app.tables.commands import alerts
from app.tables.model.clock_and_tokens import Sources
from app.tables.model.follow_up import WEBHOOK, alert_rows, players_in
from app.tables.model.pace import HOUR
from app.tables.refusal import Refusal
from app.tables.runtime.faults import Faults
from app.tables.runtime.loaded_rooms import LoadedRooms
from app.tables.runtime.room import Room
from app.tables.runtime.tasks import Tasks
from app.tables.runtime.timer import Timer

CLAIM = posting.PATIENCE + 1  # seconds: after a crash, how soon another server takes an alert over
AT_ONCE = 100
BATCH = 25  # alerts claimed at once
MOST_TRIES = 16  # the waits between them double from 2 seconds to an hour


class _Ready(NamedTuple):
    post: Post
    told: str


class Sender:
    def __init__(
        self,
        store: Store,
        sources: Sources,
        rooms: LoadedRooms,
        tasks: Tasks,
        faults: Faults,
        hosts: AlertHosts,
        public_address: Callable[[], str],
    ) -> None:
        self.timer = Timer(sources, tasks, store.outbox.earliest, self._claim)
        self.hosts = hosts
        self._store = store
        self._sources = sources
        self._rooms = rooms
        self._tasks = tasks
        self._faults = faults
        self._public_address = public_address
        self._key: ServerKey | None = None
        self._reading_key = asyncio.Lock()
        self._places = asyncio.Semaphore(AT_ONCE)
        self._receivers: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._visitors: WeakKeyDictionary[Room, set[int]] = WeakKeyDictionary()

    async def key(self) -> ServerKey:
        async with self._reading_key:
            self._key = self._key or await ServerKey.shared(self._store)
            return self._key

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.aclose()

    def notice_visitors(self) -> None:
        """Whoever looks in on their turn is reminded of it if they leave without moving."""
        for room in self._rooms.all():
            self._faults.call(room, "reminding its visitors", self._notice_visitors_at)

    def _notice_visitors_at(self, room: Room) -> None:
        table, match = room.table, room.match
        if match and table.has_receivers:
            now = self._sources.now()
            looking = {p.id for p in table.players if room.presence.is_looking(p.id, now)}
            came, self._visitors[room] = looking - self._visitors.get(room, set()), looking
            if rows := alert_rows(
                table, came.intersection(players_in(table, match.turn.seats)), now, "reminder"
            ):
                self._tasks.start(rows, partial(self._remind, rows))

    async def _remind(self, rows: tuple[AlertRow, ...]) -> None:
        await self._store.outbox.add_where_idle(rows)
        self.timer.expect(rows[0].at)

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        return posting.new_client()

    async def _claim(self) -> bool:
        async with self._places:  # nothing is claimed while others still queue
            now = self._sources.now()
            claimed = await self._store.outbox.claim(now, now + CLAIM, BATCH)
        for alert in claimed:
            self._tasks.start(alert, partial(self._handle, news.first_of(alert)))
        return bool(claimed)

    async def _handle(self, alert: AlertRow) -> None:
        # If the clock jumps, this process claims again what it is still sending.
        receiver = self._receivers.setdefault((alert.table_id, alert.receiver), asyncio.Lock())
        async with receiver, self._places:
            try:
                room = await self._rooms.open(alert.table_id, keep=False)
                room.presence.merge(await self._store.presence(room.id), self._sources.now())
                ready = await (self._for_channel if alert.receiver == WEBHOOK else self._for_device)(
                    room, alert
                )
                if ready is None:
                    await self._finish(alert)
                elif isinstance(ready, Later):
                    await self._put_off(alert, ready.seconds)
                # The claim is renewed first, so that it outlasts the request however long the loading took.
                elif held := await self._store.outbox.hold(alert, self._sources.now() + CLAIM):
                    alert = held
                    await self._send(room, alert, ready)
            except DatabaseAway:
                raise
            except Refusal:  # the table is gone, or damaged, and going back makes its own alerts
                await self._finish(alert)
            except Exception as error:
                self._faults.log_once(alert.table_id, "sending an alert", error)
                await (self._retry(alert) if alert.tries + 1 < MOST_TRIES else self._finish(alert))

    async def _for_device(self, room: Room, alert: AlertRow) -> _Ready | Later | None:
        key = await self.key()
        player = next((p for p in room.table.players if alert.receiver in p.subscribed_devices), None)
        if player is None:
            return None
        to = player.subscriptions[alert.receiver]
        expired = to.expires is not None and to.expires <= self._sources.now()
        if expired or not self.hosts.allow_push(to.endpoint):
            return None
        if isinstance(found := await news.for_device(room, alert, player), ForDevice):
            return _Ready(key.post(to, found.push, self._public_address() or to.base), found.told)
        return found

    async def _for_channel(self, room: Room, alert: AlertRow) -> _Ready | Later | None:
        if not ((to := room.table.channel) and self.hosts.allow_webhook(to.url)):
            return None
        if isinstance(found := await news.for_channel(room, alert, to), ForChannel):
            link = f"{self._public_address() or to.base}/t/{room.id}"
            return _Ready(webhook.post(to.url, found.words, link), found.told)
        return found

    async def _send(self, room: Room, alert: AlertRow, ready: _Ready) -> None:
        verdict, wait = await posting.send(self._client, ready.post)
        if verdict is Verdict.RETRY and alert.tries + 1 < MOST_TRIES:
            return await self._retry(alert, wait)
        if verdict is Verdict.GONE:
            await room.edit(partial(alerts.forget_address, url=ready.post.url))
        return await self._finish(alert, ready.told)

    async def _retry(self, alert: AlertRow, at_least: float = 0) -> None:
        await self._put_off(alert, max(at_least, min(2 << alert.tries, HOUR)), failed=True)

    async def _put_off(self, alert: AlertRow, seconds: float, *, failed: bool = False) -> None:
        until = self._sources.now() + seconds
        await self._store.outbox.hold(alert, until, failed=failed)
        self.timer.expect(until)

    async def _finish(self, alert: AlertRow, told: str = "") -> None:
        now = self._sources.now()
        if not await self._store.outbox.finish(alert, now, told):
            self.timer.expect(now)
