"""Writes a layout as the board file that the game reads."""

import json

from tools.camp.layout import Cabin, Interior, Layout, Node


def board_file(layout: Layout) -> str:
    plan = layout.plan
    board = {
        "revision": plan.revision,
        "name": plan.name,
        **({"blurb": plan.blurb} if plan.blurb else {}),
        "width": plan.width,
        "height": plan.height,
        "areas": {key: {"name": area.name, **_point(area.label)} for key, area in plan.areas.items()},
        "maniac_starts": list(plan.maniac_starts),
        "camper_starts": {colour: dot.id for colour, dot in layout.camper_starts.items()},
        "entrance": {"dot": layout.entrance.id, "queue": [_point(at) for at in plan.queue]},
        "welcome_dots": _ids(layout.welcome_dots),
        "piers": [
            {"dot": dot.id, "circle": circle, "mooring": _point(plan.piers[circle].mooring)}
            for circle, dot in layout.piers.items()
        ],
        "fast_paths": [{"favours": p.favours, "nodes": _ids(layout.along(p))} for p in plan.fast_paths],
        "cabins": {colour: _cabin(layout, cabin) for colour, cabin in layout.cabins.items()},
        "nodes": _nodes(layout, layout.nodes),
        "trails": [_ids(trail.nodes) for trail in layout.trails]
        + [[circle, dot.id] for circle, dot in layout.piers.items()],
    }
    return _dump(board) + "\n"


def _point(at: complex) -> dict[str, int]:
    return {"x": round(at.real), "y": round(at.imag)}


def _ids(nodes: list[Node]) -> list[str]:
    return [node.id for node in nodes]


def _nodes(layout: Layout, nodes: list[Node], area: str | None = None) -> dict[str, object]:
    ordered = sorted(nodes, key=lambda node: (node.kind, len(node.id), node.id))
    return {
        node.id: {"kind": node.kind, **_point(node.at), "area": area or layout.area(node)} for node in ordered
    }


def _cabin(layout: Layout, cabin: Cabin) -> dict[str, object]:
    def side(interior: Interior) -> dict[str, object]:
        return {
            "nodes": _nodes(layout, interior.nodes, layout.area(cabin.door)),
            "trails": [_ids(t) for t in interior.trails],
        }

    frame = cabin.site.frame
    return {
        "door": cabin.door.id,
        "axe": cabin.axe.id,
        "frame": {**_point(frame.corner), "width": frame.width, "height": frame.height},
        "camper_side": side(cabin.camper_side),
        "maniac_side": {**side(cabin.maniac_side), "trapdoor": cabin.trapdoor.id},
    }


def _dump(value: object, indent: str = "") -> str:
    """JSON with a line for each node and each trail, so that a change to the board reads as a diff."""
    flat, deeper = json.dumps(value), indent + "  "
    if len(flat) > 100 and isinstance(value, dict):
        lines = [f"{deeper}{json.dumps(key)}: {_dump(item, deeper)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if len(flat) > 100 and isinstance(value, list):
        return "[\n" + ",\n".join(deeper + _dump(item, deeper) for item in value) + f"\n{indent}]"
    return flat
