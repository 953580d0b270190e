"""Reads a game step by step: has each turn judged, and notes what came of it."""

from dataclasses import dataclass

from app.analysis.last_friday import camper_turns, maniac_turns, praise
from app.analysis.last_friday.camper_turns import Path
from app.analysis.last_friday.distances import doors, is_hunted, principals
from app.analysis.last_friday.ending import Ending
from app.analysis.last_friday.maniac_turns import Way
from app.analysis.last_friday.playouts import Chances
from app.analysis.last_friday.turning_points import Turn, best_feats, turning_points
from app.analysis.last_friday.verdict import MISTAKE, counted
from app.analysis.reader import Analysis, Step
from app.engine.game import Event
from app.engine.last_friday import GAME
from app.engine.last_friday.build_view import trail_of
from app.engine.last_friday.pieces import CAMPERS, COLOURS, LANTERN, MANIAC, TRAP
from app.engine.last_friday.state import State

PRAISE = {praise.BLUFF: "The best bluff", praise.ESCAPE: "The narrowest escape"}
CLASHES = ("kill", "sighting", "token")  # events that show a walk to have been cut short by meeting him
BLAMED_ROUNDS = 3  # how far back to look for the slip that left no good move


@dataclass(frozen=True, slots=True)
class _Walk:
    """Moves in a row by one camper, which are judged as one."""

    step: int
    state: State
    colour: str
    nodes: tuple[str, ...]


class Review:
    def __init__(self) -> None:
        self._estimator = Chances()
        self._chances: list[float] = []
        self._turns: list[Turn] = []
        self._before: State | None = None
        self._walk: _Walk | None = None
        self._ending = Ending(0)
        self._had_a_door: set[str] = set()

    def read(self, step: Step[State]) -> None:
        before, self._before = self._before, step.state
        self._chances.append(self._estimator.after(step.state))
        if self._ending.chapter != step.state.chapter:
            self._ending = Ending(step.state.chapter)
        self._ending.see(step.state)
        if step.state.chapter == 1:
            self._had_a_door.update(colour for colour in COLOURS if doors(step.state, colour))
        if before is None or step.seat is None:
            return
        walk, self._walk = self._walk, None
        if step.seat == MANIAC:
            self._read_his_turn(before, step)
        elif step.key.startswith("move:"):
            self._read_move(before, step, step.seat, walk)
        elif step.key.startswith((TRAP, LANTERN)):
            self._forget_risk(before, step.seat)
        for event in step.events:
            self._note_sequel(before, step.state, event)
            self._ending.hear(before, event)

    def conclude(self) -> Analysis:
        chances = [
            {"step": step, MANIAC: round(chance, 3), CAMPERS: round(1 - chance, 3)}
            for step, chance in enumerate(self._chances)
        ]
        points = turning_points(self._turns, self._chances)
        assert self._before
        feats, summary = best_feats(self._turns, PRAISE), self._ending.summary(self._before)
        return Analysis((MANIAC, CAMPERS), chances, points, feats, summary)

    @property
    def _now(self) -> int:
        return len(self._chances) - 1

    def _read_move(self, before: State, step: Step[State], colour: str, walk: _Walk | None) -> None:
        nodes = tuple(node for event in step.events if event.kind == "move" for node in event.data["nodes"])
        if clashed := any(event.kind in CLASHES for event in step.events):
            # The move that was chosen is judged, and not the part of it that he allowed.
            chosen = (a.detail["nodes"] for a in GAME.actions(before, colour) if a.key == step.key)
            nodes = tuple(next(chosen, nodes))
        if walk and walk.colour == colour and walk.state.round == before.round:
            self._turns = [turn for turn in self._turns if turn.step != walk.step]
            walk = _Walk(walk.step, walk.state, colour, walk.nodes + nodes)
        else:
            walk = _Walk(self._now - 1, before, colour, nodes)
            if before.agenda[0].kind != "dash":
                self._forget_unfinished(before, colour)
        self._walk = None if clashed else walk
        state, played = walk.state, Path(walk.nodes)
        if verdict := camper_turns.judge(state, colour, played):
            feats = list(filter(None, [praise.camper_escape(state, colour, played)]))
            turn = Turn(walk.step, colour, step.player, state.chapter, state.round, verdict, feats)
            turn.minor = colour not in principals(state)
            self._turns.append(turn)
            if is_hunted(state) and state.circle not in played.circles:
                self._note_miss(turn, state, played)

    def _read_his_turn(self, before: State, step: Step[State]) -> None:
        after = step.state
        legs = [leg for leg in after.trail[len(before.trail) :] if leg.kind in ("move", "twist")]
        if not legs:
            return
        played = Way(trail_of(after.layout, (legs[0],))[0].nodes)
        if verdict := maniac_turns.judge(before, played):
            feats = list(
                filter(None, [praise.bluff(before, after, played), praise.maniac_escape(before, played)])
            )
            self._turns.append(
                Turn(self._now - 1, MANIAC, step.player, before.chapter, before.round, verdict, feats)
            )

    def _turns_of(self, state: State, seat: str) -> list[Turn]:
        return [turn for turn in self._turns if (turn.seat, turn.chapter) == (seat, state.chapter)]

    def _forget_unfinished(self, state: State, colour: str) -> None:
        """The camper paused, perhaps learnt something, and walks on: only the rest is judged."""
        for turn in self._turns_of(state, colour)[-1:]:
            if turn.round == state.round and not turn.paid:
                self._turns.remove(turn)

    def _forget_risk(self, state: State, colour: str) -> None:
        """A token set after the move may have covered it, so only a death can still tell against it."""
        for turn in self._turns_of(state, colour)[-1:]:
            if turn.round == state.round and not is_hunted(state):
                turn.minor, turn.feats = True, ()

    def _note_miss(self, turn: Turn, state: State, played: Path) -> None:
        if str(state.circle) in turn.verdict.better:
            turn.sequel, turn.paid = f"He was on {state.circle}, so that would have caught him.", self._now
        elif state.deduction and len(state.deduction.histories) > 1:
            turn.sequel = f"As it happened, he was on {state.circle}."
            turn.unlucky = any(str(circle) in turn.verdict.marked for circle in played.circles)

    def _note_sequel(self, before: State, after: State, event: Event) -> None:
        if event.kind == "kill":
            self._note_death(before, event.data["colour"], event.data["cause"])
        elif event.kind == "sighting" and event.data["cause"] == "caught":
            self._pay(before, MANIAC, after.verdict.summary if after.verdict else "He was struck down.")

    def _note_death(self, state: State, colour: str, cause: str) -> None:
        name = state.name(colour)
        if cause == "night":
            turns = self._turns_of(state, colour)
            # Of equal losses the last, after which there was the least time to make it up.
            if turn := max(reversed(turns), key=lambda turn: turn.verdict.lost_steps, default=None):
                had_a_door = colour in self._had_a_door
                late = f"with {name} still outside" if had_a_door else f"before {name} found a key"
                turn.sequel, turn.paid = f"Night fell {late}.", self._now
                turn.unlucky = not had_a_door and not turn.verdict.lost_steps
            return
        sequels = {
            "walk": f"He was on {state.circle}, and {name} died there.",
            "push": f"He was pushed over {name}, who died of it.",
        }
        came = f"He came from {state.circle}" if state.circle else "He came out of the dark"
        self._pay(state, colour, sequels.get(cause, f"{came} and killed {name}."))

    def _pay(self, state: State, seat: str, sequel: str) -> None:
        """The seat's last turn ended badly. If it had no better move, an earlier turn may be why."""
        turns = self._turns_of(state, seat)
        if not turns or turns[-1].round < state.round - 1:
            return
        last = turns[-1]
        last.sequel, last.paid, last.feats = sequel, self._now, ()
        if last.verdict.grade == MISTAKE:
            return
        slips = [t for t in turns[-1 - BLAMED_ROUNDS : -1] if t.verdict.grade == MISTAKE and not t.minor]
        if slips and not last.verdict.better:
            slip = max(slips, key=lambda turn: turn.verdict.regret)
            rounds = counted(max(1, last.round - slip.round), "round")
            slip.sequel, slip.paid = f"Within {rounds}, no good move was left.", self._now
        else:
            last.unlucky = seat != MANIAC  # he sees all that can hurt him
