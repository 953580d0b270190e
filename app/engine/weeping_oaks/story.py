"""The words that the log uses for people and artifacts."""

from collections.abc import Iterable

from app.engine.narration import listed
from app.engine.weeping_oaks.state import State


def who(state: State, seat: str) -> str:
    return f"the {state.box.investigators[seat].role}"


def mentions(state: State, artifacts: Iterable[str]) -> str:
    return listed([state.box.artifacts[artifact].mention for artifact in artifacts])
