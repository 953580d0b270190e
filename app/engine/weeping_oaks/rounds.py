"""The order of play: the deal, then Day, Night, trading, and the key passing to the right."""

from dataclasses import replace

from app.engine.chance import Chance
from app.engine.narration import Narration
from app.engine.weeping_oaks import guessing, night, sanity, trading
from app.engine.weeping_oaks.cards import Components
from app.engine.weeping_oaks.decks import BOXES, REVISION
from app.engine.weeping_oaks.lesson_deal import arrange_lesson
from app.engine.weeping_oaks.state import (
    HIDDEN_ARTIFACTS,
    PHOBIAS_EACH,
    Deck,
    Market,
    Phase,
    Player,
    Reason,
    State,
)
from app.engine.weeping_oaks.story import who

ROUND_LIMIT = 20
DREAD_ROUND = 12


def dread(round_: int, round_limit: int | None) -> int:
    """The sanity that this round's Night costs everyone, after their card."""
    return 1 if round_limit and round_ >= DREAD_ROUND else 0


def deal(story: Narration, players: int, round_limit: int | None, seed: int, lesson: bool = False) -> State:
    box, chance = BOXES[REVISION], Chance(seed)
    seats = list(box.investigators)[:players]
    artifacts = chance.shuffled(box.artifacts)
    day_deck = Deck(chance.shuffled(box.day))
    phobias = _phobia_hands(box, chance, players)
    state = State(
        revision=REVISION,
        chance=chance,
        round_limit=round_limit,
        players={seat: Player(phobias.pop(), [day_deck.draw(chance)]) for seat in seats},
        dealer=chance.choice(seats),
        hidden=tuple(sorted(artifacts[:HIDDEN_ARTIFACTS])),
        pile=artifacts[HIDDEN_ARTIFACTS:],
        day_deck=day_deck,
        night_deck=Deck(chance.shuffled(box.night)),
    )
    if lesson:
        arrange_lesson(state)
    story.tell("deal", "Three of Bella’s twelve artifacts lie hidden in the house. Find out which.")
    _announce_day(state, story)
    return state


def waiting(state: State) -> tuple[str, ...]:
    match state.phase:
        case Phase.DAY | Phase.NIGHT:
            return (state.active,)
        case Phase.TRADING:
            return trading.waiting(state)
        case Phase.FINAL:
            return guessing.waiting(state)
        case Phase.OVER:
            return ()


def advance(state: State, story: Narration) -> None:
    """Move on, once a player has finished their part in this phase."""
    match state.phase:
        case Phase.DAY if sanity.everyone_is_insane(state):
            _call_final_guesses(state, story, Reason.ALL_INSANE)
        case Phase.DAY:
            _next_day_turn(state, story, state.turn + 1)
        case Phase.NIGHT if state.turn + 1 < len(state.players):
            _next_night_turn(state, state.turn + 1)
        case Phase.NIGHT:
            _end_night(state, story)
        case Phase.TRADING if not trading.waiting(state):
            _dawn(state, story)
        case Phase.FINAL if not guessing.waiting(state):
            guessing.open_seals(state, story)


def _phobia_hands(box: Components, chance: Chance, players: int) -> list[tuple[str, ...]]:
    """Deal from one deck, passing over any card that would repeat one in the hand."""
    deck = chance.shuffled([*box.phobias] * box.phobia_copies)
    hands = []
    for _ in range(players):
        hand = list(dict.fromkeys(deck))[:PHOBIAS_EACH]
        for phobia in hand:
            deck.remove(phobia)
        hands.append(tuple(sorted(hand)))
    return hands


def _announce_day(state: State, story: Narration) -> None:
    text = f"Day {state.round}. The key is with {who(state, state.dealer)}."
    story.tell("day", text, round=state.round, dealer=state.dealer)


def _next_day_turn(state: State, story: Narration, first: int) -> None:
    for turn in range(first, len(state.players)):
        state.turn = turn
        if not state.players[state.active].insane:
            return
    state.phase = Phase.NIGHT
    for player in state.players.values():
        player.night_card = None
    story.tell("night", f"Night {state.round} falls on Weeping Oaks.", round=state.round)
    _next_night_turn(state, 0)


def _next_night_turn(state: State, turn: int) -> None:
    state.turn, state.drawn = turn, state.night_deck.draw(state.chance)


def _end_night(state: State, story: Narration) -> None:
    toll = dread(state.round, state.round_limit)
    for turn in range(len(state.players)):
        night.reveal(state, story, state.clockwise(state.dealer, turn), dreadful=bool(toll))
    if toll:
        mark = "The house closes in" if state.round == DREAD_ROUND else ""
        story.tell("dread", "You have all stayed too long. Everyone loses 1 sanity.", mark=mark)
        for seat, player in state.players.items():
            assert player.night_card
            player.night_card = replace(player.night_card, dread=sanity.shift(state, story, seat, -toll))
    if sanity.everyone_is_insane(state):
        _call_final_guesses(state, story, Reason.ALL_INSANE)
    elif state.round == state.round_limit:
        _call_final_guesses(state, story, Reason.ROUND_LIMIT)
    elif trading.is_worth_opening(state):
        state.phase, state.turn = Phase.TRADING, 0
    else:
        _dawn(state, story)


def _dawn(state: State, story: Narration) -> None:
    state.round += 1
    state.phase, state.market = Phase.DAY, Market()
    state.dealer = state.clockwise(state.dealer, -1)
    for player in state.players.values():
        player.played = None
    _announce_day(state, story)
    _next_day_turn(state, story, 0)


def _call_final_guesses(state: State, story: Narration, reason: Reason) -> None:
    state.phase, state.turn, state.reason = Phase.FINAL, 0, reason
    cause = "Nobody is sane" if reason is Reason.ALL_INSANE else "The last night is over"
    story.tell("final", f"{cause}. The best final guess wins.", mark="The final guess")
    advance(state, story)
