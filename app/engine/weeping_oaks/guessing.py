"""Naming the hidden artifacts: aloud by Day, or sealed at the end."""

from collections.abc import Iterator

from app.engine.game import Action, Args, MalformedAction
from app.engine.narration import Narration, capitalised, listed
from app.engine.weeping_oaks import notebook
from app.engine.weeping_oaks.state import HIDDEN_ARTIFACTS, Phase, Reason, State
from app.engine.weeping_oaks.story import mentions, who

_ARGS = {"artifacts": "Three different ids from `detail.artifacts`. Left out, three that you have not seen."}


def action(state: State, seat: str, kind: str, label: str) -> Action:
    return Action(seat, kind, kind, label, {"artifacts": list(state.box.artifacts)}, _ARGS)


def final_actions(state: State, seat: str) -> Iterator[Action]:
    if state.players[seat].guess is None:
        yield action(state, seat, "seal", "Seal your final guess")
        yield Action(seat, "abstain", "abstain", "Leave the page blank")


def waiting(state: State) -> tuple[str, ...]:
    return tuple(seat for seat, player in state.players.items() if player.guess is None)


def named(state: State, seat: str, args: Args) -> tuple[str, ...]:
    """The three artifacts that `args` names, in a fixed order."""
    if "artifacts" not in args:
        unseen = [each for each in state.box.artifacts if not notebook.has_seen(state, seat, each)]
        return tuple(sorted(state.chance.shuffled(unseen)[:HIDDEN_ARTIFACTS]))
    names = args["artifacts"]
    if not isinstance(names, list | tuple) or not all(isinstance(name, str) for name in names):
        raise MalformedAction("Give the artifacts as a list of their ids.")
    if unknown := [name for name in names if name not in state.box.artifacts]:
        raise MalformedAction(f"There is no artifact called {unknown[0][:40]!r}.")
    if not len(names) == len(set(names)) == HIDDEN_ARTIFACTS:
        raise MalformedAction("Name exactly three different artifacts.")
    return tuple(sorted(names))


def guess(state: State, story: Narration, seat: str, artifacts: tuple[str, ...]) -> None:
    player = state.players[seat]
    player.guess = artifacts
    claim = f"{who(state, seat)} names {mentions(state, artifacts)}"
    if artifacts == state.hidden:
        story.tell("guess", f"{claim}, and is right.", seat=seat, artifacts=list(artifacts), right=True)
        end(state, story, Reason.GUESSED, (seat,))
        return
    player.sanity, player.spoiler = 0, True
    text = f"{claim}, and is wrong. The sight of the truth breaks them for good."
    story.tell("guess", text, mark="A wrong guess", seat=seat, artifacts=list(artifacts), right=False)
    text = f"{who(state, seat)} alone sees the hidden three: {mentions(state, state.hidden)}."
    story.tell("clue", text, audience=[seat], seat=seat, artifacts=list(state.hidden))


def seal(state: State, story: Narration, seat: str, artifacts: tuple[str, ...]) -> None:
    state.players[seat].guess = artifacts
    story.tell("seal", f"{who(state, seat)} seals a final guess.", seat=seat)


def open_seals(state: State, story: Narration) -> None:
    """Score the final guesses. A spoiler has seen the answer, so their failed guess stands as theirs."""
    scores = {seat: score(state, seat) for seat in state.players}
    for seat, player in state.players.items():
        deed = f"named {mentions(state, player.guess)}" if player.guess else "left the page blank"
        story.tell(
            "score", f"{who(state, seat)} {deed}: {scores[seat]} right.", seat=seat, right=scores[seat]
        )
    best = max(scores.values())
    assert state.reason
    end(state, story, state.reason, tuple(seat for seat in scores if best and scores[seat] == best))


def score(state: State, seat: str) -> int:
    return len(set(state.players[seat].guess or ()) & set(state.hidden))


def end(state: State, story: Narration, reason: Reason, winners: tuple[str, ...]) -> None:
    state.phase, state.reason, state.winners = Phase.OVER, reason, winners
    story.tell("end", summary(state), mark="Bella’s secret", artifacts=list(state.hidden))


def summary(state: State) -> str:
    answer = mentions(state, state.hidden)
    winners = capitalised(listed([who(state, seat) for seat in state.winners]))
    if state.reason is Reason.GUESSED:
        return f"{winners} found Bella’s way through: {answer}."
    if state.reason is Reason.CONCEDED:
        return f"{winners} is left alone in the house. Bella had hidden {answer}."
    if not state.winners:
        return f"Nobody named even one, and the house keeps its secret: {answer}."
    best = score(state, state.winners[0])
    return f"{winners} named {best} of the 3. Bella had hidden {answer}."
