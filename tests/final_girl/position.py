"""A position in a line or two, with the dice that it will roll."""

from dataclasses import dataclass, field, replace

from app.engine.chance import Chance
from app.engine.final_girl import GAME, flow, phases
from app.engine.final_girl.box import BOXES
from app.engine.final_girl.effects import Acting, Draw
from app.engine.final_girl.scene import Scene
from app.engine.final_girl.state import Phase, Pile, State
from app.engine.final_girl.victims import ELVES

BOX = BOXES[1]


@dataclass(slots=True)
class LoadedDice(Chance):
    """Rolls `faces`, and then sixes."""

    faces: list[int] = field(default_factory=list)

    def copy(self):
        return LoadedDice(self.seed, self.draws, self.faces.copy())

    def roll(self, sides=6):
        self.draws += 1
        return self.faces.pop(0) if self.faces else 6


class Play:
    """Reads like a position (`game.time`), and is played by action keys."""

    def __init__(self, state):
        self.state, self.events = state, []

    def __getattr__(self, name):
        return getattr(self.state.position, name)

    def play(self, *keys, **args):
        for key in keys:
            outcome = GAME.play(self.state, "girl", key, args)
            self.state = outcome.state
            self.events += outcome.events
        return self

    def resolve(self, *effects):
        """Have effects happen in the middle of her Action phase."""
        scene = Scene(self.state.settings, self.state.position, self.state.secrets)
        scene.push(*effects)
        flow.run(scene)
        self.events += scene.events
        return self

    def draw(self, deck, card):
        self.secrets.decks[deck].insert(0, card)
        return self.resolve(Draw(deck))

    def end_turn(self):
        """On to the first pause of his turn."""
        return self.play("end:action", "end:planning")

    def upkeep(self):
        """Straight to Upkeep, with no Killer phase."""
        self.state.position.phase, self.state.position.stack = Phase.PANIC, []
        return self.resolve()

    @property
    def secrets(self):
        return self.state.secrets

    @property
    def presents(self):
        return set(self.secrets.presents)

    @property
    def elves(self):
        """Space to the number of victims there."""
        spaces = list(self.victims.values())
        return {space: spaces.count(space) for space in spaces}

    @property
    def view(self):
        return GAME.view(self.state, frozenset({"girl"}))

    @property
    def keys(self):
        return [action.key for action in GAME.actions(self.state, "girl")]

    @property
    def asked(self):
        return self.view.question.kind

    @property
    def told(self):
        return " ".join(event.text for event in self.events)


def position(
    *,
    girl="center",
    krampus="pines",
    elves=None,
    dice=(),
    presents=None,
    items=(),
    pile=None,
    tokens=(0, 0),
    terror=("old-grudge", "old-grudge"),
    options=None,
    **fields,
):
    """Her first Action phase, with no Event. `pile` is the Workshop’s; `tokens` are hers and his."""
    scene = phases.lay_out(GAME.settle(options or {}), seed=0)
    homes = [space for space, number in (elves or {}).items() for _ in range(number)]
    now = replace(
        scene.now,
        girl_at=girl,
        killer_at=krampus,
        victims=dict(zip(ELVES, homes, strict=False)),
        turn=1,
        phase=Phase.ACTION,
        stack=[Acting()],
        items={item: BOX.location.items[item].uses for item in items},
        held=[item for item in items if BOX.location.items[item].hands],
    )
    secrets = replace(
        scene.secrets,
        chance=LoadedDice(0, 0, list(dice)),
        presents=dict(presents or {}),
        supply=["gain-time"] * 8,
        final_health=dict(zip(("girl", "killer"), tokens, strict=True)),
    )
    secrets.decks |= {"terror": list(terror), "dark-power": ["barbed-ribbon"], "event": ["northern-lights"]}
    if pile:
        now.piles["workshop"], secrets.piles["workshop"] = Pile(pile[0]), list(pile[1:])
    return Play(State(scene.settings, replace(now, **fields), secrets))
