"""Moving by the die, what the spaces do, and Freddy's own two ways of getting about."""

from app.engine.freddy import suspicion
from app.engine.freddy.card import Deck
from app.engine.freddy.cards import CARDS, from_deck
from app.engine.freddy.deck_a import ROLE, WALL
from app.engine.freddy.house import BOILER_ROOM, SIGN_NAMES, TAKES, Sign
from app.engine.freddy.scene import Scene
from app.engine.freddy.state import Pending, Question, State, Throw
from app.engine.freddy.turns import END_ARGS
from app.engine.game import Action, Args

MOST_ROLLS_AGAIN = 3


def rolls(seat: str, label: str = "Roll the die") -> list[Action]:
    return [Action(seat, "roll", "roll", label, args=END_ARGS)]


def roll(scene: Scene, action: Action, args: Args) -> None:
    state, seat = scene.state, action.seat
    state.pending.clear()
    die, origin = state.chance.roll(), state.space(seat)
    space = state.house.ahead(origin, die)
    state.turn.moved = True
    state.turn.rolls += (die,)
    state.throw = Throw(seat, state.turn.rolls)
    state.players[seat].space = space.number
    sign = "" if space.sign in (Sign.DOOR, Sign.HALLWAY) else f": {SIGN_NAMES[space.sign]}"
    text = f"{state.who(seat)} rolls {die} and stops in {space.place}{sign}."
    scene.tell("roll", text, seat=seat, die=die, origin=origin, space=space.number)
    _obey(scene, seat, space.sign)


def _obey(scene: Scene, seat: str, sign: Sign) -> None:
    state = scene.state
    match sign:
        case Sign.ROLL_AGAIN if len(state.turn.rolls) <= MOST_ROLLS_AGAIN:
            state.pending.append(Pending(Question.ROLL_AGAIN, seat))
        case Sign.TALE if from_deck(state.players[seat].hand, Deck.B):
            state.pending.append(Pending(Question.TALE, seat))
        case Sign.BLIND_CHOICE if len(state.rivals(seat)) > 1:
            state.pending.append(Pending(Question.BLIND_CHOICE, seat))
        case Sign.BLIND_CHOICE | Sign.GREAT_BLIND_CHOICE:
            for rival in state.rivals(seat):
                _steal(scene, seat, rival)
        case Sign.TRAP_DOOR if seat != state.exposed:
            _fall(scene, seat)
        case _ if sign in TAKES:
            scene.draw(seat, map(Deck, TAKES[sign]))


def _fall(scene: Scene, seat: str) -> None:
    # Only the public flag is read, or staying on his feet would give Freddy away.
    state, house = scene.state, scene.state.house
    below = state.space(state.exposed) if state.exposed else house.rooms[BOILER_ROOM].door
    space = house.spaces[house.spaces[below].area]
    state.players[seat].space = space.number
    waiting = ", where Freddy is waiting" if state.exposed else ""
    text = f"The floor gives way. {state.who(seat)} drops into {space.place}{waiting}."
    scene.tell("fall", text, seat=seat, space=space.number)


def picks(state: State, seat: str) -> list[Action]:
    return [
        Action(seat, "pick", f"pick:{rival}", f"Take a card from {state.who(rival)}", {"target": rival})
        for rival in state.rivals(seat)
    ]


def pick(scene: Scene, action: Action, args: Args) -> None:
    scene.state.pending.pop()
    _steal(scene, action.seat, action.detail["target"])


def _steal(scene: Scene, taker: str, loser: str) -> None:
    state, hand = scene.state, scene.state.players[loser].hand
    if not hand:
        scene.tell("empty-hand", f"{state.who(loser)} has no card for {state.who(taker)} to take.")
        return
    card = CARDS[state.chance.choice(hand)]
    if card.deck is Deck.A and not state.exposed:
        suspicion.stolen(state, taker, loser, card.id, len(from_deck(hand, Deck.A)))
    hand.remove(card.id)
    scene.give(taker, [card.id])
    text = (
        f"{state.who(taker)} takes {'an A' if card.deck is Deck.A else 'a B'} card from {state.who(loser)}."
    )
    scene.tell("theft", text, seat=taker, target=loser, deck=card.deck.value)
    secret = f"{state.who(loser)} loses “{card.name}” to {state.who(taker)}" + (
        ", who is Freddy now." if card.id == ROLE else "."
    )
    scene.tell("stolen", secret, audience=[taker, loser], seat=taker, target=loser, card=card.id)
    scene.top_up([loser])


def freddys_moves(state: State, seat: str) -> list[Action]:
    house, here, exposes = state.house, state.space(seat), not state.exposed
    moves = []
    if not house.together(here, house.rooms[BOILER_ROOM].door):
        detail = {"room": BOILER_ROOM, "exposes": exposes}
        moves.append(Action(seat, "boiler", "boiler", "Go straight to the Boiler Room", detail, END_ARGS))
    if WALL in state.players[seat].hand:
        moves += [
            Action(
                seat,
                "jump",
                f"jump:{victim}",
                f"Come through the wall at {state.who(victim)}",
                {"target": victim, "cards": [WALL], "exposes": exposes},
                END_ARGS,
            )
            for victim in state.rivals(seat)
            if not house.together(here, state.space(victim))
        ]
    return moves


def boiler(scene: Scene, action: Action, args: Args) -> None:
    scene.expose()
    state, seat = scene.state, action.seat
    state.turn.moved = True
    space = state.players[seat].space = state.house.rooms[BOILER_ROOM].door
    scene.tell("boiler", "Freddy sinks through the floor to his Boiler Room.", seat=seat, space=space)


def jump(scene: Scene, action: Action, args: Args) -> None:
    scene.expose()
    state, seat, victim = scene.state, action.seat, action.detail["target"]
    state.turn.moved = True
    space = state.players[seat].space = state.space(victim)
    text = f"Freddy comes Through the Wall at {state.who(victim)}, in {state.house.spaces[space].place}."
    scene.tell("jump", text, seat=seat, target=victim, space=space)
    scene.spend(seat, [WALL])
