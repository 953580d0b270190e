"""The heat map is drawn from what happened in the games."""

from xml.etree import ElementTree

from app.bots.simulation import play_one
from app.engine.last_friday import GAME
from tools.heat_map import Record, picture, record, summary

SVG = "{http://www.w3.org/2000/svg}"
RECORDS = [
    Record(True, 3, ((1, "d10"), (1, "d10"), (1, "d400"), (3, "d10")), ("I, maniac from 2",)),
    Record(False, 4, ((4, "84"),), ("I, maniac from 2",)),
]


def test_a_record_is_of_the_game_that_the_simulator_plays():
    options = GAME.settle({})
    ending = play_one(GAME.id, options, {seat.id: "normal" for seat in GAME.seats(options)}, 2)
    game = record(2, "normal")
    assert game.maniac_won == (ending.result.sides == ("maniac",))
    assert str(game.chapter) == ending.tally["reached"][-1]
    assert [chapter for chapter, _ in game.blows].count(4) == (not game.maniac_won)


def test_each_chapter_has_a_disc_for_each_place_and_a_bigger_one_for_more_blows():
    panels = ElementTree.fromstring(picture(RECORDS)).findall(f"{SVG}g")
    radii = [sorted(int(disc.get("r")) for disc in panel.findall(f"{SVG}circle")) for panel in panels]
    assert [len(discs) for discs in radii] == [2, 0, 1, 1]
    assert radii[0][0] < radii[0][1]


def test_another_camp_is_played_drawn_and_named():
    game = record(2, "easy", "camp-3")
    assert game != record(2, "easy")
    assert "Snowplough" in picture([game], "camp-3")
    assert any(
        "the Ski Lift: 1 of 1" in line for line in summary([Record(True, 3, ((3, "2"),), ())], "camp-3")
    )


def test_the_summary_gives_the_wins_from_each_start():
    assert "  I, maniac from 2: 1 of 2, 50.0% (9.5% to 90.5%)" in summary(RECORDS)
