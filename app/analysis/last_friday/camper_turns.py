"""Judges a camper's turn against the other moves on offer. It reads nothing that the campers cannot know."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import ceil
from statistics import fmean

from app.analysis.last_friday.distances import (
    camper_steps,
    doors,
    his_steps,
    is_hunted,
    possible_keys,
    principals,
    steps_left,
    steps_to,
    steps_to_safety,
)
from app.analysis.last_friday.verdict import (
    FAIR_RISK,
    MISTAKE,
    SOUND,
    Verdict,
    camper_name,
    counted,
    dot_name,
    number,
    share_of_circles,
)
from app.engine.last_friday import GAME
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.danger import exposed_dots
from app.engine.last_friday.pieces import ROUNDS
from app.engine.last_friday.state import State
from app.engine.narration import capitalised, listed

SMALL_RISK = 0.15  # as a share of the circles where he could be
FEW = 12  # circles: more rings than these would only hide the moves


@dataclass(frozen=True, slots=True)
class Path:
    """A walk, as every node from the first step on."""

    nodes: tuple[str, ...]

    @property
    def to(self) -> str:
        return self.nodes[-1]

    @property
    def circles(self) -> set[int]:
        return {int(node) for node in self.nodes if node.isdecimal()}


def paths(state: State, colour: str) -> list[Path]:
    return [Path(tuple(a.detail["nodes"])) for a in GAME.actions(state, colour) if a.kind == "move"]


def deadly_dots(state: State, colour: str, circle: int, among: set[str]) -> set[str]:
    """Those of `among` on which he could kill this camper next turn, supposing that he is on `circle`."""
    assert state.deduction
    supposed = state.copy()
    histories = {circle: state.deduction.histories[circle]}
    supposed.deduction = replace(state.deduction, histories=histories, mask=1 << circle)
    dots, key = exposed_dots(supposed, colour, among), state.campers[colour].key
    if key and state.ability(colour).enters_at_once:
        return dots - {state.layout.board.survey.cabins[key].door}
    return dots


def judge(state: State, colour: str, played: Path) -> Verdict | None:
    """`state` is the one in which the camper chose. None if there is nothing to say."""
    if state.deduction is None or not state.deduction.histories:
        return None
    choice = _Choice(state, colour, played, [played, *paths(state, colour)], state.deduction.possible)
    if not is_hunted(state):
        return _judge_flight(choice)
    return _judge_hunt(choice) if colour in principals(state) and state.deduction.arrived else None


@dataclass(frozen=True)
class _Choice:
    state: State
    colour: str
    played: Path
    options: list[Path]  # the played one first, so that it wins a tie
    possible: tuple[int, ...]

    @property
    def who(self) -> str:
        return camper_name(self.state, self.colour)

    def name(self, path: Path) -> str:
        return dot_name(self.state.layout, path.to)

    def share(self, count: int) -> str:
        return share_of_circles(count, len(self.possible))

    def risk(self, count: int) -> str:
        """Of his being on one of so many circles. It is rounded up, so that no risk reads as none."""
        return f"{ceil(100 * count / len(self.possible))}%"

    def line(self, path: Path | None) -> tuple[str, ...]:
        origin = self.state.campers[self.colour].dot
        return (*([origin] if origin else []), *path.nodes) if path else ()

    def verdict(self, grade: str, text: str, better: Path | None = None, regret: float = 0) -> Verdict:
        return Verdict(grade, text, self.line(self.played), self.line(better), regret=regret)


def _judge_flight(choice: _Choice) -> Verdict:
    state, colour, played = choice.state, choice.colour, choice.played
    assert state.deduction
    dots = {path.to for path in choice.options}
    reach = {circle: deadly_dots(state, colour, circle, dots) for circle in choice.possible}
    fatal = state.deduction.arrived and CHAPTERS[state.chapter].crossing_kills(state, colour)
    crossed = {path: path.circles & reach.keys() if fatal else set() for path in choice.options}
    risks = {
        path: len(crossed[path] | {circle for circle, dots in reach.items() if path.to in dots})
        for path in choice.options
    }
    goal, cost = _aim(choice)
    costs = {path: cost(path.to) for path in choice.options}
    best = min(choice.options, key=lambda path: (risks[path], costs[path]))
    exposed = sorted(set().union(*reach.values()))
    if risks[best] < risks[played]:
        danger = _danger(choice, sorted(crossed[played]), len(exposed), len(dots), risks[played])
        verdict = _needless_risk(choice, best, danger, risks, goal, round(costs[best] - costs[played]))
    elif risks[played]:
        text = f"{choice.who} had no safe move. This one risked {choice.risk(risks[played])}, and none less."
        verdict = choice.verdict(SOUND, text)
    else:
        verdict = _judge_progress(choice, best, goal, round(costs[played] - costs[best]))
    marked = [*exposed, *map(str, sorted(crossed[played]))]
    return replace(verdict, marked=marked, marks="In his reach")


def _aim(choice: _Choice) -> tuple[str, Callable[[str], float]]:
    """What the camper should make for, if anything, and a dot's cost in steps. Else it is to keep away."""
    state, layout = choice.state, choice.state.layout
    if state.chapter == 1:
        for goal, dots in ("the door", doors(state, choice.colour)), ("a possible key", possible_keys(state)):
            if dots:
                return goal, lambda dot: steps_to(layout, dot, dots)  # noqa: B023
    return "", lambda dot: -fmean(his_steps(layout, circle, dot) for circle in choice.possible)


def _danger(choice: _Choice, crossed: list[int], exposed: int, dots: int, risk: int) -> str:
    some = "every dot" if exposed == dots else f"{number(exposed)} of the {number(dots)} dots"
    reach = f"{some} open to {choice.who} {'was' if exposed in (1, dots) else 'were'} in his reach"
    if len(choice.possible) == 1:
        met = f"{choice.who} walked into him" if crossed else f"{reach}, this one included"
        return f"He could only be on {choice.possible[0]}, and {met}."
    if crossed:
        walked = f"{choice.who} walked over {listed(crossed)}, where he could be hiding"
        return f"{walked}. The risk of this move was {choice.risk(risk)}."
    return f"For all the campers knew, {reach}. The risk on this one was {choice.risk(risk)}."


def _needless_risk(
    choice: _Choice, best: Path, danger: str, risks: Mapping[Path, int], goal: str, price: int
) -> Verdict:
    regret = (risks[choice.played] - risks[best]) / len(choice.possible)
    place = capitalised(choice.name(best))
    if best.to == choice.played.to:
        place = "The other way there"
    advice = f"{place} risked only {choice.risk(risks[best])}" if risks[best] else f"{place} was safe"
    if goal and price > 0:
        advice += f", though {counted(price, 'step')} further from {goal}"
    elif goal:
        advice += f", and {'as near' if price == 0 else 'nearer'} {goal}"
    if goal and price > 0 and regret <= SMALL_RISK:
        return choice.verdict(FAIR_RISK, f"{danger} {advice}, so it was a fair gamble.", best, regret)
    return choice.verdict(MISTAKE, f"{danger} {advice}.", best, regret)


def _judge_progress(choice: _Choice, best: Path, goal: str, lost: int) -> Verdict:
    """The move was safe. Was another as safe, and more use?"""
    safe = f"{choice.who} kept out of his reach"
    gain = f"nearer {goal}" if goal else "further from where he could be"
    if choice.colour not in principals(choice.state):
        return choice.verdict(SOUND, f"{safe}, as the campers stood then.")
    if lost < 1:
        return choice.verdict(SOUND, f"{safe}, as the campers stood then, and no safe dot was {gain}.")
    if goal and steps_to_safety(choice.state, choice.colour, best.to) > steps_left(choice.state):
        return choice.verdict(SOUND, f"{safe}, but by then no move could reach shelter in time.")
    text = f"{safe}, but lost ground. {capitalised(choice.name(best))} was as safe, and "
    # Campers who look for keys do well to split up, so the nearest is not always the best.
    regret = min(lost, 4) * (0.1 if goal != "a possible key" else 0.04)
    verdict = choice.verdict(MISTAKE, f"{text}{counted(lost, 'step')} {gain}.", best, regret)
    return replace(verdict, lost_steps=lost * bool(goal))


def _judge_hunt(choice: _Choice) -> Verdict:
    layout, played, possible = choice.state.layout, choice.played, choice.possible
    swept = {path: sorted(path.circles.intersection(possible)) for path in choice.options}
    ends = {path.to for path in choice.options}
    gaps = {dot: fmean(camper_steps(layout, dot, circle) for circle in possible) for dot in ends}
    best = min(choice.options, key=lambda path: (-len(swept[path]), gaps[path.to]))
    done = f"{choice.who} passed over {choice.share(len(swept[played]))}"
    if not swept[played] and len(possible) == 1:
        done = f"{choice.who} did not pass over {choice.share(1)}"
    if missed := len(swept[best]) - len(swept[played]):
        text = (
            f"{done}. The way to {choice.name(best)} passed over {listed(swept[best])}, and its chance of "
            f"catching him was {choice.risk(len(swept[best]))}."
        )
        verdict = choice.verdict(MISTAKE, text, best, missed / len(possible))
    elif swept[played]:
        verdict = choice.verdict(SOUND, f"{done}, and no move searched more.")
    elif choice.state.round < ROUNDS and (lost := round(gaps[played.to] - gaps[best.to])) >= 1:
        text = (
            f"{choice.who} was too far off to catch him yet. {capitalised(choice.name(best))} "
            f"was {counted(lost, 'step')} nearer to where he could be."
        )
        verdict = choice.verdict(MISTAKE, text, best, min(lost, 4) * 0.06)
    else:
        text = f"{choice.who} could not reach any circle where he could be, and no move did better."
        verdict = choice.verdict(SOUND, text)
    shown = set().union(*swept.values()) or (possible if len(possible) <= FEW else ())
    marked = [str(circle) for circle in sorted(shown)]
    return replace(verdict, marked=marked, marks="He could be here")
