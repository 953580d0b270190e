"""What a viewer knows."""

from dataclasses import dataclass

from app.engine.game import Seats
from app.engine.weeping_oaks import rounds, trading
from app.engine.weeping_oaks.state import Note, Phase, Reason, State


@dataclass(frozen=True, slots=True)
class NightCardView:
    """`card` is known to its placer alone until it is turned over, and `change` is None until then.
    `dread` is what the round limit did to the player's sanity after it."""

    by: str
    card: str | None
    change: int | None
    dread: int = 0


@dataclass(frozen=True, slots=True)
class PlayerView:
    """A player as seen from across the table. `known_artifacts` is those the viewer can place with them."""

    seat: str
    sanity: int
    spoiler: bool
    wards: int
    day_cards: int
    artifacts: int
    known_artifacts: tuple[str, ...]
    known_phobias: tuple[str, ...]
    glimpses: int
    played: str | None
    night_card: NightCardView | None
    guess: tuple[str, ...] | None


@dataclass(frozen=True, slots=True)
class OfferView:
    """Only the buyer knows `artifact`."""

    buyer: str
    seller: str
    artifact: str | None


@dataclass(frozen=True, slots=True)
class Hand:
    """One seat's secrets. Of two `day_cards`, the second has just been drawn."""

    seat: str
    day_cards: tuple[str, ...]
    night_card: str | None
    phobias: tuple[str, ...]
    shown_phobias: tuple[str, ...]
    artifacts: tuple[str, ...]
    notebook: tuple[Note, ...]
    selling: bool


@dataclass(frozen=True, slots=True)
class DeckView:
    cards: int
    discards: int
    top_discard: str | None


@dataclass(frozen=True, slots=True)
class View:
    """`hands` is the viewer's own, or everyone's once the game is over. `hidden` is empty until it is seen.
    `known_pile` is the artifacts that the viewer has seen on top of the pile, the top one first.
    `recalled` is those who were ready for morning, and are waited for only to answer an offer."""

    revision: int
    round: int
    round_limit: int | None
    dread_round: int | None
    phase: Phase
    dealer: str
    waiting: tuple[str, ...]
    players: tuple[PlayerView, ...]
    pile: int
    known_pile: tuple[str, ...]
    day_deck: DeckView
    night_deck: DeckView
    hands: tuple[Hand, ...]
    offers: tuple[OfferView, ...]
    hidden: tuple[str, ...]
    reason: Reason | None
    winners: tuple[str, ...]
    recalled: tuple[str, ...] = ()
    lesson: bool = False


def view(state: State, seats: Seats) -> View:
    if state.phase is Phase.OVER:
        seats = frozenset(state.players)
    own = [player for seat, player in state.players.items() if seat in seats]
    whole_truth = len(own) == len(state.players)
    traced = set(state.box.artifacts) if whole_truth else {each for player in own for each in player.traced}
    day_deck, night_deck = (
        DeckView(len(deck.cards), len(deck.discards), deck.discards[-1] if deck.discards else None)
        for deck in (state.day_deck, state.night_deck)
    )
    return View(
        revision=state.revision,
        round=state.round,
        round_limit=state.round_limit,
        dread_round=rounds.DREAD_ROUND if state.round_limit else None,
        phase=state.phase,
        dealer=state.dealer,
        waiting=rounds.waiting(state),
        players=tuple(_player(state, seat, seats, traced) for seat in state.players),
        pile=len(state.pile),
        known_pile=tuple(artifact for artifact in state.pile if artifact in traced),
        day_deck=day_deck,
        night_deck=night_deck,
        hands=tuple(_hand(state, seat) for seat in state.players if seat in seats),
        offers=tuple(
            OfferView(offer.buyer, offer.seller, offer.artifact if offer.buyer in seats else None)
            for offer in trading.open_offers(state)
            if offer.buyer in seats or offer.seller in seats
        ),
        hidden=state.hidden if whole_truth or any(player.spoiler for player in own) else (),
        reason=state.reason,
        winners=state.winners,
        recalled=tuple(sorted(state.market.recalled)),
        lesson=state.lesson,
    )


def _player(state: State, seat: str, viewers: Seats, traced: set[str]) -> PlayerView:
    player, night_card = state.players[seat], None
    if placed := player.night_card:
        legible = placed.change is not None or placed.by in viewers
        night_card = NightCardView(placed.by, placed.card if legible else None, placed.change, placed.dread)
    return PlayerView(
        seat=seat,
        sanity=player.sanity,
        spoiler=player.spoiler,
        wards=player.wards,
        day_cards=len(player.day_cards),
        artifacts=len(player.artifacts),
        known_artifacts=tuple(sorted(player.artifacts & traced)),
        known_phobias=player.phobias if seat in viewers else tuple(sorted(player.shown_phobias)),
        glimpses=player.glimpses,
        played=player.played,
        night_card=night_card,
        guess=player.guess if player.spoiler or seat in viewers else None,
    )


def _hand(state: State, seat: str) -> Hand:
    player = state.players[seat]
    return Hand(
        seat=seat,
        day_cards=tuple(player.day_cards),
        night_card=state.drawn if state.active == seat else None,
        phobias=player.phobias,
        shown_phobias=tuple(sorted(player.shown_phobias)),
        artifacts=tuple(sorted(player.artifacts)),
        notebook=tuple(player.notebook[artifact] for artifact in sorted(player.notebook)),
        selling=seat in state.market.selling,
    )
