"""The trade window after each Night: one artifact for one recovery card.

An offer is never refused aloud. It stands until it is accepted or the window closes, so the buyer cannot tell
a rival who will not sell from one who has nothing to sell.
"""

from collections.abc import Iterator

from app.engine.game import Action, Seats
from app.engine.narration import Narration
from app.engine.weeping_oaks import day, notebook, sanity
from app.engine.weeping_oaks.cards import DayCard, DayEffect
from app.engine.weeping_oaks.notebook import Handover
from app.engine.weeping_oaks.state import SOUND_MIND, Offer, State
from app.engine.weeping_oaks.story import mentions, who

OFFERS_EACH = 3


def is_worth_opening(state: State) -> bool:
    """Whether anything could happen in a window, judged on public facts alone."""
    traders = _traders(state)
    return len(traders) > 1 and any(_may_buy(state, seat) or state.players[seat].insane for seat in traders)


def waiting(state: State) -> tuple[str, ...]:
    return tuple(seat for seat in _traders(state) if seat not in state.market.ready)


def open_offers(state: State) -> list[Offer]:
    return [offer for offer in state.market.offers if offer.buyer not in state.market.bought]


def actions(state: State, seat: str) -> Iterator[Action]:
    if state.players[seat].spoiler:
        return
    recovery = _recovery(state, seat)
    buyers = [offer.buyer for offer in open_offers(state) if offer.seller == seat]
    if recovery:
        for buyer in buyers:
            label = f"Sell {recovery.name} to {who(state, buyer)} for an artifact"
            yield Action(seat, "accept", f"accept:{buyer}", label, {"buyer": buyer})
    if seat in state.market.ready:
        return
    yield Action(seat, "ready", "ready", "Ready for morning")
    if recovery and not buyers and any(_may_buy(state, other) for other in _traders(state) if other != seat):
        yield Action(seat, "sell", "sell", f"Ready, and sell {recovery.name} to the first who offers")
    if recovery and state.players[seat].insane:
        yield Action(seat, "recover", "recover", f"Play {recovery.name} on yourself")
    yield from _possible_offers(state, seat)


def ready(state: State, seat: str, selling: bool) -> None:
    state.market.ready.add(seat)
    if selling:
        state.market.selling.add(seat)


def recover(state: State, story: Narration, seat: str) -> None:
    card = _spend_recovery(state, seat)
    text = f"{who(state, seat)} plays {card.name} and regains {card.amount} sanity."
    story.tell("recover", text, seat=seat, card=card.id)
    sanity.shift(state, story, seat, card.amount)
    day.draw(state, story, seat)


def offer(state: State, story: Narration, buyer: str, seller: str, artifact: str) -> Seats | None:
    """Make an offer, and return who can tell: everybody (None) if it is accepted at once."""
    state.market.offers.append(Offer(buyer, seller, artifact))
    if seller in state.market.selling:
        accept(state, story, seller, buyer)
        return None
    text = f"{who(state, buyer)} offers {who(state, seller)} an artifact for a recovery card."
    story.tell("offer", text, audience=[buyer, seller], buyer=buyer, seller=seller)
    return frozenset({buyer, seller})


def accept(state: State, story: Narration, seller: str, buyer: str) -> None:
    artifact = next(o.artifact for o in open_offers(state) if (o.buyer, o.seller) == (buyer, seller))
    card = _spend_recovery(state, seller)
    state.market.bought.add(buyer)
    state.market.selling.discard(seller)
    state.players[seller].glimpses += 1
    notebook.hand_over(state, [Handover(artifact, buyer, seller)])
    consequences = Narration()
    gained = sanity.shift(state, consequences, buyer, card.amount)
    deal = f"{who(state, buyer)} trades an artifact for {who(state, seller)}’s card, {card.name}"
    story.tell("trade", f"{deal}, and regains {gained} sanity.", buyer=buyer, seller=seller, card=card.id)
    text = f"{who(state, seller)} receives {mentions(state, [artifact])}."
    story.tell("clue", text, audience=[buyer, seller], seat=seller, artifacts=[artifact])
    story.events += consequences.events
    day.draw(state, story, seller)


def _traders(state: State) -> list[str]:
    return [seat for seat, player in state.players.items() if not player.spoiler]


def _may_buy(state: State, seat: str) -> bool:
    player = state.players[seat]
    return bool(player.artifacts) and player.sanity < SOUND_MIND and seat not in state.market.bought


def _possible_offers(state: State, seat: str) -> Iterator[Action]:
    asked = [offer.seller for offer in state.market.offers if offer.buyer == seat]
    if not _may_buy(state, seat) or len(asked) >= OFFERS_EACH:
        return
    for seller in _traders(state):
        if seller != seat and seller not in asked:
            for artifact in sorted(state.players[seat].artifacts):
                label = f"Offer {mentions(state, [artifact])} to {who(state, seller)} for a recovery card"
                detail = {"seller": seller, "artifact": artifact}
                yield Action(seat, "offer", f"offer:{seller}:{artifact}", label, detail)


def _recovery(state: State, seat: str) -> DayCard | None:
    card = state.box.day[state.players[seat].day_cards[0]]
    return card if card.effect is DayEffect.RECOVERY else None


def _spend_recovery(state: State, seat: str) -> DayCard:
    card = _recovery(state, seat)
    assert card
    day.discard(state, seat, card.id)
    return card
