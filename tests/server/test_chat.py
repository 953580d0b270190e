from tests.client import Table, camp


def heard(person):
    return [message["text"] for message in person.look()["chat"]]


def test_the_maniac_and_spectators_cannot_tell_that_campers_whisper(any_server):
    table = camp(any_server)
    fan = table.join("Fan", table.watch)
    table["Ann"].say("hello")
    outsiders = table["Max"], table.watcher, fan
    before = [person.look() for person in outsiders]
    for number in range(45):
        table["Ben"].say(f"psst {number}", "campers")
    assert [person.look() for person in outsiders] == before
    assert heard(table["Max"]) == ["hello"]
    assert heard(table["Ann"])[-1] == "psst 44"


def test_each_writes_only_to_their_own_channels(server):
    table = camp(server)
    fan = table.join("Fan", table.watch)
    for person, channel in ((table["Max"], "campers"), (table["Ann"], "spectators"), (fan, "table")):
        assert person.refused("POST", "chat", {"channel": channel, "text": "hi"}) == (403, "not_your_channel")
    assert table.watcher.refused("POST", "chat", {"channel": "spectators", "text": "hi"}) == (
        403,
        "read_only",
    )
    assert fan.refused("POST", "chat", {"channel": "attic", "text": "hi"}) == (422, "no_such_channel")
    assert fan.refused("PUT", "seats/red", {}) == (403, "spectator")


def test_spectators_are_read_by_a_solo_player_and_by_no_other(server):
    for table, reads in (
        (camp(server), []),
        (Table(server, "final-girl", seats={"Ann": ["girl"]}), ["run!"]),
    ):
        table.join("Fan", table.watch).say("run!", "spectators")
        assert heard(table["Ann"]) == reads
        assert heard(table.watcher) == ["run!"]


def test_whispers_stay_with_their_game(server):
    table = camp(server)
    table["Ann"].say("Max always goes north", "campers")
    table["Ann"].say("good game")
    table["Ann"].do("POST", "concede")
    table.host.do("POST", "rematch")
    assert "campers" in table["Max"].look()["you"]["channels"]
    assert heard(table["Max"]) == ["good game"]


def test_an_empty_or_overlong_message_is_refused(server):
    ann = camp(server)["Ann"]
    assert ann.refused("POST", "chat", {"text": " \n"}) == (422, "no_message")
    assert ann.refused("POST", "chat", {"text": "a" * 501}) == (413, "message_too_long")
    assert heard(ann) == []


def test_another_game_does_not_show_a_player_what_the_spectators_said(server):
    table = camp(server)
    fan = table.join("Fan", table.watch)
    fan.say("Ann is hopeless", "spectators")
    table["Ann"].do("POST", "concede")
    table.host.do("POST", "rematch")
    fan.say("and so is Ben", "spectators")
    table.host.do("PATCH", "", {"game": "final-girl"})
    if table.host.look()["seats"][0]["player"] != 1:
        table.host.do("DELETE", "seats/girl")
    table.host.sit("girl").do("POST", "start")
    fan.say("run!", "spectators")
    assert [heard(table[name]) for name in ("Ann", "Ben")] == [["run!"], []]
    assert [line["text"] for line in table.host.do("GET", "chat")["chat"]] == ["run!"]


def test_sitting_down_among_the_campers_shows_no_earlier_whisper(any_server):
    table = camp(any_server, start=False)
    table["Ann"].say("we go north", "campers")
    table["Ben"].do("DELETE", "seats/brown")
    table["Max"].do("PUT", "seats/brown", {"switch": True})
    table["Ann"].say("hello Max", "campers")
    assert heard(table["Max"]) == ["hello Max"]
    assert heard(table["Ben"]) == ["we go north", "hello Max"]


def test_someone_for_whom_a_bot_stood_in_has_missed_no_whisper(server):
    table = camp(server)
    for seat in ("blue", "brown"):
        table.host.do("PUT", f"seats/{seat}", {"bot": "random"})
    table["Ann"].say("come back, Ben", "campers")
    assert heard(table["Ben"].sit("blue")) == ["come back, Ben"]


def test_a_big_screen_is_sent_no_whisper_in_a_lobby_and_no_talk_of_spectators(server):
    table = camp(server, start=False)
    fan = table.join("Fan", table.watch)
    table["Ben"].say("psst", "campers"), fan.say("boo", "spectators"), table["Max"].say("evening")
    for person in (table["Ann"], fan):
        cookie = {"cookie": f"friday_token={person.token}"}
        sent = server.http.get(f"/t/{table.id}/poll?screen=tv", headers=cookie).text
        sent += person.request("GET", "chat?screen=tv").text
        assert [word for word in ("psst", "boo<", 'boo"', "evening") if word in sent] == ["evening"]


def test_old_chat_is_paged_back_with_numbers_that_count_only_what_may_be_read(any_server):
    table = camp(any_server)
    for number in range(45):
        table["Ann"].say(f"hello {number}")
        if number % 10 == 3:
            table["Ann"].say("psst", "campers")
    maniac = table["Max"]
    shown = maniac.look()["chat"]
    assert [line["n"] for line in shown] == list(range(5, 45))
    assert maniac.do("GET", "chat?limit=40")["chat"] == shown
    earlier = maniac.do("GET", "chat?before=5&limit=3")["chat"]
    assert [(line["n"], line["text"]) for line in earlier] == [(n, f"hello {n}") for n in (2, 3, 4)]
    assert maniac.do("GET", "chat?before=0") == {"chat": []}
    assert maniac.refused("GET", "chat?before=-1") == (422, "malformed")


def test_a_whisper_written_before_a_rematch_is_refused_after_it(server):
    table = camp(server)
    whisper = {"channel": "campers", "text": "Max is easy to read", "number": 1}
    table["Ben"].do("POST", "chat", whisper)
    table["Max"].do("POST", "concede")
    table.host.do("POST", "rematch")
    assert table["Ben"].refused("POST", "chat", whisper) == (409, "other_game")
    table["Ben"].do("POST", "chat", {"text": "Again!", "number": 1})
    table["Ben"].do("POST", "chat", whisper | {"text": "Welcome", "number": 2})
    assert heard(table["Max"]) == ["Again!", "Welcome"]
