"""The hard maniac's openings for chapter I, and the search that finds them."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest
from typer.testing import CliRunner

from app.bots.last_friday import opening_book
from app.bots.last_friday.opening_book import FACES, book_for
from app.engine.last_friday.board.geometry import load_board
from app.engine.last_friday.pieces import COLOURS, MANIAC
from tests.last_friday.positions import new_game
from tests.last_friday.test_bots import decide
from tools.sparring.__main__ import cli
from tools.sparring.openings import make_book

BOOKED = ["camp-1", "camp-3"]


@pytest.fixture
def other_books(monkeypatch, tmp_path):
    for module in ("app.bots.last_friday.opening_book", "tools.sparring.__main__"):
        monkeypatch.setattr(f"{module}.BOOKS", tmp_path)
    book_for.cache_clear()
    yield
    book_for.cache_clear()


def opening_played(seed, camp="camp-1", hider="hard"):
    """His layout and his start. The campers have had a turn in between."""
    game, hiding = new_game(seed, chapters=1, camp=camp), None
    while True:
        level = hider if game.asking == "welcome" else "hard" if MANIAC in game.waiting else "normal"
        decision = decide(game, level, seed)
        game.play(decision.action.seat, decision.action.key, **decision.args)
        hiding = decision.args.get("layout", hiding)
        if decision.action.kind == "start":
            return hiding, decision.action.detail["circle"]


def check_varied(book, survey):
    assert all(len(set(o.dots) & set(survey.welcome_dots)) == len(FACES) for o in book)
    starts = Counter(opening.start for opening in book)
    keys = Counter(placing for o in book for placing in o.hiding.items() if placing[1] in COLOURS)
    assert set(starts) <= set(survey.maniac_starts)
    assert max(*starts.values(), *keys.values()) <= len(book) / 3


@pytest.mark.parametrize("camp", BOOKED)
def test_a_book_fits_its_camp_and_makes_no_choice_in_more_than_a_third_of_its_openings(camp):
    check_varied(book_for(camp), load_board(camp).survey)


@pytest.mark.parametrize("camp", BOOKED)
def test_he_starts_where_the_book_says_for_his_layout(camp):
    book = [(opening.hiding, opening.start) for opening in book_for(camp)]
    played = [opening_played(seed, camp) for seed in range(12)]
    assert all(hiding in [known for known, _ in book] for hiding, _ in played)
    # Two openings can look alike once the campers have turned some tokens.
    assert sum(opening in book for opening in played) >= 9


def test_he_finds_a_start_for_keys_that_somebody_else_hid():
    assert opening_played(0, hider="easy")[1] in load_board("camp-1").survey.maniac_starts


def test_he_opens_on_a_camp_with_no_book(other_books):
    assert sorted(opening_played(0)[0].values()) == sorted(FACES)


def test_the_search_favours_the_starts_and_placings_that_gain_and_still_varies():
    board, luck = load_board(), Random(1)
    good = dict(zip(board.survey.welcome_dots, COLOURS * 2, strict=True))
    starts = board.survey.maniac_starts[-3:]

    def gain(opening):
        return len(opening.hiding.items() & good.items())

    book = make_book(board, lambda o: gain(o) + (o.start in starts) + luck.gauss(0, 1), 400, Random(0))
    assert {opening.start for opening in book} == set(starts)
    assert fmean(map(gain, book)) > 2.5  # of 5, where chance gives 1
    check_varied(book, board.survey)


def test_the_command_keeps_a_book_that_he_then_plays_from(other_books, monkeypatch):
    monkeypatch.setattr("tools.sparring.openings.SIZE", 1)
    assert CliRunner().invoke(cli, ["openings", "--tries", "4", "--keep"]).exit_code == 0
    [opening] = opening_book.book_for("camp-1")
    assert opening_played(0) == (opening.hiding, opening.start)
