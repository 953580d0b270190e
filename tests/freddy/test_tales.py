"""Telling tales, and matching their words."""

from itertools import permutations
from random import Random

import pytest

from app.engine.chance import Chance
from app.engine.freddy import GAME
from app.engine.freddy.card import Deck
from app.engine.freddy.cards import CARDS
from app.engine.freddy.narrator import narrate
from app.engine.freddy.wording import mentions, words
from app.engine.game import IllegalAction, MalformedAction
from tests.freddy.position import HOUSE, position, space

TELLABLE = [card for card in CARDS if card != "freddy"]


def uses(text, card):
    return [text[start:end] for start, end in mentions(words(text), CARDS[card].forms)]


def test_the_leaflets_tale_of_six_cards_leads_from_the_boiler_room_to_the_study():
    cards = ["hallway", "ghostly", "eerie", "laughter", "face", "study"]
    game = position(p1=f"boiler-room: {' '.join(cards)}")
    game.play(
        "p1", "tale:study", cards=cards, text="Eerie laughter in the hallway; a ghostly face in the study."
    )
    assert (game.at("p1"), game.counts("p1"), game.keys("p1")) == (space("study"), (2, 4), ["end"])
    assert set(game.state.decks[Deck.A][-2:] + game.state.decks[Deck.B][-4:]) == set(cards)


def test_a_tale_in_inflected_forms_travels_and_the_table_reads_it_with_its_words_marked():
    cards, text = ["hallway", "study", "chill", "rusty"], "Chilling HALLWAYS led to the study’s rusted door."
    game = position(p1=f"gym: {' '.join(cards)}").play("p1", "tale:study", cards=cards, text=text)
    passages = game.view().tale.passages
    assert (game.at("p1"), game.counts("p1")) == (space("study"), (2, 2))
    assert "".join(passage.text for passage in passages) == text
    assert [passage.text for passage in passages if passage.card] == [
        "Chilling",
        "HALLWAYS",
        "study",
        "rusted",
    ]
    assert text in game.seen_by()[0].text


def test_a_refused_tale_names_each_missing_word_and_costs_nothing():
    game = position(p1="gym: chill rusty face")
    before = GAME.save(game.state)
    with pytest.raises(IllegalAction, match=r"mention “Rusty” and “Face”\.$"):
        game.play("p1", "tale", cards=["chill", "rusty", "face"], text="A chilly, trusty surface.")
    assert GAME.save(game.state) == before


@pytest.mark.parametrize(
    ("card", "forms"),
    [
        ("chill", "chilly chilling CHILLED chills chillier chillingly chilliness"),
        ("rusty", "rusting rusted rust rustier rustiest"),
        ("ghostly", "ghost ghosts ghostlier ghostliness ghostlike"),
        ("eerie", "eerily eerier eeriest eeriness"),
        ("laughter", "laugh laughed laughing laughs"),
        ("face", "faces faced facing faceless Fáce"),
        ("study", "studies studied studying"),
        ("creep", "crept creepy creeping creepily"),
        ("drip", "drips dripped dripping"),
        ("knife", "knives knifed knifing"),
        ("scratch", "scratches scratched scratchy"),
    ],
)
def test_a_word_counts_in_any_form(card, forms):
    assert uses(f"({'…'.join(forms.split())})!", card) == forms.split()


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("i-dont-believe", "I don’t believe"),
        ("i-dont-believe", "i DON'T believe"),
        ("i-dont-believe", "I dont believe"),
        ("its-a-dream", "It’s a dream"),
        ("boiler-room", "boiler-room"),
        ("who-is-freddy", "Who… is\nFreddy"),
        ("eerie", "E\u0301erie"),
    ],
)
def test_case_accents_punctuation_and_curly_apostrophes_do_not_matter(card, text):
    assert uses(f"“{text}?”", card) == [text]


def test_every_card_answers_to_its_printed_name_and_no_word_serves_two_cards():
    assert all(uses(CARDS[card].name, card) for card in TELLABLE)
    forms = {card: [f" {form} " for form in CARDS[card].forms] for card in TELLABLE}
    joined = {card: "|".join(forms[card]) for card in TELLABLE}
    assert not [(a, b) for a, b in permutations(TELLABLE, 2) if any(form in joined[b] for form in forms[a])]


def test_two_copies_of_a_card_need_two_mentions():
    game = position(p1="gym: hallway hallway")
    with pytest.raises(IllegalAction, match="“Hallway” 2 times"):
        game.play("p1", "tale", cards=["hallway"] * 2, text="The hallway.")
    assert game.play("p1", "tale", cards=["hallway"] * 2, text="Hallway upon hallway.").view().moved


def test_words_for_cards_that_were_not_picked_do_nothing():
    game = position(p1="gym: mirror face").play("p1", "tale", cards=["face"], text="A face in the mirror.")
    assert "mirror" in game.hand("p1")
    assert [passage.card for passage in game.view().tale.passages if passage.card] == ["face"]


def test_freddy_can_tell_away_a_fear_or_his_razor_unnoticed():
    game = position(p1="gym: freddy lightning razor-fingers", p2="gym")
    game.play("p1", "tale", cards=["lightning", "razor-fingers"])
    assert (game.view().freddy, game.state.living()) == (None, ["p1", "p2", "p3", "p4"])


@pytest.mark.parametrize(
    ("key", "args", "error", "message"),
    [
        ("tale", {"cards": []}, IllegalAction, "at least one"),
        ("tale", {"cards": ["freddy"]}, IllegalAction, "never be told"),
        ("tale", {"cards": ["mirror"]}, IllegalAction, "in your hand"),
        ("tale", {"cards": ["face", "face"]}, IllegalAction, "in your hand"),
        ("tale:study", {"cards": ["study"]}, IllegalAction, "also play Hallway"),
        ("tale", {"text": "face " * 101}, IllegalAction, "500 characters"),
        ("tale", {"cards": "face"}, MalformedAction, "list"),
        ("tale", {"text": 7}, MalformedAction, "words"),
    ],
)
def test_a_bad_tale_is_refused_with_its_reason(key, args, error, message):
    with pytest.raises(error, match=message):
        position(p1="gym: freddy hallway study face").play("p1", key, **args)


def test_unprintable_characters_are_dropped_so_that_the_tale_can_be_stored():
    game = position(p1="gym: face").play("p1", "tale", text="a\x00face\ud83d\u202e!")
    assert "".join(passage.text for passage in GAME.load(GAME.save(game.state)).tale.passages) == "a face !"


def test_travel_needs_a_hallway_and_the_rooms_card():
    assert position(p1="attic: study").keys("p1") == ["roll", "tale"]
    assert position(p1="attic: hallway study attic").keys("p1") == ["roll", "tale", "tale:study"]


@pytest.mark.parametrize(
    ("where", "allowed"), [("gym+1", True), ("gym+2", False), ("gym+3", False), ("study", False)]
)
def test_from_beside_a_trap_door_the_boiler_room_card_needs_no_hallway(where, allowed):
    assert ("tale:boiler-room" in position(p1=f"{where}: boiler-room").keys("p1")) == allowed


def test_a_tale_space_demands_every_b_card_even_in_round_one():
    game = position(round=1, p1="study: axe eerie face").roll("p1", 1)
    assert game.keys("p1") == ["tale"]
    with pytest.raises(IllegalAction, match="2 of your B cards"):
        game.play("p1", "tale", cards=["axe", "face"])
    assert game.play("p1", "tale", cards=["eerie", "face"]).keys("p1") == ["end"]


def test_a_tale_space_demands_no_more_than_six():
    held = ["eerie", "face", "fog", "moon", "doll", "claw", "eye"]
    game = position(p1=f"study: {' '.join(held)}").roll("p1", 1).play("p1", "tale", cards=held[:6])
    assert "eye" in game.hand("p1")


def test_a_written_tale_mentions_every_card_and_reads_as_sentences():
    rng = Random(0)
    for number, card in enumerate(TELLABLE):
        cards = [card, *rng.sample(TELLABLE, number % 9), "hallway", "study"]
        text = narrate(cards, HOUSE.rooms["study"] if number % 2 else None, Chance(number))
        assert all(len(uses(text, card)) >= cards.count(card) for card in cards), text
        assert text[0].isupper()
        assert text.endswith(".")
        assert not any(slip in text for slip in ("~", "  ", " a e", " a a", "{"))


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("i-dont-believe", "don\u02bct believe"),
        ("i-dont-believe", "could not believe"),
        ("i-dont-believe", "never believed"),
        ("crowbar", "crow-bars"),
    ],
)
def test_a_word_counts_however_it_is_contracted_or_hyphenated(card, text):
    assert uses(text, card) == [text]
