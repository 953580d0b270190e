"""The prompt bar: whose turn it is, what to do, and a button for each thing that may be done."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from app.engine.narration import listed
from app.engine.weeping_oaks import trading
from app.engine.weeping_oaks.cards import Components, DayEffect
from app.engine.weeping_oaks.state import HIDDEN_ARTIFACTS, Phase
from app.engine.weeping_oaks.view import Hand, View
from app.presenters.offer import Offer
from app.presenters.weeping_oaks.people import Names, full_name, own_hand, player_at, suspects
from app.presenters.weeping_oaks.previews import Preview, Previews


@dataclass(frozen=True, slots=True)
class Button:
    """One that is `guarded` takes no press for a moment, since it may appear under a finger.
    One that is `automatic` is the only answer, as everyone can see, so the page gives it after a pause."""

    action: Offer
    label: str
    style: str = ""
    guarded: bool = False
    automatic: bool = False


@dataclass(frozen=True, slots=True)
class Pairing:
    """A button that shows, with its preview, once `source` and `target` have been picked on the table."""

    button: Button
    source: str
    target: str
    preview: Preview


@dataclass(frozen=True, slots=True)
class Prompt:
    """`aiming` is what to say, by source, while a target has yet to be picked."""

    title: str
    text: str = ""
    buttons: list[Button] = field(default_factory=list)
    pairings: list[Pairing] = field(default_factory=list)
    aiming: dict[str, str] = field(default_factory=dict)


def prompt(
    view: View, actions: Sequence[Offer], mine: Sequence[str], names: Names, box: Components
) -> Prompt:
    hand, first = own_hand(view, mine), {action.kind: action for action in actions}
    if view.phase is Phase.OVER:
        return Prompt("The game is over.", "Every card is face up.")
    if hand is None or not actions:
        return _waiting(view, hand, names, box)
    previews = Previews(view, hand, names, box)
    if "draw" in first:
        return _drawing(first["guess"], first["draw"], len(suspects(hand, box)))
    if "play" in first:
        return _playing(actions, previews)
    if "place" in first:
        return _placing(actions, previews)
    if "seal" in first:
        text = "Whoever names most of the hidden three wins."
        return Prompt("The final guess.", text, [Button(first["seal"], "Write your guess", "primary")])
    return _trading(actions, previews)


def _people(seats: Sequence[str], names: Names, box: Components) -> str:
    return listed(full_name(seat, names, box) for seat in seats)


def _own_offers(view: View, hand: Hand, names: Names, box: Components) -> str:
    asked = [offer.seller for offer in view.offers if offer.buyer == hand.seat]
    return f"Your offer stands until {_people(asked, names, box)} can answer." if asked else ""


def _waiting(view: View, hand: Hand | None, names: Names, box: Components) -> Prompt:
    who = _people(view.waiting, names, box) if len(view.waiting) < 3 else f"{len(view.waiting)} players"
    titles = {Phase.DAY: f"{who} is exploring.", Phase.NIGHT: f"{who} is reading a Night card."}
    title = titles.get(view.phase, f"Waiting for {who}.")
    if hand is None:
        return Prompt(title)
    me = player_at(view, hand.seat)
    if me.spoiler:
        return Prompt(title, "You are a spoiler: plot all you like, but never tell the answer.")
    if offers := _own_offers(view, hand, names, box):
        return Prompt(title, offers)
    if hand.selling:
        return Prompt(title, "You will sell to the first who offers.")
    insane = not me.sanity and view.phase is not Phase.FINAL
    return Prompt(title, "You are insane, and skip each Day until you recover." if insane else "")


def _drawing(guess: Offer, draw: Offer, left: int) -> Prompt:
    solved = left == HIDDEN_ARTIFACTS
    text = f"Draw a card, or risk a guess: {left} suspects are left."
    buttons = [
        Button(guess, "Guess", "primary" * solved),
        Button(draw, "Draw a card", "primary" * (not solved)),
    ]
    return Prompt("Your turn.", "Your notebook leaves only three. Name them!" if solved else text, buttons)


def _paired(action: Offer, label: str, source: str, target: str, preview: Preview) -> Pairing:
    return Pairing(Button(action, label, "danger" if preview.warning else "primary"), source, target, preview)


def _playing(actions: Sequence[Offer], previews: Previews) -> Prompt:
    pairings, aiming = [], {}
    for action in actions:
        card, target = previews.box.day[action.detail["card"]], action.detail["target"]
        preview = previews.play(card, target, action.detail["idle"])
        label = "Play it anyway" if preview.warning else "Play it"
        pairings.append(_paired(action, label, card.id, target or "", preview))
        asks = card.effect is DayEffect.ASK
        aiming[card.id] = "Choose the artifact to ask about." if asks else "Choose a glowing seat."
    return Prompt("Play one card.", "You keep the other.", [], pairings, aiming)


def _placing(actions: Sequence[Offer], previews: Previews) -> Prompt:
    assert previews.hand.night_card
    card, pairings = previews.box.night[previews.hand.night_card], []
    for action in actions:
        target = action.detail["target"]
        label = "Keep it" if target == action.seat else f"Give it to {previews.names[target]}"
        pairings.append(_paired(action, label, "", target, previews.place(card, target)))
    if len(pairings) == 1:
        only = replace(pairings[0], button=replace(pairings[0].button, automatic=True))
        return Prompt("Only one seat can take it.", pairings=[only])
    own = any(each.target == previews.hand.seat for each in pairings)
    text = "Choose a glowing seat, which may be your own." if own else "Choose a glowing seat."
    return Prompt("Place your Night card.", "", [], pairings, {"": text})


def _trading(actions: Sequence[Offer], previews: Previews) -> Prompt:
    view, hand, names, box = previews.view, previews.hand, previews.names, previews.box
    pairings, aiming = [], {}
    for action in (each for each in actions if each.kind == "offer"):
        artifact, seller = box.artifacts[action.detail["artifact"]], action.detail["seller"]
        text = f"If {full_name(seller, names, box)} agrees, you give up {artifact.mention} and regain sanity."
        pairings.append(_paired(action, "Offer it", artifact.id, seller, Preview(text)))
        aiming[artifact.id] = f"{artifact.name}. {box.power(artifact.id)} Choose whom to offer it to."
    buyers = [offer.buyer for offer in view.offers if offer.seller == hand.seat]
    if buyers:
        return Prompt(
            "An offer.",
            _offer_words(buyers, actions, previews),
            _answers(actions, previews),
            pairings,
            aiming,
        )
    first = {action.kind: action for action in actions}
    if "recover" in first:
        cure = previews.recovery(box.day[hand.day_cards[0]], hand.seat)
        text = f"Your own card can bring you back. {cure.text}"
        labels = {"sell": "Stay, and will sell", "ready": "Stay insane"}
        buttons = [Button(first[kind], labels[kind], guarded=True) for kind in labels if kind in first]
        buttons.append(Button(first["recover"], "Play it on yourself", "primary"))
        return Prompt("Before dawn.", text, buttons, pairings, aiming)
    if pairings:
        text = "To buy sanity, pick one of your artifacts to offer."
    else:
        text = (
            "A rival may give an artifact for your card." if "sell" in first else "You have nothing to trade."
        )
    buttons = [Button(first["sell"], "Ready, and will sell")] if "sell" in first else []
    buttons.append(
        Button(first["ready"], "Ready", "primary", automatic=len(actions) == 1 and _plainly_idle(view, hand))
    )
    return Prompt("Before dawn.", _own_offers(view, hand, names, box) or text, buttons, pairings, aiming)


def _plainly_idle(view: View, hand: Hand) -> bool:
    rivals = [player for player in view.players if player.seat != hand.seat and not player.spoiler]
    return trading.plainly_idle(player_at(view, hand.seat).sanity, ((r.artifacts, r.sanity) for r in rivals))


def _offer_words(buyers: list[str], actions: Sequence[Offer], previews: Previews) -> str:
    kinds, box = {action.kind for action in actions}, previews.box
    who = _people(buyers, previews.names, box) if len(buyers) < 3 else f"{len(buyers)} players"
    if "accept" not in kinds:
        return f"{who} would buy a recovery card. You have none, and they are not told so."
    text = f"{who} would give an unseen artifact for your card, {box.day[previews.hand.day_cards[0]].name}."
    return text + " It could bring you back instead." * ("recover" in kinds)


def _answers(actions: Sequence[Offer], previews: Previews) -> list[Button]:
    first = {action.kind: action for action in actions}
    if previews.hand.seat in previews.view.recalled:
        labels = {"ready": "Decline"}  # they were ready, so the two come to the same
    elif "recover" in first:
        labels = {"decline": "Decline", "recover": "Play it on yourself"}
    else:
        labels = {"decline": "Decline", "ready": "Decline, and ready"}
    sales = [
        Button(
            each,
            f"Sell to {previews.names[each.detail['buyer']]}",
            "" if "recover" in first else "primary",
            True,
        )
        for each in actions
        if each.kind == "accept"
    ]
    return sales + [
        Button(first[kind], label, "primary" * (kind == "recover"), guarded=True)
        for kind, label in labels.items()
        if kind in first
    ]
