"""Telling a tale: which cards it may and must play, where it can lead, and whether its text holds them."""

import re
from collections import Counter
from collections.abc import Sequence

from app.engine.freddy.card import Deck
from app.engine.freddy.cards import CARDS, from_deck, in_order, named
from app.engine.freddy.deck_a import HALLWAY, ROLE
from app.engine.freddy.house import BOILER_ROOM, House, Room, Sign, Space
from app.engine.freddy.narrator import narrate
from app.engine.freddy.scene import Scene
from app.engine.freddy.state import Passage, State, Tale
from app.engine.freddy.turns import END_ARGS
from app.engine.freddy.wording import mentions, words
from app.engine.game import Action, Args, IllegalAction, MalformedAction
from app.engine.narration import listed

LONGEST_TALE = 500
MOST_WORDS_DUE = 6
EARLIER_TALES = 5  # one from each rival, so that none is gone before it has been read
ARGS = {
    "cards": "The ids of all the cards to play. Left out: up to six B cards, and what the journey needs.",
    "text": f"The tale, in up to {LONGEST_TALE} characters. Left out or blank: one is written for you.",
    **END_ARGS,
}
# Controls, direction overrides and half characters would garble the log or fail to be stored.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def tales(state: State, seat: str) -> list[Action]:
    """One action to stay put, and one for each room that the hand can reach.

    In `detail`, `cards` are those that the journey needs and `words_due` is how many B cards must be played.
    """
    hand = state.players[seat].hand
    if all(card == ROLE for card in hand):
        return []
    due = min(len(from_deck(hand, Deck.B)), MOST_WORDS_DUE) if state.pending else 0
    offers = [Action(seat, "tale", "tale", "Tell a tale and stay", {"cards": [], "words_due": due}, ARGS)]
    for room, fare in journeys(state.house, state.space(seat), hand):
        detail = {"cards": fare, "words_due": due, "room": room.id}
        label = f"Tell a tale that leads to the {room.name}"
        offers.append(Action(seat, "tale", f"tale:{room.id}", label, detail, ARGS))
    return offers


def journeys(house: House, space: int, hand: Sequence[str]) -> list[tuple[Room, list[str]]]:
    """Each room that a tale from `space` can reach, with the cards that it must play."""
    rooms = [house.rooms[card] for card in dict.fromkeys(hand) if card in house.rooms]
    return [(room, fare) for room in rooms if (fare := _fare(house.spaces[space], hand, room))]


def _fare(here: Space, hand: Sequence[str], room: Room) -> list[str]:
    if here.room == room:
        return []
    if room.id == BOILER_ROOM and here.room and here.room.has_trap_door and here.sign is not Sign.TRAP_DOOR:
        return [room.id]
    return [HALLWAY, room.id] if HALLWAY in hand else []


def tell(scene: Scene, action: Action, args: Args) -> None:
    state, seat = scene.state, action.seat
    room = state.house.rooms.get(action.detail.get("room", ""))
    cards = _chosen_cards(state.players[seat].hand, action, args.get("cards"))
    text = _typed_text(args.get("text")) or narrate(cards, room, state.chance)
    if state.tale:
        state.earlier_tales = (*state.earlier_tales, state.tale)[-EARLIER_TALES:]
    state.tale = Tale(seat, state.turn.number, _passages(text, cards))
    state.pending.clear()
    state.turn.moved = True
    scene.tell("tale", f"{state.who(seat)} tells a tale: “{text}”", seat=seat, cards=cards)
    if room:
        state.players[seat].space = room.door
        scene.tell(
            "travel", f"The tale takes {state.who(seat)} to the {room.name}.", seat=seat, space=room.door
        )
    scene.spend(seat, cards)


def _chosen_cards(hand: Sequence[str], action: Action, given: object) -> list[str]:
    fare, due = action.detail["cards"], action.detail["words_due"]
    if given is None:
        usual = [*fare, *from_deck(hand, Deck.B)[:MOST_WORDS_DUE]]
        return usual or [hand[-1]]
    if not isinstance(given, list) or not all(isinstance(card, str) for card in given):
        raise MalformedAction("“cards” must be a list of card ids.")
    if not given:
        raise IllegalAction("Pick at least one card for your tale.")
    if Counter(given) - Counter(hand):
        raise IllegalAction("A tale can use only cards that are in your hand.")
    if ROLE in given:
        raise IllegalAction("You Are Freddy can never be told.")
    if unpaid := [card for card in fare if card not in given]:
        raise IllegalAction(f"To travel there, your tale must also play {named(unpaid)}.")
    if len(from_deck(given, Deck.B)) < due:
        raise IllegalAction(f"On a Tell a Tale space you must play {due} of your B cards.")
    return in_order(given)


def _typed_text(given: object) -> str:
    if given is None:
        return ""
    if not isinstance(given, str):
        raise MalformedAction("“text” must be the words of your tale.")
    if len(given) > LONGEST_TALE:
        raise IllegalAction(f"A tale may have {LONGEST_TALE} characters, and yours has {len(given)}.")
    return " ".join(UNPRINTABLE.sub(" ", given).split())


def _passages(text: str, cards: Sequence[str]) -> tuple[Passage, ...]:
    """The text cut at each played word. Refuses a text that leaves a card out."""
    said = words(text)
    spans: list[tuple[int, int, str]] = []
    missing = []
    for card, copies in Counter(cards).items():
        found = mentions(said, CARDS[card].forms)[:copies]
        spans += [(start, end, card) for start, end in found]
        if len(found) < copies:
            missing.append(f"“{CARDS[card].name}”" + (f" {copies} times" if copies > 1 else ""))
    if missing:
        raise IllegalAction(f"Your tale must still mention {listed(missing)}.")
    passages, at = [], 0
    for start, end, card in sorted(spans):
        passages += [Passage(text[at:start]), Passage(text[max(at, start) : end], card)]
        at = max(at, end)
    return tuple(passage for passage in [*passages, Passage(text[at:])] if passage.text)
