"""The bots see through lazy tricks, and `hard` cannot be learnt by heart."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from app.bots.last_friday import LEVELS
from app.bots.last_friday.campers.cordon import post_of, walling
from app.bots.last_friday.campers.errands import share_errands
from app.bots.last_friday.campers.goals import aim_of
from app.bots.last_friday.campers.guess_circle import suspect
from app.bots.last_friday.campers.key_odds import HUNCHES, KeyOdds
from app.bots.last_friday.maniac.evaluate import at_a_glance
from app.bots.last_friday.position import Position
from app.bots.last_friday.reach import Route
from app.bots.last_friday.refuges import leads, room
from app.engine.last_friday import GAME
from app.engine.last_friday.board.camps import CAMPS
from app.engine.last_friday.board.geometry import load_board
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.pieces import COLOURS, MANIAC
from app.engine.last_friday.state import Sighting, Token
from tests.last_friday.positions import CORPSE, TRAP, at, new_game, position
from tests.last_friday.test_bots import decide, skilled, take_turn
from tools.sparring.league import set_ups

BROKEN = {"red": "maniac", "brown": "maniac"}  # trapdoors on 31 and 35, off circles 13 and 17


def seen(game, *circles):
    """The position as the campers know it, after a reveal of each circle."""
    game.state.sightings = tuple(Sighting(c, "reveal", 3 * n, 3 * n) for n, c in enumerate(circles, 1))
    return Position.of(GAME.bot_view(game.state, "red"))


@pytest.mark.parametrize("hunch", range(len(HUNCHES)))
def test_a_key_is_expected_far_from_its_door(hunch):
    board, paths = load_board(), Position.of(GAME.bot_view(new_game().set_up().state, "red")).paths
    odds = KeyOdds(paths, board.survey.welcome_dots, COLOURS, hunch).odds
    for colour in COLOURS:
        steps = board.layout().dot_distances(board.survey.cabins[colour].door)
        assert odds[max(odds, key=steps.get)][colour] > 3 * odds[min(odds, key=steps.get)][colour]
        assert sum(row[colour] for row in odds.values()) == pytest.approx(1, abs=0.1)


@skilled
def test_a_hunter_with_a_shovel_makes_for_the_corpse_that_seals_him_in(level):
    game = position(2, maniac=9, red=at("d3", "shovel"), tokens={"d7": CORPSE, "d12": CORPSE})
    take_turn(game, level)
    assert game.camper("red").dot == "d5"


@skilled
def test_hunters_with_no_shovel_look_for_one(level):
    tokens = {"d7": CORPSE, "d12": CORPSE, "d1": Token("item", "shovel")}
    game = position(2, maniac=9, red="d4", tokens=tokens)
    take_turn(game, level)
    assert game.camper("red").dot == "d2"


@skilled
def test_a_team_of_hunters_can_always_get_past_corpses(level):
    for seed in range(10):
        game, rng = new_game(seed, chapters=2), Random(seed)
        while game.asking == "cards":
            seat = rng.choice(game.waiting)
            game.play(
                seat, LEVELS[level](GAME.bot_view(game.state, seat), game.actions(seat), rng).action.key
            )
        assert {"sam", "rico"} & {game.camper(colour).card for colour in COLOURS}


@skilled
def test_the_maniac_makes_for_the_traps_that_shut_him_out_and_removes_them(level):
    traps = dict.fromkeys(["d6", "d7", "d11"], TRAP)
    for seed in range(4):
        game = position(3, maniac=4, turn=MANIAC, predestined="red", red="d9", tokens=traps)
        while game.waiting == (MANIAC,):
            game.play(MANIAC, decide(game, level, seed).action.key)
        assert (game.state.circle, "d6" in game.state.tokens) == (5, False)


def test_the_hunter_nearest_the_far_end_of_the_passage_guards_it():
    known = seen(position(2, maniac=31, cabins=BROKEN, red="d12", yellow="d19", green="d9"), 31)
    assert [post_of(known, pawn) for pawn in known.pawns] == [None, 35, None]


def test_the_predestined_never_stands_guard():
    game = position(4, maniac=31, cabins=BROKEN, predestined="red", red="d18", yellow="d12", green="d20")
    known = seen(game, 31)
    assert [post_of(known, pawn) for pawn in known.pawns] == [None, None, 35]


def test_a_maniac_who_has_not_moved_between_reveals_is_suspected_of_staying():
    game = position(2, maniac=10, round=8, could_be=range(5, 16), red="d1")
    spot = 1 << 9 | 1 << 10 | 1 << 11
    assert suspect(seen(game, 10, 10)).chance(spot) > 0.55
    assert suspect(seen(game, 7, 10)).chance(spot) < 0.35


def test_the_last_dot_of_a_wall_is_worth_a_win():
    known = seen(position(4, maniac=5, predestined="red", red="d20", yellow="d5", green="d8"))
    walls = walling(known, known.pawn("green"), suspect(known))
    assert (walls(Route("d6")), walls(Route("d7"))) == (1, 0)


def test_hard_makes_no_choice_of_the_set_up_in_more_than_half_its_games():
    counts = set_ups("hard", GAME.settle({"chapters": 1}), 50, 0)
    assert set(counts) == {"card", "boat", "start", *(f"{colour} key" for colour in COLOURS)}
    assert max(max(each.values()) for each in counts.values()) <= 25


@pytest.mark.parametrize("camp", ["camp-1", "camp-3"])
def test_hard_has_no_usual_start_in_chapter_three(camp):
    starts = set_ups("hard", GAME.settle({"chapters": 3, "camp": camp}), 50, 0)["start"]
    assert max(starts.values()) <= 25


def test_hard_varies_between_steps_that_are_nearly_as_good():
    game = position(2, maniac=12, turn=MANIAC, red="d1")
    view, actions = GAME.bot_view(game.state, MANIAC), game.actions(MANIAC)
    bot = replace(LEVELS["hard"], seer=lambda known: lambda circle, *_: 0.9 + 0.01 * (circle == 11))
    assert {bot(view, actions, Random(seed)).action.key for seed in range(20)} == {"step:11", "step:13"}


def test_the_maniac_shuns_a_circle_where_two_campers_could_wall_him_in():
    def worth(yellow):
        game = position(4, maniac=7, turn=MANIAC, predestined="red", red="d20", yellow=yellow, green="d9")
        return at_a_glance(Position.of(GAME.bot_view(game.state, MANIAC)))(6, False, ())

    assert worth("d4") < 0.4 * worth("d3")


@pytest.mark.parametrize("camp", CAMPS)
def test_his_corpses_take_much_of_the_ground_that_the_predestined_could_run_to(camp):
    game, rng = new_game(chapters=3, camp=camp), Random(0)
    while not game.state.round:
        seat = game.waiting[0]
        decision = LEVELS["normal"](GAME.bot_view(game.state, seat), game.actions(seat), rng)
        game.play(seat, decision.action.key, **decision.args)
    layout, refuge = game.state.layout, game.camper(game.state.predestined).dot
    lead = leads(layout, CHAPTERS[3].starts(layout))
    assert room(layout, refuge, lead, game.corpses) < 0.75 * room(layout, refuge, lead)


def test_teams_differ_in_which_token_each_camper_makes_for_first():
    known = Position.of(GAME.bot_view(new_game().set_up().state, "red"))
    shares = [share_errands(replace(known, hunch=hunch)) for hunch in range(0, 90, len(HUNCHES))]
    assert len({tuple(errands[colour].goal for colour in COLOURS) for errands in shares}) > 5


@skilled
def test_the_maniac_removes_a_trap_that_costs_him_a_single_step(level):
    game = position(3, 163, turn=MANIAC, predestined="red", red="d437", tokens={"d419": TRAP}, board="camp-1")
    assert take_turn(game, level) == ["step", "disarm", "end"]


def test_hard_breaks_into_the_cabins_that_leave_the_hunters_furthest_from_the_camp():
    def remoteness(level, seed):
        game, rng = new_game(seed, chapters=2).answer("cards", "boat"), Random(seed)
        while game.asking == "cabin":
            seat = game.waiting[0]
            bot = LEVELS[level if seat == MANIAC else "normal"]
            game.play(seat, bot(GAME.bot_view(game.state, seat), game.actions(seat), rng).action.key)
        layout = game.state.layout
        rings = layout.rings([layout.board.survey.entrance.dot, *layout.camper_side_dots])
        return fmean(steps for steps, ring in enumerate(rings) for _ in ring)

    hard, normal = (fmean(remoteness(level, seed) for seed in range(20)) for level in ("hard", "normal"))
    assert hard > normal + 0.3


def test_normal_looks_as_far_ahead_as_hard_with_a_key_when_he_is_close():
    known = Position.of(GAME.bot_view(position(1, maniac=5, red=at("d7", key="blue")).state, "red"))
    normal, hard, one_move = (
        list(map(plan(known, known.pawn("red"), suspect(known)).score, known.paths.routes("d7", 3)))
        for plan in (LEVELS["normal"].plan, LEVELS["hard"].plan, aim_of)
    )
    assert normal == hard != one_move


@skilled
def test_the_campers_deny_him_a_cabin_with_which_he_nearly_always_wins(level):
    for seed in range(10):
        game = new_game(seed, chapters=2, camp="camp-3").answer("cards", "boat")
        assert decide(game, level, seed).action.key == "cabin:green"


def test_hard_campers_deny_him_the_second_of_such_a_pair():
    for seed in range(10):
        game = new_game(seed, chapters=2).answer("cards", "boat")
        game.play(game.waiting[0], "cabin:blue").play(MANIAC, "cabin:yellow")
        assert decide(game, "hard", seed).action.key == "cabin:green"
