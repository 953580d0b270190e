"""The few pieces of SVG that every picture is made of."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from tools.camp.geometry import Box, Curve

ART = Path(__file__).parent / "art"


def document(view: Box, art: Iterable[str], layers: Iterable[str]) -> str:
    """A picture that can `use` whatever the named files in art/ define."""
    definitions, body = _spare(drawings(tuple(art)), "\n".join(layers))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{xy(view.corner)} {view.width} {view.height}" '
        'font-family="Arial,Helvetica,Roboto,sans-serif" font-weight="700" text-anchor="middle">\n'
        f"<defs>{definitions}</defs>\n{body}\n</svg>\n"
    )


@cache
def drawings(art: tuple[str, ...]) -> Mapping[str, ElementTree.Element]:
    """What the named files define, by id. A later file's drawing replaces an earlier one's."""
    sources = "".join((ART / f"{name}.svg").read_text(encoding="utf-8") for name in art)
    definitions = re.sub(r"</?svg[^>]*>|</?defs>|<!--.*?-->", "", sources)
    return {
        element.attrib["id"]: element for element in ElementTree.fromstring(f"<defs>{definitions}</defs>")
    }


def _spare(elements: Mapping[str, ElementTree.Element], body: str) -> tuple[str, str]:
    """Draw in place what is used once. A browser sets up each definition, and then again for each `use`."""
    kept = []
    sources = {
        name: ElementTree.tostring(each, encoding="unicode").strip() for name, each in elements.items()
    }
    definitions = "".join(sources.values())
    for name, source in sources.items():
        mentions = len(re.findall(f'#{name}[")]', definitions + body))
        placed = re.search(rf'<use href="#{name}" x="(-?\d+)" y="(-?\d+)"([^>]*)/>', body)
        if placed and mentions == 1:
            x, y, tint = placed.groups()
            body = body.replace(placed[0], f'<g transform="translate({x} {y})"{tint}>{source}</g>')
        elif mentions:
            kept.append(source)
    return "".join(kept), body


def xy(at: complex) -> str:
    return f"{round(at.real)} {round(at.imag)}"


def use(name: str, at: complex, scale: float = 1, colour: str = "") -> str:
    tint = f' color="{colour}"' if colour else ""
    if scale == 1:
        return f'<use href="#{name}" x="{round(at.real)}" y="{round(at.imag)}"{tint}/>'
    return f'<use href="#{name}" transform="translate({xy(at)})scale({scale:.2g})"{tint}/>'


def text(words: str, centre: complex, size: int, fill: str) -> str:
    # Capitals and digits are centred by their baseline, since browsers differ on dominant-baseline.
    x, y = round(centre.real), round(centre.imag + size * 0.36)
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}">{words}</text>'


def glow(gradient: str, at: complex, across: int, down: int) -> str:
    x, y = round(at.real), round(at.imag)
    return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}" fill="url(#{gradient})"/>'


def stroke(path: str, colour: str, width: float, dashes: str = "", cap: str = "round") -> str:
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-linecap="{cap}" stroke-linejoin="round"{dashed}/>'
    )


def line(*points: complex) -> str:
    return "M" + " ".join(xy(point) for point in points)


def bends(curves: Iterable[Curve]) -> str:
    """Path data for the curves. One that starts where the last ended continues it."""
    path, pen = "", None
    for curve in curves:
        path += "" if curve.start == pen else line(curve.start)
        path += "c" + " ".join(xy(at - curve.start) for at in (curve.leaving, curve.arriving, curve.end))
        pen = curve.end
    return path
