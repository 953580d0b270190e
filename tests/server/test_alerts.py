"""Pushes, webhooks and nudges, as receivers of our own get them."""

import json
import time

import pytest
from py_vapid import Vapid02
from pydantic import ValidationError
from sqlalchemy import text

from app.settings import Settings
from app.tables.alerts import webhook
from app.tables.alerts.hosts import AlertHosts
from tests.client import CAMPERS, Table, camp, offered, to_the_maniacs_turn
from tests.durability.ledger import rows
from tests.receivers import Phone, Receiver, decoded
from tests.server import test_standing_orders as orders
from tests.serving import Server, eventually

DAY = 24 * 3600


@pytest.fixture(scope="module")
def server(postgres, receiver):
    with Server(postgres.new_database(), alert_hosts=receiver.host) as running:
        yield running


def unsent(table):
    query = text("SELECT at, tries FROM outbox WHERE table_id = :id AND at IS NOT NULL")
    return rows(table.server.database_url, query.bindparams(id=table.id))


def all_sent(table):
    """Moves the clock on past any short wait."""

    def empty():
        table.server.sources.skipped += 0.2
        return not unsent(table)

    eventually(empty)


def maniac_to_move(server, **settings):
    table = camp(server)
    table.host.do("PATCH", body={"pace": "slow"} | settings)
    to_the_maniacs_turn(table)
    return table


def maniac_moves(table, kinds=("start", "step", "end")):
    for kind in kinds:
        table["Max"].act(offered(table["Max"].look(), kind)[0])


def test_a_push_is_signed_encrypted_and_sent_only_when_the_turn_has_passed(server, receiver):
    table = maniac_to_move(server, clock=DAY)
    ann, ben = Phone(receiver).of(table["Ann"]), Phone(receiver).of(table["Ben"])
    maniac_moves(table, ("start", "step"))
    assert not unsent(table), "secret steps cause nothing"
    maniac_moves(table, ("end",))
    all_sent(table)
    [message], [arrival] = ann.messages, ann.arrivals
    assert (message["table"], message["title"]) == (table.id, "Your turn · Last Friday")
    assert not ben.arrivals
    assert arrival.headers["content-encoding"] == "aes128gcm"
    assert DAY - 60 < int(arrival.headers["ttl"]) <= DAY
    signature = arrival.headers["authorization"]
    assert Vapid02.verify(signature)
    assert signature.endswith("k=" + server.http.get("/api/push").json()["key"])
    claims = json.loads(decoded(signature.split(".")[1]))
    assert claims["aud"] == receiver.url
    assert time.time() < claims["exp"] < time.time() + DAY


def test_a_granted_claim_ends_the_old_devices_pushes(server, receiver):
    table = maniac_to_move(server)
    ann, ben = Phone(receiver).of(table["Ann"]), Phone(receiver).of(table["Ben"])
    made = table.watcher.do("POST", "claims", {"invite": table.invite, "player": table["Ben"].id})
    table.host.do("PUT", f"claims/{made['claim']}")
    assert not server.runtime.rooms[table.id].table.player(2).subscriptions
    maniac_moves(table)
    all_sent(table)
    assert ann.arrivals
    assert not ben.arrivals


def test_a_push_waits_while_a_page_is_in_view(server, receiver):
    table = maniac_to_move(server)
    ann = Phone(receiver).of(table["Ann"])
    with table["Ann"].page_socket() as page:
        page.recv(30)
        maniac_moves(table)
        eventually(lambda: 0 < unsent(table)[0].at - server.sources.now() <= 3)
        assert not ann.arrivals
        page.send("hidden")
        all_sent(table)
    assert ann.titles == ["Your turn"]


def test_subscribing_in_ones_own_turn_and_closing_the_page_brings_a_push(server, receiver):
    table = maniac_to_move(server)
    with table["Max"].page_socket() as page:
        page.recv(30)
        maniac = Phone(receiver).of(table["Max"])
        eventually(lambda: 0 < unsent(table)[0].at - server.sources.now() <= 3)
        assert not maniac.arrivals
    all_sent(table)
    assert [(message["title"], message["silent"]) for message in maniac.messages] == [
        ("Your turn · Last Friday", False)
    ]


def test_looking_in_and_leaving_without_a_move_puts_the_notification_back_silently(server, receiver):
    table = maniac_to_move(server)
    maniac = Phone(receiver).of(table["Max"])
    all_sent(table)
    with table["Max"].page_socket():
        eventually(lambda: unsent(table))
    all_sent(table)
    assert [message["silent"] for message in maniac.messages] == [False, True]


def test_a_repeat_has_the_same_topic_and_id_so_that_it_replaces_the_first(server, receiver):
    table = maniac_to_move(server)
    ann = Phone(receiver).of(table["Ann"])
    receiver.answers[ann.path] = [(502, {}, b"")]
    maniac_moves(table)
    all_sent(table)
    first, second = ann.messages
    assert first == second
    [topic] = {arrival.headers["topic"] for arrival in ann.arrivals}
    assert decoded(topic).decode() == first["tag"] == table.id


def test_a_clock_that_jumps_while_an_alert_is_on_its_way_does_not_double_it(server, receiver):
    table = maniac_to_move(server)
    ann = Phone(receiver).of(table["Ann"])
    receiver.answering.clear()
    maniac_moves(table)
    eventually(lambda: ann.arrivals)
    server.sources.skipped += 60
    eventually(lambda: all(row.at > server.sources.now() for row in unsent(table)))  # it is claimed again
    time.sleep(0.3)
    receiver.answering.set()
    all_sent(table)
    assert len(ann.arrivals) == 1


def test_a_result_is_told_before_the_turn_of_a_rematch_that_follows_at_once(server, receiver):
    table, path = maniac_to_move(server), "/api/webhooks/2/rematch"
    receiver.answers[path] = [(429, {"retry-after": "600"}, b"")]
    table.host.do("PUT", "webhook", {"url": receiver.url + path})
    eventually(lambda: unsent(table)[0].tries)
    table["Max"].do("POST", "concede")
    table.host.do("POST", "rematch")
    table.host.do("POST", "start")
    server.sources.skipped += 600
    all_sent(table)
    _, result, turn = (json.loads(arrival.body)["content"] for arrival in receiver.at(path))
    assert result.startswith("Last Friday is over. The maniac gives up")
    assert "Won by Ann and Ben." in result
    assert "it is the turn of" in turn


def test_the_host_is_told_of_a_claim_once_and_loses_no_turn_to_it(server, receiver):
    table = maniac_to_move(server)
    ann, ben = Phone(receiver).of(table["Ann"]), Phone(receiver).of(table["Ben"])
    with table["Ann"].page_socket() as page:
        page.recv(30)
        maniac_moves(table)
        for _ in range(2):
            table.watcher.do("POST", "claims", {"invite": table.invite, "player": table["Ben"].id})
    all_sent(table)
    claim, turn = ann.messages
    assert (claim["body"], turn["title"]) == ("They say that they are Ben.", "Your turn · Last Friday")
    assert claim["tag"] != turn["tag"]
    assert not ben.arrivals


def test_the_host_is_told_of_a_claim_again_when_it_can_be_granted(server, receiver):
    table = maniac_to_move(server, clock=DAY)
    ann, late = Phone(receiver).of(table["Ann"]), table["Max"].id
    table.watcher.do("POST", "claims", {"invite": table.invite, "player": late})
    all_sent(table)
    server.sources.skipped += DAY + 1
    eventually(lambda: "Your turn" in ann.titles)
    assert ann.titles == ["Someone asks to be let in", "Someone asks to be let in", "Your turn"]


def test_a_warning_comes_once_and_the_result_reaches_everybody(server, receiver):
    table = maniac_to_move(server, clock=DAY)
    ann, maniac = Phone(receiver).of(table["Ann"]), Phone(receiver).of(table["Max"])
    all_sent(table)
    server.sources.skipped += 0.8 * DAY
    eventually(lambda: len(maniac.arrivals) == 2)
    all_sent(table)
    table["Max"].do("POST", "concede")
    all_sent(table)
    assert maniac.titles == ["Your turn", "Your time is running out", "Last Friday is over"]
    assert [message["body"] for message in ann.messages] == [table.watcher.look()["result"]["summary"]]


def test_pausing_and_restarting_the_clock_brings_no_second_warning(server, receiver):
    table = maniac_to_move(server, clock=DAY)
    maniac = Phone(receiver).of(table["Max"])
    all_sent(table)
    server.sources.skipped += 0.8 * DAY
    eventually(lambda: len(maniac.arrivals) == 2)
    table["Ben"].do("PATCH", body={"paused": True})
    ends = table["Ben"].do("PATCH", body={"paused": False})["clock"]["deadline"]
    all_sent(table)
    query = text("SELECT at FROM due WHERE table_id = :id").bindparams(id=table.id)
    eventually(lambda: rows(server.database_url, query)[0].at == ends)
    all_sent(table)
    assert maniac.titles == ["Your turn", "Your time is running out"]


def test_only_the_next_turn_is_stored_as_news_while_a_bot_finishes_a_late_one(server, receiver):
    table = maniac_to_move(server, clock=DAY)
    ann, maniac = Phone(receiver).of(table["Ann"]), Phone(receiver).of(table["Max"])
    all_sent(table)
    [told] = maniac.messages
    server.sources.skipped += DAY + 1
    eventually(lambda: ann.arrivals)
    query = text("SELECT receiver FROM outbox WHERE table_id = :id AND id != :told")
    assert len(rows(server.database_url, query.bindparams(id=table.id, told=told["id"]))) == 1


def test_news_that_was_held_up_until_its_clock_ran_out_is_dropped(server, receiver, monkeypatch):
    table, path = maniac_to_move(server, clock=DAY), "/held-up"
    receiver.answers[path] = [(429, {"retry-after": "600"}, b"")]
    table.host.do("PUT", "webhook", {"url": receiver.url + path})
    eventually(lambda: unsent(table)[0].tries)
    monkeypatch.setattr(server.runtime.scheduler, "play_on", lambda room: None)  # it has yet to call time
    monkeypatch.setattr(server.runtime.scheduler.timer, "check", lambda: None)
    server.sources.skipped += DAY + 1
    all_sent(table)
    assert len(receiver.at(path)) == 1


def test_someone_who_has_unsubscribed_or_been_removed_hears_nothing(server, receiver):
    table = maniac_to_move(server)
    ann, ben, maniac = (Phone(receiver).of(table[name]) for name in ("Ann", "Ben", "Max"))
    all_sent(table)
    table["Ann"].do("DELETE", "push")
    table.host.do("DELETE", f"players/{table['Ben'].id}")
    table["Max"].do("POST", "concede")
    all_sent(table)
    assert [len(phone.arrivals) for phone in (ann, ben, maniac)] == [0, 0, 2]


def test_a_standing_order_wakes_its_player_only_when_it_stops(server, receiver):
    table = orders.camp(server)
    table["Ann"].do("PUT", "plans/red", {"to": orders.goal(table, 5)})
    eventually(lambda: table["Ben"].look()["actions"])
    ann = Phone(receiver).of(table["Ann"])
    eventually(lambda: orders.play_others(table) or table["Ann"].look()["stopped_plans"])
    all_sent(table)
    assert table["Ann"].look()["view"]["round"] == 3
    assert ann.titles == ["Your turn"]


@pytest.mark.parametrize(
    "answer",
    [(429, {"retry-after": "600"}, b""), (429, {}, b'{"retry_after": 599.5}')],
    ids=["header", "body"],
)
def test_a_receiver_that_asks_for_patience_gets_it_even_from_a_newer_alert(server, receiver, answer):
    table = maniac_to_move(server)
    ann = Phone(receiver).of(table["Ann"])
    receiver.answers[ann.path] = [answer]
    maniac_moves(table)
    eventually(lambda: unsent(table)[0].tries)
    table["Ben"].do("POST", "nudge")
    assert 500 < unsent(table)[0].at - server.sources.now() <= 600
    server.sources.skipped += 600
    all_sent(table)
    assert ann.titles == ["Your turn", "Your friends are waiting"]


@pytest.mark.parametrize(("status", "posts"), [(410, 1), (404, 1), (413, 2), (307, 2), (406, 3), (503, 3)])
def test_each_answer_has_its_consequence_and_no_redirect_is_followed(server, receiver, status, posts):
    table = maniac_to_move(server)
    ann = Phone(receiver).of(table["Ann"])
    receiver.answers[ann.path] = [(status, {"location": receiver.url + "/elsewhere"}, b"")]
    maniac_moves(table)
    all_sent(table)
    table["Max"].do("POST", "concede")
    all_sent(table)
    assert len(ann.arrivals) == posts
    assert not receiver.at("/elsewhere")


def test_a_webhook_says_whose_turn_it_is_and_stays_secret(server, receiver):
    name, path = "@everyone <@1> *x* [a](b.co)", "/api/webhooks/1/secret-token"
    table = Table(server, seats={"Ann": CAMPERS, name: ["maniac"]})
    to_the_maniacs_turn(table)
    table.host.do("PUT", "webhook", {"url": f" {receiver.url}{path}\n"})
    assert not unsent(table), "a live table announces nothing"
    table.host.do("PATCH", body={"pace": "slow"})
    all_sent(table)
    [message] = [json.loads(arrival.body) for arrival in receiver.at(path)]
    assert message["allowed_mentions"] == {"parse": []}
    assert "@everyone" not in message["content"]
    assert message["content"].replace("\u200b", "") == (
        r"Last Friday: it is the turn of @everyone \<@1\> \*x\* \[a\]\(b.co\)."
        f"\n{server.url}/t/{table.id}"
    )
    for person in table.people.values():
        page = server.http.get(f"/t/{table.id}", headers={"cookie": f"friday_token={person.token}"})
        assert "secret-token" not in page.text + json.dumps(person.look())

    receiver.answers[path] = [(404, {}, b"")]
    table.host.do("POST", "nudge")
    all_sent(table)
    assert json.loads(receiver.at(path)[1].body)["content"].startswith("A nudge!")
    assert not table.host.look()["webhook"], "a deleted webhook is not used again"
    assert "webhook was refused" in table.host.look()["log"][-1]["text"]


def test_slack_gets_plain_text_and_no_message_is_too_long():
    def sent(path, words):
        return json.loads(webhook.post(f"https://chat.invalid{path}", words, "https://here.invalid").body)

    slack = sent("/services/T/B/x", lambda escape: escape("<!channel> & co"))
    assert slack["text"].startswith("&lt;!channel&gt; &amp; co")
    assert (slack["mrkdwn"], "content" in slack) == (False, False)
    both = sent("/hook", lambda escape: escape("*" * 5000))
    assert len(both["content"]) == len(both["text"]) == 2000


def test_a_player_is_nudged_at_most_once_an_hour_by_everybody_together(server):
    table = maniac_to_move(server)
    assert table["Max"].refused("POST", "nudge") == (409, "nobody_to_nudge")
    assert table["Ann"].do("POST", "nudge")["log"][-1]["text"] == "Ann nudged Max."
    assert table["Ben"].refused("POST", "nudge") == (429, "too_fast")
    server.sources.skipped += 3600
    table["Ben"].do("POST", "nudge")


def test_only_the_nudger_is_told_of_a_player_whom_it_cannot_reach(server, receiver):
    table = maniac_to_move(server)
    max_id = table["Max"].id

    def unreached_an_hour_later():
        server.sources.skipped += 3600
        return table["Ann"].do("POST", "nudge")["unreached"]

    assert table["Ann"].do("POST", "nudge")["unreached"] == []
    assert unreached_an_hour_later() == [max_id]
    assert "unreached" not in table["Ben"].look()
    table.host.do("PUT", "webhook", {"url": f"{receiver.url}/unreached"})
    assert unreached_an_hour_later() == []
    table.host.do("DELETE", "webhook")
    Phone(receiver).of(table["Max"])
    assert unreached_an_hour_later() == []


def test_an_address_that_is_not_allowed_or_keys_that_are_not_keys_are_refused(server, receiver):
    table, good = Table(server, start=False), Phone(receiver).subscription
    with Receiver() as unlisted:
        assert table.host.refused("PUT", "push", Phone(unlisted).subscription) == (422, "host_not_allowed")
        assert table.host.refused("PUT", "webhook", {"url": unlisted.url}) == (422, "host_not_allowed")
    for keys in ({"p256dh": "é"}, {"p256dh": "B" + "A" * 86}, {"auth": "AAAA"}):
        assert table.host.refused("PUT", "push", good | {"keys": good["keys"] | keys}) == (422, "malformed")


@pytest.mark.parametrize(
    ("address", "push", "hook"),
    [
        ("https://fcm.googleapis.com/fcm/send/x", True, False),
        ("https://web.push.apple.com/x", True, False),
        ("https://updates.push.services.mozilla.com:443/wpush/v2/x", True, False),
        ("https://discord.com/api/webhooks/1/x", False, True),
        ("https://hooks.slack.com/services/T/B/x", False, True),
        ("https://chat.invalid:8443/x", True, True),
        ("http://[::1]:9000/x", True, True),
        ("http://[::1]:9001/x", False, False),
        ("http://chat.invalid/x", False, False),
        ("http://fcm.googleapis.com/x", False, False),
        ("https://fcm.googleapis.com:8443/x", False, False),
        ("https://fcm.googleapis.com.other.invalid/x", False, False),
        ("https://discord.com@other.invalid/api/webhooks/1/x", False, False),
        ("https://other.invalid\\.push.apple.com/x", False, False),
        ("https://discord.com/api/webhooks/1/../../users", False, False),
        ("https://chat.invalid:99999/x", False, False),
        ("https://chat.invalid/" + "x" * 2000, False, False),
        ("", False, False),
    ],
    ids=lambda value: str(value)[:60],
)
def test_which_addresses_are_allowed(address, push, hook):
    """Only read: nothing is sent to any of these."""
    hosts = AlertHosts("Chat.invalid, [::1]:9000")
    assert (hosts.allow_push(address), hosts.allow_webhook(address)) == (push, hook)


@pytest.mark.parametrize("hosts", ["https://chat.invalid", "chat.invalid/x", "chat.invalid:99999"])
def test_a_mistyped_list_of_hosts_is_named(hosts):
    with pytest.raises(ValidationError, match="must list hosts"):
        Settings(alert_hosts=hosts)
