"""Each card is played, and what it did is checked. Figures are written out, not read from the cards."""

import pytest

from app.engine.final_girl import GAME
from app.engine.final_girl.effects import Attack, Harm, Health
from app.engine.final_girl.state import Pile
from tests.final_girl.position import BOX, position

FACES = {2: [5, 6], 1: [5, 1], 0: [1, 2]}


def facts(game):
    view = game.view
    return {
        "time": view.time,
        "horror": view.horror,
        "health": view.girl.health,
        "girl": view.girl.at,
        "krampus": view.killer.at,
        "his_health": view.killer.health,
        "bloodlust": view.killer.bloodlust,
        "move": view.killer.move,
        "attack": view.killer.attack,
        "elves": game.elves,
        "presents": game.presents,
        "items": set(game.items),
        "dice": view.dice,
        "improvising": game.improvising,
        "ended": view.phase != "action",
    }


def changes(game, play):
    """Every fact that differs after `play(game)`."""
    before = facts(game)
    play(game)
    return {name: value for name, value in facts(game).items() if value != before[name]}


# From Time 6, Horror 4, health 3 with no cap, and his health 10. `steps` is how far she may move.
ACTION_ROWS = [
    ("walk", 2, {"steps": 2, "time": 5}),
    ("walk", 1, {"steps": 1, "time": 5}),
    ("walk", "0a", {"steps": 1, "health": 2, "time": 4}),
    ("walk", "0b", {"time": 4}),
    ("focus", 2, {"horror": 3, "time": 8}),
    ("focus", 1, {"horror": 3, "time": 5}),
    ("focus", 0, {"time": 4}),
    ("weak-attack", 2, {"his_health": 9}),
    ("weak-attack", 1, {"his_health": 9, "health": 2}),
    ("weak-attack", 0, {"health": 2, "ended": True}),
    ("short-rest", 2, {"health": 5}),
    ("short-rest", 1, {"health": 4, "time": 5}),
    ("short-rest", 0, {"health": 4, "horror": 5, "time": 5, "ended": True}),
    ("search", 2, {"items": {"cocoa"}, "time": 5}),
    ("search", 1, {"items": {"bells"}, "time": 5}),
    ("search", "0a", {"items": {"bells"}, "horror": 6, "time": 4}),
    ("search", "0b", {"horror": 5, "time": 4}),
    ("sprint", 2, {"steps": 3, "time": 5}),
    ("sprint", 1, {"steps": 2, "time": 5}),
    ("sprint", "0a", {"steps": 1, "health": 2, "time": 4, "ended": True}),
    ("sprint", "0b", {"health": 2, "time": 4}),
    ("distraction", 2, {"horror": 2, "time": 8}),
    ("distraction", 1, {"horror": 3, "time": 7}),
    ("distraction", "0a", {"horror": 3, "time": 2}),
    ("distraction", "0b", {"horror": 5, "time": 4}),
    ("improvise", 2, {"improvising": "phase"}),
    ("improvise", 1, {"improvising": "roll"}),
    ("improvise", 0, {"horror": 5, "time": 5}),
    ("planning", 2, {"dice": 5}),
    ("planning", 1, {"dice": 4, "time": 5}),
    ("planning", 0, {"dice": 3, "horror": 5, "time": 4}),
    ("furious-strike", 2, {"his_health": 8, "horror": 3}),
    ("furious-strike", 1, {"his_health": 9, "horror": 3, "ended": True}),
    ("furious-strike", 0, {"health": 2, "horror": 5, "ended": True}),
    ("long-rest", 2, {"health": 7, "time": 5}),
    ("long-rest", 1, {"health": 6, "time": 4}),
    ("long-rest", 0, {"health": 5, "horror": 5, "time": 4, "ended": True}),
    ("critical-blow", 2, {"his_health": 7, "horror": 3}),
    ("critical-blow", 1, {"his_health": 8, "horror": 3, "ended": True}),
    ("critical-blow", 0, {"his_health": 8, "health": 1, "dice": 3, "horror": 5, "ended": True}),
]


@pytest.mark.parametrize(("card", "row", "expected"), ACTION_ROWS)
def test_each_row_of_each_action_card(card, row, expected):
    game = position(
        girl="workshop",
        krampus="workshop",
        health=3,
        killer_health=10,
        hand=[card, "guard"],
        pile=["bells", "cocoa"],
        dice=FACES.get(row, FACES[0]),
        in_play=["heart-of-winter"],
    )
    steps = {}

    def play(game):
        game.play(f"play:{card}")
        if row not in FACES:
            game.play(f"choose:{'ab'.index(row[1])}")
        if game.asked == "keeping":
            game.play("keep:cocoa:under")
        if game.asked == "moving":
            steps["steps"] = game.view.question.steps_left
            game.play("stop")

    assert changes(game, play) | steps == expected


REACTIONS = [
    ("guard", 2, 5, {}),
    ("guard", 1, 5, {"health": 5}),
    ("guard", 0, 5, {"health": 4}),
    ("guard", 0, 0, {"health": 5}),
    ("retaliate", 2, 5, {"his_health": 7}),
    ("retaliate", 1, 5, {"health": 5, "his_health": 8}),
    ("retaliate", 0, 5, {"health": 3}),
]


@pytest.mark.parametrize(("card", "row", "bloodlust", "expected"), REACTIONS)
def test_each_row_of_each_reaction(card, row, bloodlust, expected):
    game = position(
        krampus="center",
        bloodlust=bloodlust,
        killer_health=10,
        hand=[card, "walk"],
        items=["candy-cane"],
        dice=FACES[row],
    )
    assert changes(game, lambda game: game.resolve(Attack()).play(f"react:{card}")) == expected


@pytest.mark.parametrize(("key", "faces", "time"), [("reroll:2", [5, 6], 8), ("reroll:all", [6, 5], 6)])
def test_close_call_rerolls_one_die_or_all_for_two_time(key, faces, time):
    game = position(hand=["focus", "close-call"], dice=[5, 2, 6, 5]).play("play:focus", key)
    assert ([die.face for die in game.roll.dice], game.time) == (faces, time)


@pytest.mark.parametrize(("lasts", "second"), [("roll", 0), ("phase", 2)])
def test_improvising_makes_threes_and_fours_succeed(lasts, second):
    game = position(improvising=lasts, dice=[3, 4, 3, 4])
    assert [game.play("play:focus").roll.successes for _ in range(2)] == [2, second]


# He is at the Bakery, she at the Post Office two spaces off. Dice left over roll sixes.
def village(**changed):
    return position(
        **{"girl": "post", "krampus": "bakery", "elves": {"house": 2}, "killer_health": 10} | changed
    )


ONE_DEAD = {"bloodlust": 1, "attack": 2}
DRAWN = [
    ("hoofbeats", {}, {"horror": 5, "krampus": "house", "elves": {"house": 1}, **ONE_DEAD}),
    ("into-the-basket", {"elves": {"pines": 1}}, {"horror": 5, "krampus": "pines", "elves": {}, **ONE_DEAD}),
    ("birch-switch", {"girl": "center", "elves": {"pines": 1}}, {"krampus": "center", "health": 4}),
    ("naughty-list", {"elves": {"post": 1}}, {"krampus": "post", "health": 5}),
    ("he-sees-you", {"girl": "center"}, {"horror": 5, "krampus": "center", "health": 5}),
    ("special-delivery", {"dice": [3, 5]}, {"horror": 6, "presents": {"center", "lane"}}),
    ("trail-of-ribbon", {"dice": [5, 1]}, {"krampus": "house", "presents": {"lane", "pines"}}),
    ("false-carol", {"elves": {"house": 2, "pines": 1}}, {"elves": {"bakery": 1, "pines": 1}, **ONE_DEAD}),
    (
        "on-the-rooftop",
        {"elves": {"house": 1, "mine": 2}, "dice": [1, 6]},
        {"krampus": "mine", "horror": 5, "elves": {"house": 1, "stables": 1, "mine": 1}},
    ),
    ("long-tongue", {"girl": "center"}, {"health": 5, "horror": 5}),
    ("long-tongue", {}, {"krampus": "post"}),
    (
        "midnight-snack",
        {"presents": {"lane": "santa", "mine": "santa"}},
        {"his_health": 12, "presents": {"mine"}, "krampus": "house", "elves": {"house": 1}, **ONE_DEAD},
    ),
    ("old-grudge", {}, {"presents": {"bakery"}, **ONE_DEAD}),
    ("silent-night", {"horror": 4}, {"time": 7}),  # its Horror +1 is undone by the Northern Lights
    ("rusted-chains", {}, {"horror": 5, "attack": 2}),
    ("cloven-hooves", {"elves": {}}, {"move": 2, "krampus": "post"}),
    ("thin-ice", {"elves": {"pond": 2}, "dice": [3]}, {"elves": {"bridge": 1}, "horror": 5, **ONE_DEAD}),
    (
        "haywire-toys",
        {"girl": "workshop"},
        {"health": 5, "krampus": "house", "elves": {"house": 1}, **ONE_DEAD},
    ),
    (
        "stampede",
        {"elves": {"stables": 1}, "dice": [1]},
        {"elves": {"runway": 1}, "health": 5, "krampus": "center"},
    ),
    (
        "out-of-the-coal",
        {"elves": {"mine": 1}},
        {"elves": {}, "krampus": "market", "presents": {"market"}, **ONE_DEAD},
    ),
    ("midnight-bell", {}, {"elves": {"garden": 2}, "horror": 5, "krampus": "center"}),
    (
        "sing-along",
        {"elves": {"tower": 2, "house": 1}},
        {"elves": {"post": 2, "house": 1}, "time": 4, "krampus": "center"},
    ),
    ("shift-change", {}, {"krampus": "house", "elves": {"house": 1, "cottages": 2}, **ONE_DEAD}),
    ("news-travels", {"dice": [1, 2]}, {"elves": {"pines": 1, "garden": 1}, "time": 7}),
    ("overtime", {}, {"elves": {"house": 2, "yard": 3}}),
    (
        "carol-service",
        {"elves": {"pond": 1, "bridge": 1, "runway": 1}},
        {"elves": {"center": 1, "market": 1, "runway": 1}},
    ),
    ("northern-lights", {}, {"horror": 3, "time": 7}),
    ("early-delivery", {"dice": [3, 5]}, {"presents": {"center", "lane"}}),
    ("lost-property", {"piles": {"stables": Pile("wagon")}}, {"items": {"wagon"}, "horror": 5}),
    ("bottomless-sack", {"dice": [3, 5]}, {"presents": {"center", "lane"}}),
    ("fed-on-fear", {}, {"horror": 5}),
    ("lord-of-the-long-night", {"dice": [3, 5]}, {"presents": {"center", "lane"}, "attack": 2}),
]


def deck_of(card):
    return next(name for name, deck in BOX.decks.items() if BOX.cards[card] in deck)


@pytest.mark.parametrize(("card", "setting", "expected"), DRAWN)
def test_each_card_as_it_is_drawn(card, setting, expected):
    assert changes(village(**setting), lambda game: game.draw(deck_of(card), card)) == expected


def upkeep(game):
    game.upkeep().play("continue:turn")


LASTING = [
    ("wicker-basket", {"dice": [5]}, upkeep, {"presents": {"lane"}}),
    ("bottomless-sack", {"dice": [6, 6, 5]}, upkeep, {"presents": {"bakery", "lane"}}),
    (
        "barbed-ribbon",
        {"presents": {"post": "gain-time"}},
        lambda game: game.play("open"),
        {"presents": set(), "time": 7, "health": 5},
    ),
    (
        "fed-on-fear",
        {},
        lambda game: game.resolve(Harm("house")),
        {"his_health": 11, "elves": {"house": 1}, **ONE_DEAD},
    ),
    (
        "lord-of-the-long-night",
        {"presents": {"post": "gain-time"}},
        lambda game: game.play("open"),
        {"presents": {"bakery"}, "time": 7, "horror": 5},
    ),
    ("sugar-rush", {"dice": [1, 2]}, upkeep, {"elves": {"pines": 1, "garden": 1}}),
    ("yeti", {"dice": [1]}, upkeep, {"elves": {"house": 1}, **ONE_DEAD}),
    ("yeti", {"girl": "pines"}, upkeep, {"health": 5}),
    (
        "santa",
        {"girl": "house", "elves": {"house": 4}},
        lambda game: game.play("play:walk", "step:garden:4.santa"),
        {"girl": "garden", "elves": {"garden": 5}},
    ),
    (
        "santa",
        {"elves": {}},
        lambda game: game.resolve(Harm("house")),
        {"elves": {}, "horror": 6, **ONE_DEAD},
    ),
    (
        "head-elf",
        {"girl": "workshop", "elves": {}},
        lambda game: game.play("play:walk", "step:station:0.head-elf", "save:head-elf:0"),
        {"girl": "station", "elves": {}, "time": 8, "horror": 3},
    ),
]


@pytest.mark.parametrize(("card", "setting", "play", "expected"), LASTING)
def test_each_card_that_stays_in_play(card, setting, play, expected):
    assert changes(village(**setting).draw(deck_of(card), card), play) == expected


def test_saving_santa_lowers_horror_and_ends_his_event():
    game = position(girl="runway").draw("event", "santa")
    game.victims["santa"] = "runway"
    assert (game.play("save:santa:1").horror, game.view.events) == (2, ())


def test_the_head_elf_hands_over_a_search_only_while_with_her():
    assert "search" in position(girl="workshop").draw("event", "head-elf").upkeep().hand
    assert "search" not in position(girl="pond").draw("event", "head-elf").upkeep().hand


def test_the_blizzard_drifts_and_shuts_her_out_but_not_him():
    game = position(girl="pond", krampus="garden", dice=[6, 6, 2]).draw("event", "blizzard")
    assert "step:center:0" not in game.play("play:walk").keys
    assert game.play("stop").upkeep().markers == {"blizzard": "post"}
    game = position(girl="pond", krampus="garden").draw("event", "blizzard").end_turn()
    assert game.killer_at == "center"


FINALES = [
    ("down-the-chimney", {"elves": {"house": 1, "mine": 3}}, "mine", {"dead": 2}),
    (
        "christmas-dinner",
        {"elves": {}, "presents": {"lane": "santa"}},
        "post",
        {"health": 5, "killer_health": 12, "presents": {"post"}},
    ),
    ("last-on-the-list", {}, "post", {"health": 5, "dead": 0, "presents": {"post"}}),
    ("krampusnacht", {"girl": "yard"}, "yard", {"health": 4}),
]


@pytest.mark.parametrize(("card", "setting", "space", "expected"), FINALES)
def test_each_finale_replaces_his_standing_action(card, setting, space, expected):
    game = village(**setting, finale=card, terror=[]).end_turn()
    assert (game.killer_at, {name: getattr(game, name) for name in expected}) == (space, expected)


def opening(card, setting):
    face = deck_of(card).removesuffix("-present")
    game = village(presents={"post": face}, **setting)
    game.secrets.decks[deck_of(card)] = [card]
    return game


HER_PRESENTS = [
    ("jack-in-the-box", {"health": 2}),
    ("hungry-doll", {"horror": 5, "health": 3}),
    ("black-bell", {"krampus": "post"}),
    ("burning-coal", {"time": 4}),
    ("knitted-sweater", {"health": 6}),
    ("music-box", {"horror": 2, "time": 8}),
    ("just-what-you-wanted", {}),
    ("tin-soldiers", {"his_health": 8}),
]


@pytest.mark.parametrize(("card", "expected"), HER_PRESENTS)
def test_each_presents_card_opened_by_her(card, expected):
    game = opening(card, {"health": 4})
    assert changes(game, lambda game: game.play("open")) == {"presents": set(), **expected}
    assert game.hand[6:] == (["furious-strike", "guard"] if card == "just-what-you-wanted" else [])


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        ("jack-in-the-box", {"elves": {"post": 1}, **ONE_DEAD}),
        ("hungry-doll", {"horror": 5, "elves": {"post": 1}, **ONE_DEAD}),
        ("black-bell", {"krampus": "post"}),
        ("burning-coal", {"time": 4, "elves": {"tower": 1, "stables": 1}}),
        ("tin-soldiers", {}),
    ],
)
def test_each_presents_card_opened_by_an_elf(card, expected):
    game = opening(card, {"girl": "pond", "elves": {"post": 2}, "dice": [1, 2]})
    assert changes(game, lambda game: game.resolve()) == {"presents": set(), **expected}


@pytest.mark.parametrize(
    ("face", "expected"),
    [
        ("lose-time", {"time": 5}),
        ("gain-time", {"time": 7}),
        ("more-horror", {"horror": 5}),
        ("less-horror", {"horror": 3}),
    ],
)
def test_each_small_trick_lands_on_her_wherever_it_is_opened(face, expected):
    assert changes(village(presents={"house": face}), lambda game: game.resolve()) == {
        "presents": set(),
        **expected,
    }


# Each with the spaces from which it reaches him at the Bakery, its damage on a Weak Attack, and its uses.
WEAPONS = [
    ("axe", ["bakery"], 3, None),
    ("candy-cane", ["bakery"], 2, None),
    ("icicle", ["bakery"], 4, 1),
    ("cork-rifle", ["bakery", "center"], 2, None),
    ("ice-skate", ["bakery"], 3, 2),
    ("slingshot", ["center", "post"], 2, 3),
    ("poker", ["bakery"], 2, 3),
]


@pytest.mark.parametrize(("weapon", "spaces", "damage", "uses"), WEAPONS)
def test_each_weapon(weapon, spaces, damage, uses):
    for space in ("bakery", "center", "post", "stables"):
        game = village(girl=space, items=[weapon])
        if space not in spaces:
            assert ("play:weak-attack" in game.keys) == (space == "bakery")
            continue
        if game.play("play:weak-attack").asked == "strike":
            game.play(f"strike:{weapon}")
        assert (10 - game.killer_health, game.horror) == (damage, 3 if weapon == "poker" else 4)
        assert game.items.get(weapon, 0) == (uses and uses - 1)


ITEMS = [
    ("cocoa", {}, ["use:cocoa"], {"health": 4, "time": 7, "items": set()}),
    ("cookies", {}, ["use:cookies"] * 3, {"health": 5, "items": set()}),
    ("pudding", {}, ["use:pudding"], {"health": 6, "items": set()}),
    ("bells", {}, ["use:bells"], {"horror": 2, "items": set()}),
    (
        "wagon",
        {"elves": {"post": 4}},
        ["play:walk", "step:tower:3"],
        {"girl": "tower", "elves": {"post": 1, "tower": 3}},
    ),
    (
        "reindeer",
        {"elves": {"post": 3, "runway": 1}},
        ["use:reindeer"],
        {"girl": "runway", "elves": {"post": 1, "runway": 3}, "time": 5},
    ),
    ("hammer", {"elves": {"tower": 3}}, ["play:walk", "step:tower:0"], {"girl": "tower", "time": 5}),
    (
        "snowshoes",
        {"dice": [5, 1]},
        ["play:walk", "step:tower:0", "step:runway:0"],
        {"girl": "runway", "time": 5},
    ),
    ("snow-globe", {"dice": [1, 1]}, ["play:focus", "use:snow-globe"], {"horror": 3, "time": 8}),
    (
        "watch",
        {"dice": [5]},
        ["end:action", "end:planning"],
        {"time": 7, "krampus": "house", "presents": {"bakery"}, "ended": True},
    ),
]


@pytest.mark.parametrize(("item", "setting", "keys", "expected"), ITEMS)
def test_each_other_item(item, setting, keys, expected):
    assert changes(village(items=[item], health=2, **setting), lambda game: game.play(*keys)) == expected


def test_the_lid_blocks_two_without_a_roll_but_only_while_held():
    game = position(krampus="center", bloodlust=5, items=["lid"]).resolve(Attack()).play("use:lid", "suffer")
    assert (game.health, game.items) == (5, {"lid": 1})
    assert position(krampus="center", bloodlust=5, items=["lid"], held=[]).resolve(Attack()).health == 3


def test_the_heart_of_winter_lifts_the_health_cap():
    assert position(in_play=["heart-of-winter"]).resolve(Health(3)).health == 9


def test_every_card_and_item_is_played_above():
    played = {case[0] for cases in (DRAWN, LASTING, FINALES, HER_PRESENTS) for case in cases}
    assert set(BOX.cards) - played == {"blizzard", "heart-of-winter", "light-on-the-snow"}
    assert set(BOX.location.items) - {case[0] for case in WEAPONS + ITEMS} == {"lid"}
    assert set(BOX.actions) - {case[0] for case in ACTION_ROWS + REACTIONS} == {"close-call"}


def test_the_box_holds_what_the_leaflet_counts():
    killer, location = BOX.killer, BOX.location
    assert [
        len(deck)
        for deck in (killer.terror, location.terror, location.events, location.setups, location.items)
    ] == [16, 8, 10, 5, 18]
    assert [[card.epic for card in deck] for deck in (killer.finales, killer.dark_powers)] == [
        [False] * 3 + [True]
    ] * 2
    assert [len(BOX.decks[deck]) for deck in ("krampus-present", "santa-present")] == [4, 4]
    assert sum(token.copies for token in killer.tokens.values()) == 16
    assert len(BOX.cards) == sum(map(len, BOX.decks.values()))


def test_the_map_is_connected_by_two_way_links_with_three_searches_and_three_exits():
    location = BOX.location
    for space in location.spaces.values():
        assert len(space.panic) == 6
        assert all(space.id in location.spaces[link].links for link in space.links)
        assert len(location.distance[space.id]) == 18
    assert [len(location.having(feature)) for feature in ("search", "exit")] == [3, 3]
    assert all(10 <= sum(setup.elves.values()) <= 12 for setup in location.setups.values())


def test_every_card_has_text_that_follows_from_its_effects():
    parts = GAME.components(position().view)
    assert all(map(parts.card_text, BOX.cards))
    assert all(map(parts.item_text, BOX.location.items))
    assert parts.card_text("birch-switch") == ["He moves toward whoever is nearest.", "He attacks twice."]
