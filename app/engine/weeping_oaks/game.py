"""Weeping Oaks behind the interface that every game offers."""

from collections.abc import Mapping, Sequence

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
from app.engine.narration import Narration
from app.engine.weeping_oaks import day, guessing, night, rounds, trading
from app.engine.weeping_oaks.cards import Components
from app.engine.weeping_oaks.decks import BOXES, REVISION
from app.engine.weeping_oaks.state import Phase, Reason, State
from app.engine.weeping_oaks.story import who
from app.engine.weeping_oaks.view import View, view

_LIMIT_BLURB = (
    f"From round {rounds.DREAD_ROUND} each Night costs everyone 1 more sanity, and after round "
    f"{rounds.ROUND_LIMIT} the best guess wins."
)


class WeepingOaks(Game[State, View]):
    id = "weeping-oaks"
    title = "Weeping Oaks"
    tagline = "Name the three artifacts that Bella hid, before her house takes your mind."
    players = "2 to 6 players"
    minutes = "25 minutes"
    state_type = State
    view_type = View
    joins_names = True
    options = (
        Option("players", "Players", tuple(Choice(count, str(count)) for count in range(2, 7)), 4),
        Option(
            "round_limit",
            "House rule: round limit",
            (
                Choice(rounds.ROUND_LIMIT, f"{rounds.ROUND_LIMIT} rounds", _LIMIT_BLURB),
                Choice("off", "Off", "As printed: play until someone is right, or nobody is sane."),
            ),
            rounds.ROUND_LIMIT,
        ),
        Option("lesson", "Lesson", (Choice("off", "Off"), Choice("on", "On")), "off", listed=False),
    )
    quick_starts = (
        QuickStart("bots", "Play now against three bots", ("p1",), {"players": 4}, choosable=(LEVEL,)),
        QuickStart("lesson", "Learn to play", ("p1",), {"players": 3, "lesson": "on"}, "easy"),
    )

    def seats(self, options: Options) -> tuple[Seat, ...]:
        investigators = list(BOXES[REVISION].investigators.values())[: int(options["players"])]
        return tuple(Seat(each.seat, f"The {each.role}", each.seat, each.blurb) for each in investigators)

    def setup(self, options: Options, seed: int) -> Outcome[State]:
        story = Narration()
        limit = None if options["round_limit"] == "off" else int(options["round_limit"])
        lesson = options.get("lesson") == "on"
        return Outcome(rounds.deal(story, int(options["players"]), limit, seed, lesson), story.events)

    def actions(self, state: State, seat: str) -> Sequence[Action]:
        match state.phase:
            case Phase.DAY if seat == state.active:
                return list(day.actions(state, seat))
            case Phase.NIGHT if seat == state.active:
                return list(night.actions(state, seat))
            case Phase.TRADING:
                return list(trading.actions(state, seat))
            case Phase.FINAL:
                return list(guessing.final_actions(state, seat))
        return []

    def apply(self, state: State, action: Action, args: Args) -> Outcome[State]:
        state, story, witnesses = state.copy(), Narration(), None
        seat, detail = action.seat, action.detail
        match action.kind:
            case "draw":
                day.draw(state, story, seat)
            case "play":
                day.play(state, story, seat, detail["card"], detail["target"])
            case "guess":
                guessing.guess(state, story, seat, guessing.named(state, seat, args))
            case "place":
                night.place(state, story, seat, detail["target"])
            case "offer":
                witnesses = trading.offer(state, story, seat, detail["seller"], detail["artifact"])
            case "accept":
                trading.accept(state, story, seat, detail["buyer"])
            case "decline":
                witnesses = trading.decline(state, story, seat)
            case "recover":
                trading.recover(state, story, seat)
            case "ready" | "sell":
                trading.decline(state, story, seat)
                trading.ready(state, seat, selling=action.kind == "sell")
            case "seal":
                guessing.seal(state, story, seat, guessing.named(state, seat, args))
            case "abstain":
                guessing.seal(state, story, seat, ())
        if action.kind != "draw":
            rounds.advance(state, story)
        return Outcome(state, story.events, witnesses)

    def view(self, state: State, seats: Seats) -> View:
        return view(state, seats)

    def turn(self, state: State) -> Turn:
        return Turn(f"{state.round}:{state.phase}:{state.turn}", rounds.waiting(state))

    def result(self, state: State) -> Result | None:
        if state.phase is not Phase.OVER:
            return None
        return Result(state.winners, state.winners, guessing.summary(state))

    def is_only_answer(self, state: State, action: Action) -> bool:
        return action.kind == "place" or (
            action.kind == "ready" and trading.is_plainly_idle(state, action.seat)
        )

    def when_late(self, state: State, seat: str) -> Action | None:
        """Draw, play the drawn card, place at random, trade nothing, and never guess."""
        actions = self.actions(state, seat)
        if state.phase is Phase.NIGHT:
            return state.chance.copy().choice(actions)
        drawn = state.players[seat].day_cards[-1]
        plays = [action for action in actions if action.detail.get("card") == drawn]
        harmless = [action for action in actions if action.kind in ("draw", "ready", "abstain")]
        return min(plays or harmless, key=lambda action: action.detail.get("target") != seat)

    def components(self, view: View) -> Components:
        return BOXES[view.revision]

    def may_concede(self, options: Options) -> bool:
        return options["players"] == 2

    def concede(self, state: State, side: str) -> Outcome[State]:
        if len(state.players) != 2:
            return super().concede(state, side)
        state, story = state.copy(), Narration()
        story.tell("concede", f"{who(state, side)} flees the house.", seat=side)
        guessing.end(state, story, Reason.CONCEDED, (state.clockwise(side, 1),))
        return Outcome(state, story.events)

    def reshuffled(self, state: State, seed: int, log: Sequence[Event]) -> State:
        state = state.copy()
        chance = state.chance = Chance(seed)
        for deck in (state.day_deck, state.night_deck):
            deck.cards = chance.shuffled(deck.cards)
        # What a player has seen of the pile stays where they saw it.
        seen = {artifact for player in state.players.values() for artifact in player.traced}
        unseen = chance.shuffled(artifact for artifact in state.pile if artifact not in seen)
        state.pile = [artifact if artifact in seen else unseen.pop() for artifact in state.pile]
        return state

    def record_of(self, state: State, seat: Seat) -> SeatRecord:
        return SeatRecord("investigator", {"times driven insane": int(state.players[seat.id].insane)})

    def tally(self, state: State) -> Mapping[str, Sequence[str]]:
        return {"rounds": [str(state.round)], "endings": [state.reason.value] if state.reason else []}
