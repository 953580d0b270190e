"""JSON inside a page, for its scripts to read with `static/kit/data.js`."""

from markupsafe import Markup
from pydantic_core import to_json


def quoted_json(value: object) -> str:
    """An attribute's value: JSON in single quotes, where its own quotes need no escaping."""
    text = to_json(value).decode().replace("&", "&amp;").replace("<", "&lt;").replace("'", "&#39;")
    return f"'{text}'"


def script_data(value: object) -> Markup:
    """The filter in `<div id="ID" {{ value | script_data }}>`. It takes dataclasses too."""
    return Markup(f"data-json={quoted_json(value)}")
