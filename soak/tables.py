"""The tables that are played, and setting them up."""

from dataclasses import dataclass, field

from soak.cluster import Launch
from tests.client import CAMPERS, Table
from tests.receivers import Phone, Receiver

SLEEPER = "Zed"  # never moves, so that his clock runs out


@dataclass(frozen=True)
class Setup:
    game: str
    options: dict[str, str | int]
    seats: dict[str, list[str]]  # bots have the rest
    length: int = 40  # people's actions before the first game is conceded, where the rules allow it
    pace: str = "live"  # a slow table has a webhook and no sockets
    clock: int = 0
    plans: bool = False
    pushes: bool = False

    @property
    def bot(self) -> str:
        """The cheapest level that thinks in a bot process."""
        return "easy" if self.game == "last-friday" else "normal"

    @property
    def moves_for_people(self) -> bool:
        return self.plans or bool(self.clock) or self.pace == "slow"


_SLEEPY_CAMP = {"Ann": ["red"], SLEEPER: ["yellow"]}
SETUPS = (
    Setup("last-friday", {"chapters": "1"}, {"Ann": CAMPERS[:2], "Ben": CAMPERS[2:4]}, plans=True),
    Setup("last-friday", {}, {"Ann": ["maniac"], "Ben": CAMPERS}, length=6, pushes=True),
    Setup("last-friday", {"chapters": "2"}, _SLEEPY_CAMP, length=3, pace="slow", clock=5, pushes=True),
    Setup("freddy", {"players": 3}, {"Ann": ["p1"], SLEEPER: ["p2"]}, clock=5),
    Setup("freddy", {"players": 3}, {"Ann": ["p1"], "Ben": ["p2"]}),
    Setup("weeping-oaks", {"players": 3}, {"Ann": ["p1"], "Ben": ["p2"]}, pace="slow", pushes=True),
    Setup("final-girl", {}, {"Ann": ["girl"]}, pushes=True),
)


@dataclass
class Seated:
    setup: Setup
    id: str
    tokens: dict[int, str]  # of those who move, by player
    phones: dict[int, Phone] = field(default_factory=dict)
    webhook: str = ""  # its path at the receiver

    def __str__(self) -> str:
        return f"Table {self.id} ({self.setup.game}, {self.setup.pace})"


def seat(setup: Setup, server: Launch, receiver: Receiver) -> Seated:
    table = Table(server, setup.game, setup.options, setup.seats, start=False)
    awake = {person.id: person for name, person in table.people.items() if name != SLEEPER}
    seated = Seated(setup, table.id, {player: person.token for player, person in awake.items()})
    table.host.do("PATCH", "", {"pace": setup.pace, "clock": setup.clock})
    if setup.pushes:
        seated.phones = {player: Phone(receiver).of(person) for player, person in awake.items()}
    if setup.pace == "slow":
        seated.webhook = f"/channel/{table.id}"
        table.host.do("PUT", "webhook", {"url": receiver.url + seated.webhook})
    for place in table.host.look()["seats"]:
        if not any(place["id"] in held for held in setup.seats.values()):
            table.host.do("PUT", f"seats/{place['id']}", {"bot": setup.bot})
    table.host.do("POST", "start")
    return seated
