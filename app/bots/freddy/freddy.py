"""Playing Freddy: gather fears in secret, keep the means of his death from the others, then hunt."""

from app.bots.bot import Decision
from app.bots.freddy.outlook import Outlook
from app.engine.freddy.card import Kind
from app.engine.freddy.cards import CARDS, weapons
from app.engine.freddy.deck_a import DISBELIEF, DREAM, HALLWAY, MIND, MIRROR, RAZOR, ROLE, WALL

# His first attack exposes him, so he waits until it is the first of several. Time is on the others' side,
# though: they find their own fears and the Mirror, and rule each other out.
FEARS_BEFORE_STRIKING = 2
PATIENT_ROUNDS = 3
# He holds many cards only to keep them from the others, so he needs a larger hand than they do.
LARGER_HAND = 14.0
A_VICTIM_IN_REACH = 5
A_HUNTER_BEHIND = 1.5


def act(look: Outlook) -> Decision | None:
    """An attack that is worth making now."""
    attacks = look.offered("attack")
    fears = [attack for attack in attacks if CARDS[attack.detail["cards"][0]].kind is Kind.FEAR]
    if _stays_hidden(look, len(fears)):
        return None
    if fears:
        strongest = max(fears, key=lambda fear: look.rivals[fear.detail["targets"][0]].a_cards)
        return Decision(strongest, reason="Nothing stops a fear, and the biggest hand is the worst threat.")
    if attacks:
        widest = max(attacks, key=lambda attack: len(attack.detail["targets"]))
        return Decision(widest, reason="Each attack kills or costs them a defence.")
    return None


def _stays_hidden(look: Outlook, fears: int) -> bool:
    if look.view.exposed or all(rival.alibi for rival in look.rivals.values()):
        return False
    if look.view.round <= PATIENT_ROUNDS:
        return fears < FEARS_BEFORE_STRIKING
    return not fears and MIRROR not in look.hand


def _blade(look: Outlook) -> list[str]:
    return [RAZOR] if RAZOR in look.hand else weapons(look.hand)[:1]


def _is_hunting(look: Outlook) -> bool:
    """A fear that its owner holds never comes to him, so waiting for fears would lose."""
    return look.view.exposed and bool(_blade(look))


def keepers(look: Outlook) -> list[str]:
    """The cards worth a place in the hand. All the others are told away for new ones."""
    wanted = [ROLE, MIRROR, *(look.view.cast[rival].fear for rival in look.rivals)]
    wanted += [card for card in (DISBELIEF, MIND) if card in look.hand][:1]  # spoils a trio
    if MIRROR in look.hand:
        wanted += [DREAM] * look.hand.count(DREAM)  # only their defences stand in his way
    if look.view.exposed:
        wanted += [*_blade(look), WALL]
    if _is_hunting(look):
        rooms = [room.id for rival in look.rivals if (room := look.house.spaces[look.spaces[rival]].room)]
        wanted += [HALLWAY, *rooms]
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
