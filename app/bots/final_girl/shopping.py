"""What to buy in Planning, and which cards to give up for Time or for a die."""

from app.bots.final_girl.outlook import Outlook
from app.engine.final_girl.components import ActionCard
from app.engine.final_girl.hand import HAND_LIMIT
from app.engine.final_girl.tracks import MOST_TIME

Basket = tuple[float, tuple[ActionCard, ...]]


def baskets(outlook: Outlook) -> list[Basket]:
    """For each amount of Time, the best cards that it buys and their worth."""
    room = HAND_LIMIT - len(outlook.hand)
    best: list[Basket] = [(0.0, ())] * (MOST_TIME + 1)
    for stock in outlook.view.tableau:
        card = outlook.box.actions[stock.card]
        for copy in range(stock.left if card.cost else 0):
            worth = outlook.want(card, outlook.hand.count(card) + copy)
            for time in range(MOST_TIME, card.cost - 1, -1):
                total, cards = best[time - card.cost]
                if len(cards) < room and total + worth > best[time][0]:
                    best[time] = total + worth, (*cards, card)
    return best


def spares(outlook: Outlook) -> list[tuple[float, ActionCard]]:
    """Her hand with each card's worth, the least missed first."""
    hand = outlook.hand
    valued = [(outlook.want(card, hand[:at].count(card)), card) for at, card in enumerate(hand)]
    return sorted(valued, key=lambda pair: pair[0])


def discard(outlook: Outlook) -> tuple[ActionCard, Basket] | None:
    """A card worth less than the Time that it would bring, and what she would then buy."""
    best, time, spare = baskets(outlook), outlook.view.time, spares(outlook)
    lost = 0.0
    for extra, (worth, _) in enumerate(spare[: MOST_TIME - time], start=1):
        lost += worth
        if best[time + extra][0] - lost > best[time][0]:
            return spare[0][1], best[time + extra]
    return None
