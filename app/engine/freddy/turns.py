"""Starting rooms, the deal, the order of play and the house rules that end a long game."""

from app.engine.freddy import casting, lesson, suspicion
from app.engine.freddy.card import Deck
from app.engine.freddy.cards import named
from app.engine.freddy.deck_a import ROLE
from app.engine.freddy.scene import Scene
from app.engine.freddy.state import Cause, Ending, Go, State
from app.engine.game import Action, Args, MalformedAction
from app.engine.narration import listed

CARDS_FROM_EACH_DECK = 4
END_ARGS = {
    "end": "True ends the turn for you, as soon as everyone can see that you have nothing else to do."
}


def starts(state: State, seat: str) -> list[Action]:
    args = casting.ARGS if seat in state.uncast else {}
    return [
        Action(seat, "start", f"start:{room.id}", f"Start in the {room.name}", {"room": room.id}, args)
        for room in state.house.rooms.values()
    ]


def start(scene: Scene, action: Action, args: Args) -> None:
    state, seat = scene.state, action.seat
    room = state.house.rooms[action.detail["room"]]
    casting.choose(state, seat, args.get("character"))
    state.players[seat].space = room.door
    scene.tell("start", f"{state.who(seat)} nods off in the {room.name}.", seat=seat, space=room.door)
    if all(player.space is not None for player in state.players.values()):
        casting.cast_the_rest(scene)
        _deal(scene)
        state.round, state.first = 1, lesson.LEARNER if state.lesson else _lowest_roller(scene)
        state.go = Go(state.first, 1)


def _deal(scene: Scene) -> None:
    state = scene.state
    a, b = state.decks[Deck.A], state.decks[Deck.B]
    if state.lesson:
        first_cards = lesson.stack(state)
    else:
        first_cards = state.chance.shuffled([ROLE, *(a.pop(0) for _ in range(len(state.players) - 1))])
    scene.tell("deal", "The cards are dealt. One of the sleepers is Freddy.", "The deal")
    for (seat, player), first_card in zip(state.players.items(), first_cards, strict=True):
        scene.give(seat, [first_card, *(a.pop(0) for _ in range(CARDS_FROM_EACH_DECK - 1))])
        scene.give(seat, [b.pop(0) for _ in range(CARDS_FROM_EACH_DECK)])
        hand = list(player.hand)
        scene.tell(
            "hand", f"{state.who(seat)} is dealt {named(hand)}.", audience=[seat], seat=seat, cards=hand
        )
    suspicion.dealt(state)


def _lowest_roller(scene: Scene) -> str:
    state = scene.state
    seats = list(state.players)
    while len(seats) > 1:
        rolls = {seat: state.chance.roll() for seat in seats}
        seats = [seat for seat in seats if rolls[seat] == min(rolls.values())]
        thrown = ", ".join(f"{state.who(seat)} {roll}" for seat, roll in rolls.items())
        verdict = "goes first" if len(seats) == 1 else "roll again"
        text = f"Lowest roll starts: {thrown}. {listed([state.who(seat) for seat in seats])} {verdict}."
        scene.tell("order", text, rolls=rolls)
    return seats[0]


def end(scene: Scene, action: Action, args: Args) -> None:
    pass_left(scene)


def note_wish_to_end(state: State, args: Args) -> None:
    if "end" not in args:
        return
    if not isinstance(args["end"], bool):
        raise MalformedAction("“end” must be true or false.")
    state.turn.ends_itself = args["end"]


def end_if_nothing_is_left(scene: Scene) -> None:
    """Only public facts are read: a turn that ended for want of a card would show what the hand lacks."""
    state, go = scene.state, scene.state.go
    if not go or not go.ends_itself or not go.moved or state.pending or state.ending:
        return
    out_of_reach = state.exposed not in (None, go.seat, *state.room_mates(go.seat))
    if state.round == 1 or go.attacked or out_of_reach:
        pass_left(scene)


def pass_left(scene: Scene) -> None:
    state = scene.state
    seats = list(state.players)
    at = seats.index(state.turn.seat)
    for seat in seats[at + 1 :] + seats[: at + 1]:
        # The first player's chair marks the round even when it is empty.
        if seat == state.first:
            _next_round(scene)
        if state.ending:
            return
        if state.players[seat].alive:
            state.go = Go(seat, state.turn.number + 1)
            return


def _next_round(scene: Scene) -> None:
    state = scene.state
    if state.round == state.last_round:
        scene.expose()
        state.ending = Ending(Cause.ROUND_LIMIT, None)
        scene.tell("dawn", "The alarm clock rings, and the nightmare ends in a draw.", "Dawn")
        return
    state.round += 1
    scene.tell("round", f"Round {state.round}.", round=state.round)
    if state.round == state.exposure_round and not state.exposed:
        scene.tell("house-rule", "The night wears thin, and Freddy can hide no longer.")
        scene.expose()
