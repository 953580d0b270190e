"""Standing orders: which offered action carries a plan on, and when it stops to ask.

A plan spends no token and picks nothing up. A camper's stops only on public facts, since he can see it pause.
"""

from collections.abc import Sequence

from app.engine.game import Action
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.pieces import MANIAC, REVEAL_EVERY, ROUNDS
from app.engine.last_friday.state import DEAD, SHELTERED
from app.engine.last_friday.travel.footing import Footing
from app.engine.last_friday.travel.reach import campers_reach
from app.engine.last_friday.travel.routes import maniac_way, route_to
from app.engine.last_friday.view import View
from app.engine.narration import listed
from app.engine.plans import ARRIVED, NoWay, Plan, Planner, Route, Step, Stop

NEARBY = 3  # his steps from the black pawn, with help off
DELAY = 1  # turns that a plan may lose before it counts as blocked

BLOCKED = Stop("blocked", "The way is blocked.")


class CampPlanner(Planner[View]):
    def route(self, view: View, seat: str, to: str) -> Route:
        return route_to(view, seat, to)

    def plan(self, view: View, seat: str, to: str) -> Plan:
        route = route_to(view, seat, to)
        if not route.turns:
            raise NoWay("You are there already.")
        notes = {"dead": " ".join(_dead(view)), "from": _whereabouts(view, seat)}
        return Plan(to, {"chapter": view.chapter, "spare": route.spare, **notes})

    def goals_at(self, view: View, seat: str, place: str) -> Sequence[str]:
        return next((dots for circle, dots in view.layout.dots_of.items() if str(circle) == place), (place,))

    def is_at(self, view: View, seat: str, place: str) -> bool:
        return place == (str(view.position) if seat == MANIAC else view.camper(seat).dot)

    def stands(self, view: View, seat: str, plan: Plan) -> bool:
        playing = seat == MANIAC or view.camper(seat).status not in (DEAD, SHELTERED)
        return playing and view.chapter == plan.notes["chapter"] and view.verdict is None

    def follow(self, view: View, seat: str, plan: Plan, actions: Sequence[Action]) -> Step | Stop | None:
        if died := [view.camper(c).name for c in _dead(view) if c not in str(plan.notes["dead"]).split()]:
            return Stop("death", f"{listed(died)} {'is' if len(died) == 1 else 'are'} dead.")
        try:
            route = route_to(view, seat, plan.to)
        except NoWay:
            return BLOCKED
        pencilled = view.draft is not None and len(view.draft.circles) > 1
        if not (route.turns or pencilled):
            return Stop(ARRIVED, "You have arrived.")
        if not (actions and view.asking and view.asking.kind in ("walk", "prowl")):
            return None
        # What was there to decide when the plan was made, its person has seen.
        unmoved = _whereabouts(view, seat) == plan.notes["from"]
        if pencilled:
            return _offered(actions, "end") if _plain_step(view) and not unmoved else None
        spare = int(plan.notes["spare"])
        if route.spare < spare - DELAY or route.spare < 0 <= spare:
            late = f"The way is blocked, and you would now arrive in round {ROUNDS - route.spare}."
            return Stop("blocked", late if route.spare >= 0 else "The way is blocked, and time is too short.")
        if seat == MANIAC:
            return _prowl(view, int(plan.to), actions)
        return (None if unmoved else _underfoot(actions)) or _walk(view, seat, route, actions)


def _dead(view: View) -> list[str]:
    return [camper.colour for camper in view.campers if camper.status == DEAD]


def _whereabouts(view: View, seat: str) -> str:
    if seat != MANIAC:
        return view.camper(seat).dot or ""
    return f"{view.round} {view.draft.circles}" if view.draft else ""


def _plain_step(view: View) -> bool:
    """Whether his draft is such as a plan writes. Anything more is his own, and his to confirm."""
    draft = view.draft
    return draft is not None and len(draft.circles) == 2 and not (draft.token or draft.trap or draft.victims)


def _offered(actions: Sequence[Action], kind: str) -> Step | None:
    return next((Step(action) for action in actions if action.kind == kind), None)


def _underfoot(actions: Sequence[Action]) -> Stop | None:
    if _offered(actions, "take"):
        return Stop("pickup", "There is something to pick up.")
    return Stop("pickup", "Your key fits this door.") if _offered(actions, "open") else None


def _walk(view: View, colour: str, route: Route, actions: Sequence[Action]) -> Step | Stop:
    walk, left = view.walk_of(colour), Footing.of(view, colour).steps_to(route.to)
    assert walk
    if route.places[0] not in left:  # it walks up to the corpse that only the Shovel gets past
        left = Footing.of(view, colour, digs=True).steps_to(route.to)
    here = len(route.places)
    moves = [a for a in actions if a.kind == "move" and not a.detail["buries"]]
    nearest = min([left.get(move.detail["to"], here) for move in moves], default=here)
    if nearest >= here:
        return (_offered(actions, "end") if walk.moved else None) or BLOCKED
    # Of the moves that get as near, the one along the route that was shown comes first.
    best = [move for move in moves if left.get(move.detail["to"]) == nearest]
    best.sort(key=lambda move: (len(move.detail["dots"]), not set(move.detail["dots"]) <= set(route.places)))
    for move in best:
        if not _danger(view, move):
            steps_to_spare = nearest == 0 and len(move.detail["dots"]) < walk.steps_left
            return Step(move, {} if steps_to_spare else {"end": True})
    return Stop("danger", _danger(view, best[0]))


def _danger(view: View, move: Action) -> str:
    chapter, detail = CHAPTERS[view.chapter], move.detail
    if view.help:
        fatal = detail["exposed"] or (detail["risky"] and chapter.dies_crossing(move.seat, view.predestined))
        return "The next move could be fatal." if fatal else ""
    if not chapter.maniac_kills:
        return ""
    circles = {circle for dot in detail["dots"] for circle in view.layout.circles_of[dot]}
    for sighting in reversed(view.sightings):
        away = view.layout.circle_distances(sighting.circle)
        recent = view.round - sighting.seen <= REVEAL_EVERY
        if recent and any(away.get(circle, NEARBY + 1) <= NEARBY for circle in circles):
            return f"He was shown nearby, on {sighting.circle}."
    return ""


def _prowl(view: View, goal: int, actions: Sequence[Action]) -> Step | Stop | None:
    steps = {action.key: action for action in actions if action.kind == "step"}
    if not steps:  # he has a start to pick, or Plot Twist to think about
        return None
    if CHAPTERS[view.chapter].maniac_kills and any(step.detail["victims"] for step in steps.values()):
        return Stop("chance", "A camper is one step away.")
    step = steps[f"step:{maniac_way(view, goal)[1][0].key}"]
    if step.detail["victims"] or step.detail["circle"] in campers_reach(view):
        return Stop("danger", "The next step could be fatal.")
    return Stop("danger", "The next step is into the light.") if step.detail["lit"] else Step(step)
