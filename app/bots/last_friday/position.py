"""A view, reduced to what the bots reason about. A search copies one and plays on in the copy."""

from dataclasses import dataclass, replace
from zlib import crc32

from app.bots.last_friday.reach import Footpaths, Haunts, footpaths, haunts
from app.bots.last_friday.sitting import NOT_SEEN, Sitting, sitting
from app.engine.last_friday.board.geometry import PASSAGE, SWIM, Layout, mask_of
from app.engine.last_friday.camper.turn import PACE
from app.engine.last_friday.chapters import CHAPTERS
from app.engine.last_friday.deck import Ability, load_deck
from app.engine.last_friday.deduction import Deduction
from app.engine.last_friday.maniac.legal_steps import SPENDS
from app.engine.last_friday.pieces import CLUE, CORPSE, ITEM, KEY, ROUNDS, SHOVEL, TRAP, WELCOME
from app.engine.last_friday.state import AFOOT, WAITING
from app.engine.last_friday.view import View

ARRIVAL, CHASE, MASSACRE, FINAL = 1, 2, 3, 4


@dataclass(slots=True)
class Pawn:
    """A camper who is still in play. A newcomer is counted as standing at the entrance."""

    colour: str
    dot: str
    ability: Ability
    tokens: tuple[str, ...]
    key: str | None
    waiting: bool

    def pace(self, round: int) -> int:
        return PACE + (round in self.ability.spurt_rounds) - self.waiting


@dataclass(slots=True)
class Position:
    chapter: int
    round: int
    single: bool
    layout: Layout
    pawns: list[Pawn]  # in turn order
    predestined: str | None
    corpses: frozenset[str]
    traps: frozenset[str]
    boat: tuple[str, ...]
    welcomes: dict[str, str | None]  # dot to face, which only the maniac knows
    keys: dict[str, str]  # dot to colour
    clues: frozenset[str]  # the dots with something to pick up
    openers: dict[str, str]  # cabin to camper
    hand: tuple[str, ...]
    lit: int
    possible: int  # where the campers know that he could be, or could start
    arrived: bool
    haunts: Haunts
    circle: int | None  # the maniac's own knowledge: where he is, and what the next reveal will show
    due: int | None
    deduction: Deduction | None
    sitting: Sitting = NOT_SEEN
    shovels: frozenset[str] = frozenset()  # the dots with a Clue that is, or may be, a Shovel
    hunch: int = 0  # differs from team to team, and is all that campers with no memory can agree on

    @classmethod
    def of(cls, view: View) -> "Position":
        layout, deck = view.layout, load_deck(view.deck)
        entrance = layout.board.survey.entrance.dot
        pawns = [
            Pawn(
                camper.colour,
                camper.dot or entrance,
                deck[camper.card].ability,
                tuple(held.token for held in camper.tokens),
                camper.key,
                camper.status == WAITING,
            )
            for camper in view.campers
            if camper.card and camper.status in (AFOOT, WAITING)
        ]
        if view.walks and view.walk:  # in free order, those who have moved count as earlier in the round
            places = dict.fromkeys(view.yet_to_move, 2) | {view.walk.colour: 1}
            pawns.sort(key=lambda pawn: places.get(pawn.colour, 0))
        traps = frozenset(token.dot for token in view.tokens if token.kind == TRAP)
        shut = layout.camper_side_circles if view.chapter == ARRIVAL else frozenset()
        return cls(
            view.chapter,
            view.round,
            view.single,
            layout,
            pawns,
            view.predestined,
            frozenset(token.dot for token in view.tokens if token.kind == CORPSE),
            traps,
            (view.boat,) if view.boat else (),
            {token.dot: token.face for token in view.tokens if token.kind == WELCOME},
            {token.dot: token.face for token in view.tokens if token.kind == KEY and token.face},
            frozenset(token.dot for token in view.tokens if token.kind in (CLUE, ITEM)),
            {cabin.colour: cabin.opener for cabin in view.cabins if cabin.opener},
            view.hand,
            mask_of(view.lit),
            mask_of(view.possible or CHAPTERS[view.chapter].starts(layout)),
            view.arrived,
            haunts(layout, traps, shut, _spent(view)),
            view.position,
            view.sheet.due if view.sheet else None,
            view.deduction,
            sitting(layout, view.sightings),
            frozenset(t.dot for t in view.tokens if t.kind in (CLUE, ITEM) and t.face in (None, SHOVEL)),
            crc32(" ".join([str(camper.card) for camper in view.campers]).encode()),
        )

    def copy(self) -> "Position":
        return replace(
            self,
            pawns=[replace(pawn) for pawn in self.pawns],
            welcomes=dict(self.welcomes),
            keys=dict(self.keys),
            openers=dict(self.openers),
        )

    @property
    def hunted(self) -> bool:
        """Whether it is the campers who are hunted."""
        return self.chapter in (ARRIVAL, MASSACRE)

    @property
    def rounds_left(self) -> int:
        """After this one."""
        return ROUNDS - self.round

    @property
    def paths(self) -> Footpaths:
        return footpaths(self.layout, self.corpses, self.boat)

    def paths_of(self, pawn: Pawn) -> Footpaths:
        """With what this camper's card and Shovel allow."""
        digs = SHOVEL in pawn.tokens or pawn.ability.passes_corpses
        launches = self.layout.board.pier_dots if pawn.ability.swims else self.boat
        return footpaths(self.layout, frozenset() if digs else self.corpses, launches)

    def reach_of(self, pawn: Pawn) -> tuple[int, ...]:
        """The circles that this camper can pass over within 0, 1, 2... steps, digging if able."""
        return self.paths_of(pawn).reach[pawn.dot]

    def pawn(self, colour: str | None) -> Pawn:
        return next(pawn for pawn in self.pawns if pawn.colour == colour)

    def dots(self) -> frozenset[str]:
        return frozenset(pawn.dot for pawn in self.pawns if not pawn.waiting)

    def prey(self) -> list[Pawn]:
        """The campers whom he is after."""
        return [pawn for pawn in self.pawns if self.predestined in (None, pawn.colour)]

    def door(self, cabin: str) -> str:
        return self.layout.board.survey.cabins[cabin].door


def _spent(view: View) -> frozenset[str]:
    """The once-a-chapter ways that are gone. The campers know it once every history has used one."""
    if view.sheet is None:
        known = view.deduction
        if not (known and known.histories):
            return frozenset()
        return frozenset(
            way for way in (SWIM, PASSAGE) if all(spent & SPENDS[way] for _, spent in known.states())
        )
    left = {SWIM: view.sheet.may_swim, PASSAGE: view.sheet.may_use_passage}
    return frozenset(way for way, may in left.items() if not may)
