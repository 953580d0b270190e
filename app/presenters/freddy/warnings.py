"""What a player is asked before a step that cannot be taken back, and told after a death."""

from collections.abc import Mapping, Sequence

from app.engine.freddy.cards import CARDS, wielded
from app.engine.freddy.characters import Character
from app.engine.freddy.view import Sleeper
from app.presenters.offer import Offer


def questions(actions: Sequence[Offer], exposed_freddy: str | None) -> dict[str, str]:
    """By action id. A step that gives up nothing has no question."""
    defences = [offer for offer in actions if offer.kind == "defend"]
    attacks = [offer for offer in actions if offer.kind == "attack"]
    kills = [o for o in actions if o.kind == "strike" and o.detail["target"] == exposed_freddy]
    asked = {}
    for offer in actions:
        if offer.kind == "succumb" and defences:
            outcome = "kill Freddy" if defences[0].key in ("defend:mirror", "defend:trio") else "save you"
            asked[offer.id] = (
                f"You hold {wielded(defences[0].detail['cards'])}, which would {outcome}. Die anyway?"
            )
        elif offer.kind == "spare" and attacks:
            asked[offer.id] = (
                f"You could strike back with {wielded(attacks[0].detail['cards'])}. Let it pass?"
            )
        elif offer.kind == "end" and kills:
            asked[offer.id] = (
                f"You can kill Freddy now with {wielded(kills[0].detail['cards'])}. End your turn anyway?"
            )
        elif offer.kind == "expose" and not offer.detail["exposes"]:
            asked[offer.id] = "Freddy will be exposed to everyone, and may attack you at once. Ask who he is?"
    return asked


def wasted(offer: Offer, players: Sequence[Sleeper], exposed_freddy: str | None) -> bool:
    """Whether everyone can tell that a strike will hit an innocent."""
    if offer.kind != "strike":
        return False
    target = next(player for player in players if player.seat == offer.detail["target"])
    return bool(target.alibi) or exposed_freddy not in (None, target.seat)


def fate(player: Sleeper, cast: Mapping[str, Character]) -> str:
    """How Freddy killed the viewer."""
    if not player.killed_by:
        return ""
    if player.killed_by == cast[player.seat].fear:
        name = CARDS[player.killed_by].name
        return f"Freddy killed you with your fear, {name}. A fear reaches any room, and no card stops it."
    return f"Freddy killed you with {wielded([player.killed_by])}."
