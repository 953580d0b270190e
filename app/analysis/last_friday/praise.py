"""Turns that deserve a good word. Unlike a verdict, praise may use what the player could not know."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.analysis.last_friday import maniac_turns
from app.analysis.last_friday.camper_turns import Path, deadly_dots, paths
from app.analysis.last_friday.distances import camper_steps, his_steps, is_hunted, principals, whereabouts
from app.analysis.last_friday.maniac_turns import Way
from app.analysis.last_friday.verdict import camper_name, counted, number
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.pieces import INVISIBLE, SHADOW
from app.engine.last_friday.state import State

BLUFF, ESCAPE = "bluff", "escape"


@dataclass(frozen=True, slots=True)
class Feat:
    """Of each kind, the one with the highest `merit` is told."""

    kind: str
    merit: float
    text: str
    marked: Sequence[str] = ()


def camper_escape(state: State, colour: str, played: Path) -> Feat | None:
    if is_hunted(state) or state.circle is None or state.deduction is None:
        return None
    circle = state.circle
    if CHAPTERS[state.chapter].crossing_kills(state, colour) and circle in played.circles:
        return None
    who, dots = camper_name(state, colour), {path.to for path in (played, *paths(state, colour))}
    deadly = deadly_dots(state, colour, circle, dots)
    fatal, steps = sorted(deadly), his_steps(state.layout, circle, played.to)
    if played.to in deadly:
        text = f"{who} stopped where the maniac, on {circle}, could kill, and lived."
        return Feat(ESCAPE, 0.5, text, fatal)
    if fatal:
        text = (
            f"With the maniac on {circle}, {number(len(fatal))} of the {number(len(dots))} dots open to "
            f"{who} meant death. {state.name(colour)} found a safe one."
        )
        return Feat(ESCAPE, 0.3 + len(fatal) / len(dots), text, fatal)
    return Feat(
        ESCAPE, 0.3 / steps, f"{who} slipped by, {counted(steps, 'step')} from the maniac on {circle}."
    )


def maniac_escape(state: State, played: Way) -> Feat | None:
    if not is_hunted(state) or not (hunters := principals(state)):
        return None
    reach = maniac_turns.hunters_reach(state)
    ends = {
        way.to for way in (played, *maniac_turns.ways(state, int(played.nodes[0]))) if not way.needs_speed
    }
    fatal = [str(circle) for circle in sorted(ends & reach.keys())]
    if played.to in reach:
        hunter = camper_name(state, reach[played.to])
        text = f"{hunter} could have reached the maniac on {played.to}, and did not."
        return Feat(ESCAPE, 0.4 + len(fatal) / len(ends), text, fatal)
    if fatal:
        text = (
            f"The hunt could reach {number(len(fatal))} of the {number(len(ends))} circles open to the "
            f"maniac. He slipped out by {played.to}."
        )
        return Feat(ESCAPE, 0.3 + len(fatal) / len(ends), text, fatal)
    steps, colour = min((camper_steps(state.layout, whereabouts(state, c), played.to), c) for c in hunters)
    text = f"The maniac got by on {played.to}, {counted(steps, 'step')} from {camper_name(state, colour)}."
    return Feat(ESCAPE, 0.3 / steps, text)


def bluff(before: State, after: State, played: Way) -> Feat | None:
    """A trick counts for more the more circles it leaves in doubt, and the nearer the campers are."""
    campers = principals(after)
    if after.deduction is None or after.chapter != before.chapter or not campers:
        return None
    doubt = len(after.deduction.histories)
    if doubt < 2:
        return None
    steps, colour = min((his_steps(after.layout, played.to, whereabouts(after, c)), c) for c in campers)
    token = after.played[-1].token if len(after.played) > len(before.played) else None
    shown = after.sightings[-1] if after.sightings else None
    truth = before.due if CHAPTERS[before.chapter].briefing.delayed else played.to
    trodden = [leg.origin for leg in before.trail[-2:] if leg.chapter == before.chapter and leg.steps]
    if token == SHADOW and shown and shown.circle != truth:
        daring, trick = 4, f"used Shadow to show {shown.circle} in place of {truth}, and stood on {played.to}"
    elif token == INVISIBLE:
        daring, trick = 3, f"turned Invisible and stood on {played.to}"
    elif shown and shown.circle == played.to and shown.seen < before.round:
        daring, trick = 3, f"went back to {played.to}, the very circle where he was last shown"
    elif played.to in trodden:
        daring, trick = 2, f"doubled back to {played.to}"
    else:
        daring, trick = 1, f"crept to {played.to}"
    text = (
        f"The maniac {trick}, {counted(steps, 'step')} from {camper_name(after, colour)}. "
        f"For all the campers knew, he was on any of {number(doubt)} circles."
    )
    return Feat(BLUFF, daring * doubt**0.5 / (steps + 1), text)
