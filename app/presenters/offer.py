"""What presenters may read of the `actions` that a template is given."""

from collections.abc import Mapping
from typing import Any, Protocol


class Offer(Protocol):
    """An `Action`, with the id that a browser sends to take it."""

    @property
    def id(self) -> str: ...
    @property
    def seat(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def key(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def detail(self) -> Mapping[str, Any]: ...
