"""Learn to play: the card that fits the learner's position."""

from collections.abc import Sequence

from app.engine.freddy.cards import CARDS, wielded
from app.engine.freddy.deck_a import MIRROR, WHO
from app.engine.freddy.house import HOUSES
from app.engine.freddy.lesson import LEARNER
from app.engine.freddy.state import Question
from app.engine.freddy.view import View
from app.presenters.lesson import Lesson
from app.presenters.offer import Offer

STEPS = 6


def lesson(view: View, mine: Sequence[str], actions: Sequence[Offer]) -> Lesson | None:
    if not view.lesson or view.ending or LEARNER not in mine or not view.players[0].alive:
        return None
    held = [card.id for hand in view.hands if hand.seat == LEARNER for card in hand.cards]
    step, title, text, points_at = _interruption(view, actions) or _next_step(view, held, actions)
    return Lesson(title, text, step, STEPS, points_at)


def _interruption(view: View, actions: Sequence[Offer]) -> tuple[int, str, str, str] | None:
    step = _stage(view)
    if view.freddy == LEARNER:
        text = "Kill the others: with a fear from anywhere, or a weapon or Razor Fingers in their room."
        return step, "You are Freddy.", text, "#fr-play"
    match view.pending.question if view.pending and view.pending.seat == LEARNER else None:
        case Question.DEFENCE:
            answers = [offer for offer in actions if offer.kind == "defend"]
            advice = f"Use {wielded(answers[0].detail['cards'])}." if answers else "This time you hold none."
            return (
                step,
                "He attacks.",
                f"You must answer with the right card, or die. {advice}",
                "#fr-prompt .primary",
            )
        case Question.TALE:
            text = "Work each chosen word into a story, or press Write it for me. Then tell it."
            return step, "This space wants a tale.", text, "#desk-ghost"
        case Question.BLIND_CHOICE:
            risk = "If it is You Are Freddy, you become him, in secret."
            text = f"Take a card from a rival. {'You keep it.' if view.exposed else risk}"
            return step, "A blind choice.", text, ""
    return None


def _stage(view: View) -> int:
    if view.exposed:
        return 5
    # The learner goes first, so they have had this round's move once they or anyone after them has moved.
    return min(view.round + (view.moved or view.active not in (None, LEARNER)), 3) + 1


def _next_step(view: View, held: list[str], actions: Sequence[Offer]) -> tuple[int, str, str, str]:
    step = _stage(view)
    if step == 1:
        text = "One sleeper is secretly Freddy, who wins by killing the rest. Find him and kill him first."
        return step, "The aim.", text, ""
    if step == 2:
        fear = CARDS[view.cast[LEARNER].fear].name
        text = f"The Mirror kills Freddy. {fear} would let him kill you from anywhere, so keep it. Now roll."
        return step, "Your cards.", text, f"#fr-roll, #held-{MIRROR}-1"
    if step == 3:
        text = "Instead of your next roll, tell a tale with white cards, or have it written for you."
        return step, "Tales trade cards.", text, "#fr-tell, #fr-draft"
    if step == 4:
        text = f"He is exposed by his own attack, or when round {view.exposure_round} starts."
        if WHO in held:
            text = "Who is Freddy? exposes him, on anyone’s turn. He may strike back at whoever asks."
        return step, "Unmask him.", text, "#fr-who, #fr-status"
    if any(offer.kind == "strike" and offer.detail["target"] == view.freddy for offer in actions):
        return STEPS, "Kill him.", "You share his room. Press Attack, choose him, and you win.", "#fr-play"
    if MIRROR not in held:
        text = "Tell black cards away to find the Mirror, or Mind Over Freddy, I Don’t Believe and a weapon."
        return step, "Arm yourself.", text, "#fr-tell"
    return step, "Hunt him.", *_way_to_him(view)


def _way_to_him(view: View) -> tuple[str, str]:
    spaces = HOUSES[view.revision].spaces
    at = {player.seat: spaces[player.space] for player in view.players if player.space is not None}
    lair = at[view.freddy or LEARNER]
    if lair.area == at[LEARNER].area:
        return "You are beside him. Attack on your next turn, or answer his attack with the Mirror.", ""
    if not lair.room:
        return (
            "No tale leads to his hallway. Roll to follow him: a trap door would drop you there.",
            "#fr-roll",
        )
    when = "Now" if view.active == LEARNER and view.round > 1 and not view.moved else "Next turn,"
    text = f"The Mirror works only in his room. {when} tell a tale, and choose To {lair.place}."
    return text, f"#fr-tell, [data-journey={lair.room.id}]"
