"""Final Girl behind the interface that every game offers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from app.engine.final_girl import dice, flow, hand, items, phases, tracks, wording
from app.engine.final_girl.box import BOXES, REVISION
from app.engine.final_girl.components import Box, Girl
from app.engine.final_girl.effects import Acting, Buying, Draw, Effects, Rolling
from app.engine.final_girl.redeal import dealt_again
from app.engine.final_girl.scene import SEAT, Scene
from app.engine.final_girl.state import Ending, Rewind, State, Taken
from app.engine.final_girl.view import View, look, unwrapped
from app.engine.final_girl.wording import count
from app.engine.game import (
    UNDO,
    Action,
    Args,
    Choice,
    Event,
    Game,
    MalformedAction,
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

KILLER_SIDE = "krampus"
_BOX = BOXES[REVISION]
_GIRLS = tuple(Choice(girl.id, girl.name, girl.flavour) for girl in _BOX.girls.values())
_SETUPS = tuple(Choice(setup.id, setup.name) for setup in _BOX.location.setups.values())


@dataclass(frozen=True)
class Components:
    """The box as templates need it, with the text printed on its cards."""

    box: Box
    girl: Girl
    hard: bool

    @property
    def dice_by_horror(self) -> tuple[int, ...]:
        return dice.dice_by_horror(self.hard)

    @property
    def time_allowed(self) -> int:
        return tracks.time_allowed(self.hard)

    def setup_name(self, setup: str) -> str:
        return self.box.location.setups.get(setup, phases.LESSON).name

    def phrase(self, effects: Effects) -> str:
        return wording.phrase(effects, self.box)

    def sentences(self, effects: Effects) -> list[str]:
        return wording.sentences(effects, self.box)

    def action_text(self, card: str) -> list[str]:
        return wording.action_text(self.box.actions[card], self.box, dice.REROLL_ALL_TIME)

    def card_text(self, card: str) -> list[str]:
        return wording.card_text(self.box.cards[card], self.box)

    def lasting_text(self, card: str) -> list[str]:
        return wording.lasting_text(self.box.cards[card], self.box)

    def item_text(self, item: str) -> list[str]:
        return wording.item_text(self.box.location.items[item], self.box)

    def deck_of(self, card: str) -> str:
        return next(name for name, deck in self.box.decks.items() if self.box.cards[card] in deck)


class FinalGirl(Game[State, View]):
    id = "final-girl"
    title = "Final Girl: The North Pole Nightmare"
    tagline = "Krampus has come to Santa’s Village. Get the elves out, find a weapon, and finish him."
    players = "1 player"
    minutes = "30 minutes"
    state_type = State
    view_type = View
    options = (
        Option("girl", "Final Girl", _GIRLS, "mrs-claus"),
        Option("setup", "Setup", (Choice("random", "Drawn at random"), *_SETUPS), "random"),
        Option(
            "difficulty",
            "Difficulty",
            (Choice("normal", "Normal"), Choice("hard", "Hard", "Less Time, and fewer dice.")),
            "normal",
        ),
        Option(
            "epic",
            "Epic cards",
            (Choice("off", "Off"), Choice("on", "On", "He gets his epic Dark Power and Finale.")),
            "off",
        ),
        Option(
            "turn_limit",
            "Turn limit (house rule)",
            (
                Choice(
                    30, "30 turns", "You lose if he outlasts turn 30, and his Finale feeds his Bloodlust."
                ),
                Choice("off", "None"),
            ),
            30,
        ),
        Option("lesson", "Lesson", (Choice("off", "Off"), Choice("on", "On")), "off", listed=False),
    )
    quick_starts = (
        QuickStart("play", "Play now", (SEAT,)),
        QuickStart("lesson", "Learn to play", (SEAT,), {"lesson": "on"}),
    )

    def seats(self, options: Options) -> tuple[Seat, ...]:
        girl = _BOX.girls[str(options["girl"])]
        return (Seat(SEAT, girl.name, SEAT, girl.flavour),)

    def setup(self, options: Options, seed: int) -> Outcome[State]:
        scene = phases.lay_out(options, seed)
        if not scene.settings.lesson:
            scene.push(Draw("event"))
        flow.run(scene)
        return Outcome(State(scene.settings, scene.now, scene.secrets), scene.events)

    def actions(self, state: State, seat: str) -> Sequence[Action]:
        actions = [offer.action for offer in flow.offers(_read(state))]
        if actions and state.rewind:
            actions.append(Action(SEAT, UNDO, UNDO, f"Take back: {state.rewind.taken[-1].label}"))
        return actions

    def why_not(self, state: State, seat: str, key: str) -> str:
        return _why_not(state, key)

    def apply(self, state: State, action: Action, args: Args) -> Outcome[State]:
        if action.kind == UNDO:
            return _take_back(state)
        taken = Taken(action.key, action.label, _cards(args))
        scene = _edit(state)
        _take(scene, taken)
        rewind = None
        if scene.secrets == state.secrets:
            earlier = state.rewind or Rewind(state.position, ())
            rewind = Rewind(earlier.position, (*earlier.taken, taken))
        return Outcome(State(state.settings, scene.now, scene.secrets, rewind), scene.events)

    def view(self, state: State, seats: Seats) -> View:
        return look(_read(state))

    def truth(self, state: State, seats: Seats) -> View:
        scene = _read(state)
        return replace(look(scene), hidden=unwrapped(scene))

    def components(self, view: View) -> Components:
        box = BOXES[view.settings.revision]
        return Components(box, box.girls[view.settings.girl], view.settings.hard)

    def turn(self, state: State) -> Turn:
        return Turn(str(state.position.turn), () if state.position.ending else (SEAT,))

    def result(self, state: State) -> Result | None:
        if (ending := state.position.ending) is None:
            return None
        scene, now = _read(state), state.position
        girl, killer = scene.girl.name, scene.killer.name
        story = {
            Ending.WON: f"{girl} killed {killer} on turn {now.turn}",
            Ending.KILLED: f"{girl} fell to {killer} on turn {now.turn}",
            Ending.OUT_OF_TURNS: f"{killer} outlasted {girl} for {now.turn} turns",
            Ending.CONCEDED: f"{girl} left the village to {killer} on turn {now.turn}",
        }[ending]
        summary = f"{story}, with {count(now.saved, 'victim', 'victims')} saved and {now.dead} dead."
        return (
            Result((SEAT,), (SEAT,), summary) if ending is Ending.WON else Result((), (KILLER_SIDE,), summary)
        )

    def may_concede(self, options: Options) -> bool:
        return True

    def concede(self, state: State, side: str) -> Outcome[State]:
        scene = _edit(state)
        scene.now.ending, scene.now.stack = Ending.CONCEDED, []
        scene.tell("end", f"{scene.girl.name} gives up the village.")
        return Outcome(State(state.settings, scene.now, scene.secrets), scene.events)

    def reshuffled(self, state: State, seed: int, log: Sequence[Event]) -> State:
        return replace(state, secrets=dealt_again(state, seed, log))

    def record_of(self, state: State, seat: Seat) -> SeatRecord:
        return SeatRecord("final girl", {"victims saved": state.position.saved})

    def tally(self, state: State) -> Mapping[str, Sequence[str]]:
        setup, won = [state.settings.setup], state.position.ending is Ending.WON
        return {"setups": setup, "setups_won": setup if won else []}

    def headings(self) -> Mapping[str, Sequence[str]]:
        return dict.fromkeys(("setups", "setups_won"), tuple(_BOX.location.setups))


def _read(state: State) -> Scene:
    return Scene(state.settings, state.position, state.secrets)


def _edit(state: State) -> Scene:
    return Scene(state.settings, state.position.copy(), state.secrets.copy())


def _take(scene: Scene, taken: Taken) -> None:
    scene.payment = taken.cards
    flow.take(scene, taken.key)


def _take_back(state: State) -> Outcome[State]:
    """Play all but the last action again. None of them touched a secret, so each does what it did before."""
    assert state.rewind, "offered only when there is something to take back"
    *kept, last = state.rewind.taken
    scene = _edit(replace(state, position=state.rewind.position))
    scene.retracing = True
    for taken in kept:
        _take(scene, taken)
    rewind = Rewind(state.rewind.position, tuple(kept)) if kept else None
    event = Event(UNDO, f"Taken back: {last.label}.")
    return Outcome(State(state.settings, scene.now, scene.secrets, rewind), [event])


def _cards(args: Args) -> tuple[str, ...] | None:
    if (cards := args.get("cards")) is None:
        return None
    if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise MalformedAction("`cards` must be a list of card ids.")
    return tuple(cards)


def _why_not(state: State, key: str) -> str:
    """The rule that forbids an action that she might well have expected, if one does."""
    scene = _read(state)
    kind, _, name = key.partition(":")
    card = scene.box.actions.get(name)
    match state.position.stack[-1:], kind:
        case [Acting()], "play" if card:
            return hand.why_not_play(scene, card)
        case [Buying()], "buy" if card:
            return hand.why_not_buy(scene, card)
        case [Acting()], "use" if name in state.position.items:
            return items.why_not_use(scene, scene.items[name])
        case [Rolling()], "convert":
            return dice.why_not_convert(scene)
        case [_], "undo" if not state.rewind:
            return "Nothing can be taken back past a roll or a reveal."
    return ""
