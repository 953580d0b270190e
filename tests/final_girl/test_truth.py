"""What is previewed is what then happens, and each change is told beside its source."""

import json
import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from app.bots.final_girl import LEVELS
from app.engine.final_girl import GAME
from app.engine.final_girl.effects import Attack, Chase, Prey
from app.engine.game import IllegalAction
from tests.final_girl.position import BOX, Play, position
from tests.final_girl.twins import redraw

HER = frozenset({"girl"})


@cache
def steps():
    """Each (before, action, outcome) of seeded games, played mostly by the bot."""
    found = []
    for seed in range(24):
        rng = Random(seed)
        state = GAME.setup(GAME.settle({"epic": "on" if seed % 5 == 0 else "off"}), seed).state
        while not state.position.ending:
            actions = [action for action in GAME.actions(state, "girl") if action.kind != "undo"]
            view = GAME.view(state, HER)
            action = (
                rng.choice(actions) if rng.random() < 0.15 else LEVELS["normal"](view, actions, rng).action
            )
            outcome = GAME.play(state, "girl", action.key)
            found.append((state, view, action, outcome))
            state = outcome.state
    return found


def as_released(game):
    """The same game, as release 1.0.0 saved it."""
    saved = json.loads(GAME.save(game.state))
    del saved["state"]["settings"]["rulings"], saved["state"]["settings"]["lesson"]
    return Play(GAME.load(re.sub(r'"source": "[^"]*", ', "", json.dumps(saved))))


def test_a_sure_heading_is_the_way_that_he_then_goes():
    turns = [(state, view.killer) for state, view, action, _ in steps() if action.key == "end:planning"]
    sure = [(state, killer) for state, killer in turns if killer.sure]
    assert len(sure) > 0.75 * len(turns) > 120
    for state, killer in sure:
        game = Play(state).play("end:planning")
        while game.view.question and game.asked == "defending":
            if any(event.kind == "chase" for event in game.events):
                break
            game.play("suffer")
        chase = next(event for event in game.events if event.kind == "chase")
        assert tuple(chase.data.get("path", ())) == killer.heading


def test_his_heading_allows_for_the_kill_that_he_opens_with():
    game = position(elves={"pines": 1, "garden": 1}, bloodlust=2)
    assert (game.view.killer.heading, game.view.killer.sure) == (("house", "garden"), True)


def test_his_heading_is_unsure_before_a_hidden_dark_power_and_tells_nothing_of_it():
    game = position(elves={"pines": 1, "garden": 1}, bloodlust=3)
    assert not game.view.killer.sure
    assert all(Play(redraw(game.state, HER, Random(n))).view == game.view for n in range(8))


def test_a_step_costs_the_toll_and_brings_the_party_that_it_shows():
    walks = [step for step in steps() if step[2].kind == "step"]
    assert len(walks) > 100
    for before, _, action, outcome in walks:
        line, detail = outcome.events[0], action.detail
        tolls = [c["text"] for c in line.data.get("changes", ()) if c["source"] == "the elves’ toll"]
        if before.position.time >= detail["toll"]:
            assert tolls == ([f"Time −{detail['toll']}."] if detail["toll"] else [])
        if len(outcome.events) == 1:
            left = list(outcome.state.position.victims.values()).count(before.position.girl_at)
            here = list(before.position.victims.values()).count(before.position.girl_at)
            assert here - left == detail["elves"] + len(detail["specials"])


def test_the_dice_row_and_damage_that_are_shown_are_those_that_count():
    seen = set()
    for _, view, action, outcome in steps():
        after = outcome.state.position
        if action.kind == "play":
            assert len(after.roll.dice) == view.dice
        elif action.kind == "accept":
            assert after.roll.row == view.question.row
        elif action.kind == "suffer":
            assert outcome.events[0].text == f"The blow lands. Health −{view.incoming}."
        seen.add(action.kind)
    assert {"play", "accept"} <= seen


def test_his_move_and_attack_are_those_that_are_shown():
    for state, view, _, _ in steps()[::40]:
        if view.question.kind == "acting":
            now = replace(
                state.position.copy(), girl_at="runway", killer_at="station", victims={}, hand=["guard"]
            )
            game = Play(replace(state, position=now, secrets=state.secrets.copy()))
            assert len(game.resolve(Chase(Prey.GIRL)).events[0].data["path"]) == view.killer.move
            now.killer_at = "runway"
            assert game.resolve(Attack()).incoming == view.killer.attack


def test_every_change_names_a_source_that_could_have_caused_it():
    named = {
        card.name: " ".join(GAME.components(steps()[0][1]).card_text(card.id)) for card in BOX.cards.values()
    }
    checked = 0
    for *_, outcome in steps():
        for event in outcome.events:
            changes = event.data.get("changes", ())
            assert len(re.findall(r"(?:^|[.:] )Horror [+−]\d[.,]", event.text)) <= len(changes) + (
                event.kind == "choice"
            )
            for change in changes:
                assert change["source"], event.text
                track = re.match(r"(Horror|Health) −\d|Horror \+\d", change["text"])
                if track and change["source"] in named:
                    checked += 1
                    assert track[0] in named[change["source"]]
                    assert change["source"] in event.text
    assert checked > 40


def test_santas_death_is_not_blamed_on_the_dark_power_that_it_reveals():
    game = position(krampus="house", bloodlust=3).draw("event", "santa").resolve(Attack())
    lines = [event.text for event in game.events]
    assert lines[-2:] == ["His Dark Power is Barbed Ribbon.", "Santa’s death: Horror +2."]


def test_a_terror_cards_horror_is_not_blamed_on_a_present():
    game = position(dice=[1, 3]).draw("terror", "special-delivery")
    assert game.events[-1].text == "Special Delivery: Horror +2."


def test_only_the_replays_truth_opens_the_presents():
    game = position(presents={"pond": "santa"})
    assert game.view.hidden is None
    assert GAME.truth(game.state, HER).hidden.presents == (("pond", "santa"),)


@pytest.mark.parametrize("item", ["pudding", "cookies"])
def test_healing_is_not_used_up_at_full_health(item):
    with pytest.raises(IllegalAction, match="already full"):
        position(items=[item]).play(f"use:{item}")


def test_a_flight_is_previewed_and_pays_the_toll_except_in_a_game_begun_without_it():
    def game():
        return position(items=["reindeer"], elves={"center": 3, "runway": 2})

    for each, toll in ((game(), 2), (as_released(game()), 0)):
        [flight] = each.view.girl.flights
        assert (flight.followers, flight.toll) == (2, toll)
        assert (each.play("use:reindeer").time, each.elves["runway"]) == (6 - toll, 4)


def test_an_empty_hand_leaves_the_free_actions_except_in_a_game_begun_without_them():
    game = position(girl="bridge", elves={"bridge": 1}, hand=["walk"])
    assert as_released(game).play("discard:walk").asked == "buying"
    assert game.play("discard:walk").asked == "acting"
    assert (game.play("save:elf:0").saved, game.asked) == (1, "buying")


def test_late_bloodlust_is_off_with_the_turn_limit_except_in_a_game_begun_with_it():
    game = position(terror=[], finale="krampusnacht", options={"turn_limit": "off"})
    assert (as_released(game).upkeep().bloodlust, game.upkeep().bloodlust) == (1, 0)
