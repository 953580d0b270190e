"""Boards small enough to reason about, so that rule tests do not depend on the real camp.

RING is one loop, d1 1 d2 2 ... d24 24 and back to d1: a camper passes over circle N between dN and dN+1,
and the maniac passes over dN between circles N-1 and N. It is bare from d1 to d13. Further on:

- circles 13 to 17 are the axe circles of the red to brown cabins, with doors `red-door` and so on;
- inside on the camper side: door, `red-a`, circle 31, `red-b`, `red-c` (yellow has 32, and so on);
- inside on the maniac side: door, circle 31 with the trapdoor, `red-a`;
- circles 18, 19 and 20 have the piers `p18`, `p19` and `p20`;
- `d22` has a twin, `e22`, on a second trail from 21 to 22, and `e23` follows `d23` on the same trail;
- the entrance is `gate`, off circle 24.
"""

from random import Random

from app.engine.last_friday.board.geometry import add_board
from app.engine.last_friday.pieces import COLOURS

ORIGIN = {"x": 0, "y": 0}


def nodes(trails, but=()):
    names = dict.fromkeys(name for trail in trails for name in trail if name not in but)
    kinds = {name: "circle" if name.isdecimal() else "fork" if name[0] == "f" else "dot" for name in names}
    return {name: {"kind": kinds[name], "x": x, "y": 0, "area": "wood"} for x, name in enumerate(names)}


def cabin(colour, axe, inside):
    door = f"{colour}-door"
    lit = [[door, f"{colour}-a", str(inside), f"{colour}-b", f"{colour}-c"]]
    dark = [[door, str(inside), f"{colour}-a"]]
    return {
        "door": door,
        "axe": axe,
        "frame": {**ORIGIN, "width": 1, "height": 1},
        "camper_side": {"nodes": nodes(lit, [door]), "trails": lit},
        "maniac_side": {"nodes": nodes(dark, [door]), "trails": dark, "trapdoor": inside},
    }


def board_file(revision, trails, axes, piers, starts, gate):
    trails = [
        *trails,
        *([str(axe), f"{colour}-door"] for colour, axe in zip(COLOURS, axes, strict=False)),
        *([str(circle), f"p{circle}"] for circle in piers),
        [str(gate), "gate"],
    ]
    return {
        "revision": revision,
        "name": revision,
        "width": 100,
        "height": 100,
        "nodes": nodes(trails),
        "trails": trails,
        "areas": {"wood": {"name": "the Wood", **ORIGIN}},
        "piers": [{"dot": f"p{circle}", "circle": circle, "mooring": ORIGIN} for circle in piers],
        "maniac_starts": starts,
        "entrance": {"dot": "gate"},
        "cabins": {COLOURS[i]: cabin(COLOURS[i], axe, 31 + i) for i, axe in enumerate(axes)},
    }


def ring_file():
    loop = [name for n in range(1, 25) for name in (f"d{n}", *["e23"] * (n == 23), str(n))]
    return board_file("ring", [[*loop, "d1"], ["21", "e22", "22"]], range(13, 18), [18, 19, 20], [2, 6], 24)


RING = add_board(ring_file()).survey.revision


def tangle(seed):
    """A random board of a dozen circles: a loop with short cuts, forks, three cabins and three piers."""
    rng = Random(seed)
    loop = [*map(str, range(1, 12)), *(f"d{n}" for n in range(1, 17)), "f1", "f2"]
    rng.shuffle(loop)
    trails = [[*loop, loop[0]]]
    for middle in "12", "d17", "d18":
        one, other = rng.sample(loop, 2)
        trails.append([one, middle, other])
    axes, piers, starts = (rng.sample(range(1, 13), 3) for _ in range(3))
    return add_board(board_file(f"tangle-{seed}", trails, axes, piers, starts, 1)).survey.revision
