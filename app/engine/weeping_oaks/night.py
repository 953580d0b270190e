"""A Night: each player reads a card and places it, then all are turned over."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from app.engine.game import Action
from app.engine.narration import Narration, listed
from app.engine.weeping_oaks import notebook, sanity
from app.engine.weeping_oaks.cards import Artifact, Components, NightCard, NightEffect
from app.engine.weeping_oaks.state import Placed, Source, State
from app.engine.weeping_oaks.story import mentions, who


def actions(state: State, seat: str) -> Iterator[Action]:
    free = [other for other, player in state.players.items() if player.night_card is None]
    if state.players[seat].insane and free != [seat]:
        free = [other for other in free if other != seat]
    for target in free:
        label = "Keep the Night card" if target == seat else f"Give the Night card to {who(state, target)}"
        yield Action(seat, "place", f"place:{target}", label, {"target": target})


def place(state: State, story: Narration, seat: str, target: str) -> None:
    assert state.drawn
    card, state.drawn = state.drawn, None
    state.players[target].night_card = Placed(card, seat)
    deed = "keeps a Night card" if target == seat else f"lays a Night card before {who(state, target)}"
    story.tell("place", f"{who(state, seat)} {deed}.", seat=seat, target=target)


def reveal(state: State, story: Narration, seat: str, dreadful: bool = False) -> None:
    """Turn over the card before `seat` and suffer it. No `dreadful` Night is quiet: each costs sanity."""
    player = state.players[seat]
    assert player.night_card
    card, consequences, change = state.box.night[player.night_card.card], Narration(), 0
    if card.effect is NightEffect.NIGHTMARE and not player.insane:
        cost, causes = _nightmare(state, seat, card)
        change = sanity.shift(state, consequences, seat, -cost)
        fate = f"loses {-change or 'no'} sanity" + (f", {listed(causes)}" if causes else "")
    elif card.effect is NightEffect.NIGHTMARE:
        fate = "has nothing left to lose"
    elif card.effect is NightEffect.RECOVERY:
        change = sanity.shift(state, consequences, seat, card.amount)
        unmoved = "is beyond help" if player.spoiler else "is already of sound mind"
        fate = f"regains {change} sanity" if change else unmoved
    elif card.effect is NightEffect.VISION:
        _vision(state, consequences, seat)
        fate = "has a vision"
    else:
        fate = "has no nightmare" if dreadful else "passes a quiet night"
    player.night_card = replace(player.night_card, change=change)
    state.night_deck.discards.append(card.id)
    story.tell("reveal", f"{card.name}: {who(state, seat)} {fate}.", seat=seat, card=card.id, change=change)
    story.events += consequences.events


def charms(box: Components, card: NightCard) -> list[Artifact]:
    """The artifacts that change what this card costs their holder."""
    return [each for each in box.artifacts.values() if card.phobia and each.phobia == card.phobia.id]


def nightmare_cost(card: NightCard, afraid: bool, held: Collection[Artifact], wards: int) -> int:
    """`held` is those of the card's `charms` that the sleeper has."""
    return max(0, card.amount + afraid + sum(each.change for each in held) - wards)


def _nightmare(state: State, seat: str, card: NightCard) -> tuple[int, list[str]]:
    """What a nightmare costs, and why. It spends wards, and shows each card that changes the cost."""
    player, causes = state.players[seat], []
    afraid = card.phobia is not None and card.phobia.id in player.phobias
    held = [each for each in charms(state.box, card) if each.id in player.artifacts]
    cost = nightmare_cost(card, afraid, held, player.wards)
    if card.phobia and afraid:
        player.shown_phobias.add(card.phobia.id)
        causes.append(f"being afraid of {card.phobia.fear}")
    for artifact in held:
        causes.append(f"{'tormented' if artifact.change > 0 else 'comforted'} by {artifact.mention}")
        for onlooker in state.players:
            notebook.see(state, onlooker, artifact.id, Source.SHOWN)
    if player.wards:
        causes.append("shielded by a ward" if player.wards == 1 else f"shielded by {player.wards} wards")
        player.wards = 0
    return cost, causes


def _vision(state: State, story: Narration, seat: str) -> None:
    state.players[seat].glimpses += 1
    unseen = [
        artifact
        for artifact in state.box.artifacts
        if artifact not in state.hidden and not notebook.has_seen(state, seat, artifact)
    ]
    if not unseen:
        text = f"the house has nothing left to show {who(state, seat)}."
        story.tell("clue", text, audience=[seat], seat=seat, artifacts=[])
        return
    artifact = state.chance.choice(unseen)
    notebook.see(state, seat, artifact, Source.VISION)
    text = f"{who(state, seat)} dreams of {mentions(state, [artifact])}: it is not one of the hidden three."
    story.tell("clue", text, audience=[seat], seat=seat, artifacts=[artifact])
