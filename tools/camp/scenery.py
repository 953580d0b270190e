"""The pictures of the board: the camp with its cabins closed, and each side of each cabin."""

import random
from collections.abc import Iterator
from html import escape
from itertools import combinations

from tools.camp import barriers, landscape, svg
from tools.camp.geometry import Box, encloses, loop_through, unit
from tools.camp.layout import Interior, Layout, Node
from tools.camp.plan import GATE, LAKE, BadPlan, Plan, Side

COLOURS = {"red": "#ff6b5e", "yellow": "#ffd23f", "green": "#4fd68a", "blue": "#5aa9ff", "brown": "#c9915c"}
LETTERS = {"red": "R", "yellow": "Y", "green": "G", "blue": "B", "brown": "N"}
CAMP_ART = "forest", "landmarks", "roof", "marks"
INK, PAPER = "#10161a", "#f6f1e2"

Rings = tuple[tuple[str, float], ...]  # discs by colour and width, widest first
DOT = (INK, 16), (PAPER, 12)
CIRCLE = ("#060b0e", 46), ("#93a8ad", 43.8), ("#111c23", 40.2)
LIT_CIRCLE = ("#2a1706", 46), ("#fff2bd", 43.8), ("#ffd45e", 40.2)


def check_art(plan: Plan) -> None:
    """Raises BadPlan if the plan names a drawing that its art does not have."""
    look = plan.look
    if absent := [name for name in look.art if not (svg.ART / f"{name}.svg").exists()]:
        raise BadPlan(f"{plan.revision}: tools/camp/art has no file called {absent[0]}.svg.")
    wanted = {*plan.areas, *look.trees, *look.undergrowth, *look.shore} - {LAKE}
    if missing := wanted - svg.drawings((*CAMP_ART, *look.art)).keys():
        raise BadPlan(f"{plan.revision}: its art has no drawing called {min(missing)}.")


def camp(layout: Layout) -> str:
    plan = layout.plan
    view = Box(complex(plan.width, plan.height) / 2, plan.width, plan.height)
    picture = svg.document(view, (*CAMP_ART, *plan.look.art), _camp_layers(layout))
    return picture.replace("{camp}", escape(plan.name.removeprefix("Camp ").upper()))  # on the gate


def camper_side(layout: Layout, colour: str) -> str:
    cabin = layout.cabins[colour]
    layers = [
        svg.use("camper-room", cabin.site.centre, colour=COLOURS[colour]),
        *_floor_trails(cabin.camper_side, "#3a220f", "#f3d9a0"),
        *_nodes(cabin.camper_side.nodes, LIT_CIRCLE, INK),
        _badge(colour, cabin.site.centre + (-86 + 56j), 0.6),
    ]
    return svg.document(cabin.site.frame, ("rooms", "marks"), layers)


def maniac_side(layout: Layout, colour: str) -> str:
    cabin = layout.cabins[colour]
    layers = [
        svg.use("maniac-room", cabin.site.centre, colour=COLOURS[colour]),
        svg.use("trapdoor", cabin.trapdoor.at),
        *_floor_trails(cabin.maniac_side, "#0b0d11", "#9a927a"),
        *_nodes(cabin.maniac_side.nodes),
        _badge(colour, cabin.site.centre + (-86 + 56j), 0.6),
    ]
    return svg.document(cabin.site.frame, ("rooms", "marks"), layers)


def _camp_layers(layout: Layout) -> Iterator[str]:
    plan = layout.plan
    chance = random.Random(plan.seed)
    landmarks = {name: area.centre for name, area in plan.areas.items() if name != LAKE}

    def wash(paint: str) -> str:
        return f'<rect width="{plan.width}" height="{plan.height}" fill="url(#{paint})"/>'

    yield wash("ground") + wash("grass")
    yield from (svg.glow("glade", at, 135, 100) for at in landmarks.values())
    yield from barriers.cliffs(plan, chance)
    yield from landscape.lake(plan, chance)
    yield from landscape.forest(layout, chance)
    yield from landscape.mist(plan, chance)
    yield from landscape.snowfall(plan, chance)
    yield wash("nightfall")
    yield from (svg.glow("warmth", cabin.door - 30j, 165, 105) for cabin in plan.cabins.values())
    yield from _yard(plan, chance)
    yield from (svg.use(name, at) for name, at in landmarks.items())
    yield from _trails(layout)
    yield from barriers.crossings(layout)
    yield from _piers(plan)
    for colour, cabin in plan.cabins.items():
        yield svg.use("cabin", cabin.centre, colour=COLOURS[colour]) + _badge(colour, cabin.centre + 6j, 0.9)
    yield from _marks(layout)


def _yard(plan: Plan, chance: random.Random) -> Iterator[str]:
    """The gravel between the gate and the entrance dot, where newcomers queue."""
    gate, first, last = plan.areas[GATE].centre, plan.queue[0], plan.queue[-1]
    north = [gate + (-50 + 42j), gate + (-16 - 4j), gate + (16 - 4j), gate + (56 + 46j), plan.entrance - 40]
    south = [plan.entrance + (8 - 8j), last + (30 + 10j), last + (-40 + 30j), first + (40 + 25j)]
    ground, rim, gravel = plan.look.yard
    edge = [*north, *south, first + (-24 + 16j), first + (-14 - 26j)]
    yield f'<path d="{svg.bends(loop_through(edge))}Z" fill="{ground}" stroke="{rim}" stroke-width="6"/>'
    pebbles = (gate + complex(chance.uniform(-110, 120), chance.uniform(0, 150)) for _ in range(220))
    yield svg.stroke("".join(f"{svg.line(at)}h2" for at in pebbles if encloses(edge, at)), gravel, 1.8)
    yield svg.use("lamp", plan.entrance + (-26 - 16j))


def _trails(layout: Layout) -> Iterator[str]:
    def favouring(side: Side | None) -> str:
        return svg.bends(trail.curve for trail in layout.trails if trail.favours == side)

    paths = favouring(None) + "".join(svg.line(c.door, c.door - 26j) for c in layout.plan.cabins.values())
    yield "".join(svg.stroke(paths, *band) for band in zip(layout.plan.look.trail, (17, 13, 6), strict=True))

    yield from (svg.use("fork", node.at) for node in layout.nodes if node.kind == "fork")

    # The campers' fast paths are boardwalks; along the maniac's, something has been dragged.
    boardwalks, drag_marks = favouring("campers"), favouring("maniac")
    yield svg.stroke(boardwalks, "#08171b", 27) + svg.stroke(boardwalks, "#16393f", 15)
    yield svg.stroke(boardwalks, "#4a939b", 21, "5 2.5", cap="butt")
    yield svg.stroke(drag_marks, "#12070a", 21) + svg.stroke(drag_marks, "#43151a", 16)
    yield svg.stroke(drag_marks, "#962028", 8, "26 3 7 4 15 2", cap="butt") + svg.stroke(
        drag_marks, "#43151a", 2
    )


def _piers(plan: Plan) -> Iterator[str]:
    label = plan.areas[LAKE].label
    for a, b in combinations((pier.dot for pier in plan.piers.values()), 2):
        # Each crossing bows away from the lake's name, the more so the nearer it would pass.
        middle, across = (a + b) / 2, unit(b - a) * 1j
        gap = ((middle - label) / across).real
        bow = across * (1 if gap > 0 else -1) * max(0, 150 - 2 * abs(gap)) * abs(across.real)
        yield svg.stroke(f"{svg.line(a)}Q{svg.xy(middle + bow)} {svg.xy(b)}", "#6fa5c6", 2, "1 9")
    for pier in plan.piers.values():
        out = unit(pier.dot - pier.circle)
        ends = (pier.circle, pier.dot + out * 15)
        deck = svg.line(*ends)
        yield svg.stroke(svg.line(*(end + (-4 + 6j) for end in ends)), "#0a1c33", 30, cap="butt")
        yield svg.stroke(deck, "#21140b", 30, cap="butt") + svg.stroke(
            deck, "#9a7244", 27, "6 1.6", cap="butt"
        )
        posts = (pier.dot + out * complex(back, side) for back in (11, -22, -55) for side in (-16, 16))
        heads = "".join(svg.line(post, post) for post in posts)
        yield svg.stroke(heads, "#21140b", 9) + svg.stroke(heads, "#c9a36c", 5.5)
        yield svg.use("mooring", pier.mooring)


def _marks(layout: Layout) -> Iterator[str]:
    yield from (svg.use("blood", at) for at in layout.plan.maniac_starts.values())
    yield from (svg.use("axe", cabin.axe.at + (8 - 2j)) for cabin in layout.cabins.values())
    yield from _nodes(layout.nodes)
    yield from (svg.use("welcome", dot.at) for dot in layout.welcome_dots)
    yield from (svg.use("door", c.door.at, colour=COLOURS[colour]) for colour, c in layout.cabins.items())
    yield from (_start(colour, dot.at) for colour, dot in layout.camper_starts.items())
    yield svg.use("entrance", layout.entrance.at)


def _nodes(nodes: list[Node], circle: Rings = CIRCLE, ink: str = PAPER) -> Iterator[str]:
    # A round-capped stroke of no length is a disc, so one path draws a ring of every node.
    for kind, rings in (("dot", DOT), ("circle", circle)):
        centres = "".join(f"{svg.line(node.at)}h0" for node in nodes if node.kind == kind)
        yield "".join(svg.stroke(centres, colour, width) for colour, width in rings)
    for node in nodes:
        if node.kind == "circle":
            yield svg.text(node.id, node.at, 21 if len(node.id) > 2 else 24, ink)


def _floor_trails(interior: Interior, edge: str, middle: str) -> Iterator[str]:
    path = "".join(svg.line(*(node.at for node in trail)) for trail in interior.trails)
    yield svg.stroke(path, edge, 9) + svg.stroke(path, middle, 4.5)


def _badge(colour: str, at: complex, scale: float) -> str:
    return (
        f'<g fill="{COLOURS[colour]}" stroke="{INK}" stroke-width="2.5">{svg.use(colour, at, scale)}</g>'
        + svg.text(LETTERS[colour], at, round(23 * scale), INK)
    )


def _start(colour: str, at: complex) -> str:
    """Hollow, so that it is not taken for the pawn once the camper has left."""
    return (
        f'<g fill="{INK}" stroke="{COLOURS[colour]}" stroke-width="3">{svg.use(colour, at, 0.66)}</g>'
        + svg.text(LETTERS[colour], at, 14, COLOURS[colour])
    )
