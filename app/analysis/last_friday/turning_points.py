"""Which of a game's judged turns to tell of. Hindsight picks them; it never changes a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.analysis.last_friday.praise import Feat
from app.analysis.last_friday.verdict import MISTAKE, Verdict
from app.analysis.reader import Note
from app.engine.last_friday.pieces import CAMPERS, MANIAC, NUMERALS

TOLD = 3
ROUND_STEPS = 7  # about as many as pass before the other side has answered
SLIGHT = 0.1  # the most regret that is told as a slip, if nothing came of it


@dataclass(slots=True)
class Turn:
    """A judged turn, chosen in the position at `step`. `sequel` says what came of it, at step `paid`."""

    step: int
    seat: str
    player: str
    chapter: int
    round: int
    verdict: Verdict
    feats: Sequence[Feat] = ()
    sequel: str = ""
    paid: int | None = None
    unlucky: bool = False
    minor: bool = False  # so that it is told only if somebody died of it

    @property
    def side(self) -> str:
        return MANIAC if self.seat == MANIAC else CAMPERS

    @property
    def title(self) -> str:
        return f"Chapter {NUMERALS[self.chapter]}, round {self.round}"


def turning_points(turns: Sequence[Turn], chances: Sequence[float]) -> list[Note]:
    """The turns that cost most, in the order of the game. One is the loser's, from the last chapter."""
    chosen: list[Turn] = []
    weights = {turn.step: _weight(turn, chances) for turn in turns}
    left = [turn for turn in turns if turn.paid or not turn.minor]
    deciding = [turn for turn in left if turn.chapter == turns[-1].chapter and _lost(turn, chances)]
    while left and len(chosen) < TOLD:
        among = deciding if deciding and not chosen else left
        # The same slip made in several rounds running teaches only once.
        turn = max(among, key=lambda t: weights[t.step] * (0.5 if _repeats(t, chosen) else 1))
        chosen.append(turn)
        left = [other for other in left if other.step != turn.step]
    return [_note(turn) for turn in sorted(chosen, key=lambda turn: turn.step)]


def best_feats(turns: Sequence[Turn], titles: dict[str, str]) -> list[Note]:
    notes = []
    for kind, title in titles.items():
        feats = [(feat, turn) for turn in turns for feat in turn.feats if feat.kind == kind]
        if feats:
            feat, turn = max(feats, key=lambda pair: pair[0].merit)
            drawing = {"praised": turn.verdict.played, "marked": feat.marked}
            notes.append(Note(turn.step, kind, title, feat.text, turn.seat, turn.player, drawing, "Deadly"))
    return notes


def _weight(turn: Turn, chances: Sequence[float]) -> float:
    last = len(chances) - 1
    swing = chances[turn.paid or min(turn.step + ROUND_STEPS, last)] - chances[turn.step]
    loss = max(0, -swing if turn.side == MANIAC else swing)
    weight = turn.verdict.regret * (0.3 + loss) + 0.02 * loss + 0.03 * bool(turn.verdict.better)
    if turn.paid:
        weight += (0.25 + loss) * (1 if turn.verdict.better else 0.5) + (turn.paid == last)
    # A chapter's end wipes much of the slate, so the later ones say more of the result.
    return weight * (1 if _lost(turn, chances) else 0.2 if turn.paid else 0.05) * 3.0**turn.chapter


def _lost(turn: Turn, chances: Sequence[float]) -> bool:
    return (chances[-1] < 0.5) == (turn.side == MANIAC)


def _repeats(turn: Turn, chosen: Sequence[Turn]) -> bool:
    return not turn.paid and any(
        (other.seat, other.chapter) == (turn.seat, turn.chapter) and abs(other.round - turn.round) < 2
        for other in chosen
    )


def _note(turn: Turn) -> Note:
    verdict = turn.verdict
    unlucky = turn.unlucky and verdict.grade != MISTAKE
    text = " ".join(filter(None, [verdict.text, turn.sequel, "That was only bad luck." * unlucky]))
    drawing = {"played": verdict.played, "better": verdict.better, "marked": verdict.marked}
    kind = "bad luck" if unlucky else verdict.grade
    if kind == MISTAKE and verdict.regret <= SLIGHT and not turn.paid:
        kind = "slip"
    return Note(turn.step, kind, turn.title, text, turn.seat, turn.player, drawing, verdict.marks)
