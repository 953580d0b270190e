"""Guesses, spoilers and the ways a game ends."""

import pytest

from app.engine.game import IllegalAction, MalformedAction
from app.engine.weeping_oaks import GAME
from app.engine.weeping_oaks.state import Phase
from tests.weeping_oaks.position import HIDDEN, WRONG, position

ONE_RIGHT = ("coin", "doll", "watch")
NONE_RIGHT = ("bell", "doll", "watch")


def test_naming_all_three_in_any_order_wins():
    assert position().play("p1", "guess", artifacts=["journal", "chalice", "coin"]).result.winners == ("p1",)


def test_a_guess_is_refused_after_drawing_and_out_of_turn():
    for game, seat in ((position().play("p1", "draw"), "p1"), (position(), "p2")):
        with pytest.raises(IllegalAction):
            game.play(seat, "guess", artifacts=HIDDEN)


@pytest.mark.parametrize(
    "names", [["coin"] * 3, ["coin", "doll"], [*HIDDEN, "doll"], ["coin", "doll", "axe"], "x"]
)
def test_a_guess_must_be_three_different_artifacts(names):
    with pytest.raises(MalformedAction):
        position().play("p1", "guess", artifacts=names)


def test_a_wrong_guesser_alone_sees_the_answer_and_is_insane_for_good():
    game = position().play("p1", "guess", artifacts=WRONG)
    assert (game.view("p1").hidden, game.view("p2").hidden, game.view().hidden) == (HIDDEN, (), ())
    assert "Journal" in game.told("p1")
    assert "journal" not in game.told("p2").lower()
    assert game.view().players[0].guess == WRONG
    with pytest.raises(IllegalAction):
        game.day_turn("p2", "laudanum", "p1")
    assert game.night(p1="lullaby")["p1"].sanity == 0


def test_a_spoiler_still_places_night_cards():
    game = position(2).play("p1", "guess", artifacts=WRONG).day_turn("p2", "salt")
    assert game.keys("p1") == ["place:p2"]


def test_a_lone_sane_player_has_not_won():
    game = position(p1={"sanity": 1}, p2={"sanity": 1}).night(p1="bella", p2="crows").all_ready()
    assert (game.result, game.waiting) == (None, ("p3",))


def test_final_guesses_are_called_before_trading_when_nobody_is_sane():
    game = position(2, p1={"sanity": 1, "card": "brandy"}, p2={"sanity": 0}).night(p1="bella")
    assert (game.state.phase, game.waiting) == (Phase.FINAL, ("p1", "p2"))


def test_a_recovery_turned_over_later_in_the_night_keeps_the_game_going():
    game = position(2, p1={"sanity": 1}, p2={"sanity": 0}).night(p1="bella", p2="lullaby")
    assert game.state.phase is Phase.TRADING


def test_after_round_twenty_sealed_guesses_end_the_game():
    game = position(round=20).night().play("p2", "seal", artifacts=WRONG)
    assert (game.view("p1").players[1].guess, game.waiting) == (None, ("p1", "p3"))
    assert "locket" not in game.told("p1").lower()
    game.play("p1", "seal", artifacts=ONE_RIGHT).play("p3", "abstain")
    assert game.result.winners == ("p2",)
    assert [player.guess for player in game.view().players] == [ONE_RIGHT, WRONG, ()]


def test_a_spoilers_failed_guess_stands_as_their_final_one():
    game = position(2, p2={"sanity": 0}).play("p1", "guess", artifacts=WRONG)
    assert (game.waiting, game.keys("p1")) == (("p2",), [])
    assert game.play("p2", "seal", artifacts=ONE_RIGHT).result.winners == ("p1",)


@pytest.mark.parametrize(("guess", "winners"), [(ONE_RIGHT, ("p1", "p2")), (NONE_RIGHT, ())])
def test_a_tie_is_shared_unless_nobody_named_any(guess, winners):
    game = position(2).play("p1", "guess", artifacts=guess).play("p2", "guess", artifacts=guess)
    assert game.result.winners == winners


def test_everything_is_shown_when_the_game_is_over():
    view = position(p2={"artifacts": ["watch"]}).play("p1", "guess", artifacts=HIDDEN).view()
    assert (view.hidden, len(view.hands), view.players[1].known_artifacts) == (HIDDEN, 3, ("watch",))


def test_a_late_player_plays_the_drawn_card_and_never_guesses():
    game = position(p1={"sanity": 3})
    game.state.day_deck.cards.insert(0, "brandy")
    assert GAME.when_late(game.state, "p1").key == "draw"
    assert GAME.when_late(game.play("p1", "draw").state, "p1").key == "play:brandy:p1"
    assert GAME.when_late(position(round=20).night().state, "p1").key == "abstain"
