"""Everything on the board that is placed by choice. The seed fills in the forest trails between.

Points are x + yj, from the top left corner.
"""

from dataclasses import dataclass
from typing import Literal

from tools.camp.geometry import Box

Side = Literal["campers", "maniac"]


@dataclass(frozen=True)
class Area:
    name: str
    centre: complex

    @property
    def clearing(self) -> Box:
        """The ground kept free for the landmark and, under it, the name."""
        return Box(self.centre, 170, 136)

    @property
    def label(self) -> complex:
        return self.centre + 56j


@dataclass(frozen=True)
class Cabin:
    centre: complex

    @property
    def frame(self) -> Box:
        return Box(self.centre, 200, 140)

    @property
    def door(self) -> complex:
        return self.centre + 96j

    @property
    def axe(self) -> complex:
        return self.door + (66 + 8j)

    @property
    def porch(self) -> complex:
        """The circle on the other side of the door from the axe."""
        return self.door + (-66 + 8j)


@dataclass(frozen=True)
class FastPath:
    favours: Side
    stops: tuple[complex, ...]  # one step apart for the side that it favours


@dataclass(frozen=True)
class Pier:
    circle: complex  # one of SHORE_TRAIL
    dot: complex
    mooring: complex


REVISION = "camp-1"
NAME = "Camp Stillwater"
WIDTH, HEIGHT = 2000, 1400
CIRCLES = 201

# Moving any of these marks the nearest dot instead, and leaves the trails as they are.
CAMPER_STARTS = {
    "red": 700 + 560j,
    "yellow": 1080 + 500j,
    "green": 1420 + 760j,
    "blue": 1170 + 960j,
    "brown": 650 + 880j,
}
WELCOME_DOTS = (
    600 + 690j,
    760 + 470j,
    945 + 560j,
    1220 + 500j,
    1400 + 630j,
    1380 + 880j,
    1245 + 880j,
    1020 + 990j,
    820 + 990j,
    710 + 860j,
)

# Moving anything below redraws the trails.
SEED = 9
DOT_JUNCTIONS = 22
BARE_FORKS = 7

LAKE = "lake"
AREAS = {
    "chapel": Area("the Chapel", 125 + 105j),
    "graveyard": Area("the Graveyard", 700 + 215j),
    "mine": Area("the Old Mine", 1875 + 105j),
    "campfire": Area("the Campfire", 965 + 385j),
    "tower": Area("the Water Tower", 1520 + 345j),
    "archery": Area("the Archery Range", 120 + 730j),
    LAKE: Area("the Lake", 1005 + 700j),
    "marsh": Area("the Marsh", 1600 + 860j),
    "bus": Area("the Wrecked Bus", 880 + 1160j),
    "gate": Area("the Gate", 125 + 1225j),
    "sawmill": Area("the Sawmill", 1875 + 1295j),
}
CABINS = {
    "red": Cabin(230 + 350j),
    "yellow": Cabin(1250 + 105j),
    "green": Cabin(1810 + 560j),
    "blue": Cabin(1370 + 1190j),
    "brown": Cabin(350 + 970j),
}

# Circles, clockwise from the west pier. The water lies just inside them.
SHORE_TRAIL = (
    655 + 735j,
    690 + 630j,
    780 + 565j,
    890 + 550j,
    1000 + 580j,
    1110 + 565j,
    1220 + 570j,
    1315 + 630j,
    1350 + 735j,
    1300 + 835j,
    1205 + 895j,
    1095 + 915j,
    980 + 905j,
    870 + 925j,
    760 + 905j,
    675 + 840j,
)
PIERS = {
    "106": Pier(655 + 735j, 765 + 738j, 775 + 782j),
    "109": Pier(1000 + 580j, 1003 + 680j, 1062 + 672j),
    "111": Pier(1350 + 735j, 1240 + 730j, 1228 + 686j),
    "123": Pier(980 + 905j, 975 + 812j, 916 + 822j),
}
MANIAC_STARTS = {"2": 420 + 70j, "6": 1000 + 65j, "132": 1930 + 880j, "150": 70 + 1030j, "196": 1600 + 1335j}

ENTRANCE = 250 + 1290j
ENTRANCE_CIRCLES = (290 + 1225j, 325 + 1335j)
QUEUE = tuple(complex(40 + 40 * place, 1345) for place in range(5))

# One for each side in each quarter of the camp.
FAST_PATHS = (
    FastPath("maniac", (420 + 70j, 465 + 255j, 570 + 410j)),
    FastPath("maniac", (1470 + 120j, 1650 + 200j, 1770 + 350j)),
    FastPath("maniac", (1930 + 880j, 1800 + 1020j, 1620 + 1100j)),
    FastPath("maniac", (400 + 1210j, 560 + 1310j, 750 + 1330j)),
    FastPath("campers", (260 + 620j, 425 + 600j, 580 + 530j)),
    FastPath("campers", (1150 + 380j, 1305 + 440j, 1450 + 530j)),
    FastPath("campers", (1110 + 1060j, 1270 + 1010j, 1440 + 1010j)),
    FastPath("campers", (500 + 800j, 575 + 950j, 640 + 1105j)),
)

# The number that ends each line of the reading order, top to bottom.
ROW_ENDS = (14, 31, 48, 66, 83, 100, 116, 132, 149, 166, 184, 201)
# Circles numbered by choice, so that the numbers fixed by the rulebook fall in sequence.
WAYMARKS = {"1": 290 + 75j, "107": 780 + 565j, "108": 890 + 550j, "110": 1220 + 570j}
