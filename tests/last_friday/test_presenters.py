"""What the page and its scripts are told."""

from functools import cache
from random import Random
from types import SimpleNamespace

import pytest
from jinja2 import StrictUndefined

from app import presenters
from app.engine.last_friday import GAME
from app.engine.last_friday.board.geometry import CURRENT_BOARD, load_board
from app.engine.last_friday.pieces import COLOURS, MANIAC
from app.engine.last_friday.state import Token
from app.presenters import last_friday as present
from app.tables.model.match import Offer
from app.web.render.partials import Templates
from tests.last_friday.positions import Playing, crowded_position, lively_choice, new_game, position

LAYOUT = load_board(CURRENT_BOARD).layout()
CIRCLE, STEP = next((c, s) for c, steps in LAYOUT.maniac_steps.items() for s in steps if s.crosses)
DOT = STEP.crosses[0]
NEXT_DOT = LAYOUT.camper_steps[DOT][0].to
FAR_DOT = max(LAYOUT.dot_distances(DOT), key=LAYOUT.dot_distances(DOT).get)


def offers(game, seat):
    return [
        Offer(a.key, a.seat, a.kind, a.key, a.label, a.detail, a.args, a.shared) for a in game.actions(seat)
    ]


def offered(game, seat):
    view = game.view(seat)
    survey = GAME.components(view).survey
    return present.offered(
        offers(game, seat), view.tokens, view.chapter, view.predestined, survey, view.campers, [view.walk]
    )


def group(game, seat, kind):
    return next(each for each in offered(game, seat)["groups"] if each["kind"] == kind)


@cache
def partials():
    templates = Templates(static=str, present=presenters)
    templates.environment.undefined = StrictUndefined
    return templates.partials("last_friday/live")


def page(game, seat, screen="play"):
    view = game.view(seat)
    actions = offers(game, seat) if screen == "play" else []
    names = dict.fromkeys((MANIAC, *COLOURS), "Ann")
    values = SimpleNamespace(view=view, actions=actions, mine=[seat], names=names, screen=screen)
    return {each.name: each.render(values, {"components": GAME.components(view)}) for each in partials()}


@pytest.mark.parametrize(
    ("chapter", "predestined", "deadly"),
    [(1, None, True), (2, None, False), (3, "red", True), (3, "blue", False), (4, "red", False)],
)
def test_a_walk_says_whether_a_clash_would_kill_the_camper(chapter, predestined, deadly):
    game = position(
        chapter, CIRCLE, turn="red", board=CURRENT_BOARD, predestined=predestined, red=DOT, blue=FAR_DOT
    )
    assert group(game, "red", "move")["deadly"] is deadly


@pytest.mark.parametrize(("chapter", "deadly"), [(1, False), (2, True)])
def test_he_is_warned_of_a_camper_who_would_strike_him_down(chapter, deadly):
    game = position(chapter, CIRCLE, turn=MANIAC, board=CURRENT_BOARD, red=DOT, blue=FAR_DOT)
    assert group(game, MANIAC, "step")["deadly"] is deadly
    game.play(MANIAC, f"step:{STEP.key}")
    assert ("<b>You will be struck down.</b>" in page(game, MANIAC)["prompt"]) is deadly


@pytest.mark.parametrize("token", [Token("clue", "shovel"), Token("item", "trap"), Token("trap")])
def test_a_walk_says_where_it_will_pause(token):
    game = position(1, board=CURRENT_BOARD, tokens={NEXT_DOT: token}, red=DOT, blue=FAR_DOT)
    choice = next(c for c in group(game, "red", "move")["choices"] if c["nodes"][-1] == NEXT_DOT)
    game.play("red", choice["id"], end=True)
    assert choice.get("pauses", []) == ([NEXT_DOT] if "red" in game.waiting else [])


@pytest.mark.parametrize("chapter", [1, 2, 3, 4])
def test_every_action_can_be_reached_and_no_partial_reads_an_undefined_value(chapter):
    rng = Random(chapter)
    for game in new_game(chapters=str(chapter)), Playing(crowded_position(CURRENT_BOARD, chapter, rng, 13)):
        for _ in range(60):
            seat = game.waiting[0] if game.waiting else MANIAC
            text, data = "".join((page(game, seat) | {"only": ""}).values()), offered(game, seat)
            page(game, rng.choice([MANIAC, "red"]), "replay")
            on_map = {choice["id"] for each in data["groups"] for choice in each["choices"]}
            on_map |= {data["chore"]["id"]} if "chore" in data else set()
            for action in game.actions(seat):
                assert (action.key in on_map) != (f'data-act="{action.key}"' in text), action.key
            if not game.waiting:
                break
            game.play(seat, lively_choice(game.state, rng).key)
