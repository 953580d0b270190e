"""What each player, and the public, can work out about who Freddy is.

Bots remember nothing, so the deduction is kept here, one step at a time. Each update uses only what that
viewer saw.
"""

from app.engine.freddy.deck_a import ROLE
from app.engine.freddy.state import Odds, State


def dealt(state: State) -> None:
    state.public_odds = dict.fromkeys(state.players, 1 / len(state.players))
    for seat, player in state.players.items():
        holds_role = ROLE in player.hand
        player.odds = certain(state, seat) if holds_role else _weighed(state.public_odds, seat, 0)


def certain(state: State, freddy: str) -> Odds:
    return {seat: float(seat == freddy) for seat in state.players}


def cleared(state: State, seat: str, proof: str = "") -> None:
    """Everyone has seen that `seat` is not Freddy."""
    _record(state, seat, proof)
    state.public_odds = _weighed(state.public_odds, seat, 0)
    for player in state.players.values():
        player.odds = _weighed(player.odds, seat, 0)


def stolen(state: State, taker: str, loser: str, card: str, among: int) -> None:
    """`card` was one of the loser's `among` A cards. Only those two saw its face."""

    def unseen(odds: Odds) -> Odds:
        moved = odds[loser] / among
        return odds | {loser: odds[loser] - moved, taker: odds[taker] + moved}

    if among == 1 and state.public_odds[loser]:
        _record(state, loser, "Lost their only A card")
    state.public_odds = unseen(state.public_odds)
    for seat, player in state.players.items():
        if player.robber == loser and (seat != taker or card == ROLE):
            player.robber = None
        if seat not in (taker, loser):
            player.odds = unseen(player.odds)
        elif card == ROLE:
            player.odds = certain(state, taker)
        else:
            player.odds = _weighed(player.odds, loser, 1 - 1 / among)
    if card == ROLE:
        state.players[loser].robber = taker


def alibi(state: State, seat: str) -> str:
    """Why everyone can tell that `seat` is not the hidden Freddy, or nothing if they cannot."""
    if state.exposed or state.public_odds.get(seat, 1) > 0:
        return ""
    return state.players[seat].alibi or "Ruled out by the cards played so far"


def _record(state: State, seat: str, proof: str) -> None:
    state.players[seat].alibi = proof and f"{proof} in round {state.round}"


def _weighed(odds: Odds, seat: str, likelihood: float) -> Odds:
    weights = odds | {seat: odds[seat] * likelihood}
    total = sum(weights.values())
    return {other: weight / total for other, weight in weights.items()}
