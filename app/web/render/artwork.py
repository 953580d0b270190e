"""Static drawings inside one SVG, since a browser loads nothing else for an SVG that it draws as an image."""

import re
from functools import lru_cache

from markupsafe import Markup

from app.folders import STATIC


@lru_cache(maxsize=64)
def _text(path: str) -> str:
    return (STATIC / path).read_text(encoding="utf-8")


def symbols(path: str) -> Markup:
    """A sheet of symbols, for `<use href="#ID">`."""
    return Markup(f"<defs>{_text(path)}</defs>")


def drawing(path: str, x: float, y: float, width: float, height: float) -> Markup:
    """In place of `<image>`. Its ids are made its own, as two drawings may use the same one."""
    prefix = re.sub(r"\W", "-", path)
    text = re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{prefix}-", _text(path))
    return Markup(text.replace("<svg ", f'<svg x="{x}" y="{y}" width="{width}" height="{height}" ', 1))
