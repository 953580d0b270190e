"""What the screen warns of, and the lesson."""

from random import Random
from types import SimpleNamespace

from app.engine.final_girl import GAME
from app.presenters import final_girl as present
from tests.final_girl.position import Play, position


def offers(game):
    actions = GAME.actions(game.state, "girl")
    return [
        SimpleNamespace(id=a.key, key=a.key, kind=a.kind, label=a.label, detail=a.detail) for a in actions
    ]


def test_a_step_warns_exactly_when_the_party_stays_behind_or_opens_a_present():
    def game():
        return position(krampus="post", elves={"center": 2}, presents={"pond": "gain-time"}).play("play:walk")

    steps = present.steps(offers(game()), game().view.presents)
    assert len(steps) == 6
    for to, parties in steps.items():
        for party, step in parties.items():
            after = game().play(step.id)
            assert ("alone" in step.warning) == (after.elves.get(to, 0) != int(party))
            assert ("Present" in step.warning) == (not after.presents)


def test_his_track_counts_what_his_cards_add():
    view = position(bloodlust=3).draw("terror", "cloven-hooves").view
    assert present.bloodlust_track(view.killer, GAME.components(view))[3].move == 3


def test_the_truth_labels_each_present():
    view = GAME.truth(position(presents={"pond": "santa", "mine": "lose-time"}).state, frozenset())
    labels = {each.space: each.what for each in present.face_down(view.hidden, GAME.components(view))}
    assert (labels["pond"], labels["mine"]) == ("Santa card", "Time −1")


def test_she_is_asked_again_only_before_what_looks_like_a_slip():
    def asks(game, key):
        return bool(present.second_thought(key, game.view, GAME.components(game.view)))

    assert (asks(position(), "play:short-rest"), asks(position(health=3), "play:short-rest")) == (True, False)
    planning = position().play("end:action")
    assert asks(planning, "end:planning")
    assert not asks(planning.play("buy:guard"), "end:planning")


def test_a_present_that_ends_her_phase_is_still_shown_while_she_plans():
    game = position(time=1, presents={"center": "krampus"})
    game.secrets.decks["krampus-present"] = ["burning-coal"]
    dock = present.dock(game.play("open").view, offers(game), GAME.components(game.view))
    assert (dock.asked, dock.drawn) == ("buying", ["burning-coal"])


def test_the_page_goes_on_by_itself_only_with_one_answer_and_waits_longer_for_more_to_read():
    def pause(game):
        return present.pause(game.view, offers(game), GAME.components(game.view))

    assert pause(position()) is None
    two_cards = position(terror=["silent-night"] * 2).end_turn().play("continue:terror")
    assert pause(two_cards) is None
    game = position(terror=["cloven-hooves"] * 2).end_turn()
    assert game.keys == ["continue:terror"]
    assert pause(game) > 2000
    words = " ".join(GAME.components(game.view).card_text("cloven-hooves")).split()
    assert pause(game.play("continue:terror")) > 2000 + 250 * len(words)
    lesson = Play(GAME.setup(GAME.settle({"lesson": "on"}), 1).state).play("end:action", "end:planning")
    assert (lesson.keys, pause(lesson)) == (["continue:terror"], None)


def test_the_lesson_begins_with_the_aim_skips_no_step_and_ends_with_the_game():
    for seed in range(25):
        game, rng, shown = Play(GAME.setup(GAME.settle({"lesson": "on"}), seed).state), Random(seed), []
        while not game.ending:
            shown.append(present.lesson(game.view, offers(game)))
            game.play(rng.choice([key for key in game.keys if key != "undo"]))
        assert shown[0].title.startswith("Kill Krampus")
        assert {"Buy your next turn.", "His turn.", "A last chance."} <= {card.title for card in shown}
        assert [card.step for card in shown] == sorted(card.step for card in shown)
        assert present.lesson(game.view, offers(game)) is None


def test_an_ordinary_game_has_no_lesson():
    assert present.lesson(position().view, offers(position())) is None
