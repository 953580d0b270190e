"""Emptying the outbox. Each alert is checked against the table as it stands when the alert leaves."""

import asyncio
from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

import httpx

from app.store.rows import AlertRow
from app.store.store import Store
from app.tables.alerts import posting, webhook, wording
from app.tables.alerts.hosts import AlertHosts
from app.tables.alerts.posting import Post, Verdict
from app.tables.alerts.web_push import ServerKey
from app.tables.commands import alerts
from app.tables.model.clock_and_tokens import Sources
from app.tables.model.due_times import plays_itself
from app.tables.model.follow_up import WEBHOOK, players_in
from app.tables.model.match import Match
from app.tables.model.pace import HOUR, WEEK
from app.tables.model.viewer import Viewer, viewer_for
from app.tables.runtime import bot_turns
from app.tables.runtime.loaded_rooms import LoadedRooms
from app.tables.runtime.room import Room
from app.tables.runtime.tasks import Tasks
from app.tables.runtime.timer import Timer
from app.tables.views.table_view import TableView

CLAIM = posting.PATIENCE + 1  # seconds: after a crash, how soon another server takes an alert over
LOOK_AGAIN = 3  # seconds, while the reader has a page in view or a standing order plays for them
AT_ONCE = 100
MOST_TRIES = 16  # the waits between them double from 2 seconds to an hour


class _Ready(NamedTuple):
    post: Post
    told: str  # stored with the receiver, so that it hears of a turn once


class Sender:
    def __init__(
        self,
        store: Store,
        sources: Sources,
        rooms: LoadedRooms,
        tasks: Tasks,
        hosts: AlertHosts,
        public_address: Callable[[], str],
    ) -> None:
        self.timer = Timer(sources, tasks, store.outbox.earliest, self._claim)
        self.hosts = hosts
        self._store = store
        self._sources = sources
        self._rooms = rooms
        self._tasks = tasks
        self._public_address = public_address
        self._key: ServerKey | None = None
        self._places = asyncio.Semaphore(AT_ONCE)

    async def key(self) -> ServerKey:
        self._key = self._key or await ServerKey.shared(self._store)
        return self._key

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.aclose()

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        return posting.new_client()

    async def _claim(self) -> bool:
        if self._places.locked():
            return False
        now = self._sources.now()
        claimed = await self._store.outbox.claim(now, now + CLAIM, AT_ONCE // 5)
        for alert in claimed:
            self._tasks.start((alert.table_id, alert.receiver), partial(self._handle, alert))
        return bool(claimed)

    async def _handle(self, alert: AlertRow) -> None:
        async with self._places:
            key, room = await self.key(), await self._rooms.open(alert.table_id, keep=False)
            room.presence.merge(await self._store.presence(room.id), self._sources.now())
            # The claim is renewed first, so that it outlasts the request however long the loading took.
            if not (held := await self._store.outbox.hold(alert, self._sources.now() + CLAIM)):
                return
            ready = self._for_channel(room, held) if held.receiver == WEBHOOK else self._push(room, held, key)
            if isinstance(ready, _Ready):
                await self._send(room, held, ready)
            elif ready is None:
                await self._finish(held)
            else:
                await self._put_off(held, ready)

    async def _send(self, room: Room, alert: AlertRow, ready: _Ready) -> None:
        verdict, wait = await posting.send(self._client, ready.post)
        if verdict is Verdict.RETRY and alert.tries + 1 < MOST_TRIES:
            return await self._put_off(alert, max(wait, min(2 << alert.tries, HOUR)), failed=True)
        if verdict is Verdict.GONE:
            await room.edit(lambda edit: alerts.forget_address(edit.table, ready.post.url))
        return await self._finish(alert, ready.told)

    async def _put_off(self, alert: AlertRow, seconds: float, *, failed: bool = False) -> None:
        until = self._sources.now() + seconds
        await self._store.outbox.hold(alert, until, failed=failed)
        self.timer.expect(until)

    async def _finish(self, alert: AlertRow, told: str = "") -> None:
        now = self._sources.now()
        if not await self._store.outbox.finish(alert, now, told):
            self.timer.expect(now + 1)  # a newer alert is next, once this task has ended

    def _push(self, room: Room, alert: AlertRow, key: ServerKey) -> _Ready | float | None:
        """What to send, or the seconds after which to look again, or None if there is nothing to say."""
        table, match, now = room.table, room.match, self._sources.now()
        player = next((p for p in table.players if alert.receiver in p.subscribed_devices), None)
        if player is None or match is None or not _still_news(alert, match):
            return None
        to, view = player.subscriptions[alert.receiver], TableView(room, viewer_for(table, player))
        if not self.hosts.allow_push(to.endpoint) or (to.expires is not None and to.expires <= now):
            return None
        looking = room.presence.is_looking(player.id, now)
        if match.result:
            if looking:
                return None
        else:
            seats = [seat for seat in view.mine if seat in view.waiting and match.actions(table, seat)]
            knows = alert.told == _turn(match) and room.presence.last_seen(player.id) < alert.told_at
            if not seats or (alert.kind == "turn" and knows):
                return None
            if looking or (all(plays_itself(table, seat) for seat in seats) and bot_turns.due(room)):
                return LOOK_AGAIN
        life = view.deadline - now if view.deadline else WEEK if table.pace == "slow" else HOUR
        notice = wording.notice(alert.kind, view, now)
        return _Ready(key.post(to, table.id, notice, life, self._public_address() or to.base), _turn(match))

    def _for_channel(self, room: Room, alert: AlertRow) -> _Ready | None:
        table, match, to = room.table, room.match, room.table.channel
        if not (to and match and _still_news(alert, match) and self.hosts.allow_webhook(to.url)):
            return None
        players = players_in(table, match.turn.seats)
        turn, _, named = alert.told.rpartition("|")
        knows = turn == f"{_turn(match)} {to.set_at}" and set(map(str, players)) <= set(named.split())
        if not (match.result or players) or (alert.kind == "turn" and knows):
            return None
        view = TableView(room, Viewer("watcher"))
        words = partial(wording.announcement, alert.kind, view, players, self._sources.now())
        link = f"{self._public_address() or to.base}/t/{table.id}"
        told = f"{_turn(match)} {to.set_at}|{' '.join(map(str, players))}"
        return _Ready(webhook.post(to.url, words, link), told)


def _still_news(alert: AlertRow, match: Match) -> bool:
    return match.result is not None if alert.kind == "result" else not (match.result or match.timed_out)


def _turn(match: Match) -> str:
    return f"{match.number} {match.turn_began}"
