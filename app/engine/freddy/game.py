"""The Freddy Game behind the interface that every game offers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from app.engine.chance import Chance
from app.engine.freddy import attacks, deck_a, deck_b, defences, lesson, moving, tales, turns
from app.engine.freddy.card import Card, Deck
from app.engine.freddy.cards import CARDS
from app.engine.freddy.characters import CHARACTERS, NAMELESS, Character
from app.engine.freddy.house import HOUSES, REVISION, SIGN_NAMES, House, Sign
from app.engine.freddy.scene import Scene
from app.engine.freddy.state import Cause, Pending, Player, Question, State
from app.engine.freddy.view import View, bot_view, hint_view, view
from app.engine.game import (
    Action,
    Args,
    Choice,
    Event,
    Game,
    Option,
    Options,
    Outcome,
    QuickStart,
    Result,
    Seat,
    SeatRecord,
    Seats,
    Turn,
)
from app.engine.narration import listed

RULES: Mapping[str, Callable[[Scene, Action, Args], None]] = {
    "start": turns.start,
    "roll": moving.roll,
    "tale": tales.tell,
    "pick": moving.pick,
    "boiler": moving.boiler,
    "jump": moving.jump,
    "attack": attacks.attack,
    "strike": attacks.strike,
    "expose": attacks.ask_who,
    "spare": attacks.spare,
    "defend": defences.defend,
    "succumb": defences.succumb,
    "end": turns.end,
}


@dataclass(frozen=True, slots=True)
class Components:
    house: House
    signs: Mapping[Sign, str]
    cards: Mapping[str, Card]
    copies: Mapping[str, int]
    characters: Mapping[str, Character]
    longest_tale: int


# By the house's revision, with the first deck.
COMPONENTS = {
    revision: Components(house, SIGN_NAMES, CARDS, deck_a.COPIES, CHARACTERS, tales.LONGEST_TALE)
    for revision, house in HOUSES.items()
}


class FreddyGame(Game[State, View]):
    id = "freddy"
    title = "The Freddy Game"
    tagline = "A nightmare on Elm Street. Tell tales to cross the house: one of you is Freddy."
    players = "3 to 6 players"
    minutes = "30 minutes"
    state_type = State
    view_type = View
    joins_names = True
    options = (
        Option("players", "Players", tuple(Choice(count, str(count)) for count in range(3, 7)), 4),
        Option(
            "exposure_round",
            "House rule: Freddy cannot hide for ever",
            (Choice(15, "Exposed in round 15"), Choice("off", "Off", "As in the leaflet.")),
            15,
        ),
        Option(
            "round_limit",
            "House rule: round limit",
            (Choice(40, "A draw after round 40"), Choice("off", "Off", "As in the leaflet.")),
            40,
        ),
        Option("lesson", "Lesson", (Choice("off", "Off"), Choice("on", "On")), "off", listed=False),
    )
    quick_starts = (
        QuickStart("bots", "Play now against three bots", ("p1",), {"players": 4}),
        QuickStart("lesson", "Learn to play", (lesson.LEARNER,), {"players": 3, "lesson": "on"}),
    )

    def seats(self, options: Options) -> tuple[Seat, ...]:
        return tuple(
            Seat(seat, nameless.name, seat, "Chooses a character when the game starts.")
            for seat, nameless in list(NAMELESS.items())[: int(options["players"])]
        )

    def setup(self, options: Options, seed: int) -> Outcome[State]:
        def rounds(key: str) -> int | None:
            return None if options[key] == "off" else int(options[key])

        chance, players = Chance(seed), {seat.id: Player() for seat in self.seats(options)}
        decks = {
            Deck.A: chance.shuffled(deck_a.cards(players, deck_a.REVISION)),
            Deck.B: chance.shuffled(deck_b.cards()),
        }
        is_lesson = options.get("lesson") == "on"
        exposure = lesson.EXPOSURE_ROUND if is_lesson else rounds("exposure_round")
        last = lesson.LAST_ROUND if is_lesson else rounds("round_limit")
        state = State(REVISION, chance, exposure, last, players, decks, deck=deck_a.REVISION)
        state.uncast, state.lesson = tuple(players), is_lesson
        scene = Scene(state)
        scene.tell(
            "night", "Night falls on Elm Street. Everyone picks a character, and a room to fall asleep in."
        )
        return Outcome(scene.state, scene.events)

    def actions(self, state: State, seat: str) -> Sequence[Action]:
        player = state.players[seat]
        if state.ending or not player.alive:
            return []
        if not state.go:
            return turns.starts(state, seat) if player.space is None else []
        if state.pending:
            due = _answers(state, state.pending[-1]) if state.pending[-1].seat == seat else []
        else:
            due = _turn_actions(state, seat) if state.go.seat == seat else []
        return due + attacks.questions(state, seat)

    def apply(self, state: State, action: Action, args: Args) -> Outcome[State]:
        scene = Scene(state.copy())
        turns.note_wish_to_end(scene.state, args)
        RULES[action.kind](scene, action, args)
        turns.end_if_nothing_is_left(scene)
        if state.lesson:
            lesson.lend_a_way_to_freddy(scene)
        return Outcome(scene.state, scene.events)

    def view(self, state: State, seats: Seats) -> View:
        return view(state, seats)

    def bot_view(self, state: State, seat: str) -> View:
        return bot_view(state, seat)

    def hint_view(self, state: State, seat: str) -> View:
        return hint_view(state, seat)

    def characters(self, view: View) -> Mapping[str, str]:
        return {character.name: seat for seat, character in view.cast.items()}

    def turn(self, state: State) -> Turn:
        if state.ending:
            return Turn("over", ())
        if not state.go:
            return Turn(
                "start", tuple(seat for seat, player in state.players.items() if player.space is None)
            )
        if state.pending and (asked := state.pending[-1]).question in (Question.COUNTER, Question.DEFENCE):
            return Turn(f"{state.go.number}:{asked.question}:{asked.seat}", (asked.seat,))
        return Turn(str(state.go.number), (state.go.seat,))

    def result(self, state: State) -> Result | None:
        if not state.ending:
            return None
        winner, freddy = state.ending.winner, state.who(state.freddy)
        if winner is None:
            return Result((), (), f"A draw: dawn broke after round {state.round}. {freddy} was Freddy.")
        if state.ending.cause is Cause.FREDDY:
            return Result((winner,), (winner, "freddy"), f"Freddy wins. It was {freddy}, and nobody woke up.")
        means = "the Mirror" if state.ending.cause is Cause.MIRROR else "the trio"
        others = listed([state.who(seat) for seat in state.rivals(winner)])
        survivors = f"{others} also survived." if others else "Nobody else survived."
        summary = f"{state.who(winner)} killed Freddy ({freddy}) with {means}. {survivors}"
        return Result((winner,), (winner,), summary)

    def components(self, view: View) -> Components:
        return replace(COMPONENTS[view.revision], copies=deck_a.REVISIONS[view.deck])

    def when_late(self, state: State, seat: str) -> Action | None:
        """The plainest move, which spends no A card and exposes nobody. A bot answers attacks."""
        return next((a for a in self.actions(state, seat) if a.key in ("roll", "tale", "end")), None)

    def reshuffled(self, state: State, seed: int, log: Sequence[Event]) -> State:
        state = state.copy()
        state.chance = Chance(seed)
        state.decks = {deck: state.chance.shuffled(cards) for deck, cards in state.decks.items()}
        return state

    def record_of(self, state: State, seat: Seat) -> SeatRecord:
        if state.round and state.freddy == seat.id:
            return SeatRecord("Freddy", {"nights as Freddy": 1})
        return SeatRecord("sleeper", {"survivals": int(state.players[seat.id].alive)})

    def tally(self, state: State) -> Mapping[str, Sequence[str]]:
        return {"endings": [state.ending.cause.value], "rounds": [str(state.round)]} if state.ending else {}

    def headings(self) -> Mapping[str, Sequence[str]]:
        return {"endings": [cause.value for cause in Cause]}


def _turn_actions(state: State, seat: str) -> list[Action]:
    go, is_freddy = state.turn, seat == state.freddy
    # Everyone ends a turn by hand: ending it for them would show that they had no attack.
    offers = [Action(seat, "end", "end", "End your turn")] if go.moved else moving.rolls(seat)
    if state.round == 1:
        return offers
    if not go.moved:
        offers += tales.tales(state, seat)
        offers += moving.freddys_moves(state, seat) if is_freddy else []
    if not go.attacked:
        offers += attacks.freddys_attacks(state, seat, state.rivals(seat)) if is_freddy else []
        offers += attacks.strikes(state, seat) if seat != state.exposed else []
    return offers


def _answers(state: State, pending: Pending) -> list[Action]:
    match pending.question:
        case Question.ROLL_AGAIN:
            return moving.rolls(pending.seat, "Roll again")
        case Question.TALE:
            return tales.tales(state, pending.seat)
        case Question.BLIND_CHOICE:
            return moving.picks(state, pending.seat)
        case Question.COUNTER:
            return attacks.counters(state, pending)
        case Question.DEFENCE:
            return defences.replies(state, pending)
