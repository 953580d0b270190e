"""Builds a view field by field. Only `_secrets` and `trail_of` read what the maniac hides."""

from dataclasses import replace
from functools import lru_cache

from app.engine.game import Seats
from app.engine.last_friday.agenda import QUESTIONS, asked, yet_to_move
from app.engine.last_friday.board.geometry import PASSAGE, SWIM, Layout, ManiacStep, Sides
from app.engine.last_friday.camper.any_order import ANY_WALK, as_turn_of, walkers
from app.engine.last_friday.camper.turn import why_not, why_not_spare
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.deaths import campers_on
from app.engine.last_friday.deck import load_deck
from app.engine.last_friday.maniac.draft import Draft
from app.engine.last_friday.maniac.legal_steps import SPENDS, lit_circles
from app.engine.last_friday.maniac.turn import draft_of
from app.engine.last_friday.pieces import (
    CAMPER_SEATS,
    CAMPERS,
    CLUE,
    COLOURS,
    INVISIBLE,
    LANTERN,
    MANIAC,
    REVEAL_EVERY,
    ROUNDS,
    TWIST,
    WELCOME,
)
from app.engine.last_friday.state import EVERYONE, Leg, State, Token, Walk
from app.engine.last_friday.view import (
    Asking,
    CabinView,
    CamperView,
    DraftView,
    Held,
    LegView,
    NextReveal,
    Sheet,
    TokenView,
    View,
    WalkView,
)

VIEWERS = {(False, False): "spectator", (True, False): MANIAC, (False, True): CAMPERS, (True, True): EVERYONE}


def view_of(state: State, seats: Seats, for_bot: bool = False) -> View:
    is_maniac, is_camper = MANIAC in seats, not CAMPER_SEATS.isdisjoint(seats)
    layout, deduction, walk = state.layout, state.deduction, state.walk
    if for_bot and walk is None:
        walk = state.walks.get(min(seats))
    position = sheet = draft = None
    sides = state.sides
    if is_maniac:
        position, sheet, draft, sides = _secrets(state)
    return View(
        board=state.board,
        deck=state.deck,
        single=state.single,
        lesson=state.lesson,
        help=state.help,
        viewer=VIEWERS[is_maniac, is_camper],
        chapter=state.chapter,
        round=state.round,
        briefing=CHAPTERS[state.chapter].briefing,
        asking=_asking(state),
        walk=_walk(walk) if walk else None,
        campers=tuple([_camper(state, layout, colour) for colour in COLOURS]),
        predestined=state.predestined,
        retired=state.retired,
        tokens=tuple([_token(dot, state.tokens[dot], is_maniac, is_camper) for dot in sorted(state.tokens)]),
        cabins=_cabins(sides, state.openers),
        boat=state.boat,
        lit=tuple(sorted(lit_circles(layout, frozenset(state.dots_with(LANTERN))))),
        pile=len(state.pile),
        hand=state.hand,
        played=state.played,
        arrived=state.circle is not None,
        sightings=state.sightings,
        next_reveal=_next_reveal(state),
        scores=state.scores,
        verdict=state.verdict,
        possible=deduction.possible if deduction and (state.help or for_bot) else None,
        position=position,
        sheet=sheet,
        draft=draft,
        trail=trail_of(layout, state.trail) if is_maniac or state.verdict else None,
        deduction=deduction if for_bot else None,
        walks=tuple([_walk(state.walks[colour]) for colour in walkers(state)]),
        yet_to_move=yet_to_move(state),
    )


def _walk(walk: Walk) -> WalkView:
    steps = 0 if walk.stopped else walk.steps_left
    return WalkView(walk.colour, walk.visited, walk.moved, steps, walk.uses_left, walk.dropped)


def legs_before(state: State, delay: int) -> tuple[Leg, ...]:
    """The legs that he confirmed at least `delay` rounds before his last, counting across chapters."""

    def clock(chapter: int, round: int) -> int:
        return round + sum(score.round for score in state.scores if score.chapter < chapter)

    # Counted from his last move, or the link would catch up with him while the campers play.
    times = [clock(leg.chapter, max(leg.round, 1)) for leg in state.trail]
    return tuple(leg for leg, at in zip(state.trail, times, strict=True) if at <= times[-1] - delay)


@lru_cache(maxsize=256)
def trail_of(layout: Layout, legs: tuple[Leg, ...]) -> tuple[LegView, ...]:
    return tuple([_leg(layout, leg) for leg in legs])


@lru_cache(maxsize=8192)
def _leg(layout: Layout, leg: Leg) -> LegView:
    steps: list[ManiacStep] = []
    for key in leg.steps:
        steps.append(
            next(s for s in layout.maniac_steps[steps[-1].to if steps else leg.origin] if s.key == key)
        )
    return LegView(leg.chapter, leg.round, leg.kind, *_line(leg.origin, tuple(steps)))


def _line(
    origin: int, steps: tuple[ManiacStep, ...]
) -> tuple[tuple[int, ...], tuple[str, ...], tuple[str, ...]]:
    nodes = (str(origin), *(name for step in steps for name in (*step.via, str(step.to))))
    return (origin, *(step.to for step in steps)), tuple(step.way for step in steps), nodes


def _secrets(state: State) -> tuple[int | None, Sheet, DraftView | None, Sides]:
    task = state.agenda[0] if state.agenda else None
    draft = draft_of(state, task) if task and task.kind == "prowl" else None
    spent = draft.prowl.spent if draft and draft.prowl else state.spent
    position = draft.origin if draft else state.circle

    def excuse(token: str) -> str | None:
        if token == TWIST and not CHAPTERS[state.chapter].allows_twist(state):
            return "It is of no use in this chapter."
        if draft:
            return draft.why_not(token)
        if token == INVISIBLE:
            return None if task and task.kind == "vanish" else "Nothing is about to show you."
        return "It can be played only with your move."

    delayed = CHAPTERS[state.chapter].briefing.delayed and _next_reveal(state) is not None
    sheet = Sheet(
        tuple([_held(token, excuse(token)) for token in state.hand]),
        not spent & SPENDS[SWIM],
        not spent & SPENDS[PASSAGE],
        (state.due or position) if delayed else None,
    )
    if draft is None:
        return position, sheet, None, state.sides
    return position, sheet, _draft(draft), draft.terrain.layout.sides


def _draft(draft: Draft) -> DraftView:
    prowl = draft.prowl
    if prowl is None or draft.origin is None:
        return DraftView(None, (), (), (), draft.pace, False, (), False, None, None, None, (), ())
    report = draft.report()
    shown = [circle for circle in (*report.shown, report.at_trap, report.revealed) if circle]
    return DraftView(
        prowl.circle,
        *_line(draft.origin, draft.steps),
        steps_left=draft.pace + prowl.rage - prowl.steps if draft.onward() else 0,
        complete=draft.complete,
        victims=tuple(campers_on(draft.state, prowl.crossed)),
        decisive=draft.decisive,
        token=draft.token,
        axed=draft.axed,
        trap=draft.trap,
        doused=prowl.doused,
        shown=tuple(dict.fromkeys(shown)),
    )


def _asking(state: State) -> Asking | None:
    if not state.agenda:
        return None
    task = state.agenda[0]
    kind = "walk" if task == ANY_WALK else task.kind
    text = QUESTIONS[task.kind].prompt(state, task)
    excuse = why_not_spare(state, task) if kind == "spare" else None
    return Asking(kind, asked(state), text, task.subject, task.dot or None, excuse)


def _next_reveal(state: State) -> NextReveal | None:
    moved = not any(task.kind in ("prowl", "maniac_turn") and not task.subject for task in state.agenda)
    next_move = state.round + moved
    round = next_move + -next_move % REVEAL_EVERY
    scored = bool(state.scores) and state.scores[-1].chapter == state.chapter
    if round > ROUNDS or scored or state.verdict:
        return None
    return NextReveal(round, round - REVEAL_EVERY if CHAPTERS[state.chapter].briefing.delayed else round)


def _camper(state: State, layout: Layout, colour: str) -> CamperView:
    camper = state.campers[colour]
    own = as_turn_of(state, colour) if camper.tokens else state
    held = tuple([(face, why_not(own, colour, face)) for face in camper.tokens])
    place = layout.area(camper.dot) if camper.dot else None
    predestined = colour == state.predestined
    seen = _camper_view(
        state.deck, colour, camper.card, camper.status, camper.dot, place, held, camper.key, predestined
    )
    return replace(seen, afloat=True) if camper.afloat else seen


@lru_cache(maxsize=2048)
def _camper_view(
    deck: str,
    colour: str,
    card: str,
    status: str,
    dot: str | None,
    place: str | None,
    held: tuple[tuple[str, str | None], ...],
    key: str | None,
    predestined: bool,
) -> CamperView:
    name = load_deck(deck)[card].name if card else colour.title()
    tokens = tuple(_held(*each) for each in held)
    return CamperView(colour, card or None, name, status, dot, place, tokens, key, predestined)


@lru_cache(maxsize=256)
def _held(token: str, excuse: str | None) -> Held:
    return Held(token, excuse)


@lru_cache(maxsize=8192)
def _token(dot: str, token: Token, is_maniac: bool, is_camper: bool) -> TokenView:
    known = True
    if token.kind == WELCOME:
        known = is_maniac
    elif token.kind == CLUE:
        known = token.known_to == EVERYONE or (is_camper and (is_maniac or token.known_to == CAMPERS))
    return TokenView(dot, token.kind, token.face if known and token.face else None, bool(token.known_to))


@lru_cache(maxsize=256)
def _cabins(sides: Sides, openers: tuple[str | None, ...]) -> tuple[CabinView, ...]:
    return tuple(CabinView(*cabin) for cabin in zip(COLOURS, sides, openers, strict=True))
