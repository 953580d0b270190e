"""Playing an innocent: gather a way to kill Freddy, keep a defence, then hunt him down."""

from app.bots.bot import Decision
from app.bots.freddy.outlook import Outlook
from app.engine.freddy.cards import weapons
from app.engine.freddy.deck_a import DISBELIEF, DREAM, HALLWAY, MIND, MIRROR, WALL, WHO
from app.engine.freddy.house import BOILER_ROOM

# A miss spends the cards, so a suspect must be at least this likely to be Freddy.
WORTH_A_STRIKE = 0.5
# Moves are weighed in new A cards. One that is drawn and kept makes every later tale longer too.
LARGER_HAND = 6.0


def act(look: Outlook) -> Decision | None:
    """An attack or a question that is worth making now."""
    for strike in look.offered("strike"):
        target = look.rivals[strike.detail["target"]]
        if target.odds >= WORTH_A_STRIKE:
            certainty = "is Freddy" if look.view.exposed else "is a strong suspect"
            name = look.view.cast[target.seat].name
            return Decision(strike, reason=f"{name} {certainty}, and within reach.")
    if look.is_armed and look.view.round > 1 and not look.freddy and (questions := look.offered("expose")):
        return Decision(questions[0], reason="You can kill Freddy, so find out who he is.")
    return None


def keepers(look: Outlook) -> list[str]:
    """The cards worth a place in the hand. All the others are told away for new ones."""
    hand = look.hand
    fear = look.view.cast[look.seat].fear
    wanted = [MIRROR, fear, fear]  # the first deck has two
    if look.is_armed and not look.freddy:
        wanted.append(WHO)
    if MIRROR not in hand:
        wanted += [MIND, DISBELIEF]
        wanted += weapons(hand)[:1] if MIND in hand or DISBELIEF in hand else []
    if not look.is_armed:
        wanted += [card for card in (DREAM, WALL) if card in hand][:1]
    elif look.freddy:
        lair = look.house.spaces[look.spaces[look.freddy]].room
        wanted += [HALLWAY, BOILER_ROOM, *([lair.id] if lair else [])]
    return wanted


def worth(look: Outlook, space: int) -> float:
    """How good it is to end the move on `space`, counted in new A cards."""
    freddy = look.freddy
    if not freddy:
        return 0
    lair = look.spaces[freddy]
    is_with_him = look.house.together(space, lair)
    if not look.is_armed:
        is_covered = DREAM in look.hand or WALL in look.hand
        return (-1 if is_covered else -6) if is_with_him else 0
    if is_with_him:
        return 40
    next_turn = sum(chance for _, end, chance in look.landings(space) if look.house.together(end, lair))
    return 12 * next_turn - look.steps(space, lair) / 20
