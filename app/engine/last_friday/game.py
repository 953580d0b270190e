"""Last Friday, as a `Game`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from types import MappingProxyType
from typing import Any

from app.engine.chance import Chance
from app.engine.game import (
    LEVEL,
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
from app.engine.last_friday.agenda import QUESTIONS, advance, asked, turn_key
from app.engine.last_friday.board import camps
from app.engine.last_friday.board.geometry import CURRENT_BOARD, load_board
from app.engine.last_friday.build_view import legs_before, trail_of, view_of
from app.engine.last_friday.camper import any_order
from app.engine.last_friday.camper.turn import MOVES_ON
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.deck import CURRENT_DECK, load_deck
from app.engine.last_friday.deduction import Deduction
from app.engine.last_friday.guessing import CircleGuessing
from app.engine.last_friday.only_answer import only_answer
from app.engine.last_friday.pieces import CAMPER_SEATS, CAMPERS, COLOURS, LEGENDS, MANIAC
from app.engine.last_friday.rounds import set_up
from app.engine.last_friday.scene import Scene
from app.engine.last_friday.setup import handicap
from app.engine.last_friday.state import CURRENT_RULES, DEAD, SHELTERED, State
from app.engine.last_friday.travel.planner import CampPlanner
from app.engine.last_friday.travel.reach import campers_reach
from app.engine.last_friday.view import Components, View

PAINTS = ("#ff6b5e", "#ffd23f", "#4fd68a", "#5aa9ff", "#c9915c")
SEATS = (
    Seat(MANIAC, "The maniac", MANIAC, "Moves in secret, alone against the rest.", "M", "#ece7dc"),
    *(
        Seat(colour, f"{colour.title()} camper", CAMPERS, "One player may run several.", letter, paint)
        for colour, letter, paint in zip(COLOURS, "RYGBN", PAINTS, strict=True)
    ),
)
OPTIONS = (
    Option(
        "chapters",
        "Chapters",
        (
            Choice("all", "The whole story", "All four chapters, one leading into the next."),
            *(
                Choice(str(n), f"{c.briefing.numeral}. {c.briefing.title}", c.briefing.hunt)
                for n, c in CHAPTERS.items()
            ),
        ),
        "all",
    ),
    camps.OPTION,
    Option(
        "help",
        "Where he could be",
        (
            Choice("on", "Show it", "The circles that fit the public facts glow on the board."),
            Choice("off", "Work it out yourselves", "No glow and no warnings: pencil and wits."),
        ),
        "on",
    ),
    Option(
        "order",
        "The campers’ order",
        (
            Choice("printed", "One after another", "Red, yellow, green, blue, brown, as the rules have it."),
            Choice("free", "Any order", "Each moves when ready, so nobody waits for a team-mate."),
        ),
        "printed",
    ),
    handicap.OPTION,
    Option("lesson", "Lesson", (Choice("off", "Off"), Choice("on", "On")), "off", listed=False),
)
SECRET_FIELDS = ("possible", "position", "sheet", "draft", "trail", "deduction")


class LastFriday(Game[State, View]):
    id = "last-friday"
    title = "Last Friday"
    tagline = "Five campers, one unseen maniac, and four chapters in which hunter and hunted change places."
    players = "2 to 6 players"
    minutes = "30 minutes a chapter"
    state_type = State
    view_type = View
    options = OPTIONS
    slow_options = MappingProxyType({"order": "free"})
    quick_starts = (
        QuickStart("campers", "Play now as the campers", COLOURS, choosable=("chapters", "camp", LEVEL)),
        QuickStart("maniac", "Play now as the maniac", (MANIAC,), choosable=("chapters", "camp", LEVEL)),
        QuickStart("lesson", "Learn to play", COLOURS, {"chapters": "1", "lesson": "on"}, "easy"),
        QuickStart("lesson-maniac", "Learn the maniac", (MANIAC,), {"chapters": "1", "lesson": "on"}, "easy"),
    )
    director = MANIAC
    planner = CampPlanner()
    guessing = CircleGuessing()

    def seats(self, options: Options) -> tuple[Seat, ...]:
        return SEATS

    def setup(self, options: Options, seed: int) -> Outcome[State]:
        lesson = options["lesson"] == "on"
        single = lesson or options["chapters"] != "all"
        chapter = int(options["chapters"]) if single and not lesson else 1
        board = str(options.get("camp", CURRENT_BOARD))
        state = State(Chance(seed), board, CURRENT_DECK, single, options["help"] == "on", lesson, chapter)
        state.free_order = options.get("order") == "free"
        state.rules, state.handicap = CURRENT_RULES, int(options.get("handicap", 0))
        state.deduction = Deduction.of((), delayed=False, arrived=False)
        scene = Scene(state)
        set_up(scene)
        advance(scene)
        return Outcome(state, scene.events)

    def actions(self, state: State, seat: str) -> Sequence[Action]:
        if seat not in asked(state):
            return ()
        task = state.agenda[0]
        return QUESTIONS[task.kind].offer(state, task, seat)

    def apply(self, state: State, action: Action, args: Args) -> Outcome[State]:
        scene, task = Scene(state.copy()), state.agenda[0]
        scene.state.agenda = state.agenda[1:]
        QUESTIONS[task.kind].answer(scene, task, action, args)
        advance(scene)
        return Outcome(scene.state, scene.events, scene.witnesses)

    def view(self, state: State, seats: Seats) -> View:
        view = view_of(state, seats)
        if view.sheet and view.help and (reach := campers_reach(view)):
            return replace(view, sheet=replace(view.sheet, reach=tuple(sorted(reach))))
        return view

    def bot_view(self, state: State, seat: str) -> View:
        return view_of(state, frozenset({seat}), for_bot=True)

    def directors_view(self, state: State, delay: int) -> View:
        trail = trail_of(state.layout, state.trail if state.verdict else legs_before(state, delay))
        position = trail[-1].circles[-1] if trail and trail[-1].chapter == state.chapter else None
        return replace(view_of(state, frozenset()), viewer="director", trail=trail, position=position)

    def show(self, view: View) -> Any:
        shown = super().show(replace(view, deduction=None) if view.deduction else view)
        for name in SECRET_FIELDS:
            if shown[name] is None and not (name == "position" and view.sheet):
                del shown[name]
        return shown

    def audience(self, seats: Seats) -> Seats:
        return seats if CAMPER_SEATS.isdisjoint(seats) else seats | CAMPER_SEATS

    def components(self, view: View) -> Components:
        return _components(view.board, view.deck)

    def sits_out(self, view: View, seat: str) -> bool:
        return seat != MANIAC and view.camper(seat).status in (DEAD, SHELTERED)

    def characters(self, view: View) -> Mapping[str, str]:
        cards = [*view.retired, *(camper.card for camper in view.campers if camper.card)]
        deck = load_deck(view.deck)
        return {"The maniac": MANIAC} | {deck[card].name: deck[card].colour for card in cards}

    def folds_into(self, event: Event) -> str:
        return "move on." if event.kind == "move" and MOVES_ON in event.text else ""

    def note_on(self, event: Event) -> str:
        return str(event.data.get("how", ""))

    def turn(self, state: State) -> Turn:
        return Turn(turn_key(state), asked(state))

    def overtaken(self, state: State, seat: str, key: str) -> str:
        return any_order.overtaken(state, seat, key)

    def is_only_answer(self, state: State, action: Action) -> bool:
        view = view_of(state, frozenset({action.seat}))
        return only_answer([action], view.asking, view.walks) is not None

    def result(self, state: State) -> Result | None:
        if state.verdict is None:
            return None
        side = state.verdict.side
        return Result((MANIAC,) if side == MANIAC else COLOURS, (side,), state.verdict.summary)

    def may_concede(self, options: Options) -> bool:
        return True

    def concede(self, state: State, side: str) -> Outcome[State]:
        scene = Scene(state.copy())
        if side == MANIAC:
            scene.finish(CAMPERS, "The maniac gives up and sinks back into the lake. The campers win.")
        else:
            scene.finish(MANIAC, "The campers give up and run for the bus. The maniac wins.")
        advance(scene)
        return Outcome(scene.state, scene.events)

    def reshuffled(self, state: State, seed: int, log: Sequence[Event]) -> State:
        state = state.copy()
        state.chance = Chance(seed)
        state.pile = tuple(state.chance.shuffled(state.pile))
        return state

    def record_of(self, state: State, seat: Seat) -> SeatRecord:
        if seat.id == MANIAC:
            return SeatRecord("maniac", {"kills": len(state.retired) + len(state.those(DEAD))})
        return SeatRecord("campers", {"survivals": int(state.campers[seat.id].status != DEAD)})

    def tally(self, state: State) -> Mapping[str, Sequence[str]]:
        first = state.chapter if state.single else 1
        return {"reached": [str(chapter) for chapter in range(first, state.chapter + 1)]}

    def headings(self) -> Mapping[str, Sequence[str]]:
        return {"reached": [str(chapter) for chapter in CHAPTERS]}


@cache
def _components(board: str, deck: str) -> Components:
    briefings = {number: chapter.briefing for number, chapter in CHAPTERS.items()}
    return Components(load_board(board), load_board(board).survey, load_deck(deck), LEGENDS, briefings)
