"""The bots play like people who know the game. Most positions are on the ring of small_boards.py."""

from dataclasses import replace
from random import Random

import pytest

from app.bots.last_friday import LEVELS, aims_in
from app.bots.last_friday.campers.errands import SEARCH, UNLOCK, WAIT, share_errands
from app.bots.last_friday.position import Position
from app.bots.simulation import outcomes, play_one
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import CURRENT_BOARD, load_board
from app.engine.last_friday.pieces import COLOURS, MANIAC
from app.engine.last_friday.state import Sighting, Token
from tests.last_friday.positions import CORPSE, TRAP, at, new_game, position

CAMP = load_board()
skilled = pytest.mark.parametrize("level", ["normal", "hard"])


def decide(game, level, seed=0):
    seat = game.waiting[0]
    return LEVELS[level](GAME.bot_view(game.state, seat), game.actions(seat), Random(seed))


def take_turn(game, level):
    """Play one seat's whole turn, with fresh chance for each action, and return the kinds of action."""
    turn, kinds = GAME.turn(game.state), []
    while GAME.turn(game.state) == turn:
        decision = decide(game, level, len(kinds))
        game.play(decision.action.seat, decision.action.key, **decision.args)
        kinds.append(decision.action.kind)
    return kinds


def errands(game):
    return share_errands(Position.of(GAME.bot_view(game.state, "red")))


def seats(maniac, campers):
    return {MANIAC: maniac, **dict.fromkeys(COLOURS, campers)}


def test_campers_share_out_the_welcome_tokens():
    welcomes = {"d3": Token("welcome", "red"), "d10": Token("welcome", "blue")}
    shared = errands(position(red="d4", yellow="d5", tokens=welcomes))
    assert {colour: (e.kind, e.goal) for colour, e in shared.items()} == {
        "red": (SEARCH, "d3"),
        "yellow": (SEARCH, "d10"),
    }


def test_a_camper_goes_to_the_door_that_a_friend_has_the_key_to():
    game = position(red=at("d9", key="yellow"), yellow="d5", tokens={"d4": Token("welcome", "red")})
    assert [(e.kind, e.goal) for e in errands(game).values()] == [
        (UNLOCK, "yellow-door"),
        (WAIT, "yellow-door"),
    ]


@skilled
def test_a_camper_unlocks_the_door_and_goes_in(level):
    game = position(maniac=3, red=at("d13", key="red"), yellow="d8")
    for _ in range(2):
        take_turn(game, level)
        while game.waiting[0] != "red" and game.camper("red").status == "afoot":
            take_turn(game, level)
    assert game.camper("red").status == "sheltered"


@skilled
def test_a_plain_move_and_the_end_of_the_turn_are_one_request(level):
    assert take_turn(position(maniac=20, red=at("d5", key="red")), level) == ["move"]


@skilled
def test_a_camper_with_time_in_hand_does_not_walk_into_him(level):
    game = position(maniac=9, red=at("d8", key="red"))
    take_turn(game, level)
    assert game.camper("red").dot in ("d6", "d7")


@skilled
def test_a_hunter_listens_when_that_settles_which_way_to_go(level):
    game = position(2, maniac=5, could_be=[2], red=at("d5", "hearing"))
    assert take_turn(game, level)[0] == "hearing"
    assert game.told("caught")


@skilled
def test_a_hunter_runs_when_sneakers_reach_him(level):
    game = position(2, maniac=7, red=at("d5", "sneakers"))
    assert take_turn(game, level)[0] == "sneakers"
    assert game.told("caught")


@skilled
def test_a_hunter_lights_up_a_circle_where_he_may_be(level):
    game = position(2, maniac=8, could_be=[10], red=at("d5", "lantern"))
    assert "lantern" in take_turn(game, level)
    assert game.sightings == [(8, "light")]


@skilled
def test_a_camper_digs_through_a_corpse_that_blocks_the_way(level):
    game = position(maniac=22, round=10, red=at("d8", "shovel", key="red"), tokens={"d9": CORPSE})
    take_turn(game, level)
    assert not game.corpses


@skilled
def test_the_predestined_sets_a_trap_between_them(level):
    game = position(
        3, maniac=4, hand=["speed"], predestined="red", red=at("d5", "trap"), tokens={"d7": CORPSE}
    )
    take_turn(game, level)
    assert game.state.dots_with("trap") == ["d5"]


@skilled
def test_a_friend_of_the_predestined_walks_into_him_and_pushes_him_away(level):
    game = position(3, maniac=6, turn="yellow", predestined="red", red="d9", yellow="d7")
    take_turn(game, level)
    assert game.sightings == [(6, "bump"), (5, "push")]


@skilled
def test_the_maniac_uses_rage_for_a_second_kill(level):
    game = position(maniac=5, turn=MANIAC, red="d6", yellow="d7", green="d12")
    take_turn(game, level)
    assert len(game.told("kill")) == 2


@skilled
def test_the_maniac_spends_speed_only_when_it_reaches_the_predestined(level):
    near, far = (position(3, 5, turn=MANIAC, hand=["speed"], predestined="red", red=d) for d in ("d7", "d12"))
    assert take_turn(near, level) == ["step", "speed", "step", "end"]
    assert near.winner == MANIAC
    assert take_turn(far, level) == ["step", "end"]


@skilled
def test_the_maniac_saves_his_last_step_for_plot_twist(level):
    game = position(3, 5, round=15, turn=MANIAC, hand=["speed", "twist"], predestined="red", red="d8")
    while not game.winner and game.state.chapter == 3:
        take_turn(game, level)
    assert game.winner == MANIAC


@skilled
@pytest.mark.parametrize(("single", "circle"), [(True, 8), (False, 6)])
def test_the_maniac_gives_up_a_lost_chase_only_if_he_is_to_be_hunted_next(level, single, circle):
    game = position(3, 7, round=14, turn=MANIAC, predestined="red", red="d14", cabins={"red": "camper"})
    game.state.single = single
    take_turn(game, level)
    assert game.state.circle == circle


@skilled
def test_the_maniac_heads_for_the_door_and_not_for_the_camper_with_its_key(level):
    cabin, layout = CAMP.survey.cabins["green"], CAMP.layout()
    steps, start = layout.circle_distances(cabin.axe), 132
    holder = at(CAMP.survey.camper_starts["blue"], key="green")
    game = position(maniac=start, round=5, turn=MANIAC, board=CURRENT_BOARD, red=holder)
    take_turn(game, level)
    assert steps[game.state.circle] < steps[start]


@skilled
def test_the_maniac_axes_the_cabin_whose_key_is_on_its_way(level):
    game = position(maniac=13, turn=MANIAC, hand=["axe"], red=at("d5", key="red"))
    assert "axe" in take_turn(game, level)


@skilled
def test_the_maniac_removes_a_trap_that_keeps_him_from_his_prey(level):
    game = position(3, 4, turn=MANIAC, predestined="red", red="d8", tokens={"d6": TRAP, "d4": TRAP})
    take_turn(game, level)
    assert "d6" not in game.state.tokens


@skilled
def test_the_hunted_maniac_bluffs_with_shadow(level):
    game = position(4, 6, round=3, turn=MANIAC, hand=["shadow"], predestined="red", red="d4")
    take_turn(game, level)
    [(shown, cause)] = game.sightings
    assert (game.state.circle, cause) == (7, "shadow")
    assert shown != 7


@skilled
def test_the_hunted_maniac_swims_when_no_trail_leads_out_of_reach(level):
    game = position(2, 18, round=3, turn=MANIAC, red="d18")
    take_turn(game, level)
    assert game.state.trail[-1].steps == ("20.swim",)


def test_the_maniac_hides_keys_further_from_their_doors_than_chance_would():
    def walk(level, seed):
        game = new_game(seed).answer("cards", "boat")
        game.play(MANIAC, "welcome", **decide(game, level, seed).args)
        doors = {
            colour: CAMP.layout().dot_distances(cabin.door) for colour, cabin in CAMP.survey.cabins.items()
        }
        return sum(doors[token.face][dot] for dot, token in game.state.tokens.items() if token.face in doors)

    assert sum(walk("normal", seed) for seed in range(5)) > 1.15 * sum(
        walk("easy", seed) for seed in range(5)
    )


def test_a_hunting_bot_shows_the_nearest_place_where_he_could_be():
    view = position(2, maniac=9, could_be=[16], red="d4", yellow="d19").view("red")
    assert {colour: aim.to for colour, aim in aims_in(view).items()} == {"red": "d9", "yellow": "d17"}
    seen = replace(view, possible=None, sightings=(Sighting(12, "reveal", 3, 3),))
    assert aims_in(seen)["red"].to == "d12"
    assert aims_in(replace(seen, sightings=()))["red"].to is None


def test_a_guard_shows_the_way_to_the_predestined():
    view = position(3, maniac=9, predestined="red", red="d4", yellow="d19").view("red")
    assert {colour: aim.to for colour, aim in aims_in(view).items()} == {"red": None, "yellow": "d4"}


def test_the_easy_bot_sometimes_forgets_a_token_that_would_win():
    game = position(2, maniac=7, red=at("d5", "sneakers"))
    assert {decide(game, "easy", seed).action.kind for seed in range(20)} == {"move", "sneakers"}


@pytest.mark.parametrize(
    ("maniac", "campers", "winner"), [("normal", "random", MANIAC), ("random", "normal", "campers")]
)
def test_normal_beats_random(maniac, campers, winner):
    assert play_one(GAME.id, GAME.settle({}), seats(maniac, campers), 1).result.sides == (winner,)


@pytest.mark.parametrize("level", LEVELS)
def test_every_decision_of_a_chapter_has_a_reason_for_a_hint(level):
    game = new_game(chapters=3)
    while not game.winner:
        decision = decide(game, level)
        assert decision.reason.endswith(".")
        game.play(decision.action.seat, decision.action.key, **decision.args)


def test_a_seeded_search_repeats():
    def trail():
        *_, last = outcomes(GAME, GAME.settle({"chapters": 2}), seats("hard", "hard"), 5)
        return last.state.trail

    assert trail() == trail()
