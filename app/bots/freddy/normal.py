"""The `normal` bot: attack when it pays, then take the move that is worth the most."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from app.bots.bot import Decision
from app.bots.freddy import freddy, sleeper
from app.bots.freddy.outlook import Outlook
from app.engine.freddy.card import Deck
from app.engine.freddy.cards import from_deck
from app.engine.freddy.house import TAKES, Sign, Space
from app.engine.freddy.view import View
from app.engine.game import Action

WORDS_IN_A_TALE = 3

Worth = Callable[[Outlook, int], float]


def decide(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    look = Outlook(view, actions)
    if starts := look.offered("start"):
        return Decision(rng.choice(starts), reason="With no cards dealt, one room is as good as another.")
    if defences := look.offered("defend"):
        return Decision(defences[0], reason="This is the strongest answer in your hand.")
    side = freddy if look.is_freddy else sleeper
    decision: Decision | None = side.act(look)
    if decision:
        return decision
    if picks := look.offered("pick"):
        return _pick(look, picks, rng)
    spare = list((Counter(look.hand) - Counter(side.keepers(look))).elements())
    moves = [_roll(look, roll, spare, side.worth) for roll in look.offered("roll")]
    moves += [_tale(look, tale, spare, side.worth, rng) for tale in look.offered("tale")]
    if view.exposed:
        moves += [_leap(look, leap, side.worth) for leap in look.offered("jump") + look.offered("boiler")]
    if moves:
        return max(moves, key=lambda move: move[0])[1]
    last = look.offered("end") + look.offered("spare") + look.offered("succumb")
    return Decision(last[0], reason="There is nothing better to do.")


def _pick(look: Outlook, picks: list[Action], rng: Random) -> Decision:
    def richness(pick: Action) -> tuple[float, float]:
        rival = look.rivals[pick.detail["target"]]
        return rival.a_cards / max(1, rival.a_cards + rival.b_cards), rng.random()

    return Decision(max(picks, key=richness), reason="That hand has the largest share of A cards.")


def _roll(look: Outlook, roll: Action, spare: list[str], worth: Worth) -> tuple[float, Decision]:
    kept = freddy.LARGER_HAND if look.is_freddy else sleeper.LARGER_HAND

    def gain(space: Space) -> float:
        match space.sign:
            case Sign.TALE:
                return len(from_deck(spare, Deck.A))
            case Sign.BLIND_CHOICE:
                return kept / 2
            case Sign.GREAT_BLIND_CHOICE:
                return kept / 2 * len(look.rivals)
        return kept * TAKES.get(space.sign, "").count("A")

    value = sum(chance * (gain(space) + worth(look, end)) for space, end, chance in look.landings(look.here))
    return value, Decision(roll, reason="The spaces ahead promise more than a tale would.")


def _tale(look: Outlook, tale: Action, spare: list[str], worth: Worth, rng: Random) -> tuple[float, Decision]:
    fare: list[str] = tale.detail["cards"]
    junk = list((Counter(from_deck(spare, Deck.A)) | Counter(fare)).elements())
    held = from_deck(look.hand, Deck.B)
    words = rng.sample(held, min(len(held), tale.detail["words_due"] or WORDS_IN_A_TALE))
    # A journey that is no better than staying put is still the better story.
    value = (
        len(from_deck(spare, Deck.A)) + worth(look, look.destination(tale)) + 0.01 * ("room" in tale.detail)
    )
    reason = "This tale trades cards that you do not need for new ones."
    return value, Decision(tale, {"cards": junk + words} if junk + words else {}, reason)


def _leap(look: Outlook, leap: Action, worth: Worth) -> tuple[float, Decision]:
    return worth(look, look.destination(leap)), Decision(leap, reason="This is the best place for you now.")
