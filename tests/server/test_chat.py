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
