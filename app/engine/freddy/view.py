"""What a viewer may know."""

from collections.abc import Callable
from dataclasses import dataclass, field

from app.engine.freddy import suspicion
from app.engine.freddy.card import Deck
from app.engine.freddy.cards import CARDS, from_deck
from app.engine.freddy.characters import Character
from app.engine.freddy.state import Ending, Odds, Pending, State, Tale, Throw
from app.engine.game import Seats


@dataclass(frozen=True, slots=True)
class HeldCard:
    """`forms` are the words that count for it in a tale: lower case, with spaces for punctuation."""

    id: str
    name: str
    deck: Deck
    forms: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Hand:
    seat: str
    cards: tuple[HeldCard, ...]


@dataclass(frozen=True, slots=True)
class Sleeper:
    """A player as the table sees them. `odds` is the chance that they are Freddy, on what the viewer saw.

    `alibi` says why everyone can tell that they are not, if they can. `killed_by` is a card.
    """

    seat: str
    space: int | None
    alive: bool
    a_cards: int
    b_cards: int
    odds: float
    alibi: str = ""
    killed_by: str | None = None


@dataclass(frozen=True, slots=True)
class View:
    """`freddy` is his seat if the viewer has seen his card there, and `exposed` says that everyone has.

    `hands` are the viewer's own, or all of them once the game is over. `pending` is the question being asked.
    `deck` is deck A's revision. `earlier_tales` came just before `tale`, oldest first.
    """

    revision: int
    round: int
    exposure_round: int | None
    last_round: int | None
    players: tuple[Sleeper, ...]
    hands: tuple[Hand, ...]
    deck_a: int
    deck_b: int
    active: str | None
    moved: bool
    attacked: bool
    rolls: tuple[int, ...]
    pending: Pending | None
    freddy: str | None
    exposed: bool
    tale: Tale | None
    ending: Ending | None
    deck: int = 1
    cast: dict[str, Character] = field(default_factory=dict)
    earlier_tales: tuple[Tale, ...] = ()
    throw: Throw | None = None
    lesson: bool = False


_HELD = {card.id: HeldCard(card.id, card.name, card.deck, card.forms) for card in CARDS.values()}


def _naming_nobody(state: State, seats: Seats) -> Odds:
    """Once a single suspect is left, the odds are those of someone who has seen less."""
    wider = (_deduced(state, seats), state.public_odds)
    return next((odds for odds in wider if sum(chance > 0 for chance in odds.values()) > 1), {})


def _deduced(state: State, seats: Seats) -> Odds:
    return state.players[min(seats)].odds if seats else state.public_odds


def bot_view(state: State, seat: str) -> View:
    """A bot remembers nothing, so its deduction is finished for it."""
    return view(state, frozenset({seat}), _deduced)


def hint_view(state: State, seat: str) -> View:
    """With no suspects, a hint cannot point at one."""
    return view(state, frozenset({seat}), lambda state, _: dict.fromkeys(state.players, 0.0))


def view(state: State, seats: Seats, suspect: Callable[[State, Seats], Odds] = _naming_nobody) -> View:
    freddy, go = _seen_as_freddy(state, seats), state.go
    # Nobody dies before Freddy is exposed, so the dead need no case of their own.
    odds = suspicion.certain(state, freddy) if freddy else suspect(state, seats)
    return View(
        revision=state.revision,
        round=state.round,
        exposure_round=state.exposure_round,
        last_round=state.last_round,
        players=tuple(
            Sleeper(
                seat=seat,
                space=player.space,
                alive=player.alive,
                a_cards=len(from_deck(player.hand, Deck.A)),
                b_cards=len(from_deck(player.hand, Deck.B)),
                odds=odds.get(seat, 1 / len(state.players)),
                alibi=suspicion.alibi(state, seat),
                killed_by=player.killed_by,
            )
            for seat, player in state.players.items()
        ),
        hands=tuple(
            Hand(seat, tuple(_HELD[card] for card in player.hand))
            for seat, player in state.players.items()
            if player.hand and (seat in seats or state.ending)
        ),
        deck_a=len(state.decks[Deck.A]),
        deck_b=len(state.decks[Deck.B]),
        active=go.seat if go and not state.ending else None,
        moved=go.moved if go else False,
        attacked=go.attacked if go else False,
        rolls=go.rolls if go else (),
        pending=state.pending[-1] if state.pending else None,
        freddy=freddy,
        exposed=state.exposed is not None,
        tale=state.tale,
        ending=state.ending,
        deck=state.deck,
        cast={seat: state.character(seat) for seat in state.players},
        earlier_tales=state.earlier_tales,
        throw=state.throw,
        lesson=state.lesson,
    )


def _seen_as_freddy(state: State, seats: Seats) -> str | None:
    """Never by deduction, which is the players' game."""
    if state.go and (state.exposed or state.freddy in seats):
        return state.freddy
    return state.players[min(seats)].robber if seats else None
