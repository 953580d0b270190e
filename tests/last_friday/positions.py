"""Builds a position in a line, and plays on from it."""

from dataclasses import dataclass
from random import Random

from app.engine.chance import Chance
from app.engine.game import UNDO
from app.engine.last_friday import GAME
from app.engine.last_friday.agenda import advance
from app.engine.last_friday.board.geometry import load_board
from app.engine.last_friday.camper.any_order import ALL_TURNS
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.deck import CURRENT_DECK
from app.engine.last_friday.deduction import Deduction
from app.engine.last_friday.pieces import CLOSED, CLUES, COLOURS, MANIAC, MANIAC_TOKENS
from app.engine.last_friday.rounds import CAMPER_TURNS, MANIAC_TURN
from app.engine.last_friday.scene import Scene
from app.engine.last_friday.state import (
    AFOOT,
    CURRENT_RULES,
    DEAD,
    SHELTERED,
    WAITING,
    Camper,
    Leg,
    State,
    Task,
    Token,
)
from tests.last_friday.small_boards import RING

# Their abilities keep out of the way of most tests.
USUAL_CARDS = {"red": "marcie", "yellow": "theo", "green": "sam", "blue": "priya", "brown": "brenda"}
CORPSE, TRAP, LANTERN = Token("corpse"), Token("trap"), Token("lantern")


@dataclass
class At:
    dot: str | None
    tokens: tuple = ()
    card: str | None = None
    key: str | None = None


def at(dot, *tokens, card=None, key=None):
    """A camper with things. No dot is a newcomer at the entrance."""
    return At(dot, tokens, card, key)


def position(
    chapter=1, maniac=None, *, round=1, turn=None, board=RING, hand=(), tokens=None, cabins=None, could_be=(),
    due=None, predestined=None, single=False, boat=None, help=True, free=False, rules=CURRENT_RULES,
    **campers,
):  # fmt: skip
    """The game at the start of `turn`, by default the first camper's. Colours that are left out are dead.

    `could_be` adds circles that the campers cannot tell from `maniac`.
    """
    state = State(Chance(1), board, CURRENT_DECK, single, help, False, chapter, round)
    state.hand, state.tokens, state.predestined, state.boat = (
        tuple(hand),
        dict(tokens or {}),
        predestined,
        boat,
    )
    state.sides = tuple((cabins or {}).get(colour, CLOSED) for colour in COLOURS)
    state.pile, state.rules = CLUES * 6, rules
    for colour in COLOURS:
        place = campers.get(colour)
        state.campers[colour] = camper = Camper(colour, USUAL_CARDS[colour], DEAD)
        if place:
            place = place if isinstance(place, At) else at(place)
            safe = chapter == 1 and place.dot in state.layout.camper_side_dots
            camper.status = SHELTERED if safe else AFOOT if place.dot else WAITING
            camper.dot, camper.tokens, camper.key = place.dot, place.tokens, place.key
            camper.card = place.card or camper.card

    briefing = CHAPTERS[chapter].briefing
    if maniac is None:
        state.deduction = Deduction.of(
            CHAPTERS[chapter].starts(state.layout), briefing.delayed, arrived=False
        )
    else:
        state.circle, state.due, state.trail = maniac, due or maniac, (Leg(chapter, 0, "start", maniac),)
        state.deduction = Deduction.of({maniac, *could_be}, briefing.delayed)
        if due:
            state.deduction = Deduction({maniac: 1}, (due,), 1 << maniac)
    turns = (MANIAC_TURN, *CAMPER_TURNS) if briefing.maniac_first else (*CAMPER_TURNS, MANIAC_TURN)
    first = MANIAC_TURN if turn == MANIAC else Task("camper_turn", subject=turn or COLOURS[0])
    state.agenda = (*turns[turns.index(first) :], Task("round"))
    if free:
        state.free_order = True
        state.agenda = tuple(dict.fromkeys(ALL_TURNS if t in CAMPER_TURNS else t for t in state.agenda))
    advance(Scene(state))
    return Playing(state)


def crowded_position(board, chapter, rng, round=1):
    """Well-equipped campers among traps and Lanterns, and a maniac with every token."""
    survey = load_board(board).survey
    cabins = {
        "red": "camper",
        "yellow": rng.choice(["maniac", "closed"]),
        "green": rng.choice(["maniac", "closed"]),
    }
    dots = rng.sample(sorted(name for name, node in survey.nodes.items() if node.kind == "dot"), 10)
    campers = {colour: at(dots.pop(), *rng.sample(CLUES, rng.randrange(4))) for colour in COLOURS}
    campers["green"].card = "alice"
    if chapter == 1:
        campers["red"] = max(survey.cabins["red"].camper_side.nodes)
    tokens = {dot: rng.choice([TRAP, TRAP, LANTERN]) for dot in dots[: rng.randrange(6)]}
    circles = rng.sample(sorted(load_board(board).layout().next_circles), 6)
    return position(
        chapter, None if chapter % 2 else circles[0], could_be=circles, board=board, round=round,
        hand=MANIAC_TOKENS, cabins=cabins, tokens=tokens, predestined="blue" if chapter > 2 else None,
        **campers,
    ).state  # fmt: skip


def new_game(seed=0, **options):
    return Playing(GAME.setup(GAME.settle(options), seed).state)


class Playing:
    def __init__(self, state):
        self.state, self.events = state, []

    def play(self, seat, *keys, **args):
        """Play each key in turn. `args` go with the last."""
        for key in keys:
            self.outcome = GAME.play(self.state, seat, key, args if key is keys[-1] else None)
            self.state = self.outcome.state
            self.events += self.outcome.events
        return self

    def move(self, colour, *dots, end=True):
        return self.play(colour, ":".join(["move", *dots]), **({"end": True} if end else {}))

    def prowl(self, *lines):
        """The maniac's whole turn. A number is a step to that circle."""
        return self.play(
            MANIAC, *(f"step:{line}" if isinstance(line, int) else line for line in lines), "end"
        )

    def answer(self, *kinds):
        """Give the first answer to every question of these kinds."""
        while self.asking in kinds:
            seat = self.waiting[0]
            self.play(seat, self.keys(seat)[0])
        return self

    def set_up(self):
        return self.answer("cards", "boat", "welcome", "cabin", "predestined", "stand", "scatter")

    def actions(self, seat, kind=None):
        return [action for action in GAME.actions(self.state, seat) if kind in (None, action.kind)]

    def keys(self, seat, kind=None):
        return [action.key for action in self.actions(seat, kind)]

    def view(self, *seats):
        return GAME.view(self.state, frozenset(seats))

    def told(self, kind):
        return [event.data for event in self.events if event.kind == kind]

    def camper(self, colour):
        return self.state.campers[colour]

    def face(self, dot, *seats):
        return next(token.face for token in self.view(*seats).tokens if token.dot == dot)

    @property
    def asking(self):
        return self.state.agenda[0].kind if self.state.agenda else None

    @property
    def waiting(self):
        return GAME.turn(self.state).seats

    @property
    def corpses(self):
        return set(self.state.dots_with("corpse"))

    @property
    def sightings(self):
        return [(sighting.circle, sighting.cause) for sighting in self.view().sightings]

    @property
    def winner(self):
        return GAME.result(self.state) and GAME.result(self.state).sides[0]


def lively_choice(state, rng: Random):
    """A random action, by kind first, so that tokens are used more often than they are dropped."""
    actions = [a for a in GAME.actions(state, GAME.turn(state).seats[0]) if a.kind != UNDO]
    kinds = list(dict.fromkeys(action.kind for action in actions))
    weights = [{"drop": 0.05, "move": 4, "step": 4, "take": 8, "open": 20}.get(kind, 1) for kind in kinds]
    [kind] = rng.choices(kinds, weights)
    return rng.choice([action for action in actions if action.kind == kind])
