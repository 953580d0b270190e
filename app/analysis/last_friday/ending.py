"""How the chapter that decided the game went, in a few sentences for somebody new to it."""

from dataclasses import dataclass, field

from app.analysis.last_friday.distances import camper_steps, his_steps, is_hunted, principals
from app.analysis.last_friday.verdict import counted
from app.engine.game import Event
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.state import State
from app.engine.narration import capitalised, listed


@dataclass(slots=True)
class Ending:
    """Is shown each state and event of one chapter."""

    chapter: int
    killed: list[str] = field(default_factory=list)
    benighted: list[str] = field(default_factory=list)
    nearest: tuple[int, int] | None = None  # the hunter's fewest steps from a clash, and in which round

    def see(self, state: State) -> None:
        dots = [dot for colour in principals(state) if (dot := state.campers[colour].dot)]
        if dots and state.circle and state.round:
            layout, circle = state.layout, state.circle
            steps = min(
                camper_steps(layout, dot, circle) if is_hunted(state) else his_steps(layout, circle, dot)
                for dot in dots
            )
            self.nearest = min(self.nearest or (steps, state.round), (steps, state.round))

    def hear(self, before: State, event: Event) -> None:
        if event.kind == "kill":
            dead = self.benighted if event.data["cause"] == "night" else self.killed
            dead.append(before.name(event.data["colour"]))

    def summary(self, last: State) -> str:
        if last.verdict is None:
            return ""
        course = self._course(last, last.verdict.side)
        told = [CHAPTERS[self.chapter].briefing.hunt, course, last.verdict.summary]
        return " ".join(filter(None, told))

    def _course(self, last: State, winner: str) -> str:
        if self.chapter == 1:
            deaths = [f"he killed {listed(self.killed)}"] if self.killed else []
            deaths += [f"night caught {listed(self.benighted)} outside"] if self.benighted else []
            return f"{capitalised(', and '.join(deaths))}." if deaths else ""
        if (winner == MANIAC) != is_hunted(last):
            return f"It lasted {counted(last.round, 'round')}." if last.round else ""
        if self.nearest is None:
            return ""
        steps, round = self.nearest
        return f"The hunt came nearest in round {round}: {counted(steps, 'step')}."
