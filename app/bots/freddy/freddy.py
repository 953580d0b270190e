"""Playing Freddy: gather fears and blades in secret, keep the Mirror from the others, then strike."""

from app.bots.bot import Decision
from app.bots.freddy.outlook import Outlook
from app.engine.freddy.card import Kind
from app.engine.freddy.cards import CARDS, weapons
from app.engine.freddy.deck_a import HALLWAY, MIRROR, RAZOR, ROLE, WALL

# His first attack exposes him, so he waits until it is the first of several.
FEARS_BEFORE_STRIKING = 2
A_VICTIM_IN_REACH = 5
A_HUNTER_BEHIND = 1.5


def act(look: Outlook) -> Decision | None:
    """An attack that is worth making now."""
    attacks = look.offered("attack")
    fears = [attack for attack in attacks if CARDS[attack.detail["cards"][0]].kind is Kind.FEAR]
    if not look.view.exposed and len(fears) < FEARS_BEFORE_STRIKING:
        return None
    if fears:
        strongest = max(fears, key=lambda fear: look.rivals[fear.detail["targets"][0]].a_cards)
        return Decision(strongest, reason="Nothing stops a fear, and the biggest hand is the worst threat.")
    if attacks:
        widest = max(attacks, key=lambda attack: len(attack.detail["targets"]))
        return Decision(widest, reason="Each attack kills or costs them a defence.")
    return None


def _blade(look: Outlook) -> list[str]:
    return [RAZOR] if RAZOR in look.hand else weapons(look.hand)[:1]


def _is_hunting(look: Outlook) -> bool:
    """Holding the Mirror, he has only the trio to fear."""
    return look.view.exposed and MIRROR in look.hand and bool(_blade(look))


def keepers(look: Outlook) -> list[str]:
    """The cards worth a place in the hand. All the others are told away for new ones."""
    wanted = [ROLE, MIRROR, *(look.view.cast[rival].fear for rival in look.rivals)]
    if look.view.exposed:
        wanted += [*_blade(look), WALL]
    if _is_hunting(look):
        rooms = [room.id for rival in look.rivals if (room := look.house.spaces[look.spaces[rival]].room)]
        wanted += [HALLWAY, *rooms] if set(rooms) & set(look.hand) else []
    return wanted


def worth(look: Outlook, space: int) -> float:
    """How good it is to end the move on `space`, counted in new A cards."""
    if not look.view.exposed:
        return 0
    company = look.company(space)
    if company and _blade(look) and not look.view.attacked:
        return A_VICTIM_IN_REACH
    if _is_hunting(look):
        nearest = min(look.steps(space, look.spaces[rival]) for rival in look.rivals)
        return A_VICTIM_IN_REACH / 2 if company else -nearest / 3
    behind = [rival for rival in look.rivals if look.steps(look.spaces[rival], space) <= 6]
    return -A_HUNTER_BEHIND * (3 * len(company) + len(behind))
