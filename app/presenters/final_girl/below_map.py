"""The dock below the map: the tableau while she plans, the story of his turn, or her dice and hand.

A field that ends in `_id` is the id of the action that a button sends, and is empty if that is not on offer.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from app.engine.final_girl.components import ActionCard, Box
from app.engine.final_girl.dice import CONVERSION_COST
from app.engine.final_girl.effects import Health
from app.engine.final_girl.game import Components
from app.engine.final_girl.state import Beat, Phase
from app.engine.final_girl.view import Carried, View
from app.engine.final_girl.wording import count
from app.presenters.offer import Offer

Ids = Mapping[str, str]  # of the offered actions, by key


@dataclass(frozen=True, slots=True)
class ForSale:
    card: ActionCard
    buy_id: str
    why_not: str
    supply: str
    held: int


@dataclass(frozen=True, slots=True)
class Found:
    """There is no `under_id` when the rest of the pile is empty, since top and bottom are then one."""

    item: str
    top_id: str
    under_id: str


@dataclass(frozen=True, slots=True)
class Held:
    """`button` is its main one: to pick it as a payment, to play it, or to say why not."""

    card: ActionCard
    copies: int
    button: Literal["pick", "play", "refuse"] | None
    play_id: str
    play_key: str
    why_not: str
    discard_id: str


@dataclass(frozen=True, slots=True)
class Usable:
    item: str
    name: str
    uses: int | None
    use_id: str
    why_not: str
    note: str


@dataclass(frozen=True, slots=True)
class Tableau:
    mode: ClassVar[str] = "tableau"
    stock: Sequence[ForSale]


@dataclass(frozen=True, slots=True)
class HisTurn:
    mode: ClassVar[str] = "story"
    shows_deck: bool
    draw_id: str
    rolled_for: ActionCard | None


@dataclass(frozen=True, slots=True)
class Hand:
    """Beside the dice lies the `played` card, unless one was drawn. Below them is one of the three rows."""

    mode: ClassVar[str] = "hand"
    played: ActionCard | None
    row: int | None
    label: str
    found: Sequence[Found] = ()
    in_hands: Sequence[Carried] = ()
    held: Sequence[Held] = ()
    usable: Sequence[Usable] = ()
    is_empty: bool = False


@dataclass(frozen=True, slots=True)
class Dock:
    """`chapter` keeps the ids of the story's lines apart from those of the story before.

    `drawn` is the cards that the story has turned up, the latest first. `price` is the cards that buy a die.
    """

    asked: str
    chapter: str
    story: Sequence[Beat]
    drawn: Sequence[str]
    shows: Tableau | HisTurn | Hand
    price: int = CONVERSION_COST


def dock(view: View, actions: Sequence[Offer], components: Components) -> Dock:
    asked, box = view.question.kind if view.question else "", components.box
    ids = {action.key: action.id for action in actions}
    hers = view.phase in (Phase.ACTION, Phase.PLANNING)
    chapter = f"{view.turn}-{(view.roll.number if view.roll else 0) if hers else 'his'}"
    drawn = list(dict.fromkeys(beat.card for beat in view.story if beat.card))[::-1]
    if asked == "buying":
        story = [beat for beat in view.story if beat.kind != "buy"]
        return Dock(asked, chapter, story, drawn, _tableau(view, ids, box))
    if asked in ("dreading", "resting", ""):
        rolled_for = box.actions[view.roll.card] if view.roll else None
        his = HisTurn(asked == "dreading", ids.get("continue:terror", ""), rolled_for)
        return Dock(asked, chapter, view.story, drawn, his)
    return Dock(asked, chapter, view.story, drawn, _hand(view, ids, box, drawn))


def _tableau(view: View, ids: Ids, box: Box) -> Tableau:
    """The free cards come last."""
    held = Counter(each.card for each in view.hand)
    return Tableau(
        [
            ForSale(
                card=box.actions[stock.card],
                buy_id=ids.get(f"buy:{stock.card}", ""),
                why_not=stock.why_not,
                supply=f"{stock.left} left" if stock.left else "spent" if stock.spent else "none left",
                held=held[stock.card],
            )
            for stock in sorted(view.tableau, key=lambda stock: not box.actions[stock.card].cost)
        ]
    )


def _hand(view: View, ids: Ids, box: Box, drawn: Sequence[str]) -> Hand:
    question, roll, items = view.question, view.roll, box.location.items
    assert question
    asked = question.kind
    played = box.actions[roll.card] if roll and not drawn else None
    row = question.row if asked == "rolling" else roll.row if roll else None
    if asked == "keeping":
        more = any(pile.cards for pile in view.piles if pile.space == view.girl.at)
        found = [
            Found(item, ids.get(f"keep:{item}:top", ""), ids.get(f"keep:{item}:under", "") if more else "")
            for item in question.items
        ]
        return Hand(played, row, "Items", found=found)
    if asked in ("gripping", "strike"):
        in_hands = [carried for carried in view.girl.items if items[carried.item].hands]
        return Hand(played, row, "Items", in_hands=in_hands)
    usable = [
        _usable(view, carried, use_id, box)
        for carried in view.girl.items
        if (use_id := ids.get(f"use:{carried.item}", "")) or (carried.why_not and "end:action" in ids)
    ]
    held = _held(view, ids, box, defending=asked == "defending")
    return Hand(played, row, "Hand", held=held, usable=usable, is_empty=not view.hand)


def _usable(view: View, carried: Carried, use_id: str, box: Box) -> Usable:
    item, note = box.location.items[carried.item], ""
    if flight := next((each for each in view.girl.flights if each.item == item.id), None):
        note = f"Takes {count(flight.followers, 'victim', 'victims')}. Toll: {flight.toll} Time."
    elif view.girl.full_health and any(isinstance(effect, Health) for effect in item.effects):
        note = "Your health is already full."
    return Usable(item.id, item.name, carried.uses, use_id, carried.why_not, note if use_id else "")


def _held(view: View, ids: Ids, box: Box, *, defending: bool) -> list[Held]:
    """One of each card, the playable ones first. Under attack, only those that can help."""
    held = []
    for each, copies in sorted(Counter(view.hand).items(), key=lambda pair: pair[0].why_not.lower()):
        card = box.actions[each.card]
        if defending and card.use not in ("reaction", "reroll"):
            continue
        play_id = ids.get(f"play:{card.id}") or ids.get(f"react:{card.id}", "")
        discard_id = ids.get(f"discard:{card.id}", "")
        held.append(
            Held(
                card=card,
                copies=copies,
                button="pick"
                if "convert" in ids
                else "play"
                if play_id
                else "refuse"
                if discard_id
                else None,
                play_id=play_id,
                play_key=f"{'react' if defending else 'play'}:{card.id}",
                why_not=each.why_not,
                discard_id=discard_id,
            )
        )
    return held
