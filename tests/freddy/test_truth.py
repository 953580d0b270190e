"""What the screen promises is what then happens, and it names nobody too soon."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from app.bots.freddy import LEVELS
from app.engine.freddy import GAME
from app.engine.freddy.cards import CARDS
from app.engine.freddy.narrator import lone_clauses
from app.engine.freddy.wording import mentions, words
from app.presenters import freddy as present
from tests.conformance.play import random_game
from tests.freddy.position import HOUSE, Position, dealt, position
from tests.freddy.twins import redraw


def steps():
    return [s for seed in range(8) for s in random_game(GAME, GAME.settle({"players": 3 + seed % 2}), seed)]


def offers(state, seat):
    fields = ("seat", "kind", "key", "label", "detail", "args")
    return [
        SimpleNamespace(id=action.key, **{name: getattr(action, name) for name in fields})
        for action in GAME.actions(state, seat)
    ]


def test_ruling_out_the_others_does_not_name_him_and_each_alibi_says_what_it_rests_on():
    game = position(options={"players": 3}, p1="gym: mirror", p2="gym").play("p1", "mirror:p2")
    assert [game.view(*seats).freddy for seats in ((), ("p1",), ("p2",))] == [None] * 3
    assert [player.alibi for player in game.view().players] == [
        "Played every A card that they held in round 2",
        "Survived the Mirror in round 2",
        "",
    ]


def test_neither_the_odds_nor_a_hint_finishes_the_deduction_that_a_bot_makes():
    game = position(options={"players": 3}, p1="gym: mirror", p2="gym", p3="gym").play("p1", "mirror:p2")
    for seats in ((), ("p1",), ("p2",)):
        assert [player.odds for player in game.view(*seats).players] == [1 / 3] * 3
    game.play("p1", "tale").play("p1", "end").hand("p2").append("mirror")
    actions = GAME.actions(game.state, "p2")
    bot, hint = (
        LEVELS["normal"](view(game.state, "p2"), actions, Random(0)).action
        for view in (GAME.bot_view, GAME.hint_view)
    )
    assert bot.key == "mirror:p3"
    assert hint.kind != "strike"


def test_he_is_named_only_to_those_who_saw_his_card_and_no_alibi_is_false():
    alibis, states = 0, [step.before for step in steps()]
    # Random play seldom earns an alibi, so some games go on from one.
    for seed in range(8):
        game, rng = position(p1="gym: mirror", p2="gym").play("p1", "mirror:p2"), Random(seed)
        while not game.state.exposed:
            states.append(game.state)
            game.play(game.waiting[0], rng.choice(game.keys(game.waiting[0])))
    for state in (state for state in states if state.go and not state.exposed):
        game = Position(state)
        assert game.view().freddy is None
        for seat in state.rivals(state.freddy):
            assert game.view(seat).freddy == state.players[seat].robber in (None, state.freddy)
        for player in game.view().players:
            alibis += bool(player.alibi)
            assert not player.alibi or (player.seat != state.freddy and "in round" in player.alibi)
    assert alibis


def test_a_journey_drafted_out_of_turn_is_offered_in_turn_and_ends_where_it_said():
    travelled = 0
    for step in steps():
        seat, game = step.action.seat, Position(step.before)
        offered = {offer.key for offer in offers(step.before, seat) if offer.kind == "tale"}
        if not offered or step.before.pending:
            continue
        view = game.view(seat)
        journeys = present.desk(view.revision, view.players, view.hands, [seat], []).journeys[1:]
        assert {"tale", *(f"tale:{journey.room}" for journey in journeys)} == offered
        for journey in journeys:
            told = Position(step.before).play(
                seat, f"tale:{journey.room}", cards=journey.fare, text=journey.closing
            )
            assert told.at(seat) == HOUSE.rooms[journey.room].door
            travelled += 1
    assert travelled


def test_each_phrase_for_a_card_counts_as_its_word():
    for card in (card for card in CARDS.values() if card.forms):
        assert all(mentions(words(clause), card.forms) for clause in lone_clauses(card.id))


def test_each_warning_comes_true():
    seen = Counter()
    armed = position(exposed=True, p1="gym: mirror", p2="gym", p4="gym").play("p1", "tale").state
    attacked = [
        position(p1="gym: freddy axe", p2=f"gym: {card}").play("p1", "weapon:p2").state
        for card in ("mirror", "its-a-dream", "knife")
    ]
    for state in [armed, *attacked, *(step.before for step in steps())]:
        seat = GAME.turn(state).seats[0]
        offered, players = offers(state, seat), Position(state).view(seat).players
        questions = present.questions(offered, state.exposed)
        for offer in offered:
            if offer.kind == "succumb":
                after = Position(state).play(seat, offered[0].key)
                assert (offer.id in questions) == after.state.players[seat].alive
                has_won = bool(after.result) and after.result.winners == (seat,)
                assert ("would kill Freddy" in questions.get(offer.id, "")) == has_won
            elif offer.kind == "end":
                wins = any(Position(state).play(seat, o.key).result for o in offered if o.kind == "strike")
                assert (offer.id in questions) == bool(wins and state.exposed)
            elif present.wasted(offer, players, state.exposed):
                assert not Position(state).play(seat, offer.key).result
            else:
                continue
            seen[offer.kind] += 1
    assert set(seen) == {"succumb", "end", "strike"}


def test_a_turn_ends_itself_only_when_nothing_is_left_whatever_the_hands_hold():
    ended, rng = 0, Random(0)
    for step in (step for step in steps() if step.action.kind == "roll"):
        seat, twin = step.action.seat, redraw(step.before, frozenset(), rng)
        twin.chance = step.before.chance.copy()
        real, other = (Position(state).play(seat, "roll", end=True) for state in (step.before, twin))
        assert real.waiting == other.waiting
        if real.waiting != (seat,):
            assert set(Position(step.outcome.state).keys(seat)) <= {"end", "who"} or step.before.exposed
            assert not {f"{means}:{step.before.freddy}" for means in ("mirror", "trio")} & set(
                Position(step.outcome.state).keys(seat)
            )
            ended += 1
    assert ended


def test_a_blind_choice_among_one_rival_is_not_asked():
    game = (
        position(options={"players": 3}, p1="library: freddy lightning").play("p1", "fear:p2").roll("p1", 1)
    )
    assert "theft" in [event.kind for event in game.events]


def test_a_death_by_fear_is_explained_to_the_table_and_to_its_victim():
    game = position(p1="attic: freddy lightning").play("p1", "fear:p2")
    assert "worst fear, Lightning" in next(event.text for event in game.events if event.mark == "Kill")
    view = game.view("p2")
    assert "your fear, Lightning" in present.fate(view.players[1], view.cast)


def test_a_defence_waits_for_the_defender_alone_and_then_freddys_turn_can_end_without_him():
    game = position(p1="gym: freddy axe", p2="gym: its-a-dream").play("p1", "tale", end=True)
    before = GAME.turn(game.state)
    turn = GAME.turn(game.play("p1", "weapon:p2").state)
    assert (turn.seats, turn.key != before.key, game.keys("p1")) == (("p2",), True, [])
    assert game.play("p2", "defend:dream").state.go.seat == "p2"


@pytest.mark.parametrize("seed", range(12))
def test_the_lesson_starts_with_the_aim_always_has_a_card_and_ends_with_the_game(seed):
    def card(game):
        return present.lesson(game.view("p1"), ["p1"], offers(game.state, "p1"))

    options, rng = {"players": 3, "lesson": "on"}, Random(seed)
    assert card(Position(GAME.setup(GAME.settle(options), seed).state)).title == "The aim."
    game = dealt(seed, **options)
    assert {"mirror", "who-is-freddy", "rodents"} <= set(game.hand("p1")) - {"freddy"}
    while not game.result:
        assert bool(card(game)) == game.state.players["p1"].alive
        seat = game.waiting[0]
        decision = LEVELS["normal"](game.view(seat), GAME.actions(game.state, seat), rng)
        game.play(seat, decision.action.key, **decision.args)
    assert (card(game), game.state.round <= 8) == (None, True)


@pytest.mark.parametrize(
    ("lair", "advice"), [("study", "To the Study"), ("study+3", "No tale leads"), ("gym+1", "beside him")]
)
def test_the_lesson_says_where_he_is_and_asks_only_for_a_way_that_exists(lair, advice):
    seats = {"p1": "gym: mirror hallway attic study", "p3": f"{lair}: freddy"}
    view = position(turn="p2", exposed=True, options={"players": 3, "lesson": "on"}, **seats).view("p1")
    assert advice in present.lesson(view, ["p1"], []).text
    ways = present.desk(view.revision, view.players, view.hands, ["p1"], [], "p3").journeys
    assert (ways[1].label == "To the Study (Freddy)") == (lair == "study")
