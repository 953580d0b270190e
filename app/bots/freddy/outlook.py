"""A view as one seat reads it: its hand, who is where, and where a roll may lead."""

from collections import Counter
from collections.abc import Sequence

from app.engine.freddy.cards import trio
from app.engine.freddy.deck_a import MIRROR
from app.engine.freddy.house import BOILER_ROOM, HOUSES, Sign, Space
from app.engine.freddy.view import View
from app.engine.game import Action


class Outlook:
    def __init__(self, view: View, actions: Sequence[Action]) -> None:
        self.view = view
        self.actions = actions
        self.seat = actions[0].seat
        self.house = HOUSES[view.revision]
        self.hand = [card.id for hand in view.hands if hand.seat == self.seat for card in hand.cards]
        self.spaces = {p.seat: p.space for p in view.players if p.alive and p.space is not None}
        self.rivals = {p.seat: p for p in view.players if p.alive and p.seat != self.seat}
        self.is_freddy = view.freddy == self.seat
        suspects = [player.seat for player in view.players if player.odds > 0]
        self.freddy = suspects[0] if len(suspects) == 1 else None
        self.is_armed = MIRROR in self.hand or bool(trio(self.hand))

    @property
    def here(self) -> int:
        return self.spaces[self.seat]

    def offered(self, kind: str) -> list[Action]:
        return [action for action in self.actions if action.kind == kind]

    def company(self, space: int) -> list[str]:
        return [rival for rival in self.rivals if self.house.together(space, self.spaces[rival])]

    def destination(self, action: Action) -> int:
        """Where a tale or one of Freddy's own moves ends."""
        if "target" in action.detail:
            return self.spaces[action.detail["target"]]
        return self.house.rooms[action.detail["room"]].door if "room" in action.detail else self.here

    def landings(self, origin: int) -> list[tuple[Space, int, float]]:
        """Each space that a roll can stop on, where that leaves this seat, and its chance."""
        chances: Counter[int] = Counter()
        for die in range(1, 7):
            space = self.house.ahead(origin, die)
            if space.sign is Sign.ROLL_AGAIN:
                for again in range(1, 7):
                    chances[self.house.ahead(space.number, again).number] += 1
            else:
                chances[space.number] += 6
        spaces = self.house.spaces
        return [
            (spaces[number], self._after(spaces[number]), count / 36) for number, count in chances.items()
        ]

    def _after(self, space: Space) -> int:
        if space.sign is not Sign.TRAP_DOOR:
            return space.number
        if self.view.exposed and self.view.freddy:
            return space.number if self.is_freddy else self.spaces[self.view.freddy]
        return self.house.rooms[BOILER_ROOM].door

    def steps(self, origin: int, goal: int) -> int:
        return (goal - origin) % len(self.house.spaces)
