"""The trade window after each Night: one artifact for one recovery card.

An offer waits for its answer, and the window for the seller, so the two need never be there together. Every
seller must answer, and in the same words, so the buyer cannot tell a rival who will not sell from one who has
nothing to sell.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.engine.game import Action, Seats
from app.engine.narration import Narration, listed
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
    market = state.market
    return [offer for offer in market.offers if not offer.declined and offer.buyer not in market.bought]


def actions(state: State, seat: str) -> Iterator[Action]:
    if state.players[seat].spoiler:
        return
    recovery = _recovery(state, seat)
    buyers = _buyers(state, seat)
    if recovery:
        for buyer in buyers:
            label = f"Sell {recovery.name} to {who(state, buyer)} for an artifact"
            yield Action(seat, "accept", f"accept:{buyer}", label, {"buyer": buyer})
    if seat in state.market.ready:
        return
    if buyers:
        yield Action(seat, "decline", "decline", f"Decline to sell to {_people(state, buyers)}")
    yield Action(
        seat, "ready", "ready", "Decline, and be ready for morning" if buyers else "Ready for morning"
    )
    if seat in state.market.recalled:
        return
    if recovery and not buyers and any(_may_buy(state, other) for other in _traders(state) if other != seat):
        yield Action(seat, "sell", "sell", f"Ready, and sell {recovery.name} to the first who offers")
    if recovery and state.players[seat].insane:
        yield Action(seat, "recover", "recover", f"Play {recovery.name} on yourself")
    yield from _possible_offers(state, seat)


def ready(state: State, seat: str, selling: bool) -> None:
    state.market.ready.add(seat)
    state.market.recalled.discard(seat)
    if selling:
        state.market.selling.add(seat)


def decline(state: State, story: Narration, seller: str) -> Seats | None:
    """Refuse every offer that waits for `seller`, and return who can tell."""
    buyers, market = _buyers(state, seller), state.market
    for buyer in buyers:
        text = f"{who(state, seller)} does not sell to {who(state, buyer)}."
        story.tell("decline", text, audience=[buyer, seller], buyer=buyer, seller=seller)
    market.offers = [
        replace(each, declined=True) if each.seller == seller else each for each in market.offers
    ]
    if seller not in market.recalled:
        return frozenset({seller, *buyers})
    ready(state, seller, selling=False)
    return None


def recover(state: State, story: Narration, seat: str) -> None:
    card = _spend_recovery(state, seat)
    text = f"{who(state, seat)} plays {card.name} and regains {card.amount} sanity."
    story.tell("recover", text, seat=seat, card=card.id)
    sanity.shift(state, story, seat, card.amount)
    day.draw(state, story, seat)


def offer(state: State, story: Narration, buyer: str, seller: str, artifact: str) -> Seats | None:
    """Make an offer, and return who can tell: everybody (None) if the seller was ready."""
    state.market.offers.append(Offer(buyer, seller, artifact))
    if seller in state.market.selling:
        accept(state, story, seller, buyer)
        return None
    text = f"{who(state, buyer)} offers {who(state, seller)} an artifact for a recovery card."
    story.tell("offer", text, audience=[buyer, seller], buyer=buyer, seller=seller)
    if seller not in state.market.ready:
        return frozenset({buyer, seller})
    state.market.ready.remove(seller)
    state.market.recalled.add(seller)
    state.turn += 1  # a new turn, so that the seller has a whole clock to answer in
    return None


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
    if state.players[seller].insane:
        state.market.recalled.discard(seller)  # the card that they drew may be their way back
    for seat in sorted(state.market.recalled):
        if not _buyers(state, seat):
            ready(state, seat, selling=False)


def could_buy(artifacts: int, sanity: int) -> bool:
    return artifacts > 0 and sanity < SOUND_MIND


def plainly_idle(sanity: int, rivals: Iterable[tuple[int, int]]) -> bool:
    """Whether no card could be of use, so that a quick Ready tells no secret.

    Each rival is their number of artifacts and their sanity.
    """
    return sanity > 0 and not any(could_buy(*rival) for rival in rivals)


def is_plainly_idle(state: State, seat: str) -> bool:
    if _may_buy(state, seat):
        return False  # that they have made all their offers is a secret
    rivals = [state.players[other] for other in _traders(state) if other != seat]
    return plainly_idle(state.players[seat].sanity, ((len(each.artifacts), each.sanity) for each in rivals))


def _buyers(state: State, seller: str) -> list[str]:
    return [offer.buyer for offer in open_offers(state) if offer.seller == seller]


def _people(state: State, seats: list[str]) -> str:
    return listed(who(state, seat) for seat in seats)


def _traders(state: State) -> list[str]:
    return [seat for seat, player in state.players.items() if not player.spoiler]


def _may_buy(state: State, seat: str) -> bool:
    player = state.players[seat]
    return could_buy(len(player.artifacts), player.sanity) and seat not in state.market.bought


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
