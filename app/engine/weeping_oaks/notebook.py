"""What each player learns as artifacts are seen and change hands."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.weeping_oaks.state import Finding, Note, Source, State


@dataclass(frozen=True, slots=True)
class Handover:
    artifact: str
    giver: str
    taker: str


def has_seen(state: State, seat: str, artifact: str) -> bool:
    note = state.players[seat].notebook.get(artifact)
    return note is not None and note.finding is Finding.SEEN


def see(state: State, seat: str, artifact: str, source: Source) -> None:
    """Tick an artifact off. Only a vision does not also show where it is."""
    player = state.players[seat]
    if not has_seen(state, seat, artifact):
        player.notebook[artifact] = Note(artifact, Finding.SEEN, source, state.round)
    if source is not Source.VISION:
        player.traced.add(artifact)


def note_unheld(state: State, seat: str, artifact: str) -> Finding:
    """Record that nobody holds an artifact, and return what the notebook now says of it."""
    player = state.players[seat]
    if not has_seen(state, seat, artifact):
        proven = player.traced.issuperset(state.pile)
        finding = Finding.HIDDEN if proven else Finding.UNHELD
        player.notebook[artifact] = Note(artifact, finding, Source.ASK, state.round)
    return player.notebook[artifact].finding


def hand_over(state: State, handovers: Sequence[Handover]) -> None:
    """Move artifacts face down, all at once. Onlookers lose track of a hand that had more than one."""
    for handover in handovers:
        hand = state.players[handover.giver].artifacts
        for seat, onlooker in state.players.items():
            if len(hand) > 1 and seat not in (handover.giver, handover.taker):
                onlooker.traced -= hand
    for handover in handovers:
        state.players[handover.giver].artifacts.remove(handover.artifact)
        state.players[handover.taker].artifacts.add(handover.artifact)
        see(state, handover.taker, handover.artifact, Source.HELD)
