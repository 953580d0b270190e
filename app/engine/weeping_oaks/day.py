"""A Day turn: draw a card, then play one of the two."""

from collections.abc import Callable, Iterator

from app.engine.game import Action
from app.engine.narration import Narration
from app.engine.weeping_oaks import guessing, notebook, sanity
from app.engine.weeping_oaks.cards import DayCard, DayEffect
from app.engine.weeping_oaks.notebook import Handover
from app.engine.weeping_oaks.state import Finding, Source, State
from app.engine.weeping_oaks.story import mentions, who

PEEK_DEPTH = 2


def actions(state: State, seat: str) -> Iterator[Action]:
    held = state.players[seat].day_cards
    if len(held) == 1:
        yield Action(seat, "draw", "draw", "Draw a Day card")
        yield guessing.action(state, seat, "guess", "Name the three hidden artifacts")
        return
    for card in (state.box.day[card] for card in held):
        choices = _choices(state, seat, card)
        for target, words in (choices or {None: "to no effect"}).items():
            key = f"play:{card.id}:{target}" if target else f"play:{card.id}"
            detail = {"card": card.id, "target": target, "idle": not choices}
            yield Action(seat, "play", key, f"{card.name}: {words}", detail)


def draw(state: State, story: Narration, seat: str) -> None:
    card = state.day_deck.draw(state.chance)
    state.players[seat].day_cards.append(card)
    story.tell("draw", f"{who(state, seat)} draws {state.box.day[card].name}.", audience=[seat], card=card)


def play(state: State, story: Narration, seat: str, card_id: str, target: str | None) -> None:
    card, player = state.box.day[card_id], state.players[seat]
    idle = not _choices(state, seat, card)
    discard(state, seat, card_id)
    player.played = card_id
    effect, consequences = _effect(state, card), Narration()
    deed = "it comes to nothing" if idle else _EFFECTS[effect](state, consequences, seat, card, target or "")
    # Which artifact was asked about stays with the asker.
    aimed_at = target if target in state.players else None
    text = f"{who(state, seat)} plays {card.name} and {deed}."
    story.tell("play", text, seat=seat, card=card_id, target=aimed_at)
    story.events += consequences.events


def discard(state: State, seat: str, card: str) -> None:
    state.players[seat].day_cards.remove(card)
    state.day_deck.discards.append(card)


def effect_with(card: DayCard, pile: int) -> DayEffect:
    """What a card does while the pile has this many artifacts."""
    return DayEffect.LOOK if card.effect is DayEffect.SEARCH and not pile else card.effect


def _effect(state: State, card: DayCard) -> DayEffect:
    return effect_with(card, len(state.pile))


def _choices(state: State, seat: str, card: DayCard) -> dict[str | None, str]:
    """Each target that the card may take (None if it needs none), in words. Empty if it can do nothing."""
    holders = [other for other, player in state.players.items() if player.artifacts]
    rivals = [other for other in holders if other != seat]
    match _effect(state, card):
        case DayEffect.SEARCH:
            return {None: "draw an artifact"}
        case DayEffect.LOOK:
            return {rival: f"see one of {who(state, rival)}’s artifacts" for rival in rivals}
        case DayEffect.STEAL:
            return {rival: f"take one of {who(state, rival)}’s artifacts" for rival in rivals}
        case DayEffect.PEEK:
            return {None: "see the top of the pile"} if state.pile else {}
        case DayEffect.ASK:
            return {each.id: f"ask who holds {each.mention}" for each in state.box.artifacts.values()}
        case DayEffect.PASS:
            return {None: "pass artifacts to the left"} if holders else {}
        case DayEffect.WARD:
            return {None: "ward yourself"}
        case DayEffect.RECOVERY:
            return {
                other: f"restore {card.amount} sanity to {'yourself' if other == seat else who(state, other)}"
                for other, player in state.players.items()
                if not player.spoiler
            }


def _random_artifact(state: State, seat: str) -> str:
    return state.chance.choice(sorted(state.players[seat].artifacts))


def _search(state: State, story: Narration, seat: str, card: DayCard, target: str) -> str:
    artifact = state.pile.pop(0)
    state.players[seat].artifacts.add(artifact)
    state.players[seat].glimpses += 1
    notebook.see(state, seat, artifact, Source.HELD)
    text = f"{who(state, seat)} finds {mentions(state, [artifact])}."
    story.tell("clue", text, audience=[seat], seat=seat, artifacts=[artifact])
    return "draws an artifact"


def _look(state: State, story: Narration, seat: str, card: DayCard, rival: str) -> str:
    artifact = _random_artifact(state, rival)
    state.players[seat].glimpses += 1
    notebook.see(state, seat, artifact, Source.LOOK)
    text = f"{who(state, seat)} sees that {who(state, rival)} holds {mentions(state, [artifact])}."
    story.tell("clue", text, audience=[seat, rival], seat=seat, artifacts=[artifact])
    return f"sees one of {who(state, rival)}’s artifacts"


def _peek(state: State, story: Narration, seat: str, card: DayCard, target: str) -> str:
    top = state.pile[:PEEK_DEPTH]
    state.players[seat].glimpses += len(top)
    for artifact in top:
        notebook.see(state, seat, artifact, Source.PEEK)
    text = f"{who(state, seat)} sees {mentions(state, top)} on top of the pile."
    story.tell("clue", text, audience=[seat], seat=seat, artifacts=top)
    return "looks at the top of the pile"


def _ask(state: State, story: Narration, seat: str, card: DayCard, artifact: str) -> str:
    name = mentions(state, [artifact])
    state.players[seat].glimpses += 1
    if holder := state.holder(artifact):
        notebook.see(state, seat, artifact, Source.ASK)
        answer = f"{who(state, holder)} holds {name}"
    else:
        where = {
            Finding.SEEN: "it is in the pile",
            Finding.UNHELD: "it is in the pile, or hidden",
            Finding.HIDDEN: "it must be one of the hidden three",
        }[notebook.note_unheld(state, seat, artifact)]
        answer = f"nobody holds {name}: {where}"
    story.tell(
        "clue", f"{who(state, seat)} learns that {answer}.", audience=[seat], seat=seat, artifacts=[artifact]
    )
    return "asks the house about an artifact"


def _steal(state: State, story: Narration, seat: str, card: DayCard, rival: str) -> str:
    artifact = _random_artifact(state, rival)
    state.players[seat].glimpses += 1
    notebook.hand_over(state, [Handover(artifact, rival, seat)])
    text = f"{who(state, seat)} takes {mentions(state, [artifact])} from {who(state, rival)}."
    story.tell("clue", text, audience=[seat, rival], seat=seat, artifacts=[artifact])
    return f"takes one of {who(state, rival)}’s artifacts"


def _pass(state: State, story: Narration, seat: str, card: DayCard, target: str) -> str:
    handovers = [
        Handover(_random_artifact(state, giver), giver, state.clockwise(giver, 1))
        for giver, player in state.players.items()
        if player.artifacts
    ]
    notebook.hand_over(state, handovers)
    for each in handovers:
        state.players[each.taker].glimpses += 1
        name = mentions(state, [each.artifact])
        text = f"{who(state, each.giver)} passes {name} to {who(state, each.taker)}."
        story.tell(
            "clue", text, audience=[each.giver, each.taker], seat=each.taker, artifacts=[each.artifact]
        )
    return "everyone with an artifact passes one to the left"


def _recover(state: State, story: Narration, seat: str, card: DayCard, patient: str) -> str:
    gained = sanity.shift(state, story, patient, card.amount)
    if not gained:
        return "it is wasted on a sound mind"
    return f"regains {gained} sanity" if patient == seat else f"gives {who(state, patient)} {gained} sanity"


def _ward(state: State, story: Narration, seat: str, card: DayCard, target: str) -> str:
    state.players[seat].wards += 1
    return "is warded against the next nightmare"


# Each carries out a card, whispers what it shows, and returns what the whole table sees.
_EFFECTS: dict[DayEffect, Callable[[State, Narration, str, DayCard, str], str]] = {
    DayEffect.SEARCH: _search,
    DayEffect.LOOK: _look,
    DayEffect.PEEK: _peek,
    DayEffect.ASK: _ask,
    DayEffect.STEAL: _steal,
    DayEffect.PASS: _pass,
    DayEffect.RECOVERY: _recover,
    DayEffect.WARD: _ward,
}
