"""Learn to play: a short game, with the cards stacked so that the learner can win it in three turns."""

from app.engine.freddy.card import Deck
from app.engine.freddy.cards import named
from app.engine.freddy.deck_a import HALLWAY, MIRROR, ROLE, WHO
from app.engine.freddy.scene import Scene
from app.engine.freddy.state import State

LEARNER = "p1"
EXPOSURE_ROUND = 4
LAST_ROUND = 8


def stack(state: State) -> list[str]:
    """Each seat's first card. The learner's other three are left on top of deck A."""
    deck, promised = state.decks[Deck.A], [MIRROR, WHO, state.character(LEARNER).fear]
    for card in promised:
        deck.remove(card)
    first, *others = (deck.pop(0) for _ in range(len(state.players) - 1))
    deck[:0] = promised
    return [first, *state.chance.shuffled([ROLE, *others])]


def lend_a_way_to_freddy(scene: Scene) -> None:
    """The cards are extra copies, since taking them from the deck would show what it holds."""
    state, go = scene.state, scene.state.go
    if not go or go.seat != LEARNER or go.moved or go.helped or state.round == 1 or state.ending:
        return
    if state.exposed in (None, LEARNER, *state.room_mates(LEARNER)):
        return
    if room := state.house.spaces[state.space(state.freddy)].room:
        go.helped, cards = True, [HALLWAY, room.id]
        scene.give(LEARNER, cards)
        scene.tell("lesson", f"For the lesson, {state.who(LEARNER)} is handed {named(cards)}.", cards=cards)
