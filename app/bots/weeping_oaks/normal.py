"""A player who knows the game: chases new artifacts, keeps a recovery in reserve, and hounds the leader."""

from collections.abc import Sequence
from random import Random

from app.bots.bot import Decision
from app.bots.weeping_oaks.deduction import Case
from app.engine.game import Action
from app.engine.weeping_oaks.cards import DayCard, DayEffect, NightCard, NightEffect
from app.engine.weeping_oaks.state import PHOBIAS_EACH, Finding
from app.engine.weeping_oaks.view import PlayerView, View

# Worth is counted in artifacts ticked off. This is one step of sanity, by the step that it starts from.
SANITY_WORTH = (1.2, 0.9, 0.6, 0.35, 0.2, 0.1, 0.0)
# A rival who has had this many glimpses probably knows the answer, or nearly.
DANGEROUS_GLIMPSES = 9
CERTAIN = 0.999
GAMBLE = 0.5
DESPERATE_SANITY = 2


def decide(view: View, actions: Sequence[Action], rng: Random) -> Decision:
    case = Case(view, actions[0].seat)
    kinds = {action.kind: action for action in actions}
    # Shuffled, so that equal choices do not always fall on the same seat.
    choices = rng.sample(list(actions), len(actions))
    if "seal" in kinds:
        return Decision(
            kinds["seal"], {"artifacts": case.best_guess(rng)[0]}, "These are the likeliest three."
        )
    if "guess" in kinds:
        return _guess_or_draw(case, kinds["guess"], kinds["draw"], rng)
    if "play" in kinds:
        return _play(case, choices)
    if "place" in kinds:
        return _place(case, choices)
    return _trade(case, kinds, choices)


def _guess_or_draw(case: Case, guess: Action, draw: Action, rng: Random) -> Decision:
    three, chance = case.best_guess(rng)
    if chance >= CERTAIN:
        return Decision(guess, {"artifacts": three}, "Your notebook leaves only these three.")
    if chance >= GAMBLE and any(r.sanity and r.glimpses >= DANGEROUS_GLIMPSES for r in case.rivals):
        return Decision(guess, {"artifacts": three}, "The odds are even or better, and a rival is close.")
    return Decision(draw, reason=f"With {len(case.suspects)} suspects left, a guess is too risky.")


def _play(case: Case, actions: Sequence[Action]) -> Decision:
    def merit(action: Action) -> float:
        card = case.box.day[action.detail["card"]]
        worth = 0 if action.detail["idle"] else _worth(case, card, action.detail["target"])
        return worth - _worth_keeping(case, card)

    best = max(actions, key=merit)
    effect = case.box.day[best.detail["card"]].effect
    if best.detail["idle"]:
        return Decision(best, reason="It does nothing, but your other card is worth keeping.")
    if effect in (DayEffect.RECOVERY, DayEffect.WARD):
        return Decision(best, reason="Sanity is worth more now than anything your other card would show.")
    return Decision(best, reason="This is your best chance of ticking off an artifact.")


def _worth(case: Case, card: DayCard, target: str | None) -> float:
    view, sanity = case.view, case.me.sanity
    match card.effect:
        case DayEffect.SEARCH if view.pile:
            return (0 if view.known_pile else case.novelty) + 0.2
        case DayEffect.SEARCH | DayEffect.LOOK:
            return case.news_from(target or case.seat)
        case DayEffect.STEAL:
            return case.news_from(target or case.seat) + 0.15
        case DayEffect.PEEK:
            return (min(2, view.pile) - len(view.known_pile)) * case.novelty
        case DayEffect.ASK:
            return _worth_asking(case, target or "")
        case DayEffect.PASS:
            right = view.players[view.players.index(case.me) - 1]
            return case.news_from(right.seat) - 0.5
        case DayEffect.WARD:
            return 0.8 * SANITY_WORTH[sanity - 1] / (1 + case.me.wards)
        case DayEffect.RECOVERY:
            return sum(SANITY_WORTH[sanity : sanity + card.amount]) if target == case.seat else -1


def _worth_asking(case: Case, artifact: str) -> float:
    finding = case.findings.get(artifact)
    if finding in (Finding.SEEN, Finding.HIDDEN):
        return 0
    # The answer settles the matter unless the artifact could be in the unseen part of the pile.
    decisive = 1 - (case.view.pile - len(case.view.known_pile)) / len(case.suspects)
    return max(0.1, decisive) * (0.7 if finding is Finding.UNHELD else 1)


def _worth_keeping(case: Case, card: DayCard) -> float:
    """A recovery in hand is the way back from Committed, and a question is sharper once the pile is gone."""
    match card.effect:
        case DayEffect.RECOVERY:
            return 0.15 * card.amount
        case DayEffect.ASK | DayEffect.LOOK | DayEffect.STEAL:
            return 0.25
        case DayEffect.SEARCH:
            return 0.2
    return 0


def _place(case: Case, actions: Sequence[Action]) -> Decision:
    assert case.hand.night_card
    card = case.box.night[case.hand.night_card]

    def merit(action: Action) -> float:
        player = case.players[action.detail["target"]]
        boon = _boon(case, card, player)
        if player.seat == case.seat:
            # A seat left free is likely to be handed a nightmare.
            return 2 * (boon + SANITY_WORTH[max(0, player.sanity - 1)])
        return 0 if player.spoiler else -boon * (1 + player.glimpses) / DANGEROUS_GLIMPSES

    best = max(actions, key=merit)
    if best.detail["target"] == case.seat:
        return Decision(best, reason="Keep it, and nobody can hand you anything worse.")
    if card.effect is NightEffect.NIGHTMARE:
        return Decision(best, reason="It does most harm here, to a rival who has seen a lot.")
    return Decision(best, reason="It helps this rival least.")


def _boon(case: Case, card: NightCard, player: PlayerView) -> float:
    """What a Night card is worth to the player who gets it."""
    if card.effect is NightEffect.VISION:
        return 1
    if card.effect is NightEffect.RECOVERY:
        return SANITY_WORTH[player.sanity]
    if card.effect is NightEffect.QUIET:
        return 0

    def loss(cost: int) -> float:
        return sum(SANITY_WORTH[max(0, player.sanity - cost) : player.sanity])

    cost, fear = card.amount - player.wards, 0.0
    if card.phobia:
        charms = (case.box.artifacts[each] for each in player.known_artifacts)
        cost += sum(each.change for each in charms if each.phobia == card.phobia.id)
        known = len(player.known_phobias)
        unknown_share = (PHOBIAS_EACH - known) / (len(case.box.phobias) - known)
        fear = 1 if card.phobia.id in player.known_phobias else unknown_share
    return -(fear * loss(cost + 1) + (1 - fear) * loss(cost)) - (0.2 if player.seat == case.seat else 0)


def _trade(case: Case, kinds: dict[str, Action], actions: Sequence[Action]) -> Decision:
    if "recover" in kinds:
        return Decision(kinds["recover"], reason="It brings you back for the next Day.")
    has_recovery = case.box.day[case.hand.day_cards[0]].effect is DayEffect.RECOVERY
    can_spare = case.me.sanity > DESPERATE_SANITY
    sales = [action for action in actions if action.kind == "accept"]
    if sales and can_spare:
        best = max(sales, key=lambda action: case.news_from(action.detail["buyer"]))
        if case.news_from(best.detail["buyer"]):
            return Decision(best, reason="You can spare the card, and the artifact may be new to you.")
    offers = [action for action in actions if action.kind == "offer"]
    if offers and not can_spare and not has_recovery:
        return Decision(min(offers, key=lambda action: _price(case, action)), reason="You need the sanity.")
    if "sell" in kinds and can_spare and case.novelty:
        return Decision(kinds["sell"], reason="You can spare the card, and an artifact may be new to you.")
    return Decision(kinds.get("ready") or actions[0], reason="There is no trade worth making.")


def _price(case: Case, offer: Action) -> tuple[int, int]:
    """Part with a cursed artifact first, and to the rival who has seen least."""
    return -case.box.artifacts[offer.detail["artifact"]].change, case.players[offer.detail["seller"]].glimpses
