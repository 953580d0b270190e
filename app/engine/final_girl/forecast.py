"""Where his standing action would take him, found by playing it on a copy with no secrets in it."""

from app.engine.chance import Chance
from app.engine.final_girl import flow, phases
from app.engine.final_girl.effects import Chase, Defending, Draw, Health, Leap, Pounce, Strike
from app.engine.final_girl.scene import Scene
from app.engine.final_girl.state import Secrets


def forecast(scene: Scene) -> tuple[tuple[str, ...], bool]:
    """The spaces that he would enter, and whether nothing unknown comes first."""
    action = phases.standing_action(scene)
    moves = [at for at, effect in enumerate(action, 1) if isinstance(effect, Chase | Leap | Pounce)]
    trial = Scene(scene.settings, scene.now.copy(), Secrets(Chance(0), {}, {}, [], {}, {}))
    now, sure = trial.now, True
    now.stack, now.trail, now.story = [], [], []
    trial.push(*action[: max(moves, default=0)])
    while now.stack:
        match step := now.stack.pop():
            case Draw():
                sure = sure and not scene.secrets.decks[step.deck]  # its size is public
            case Defending():
                sure = sure and now.incoming < now.health and not _may_hit_back(scene)
            case Health() if now.health + step.amount <= 0:
                sure = False
            case _:
                flow.resolve(trial, step)
    return tuple(now.trail), sure


def _may_hit_back(scene: Scene) -> bool:
    """A blow can kill him, or destroy a Minor Dark Power that adds to his Move."""
    reactions = (card for card in scene.box.actions.values() if card.use == "reaction")
    hitting = (card for card in reactions if any(isinstance(each, Strike) for each in card.rows[-1]))
    return any(card.id in scene.now.hand for card in hitting)
