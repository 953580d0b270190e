"""Setting up, and what each of the five phases starts with."""

from functools import partial

from app.engine.chance import Chance
from app.engine.final_girl import items, presents, victims
from app.engine.final_girl.box import BOXES, REVISION
from app.engine.final_girl.components import Moment, Setup
from app.engine.final_girl.effects import (
    GIRL,
    KILLER,
    Acting,
    Bloodlust,
    Buying,
    Draw,
    Dreading,
    Effects,
    Resting,
)
from app.engine.final_girl.killer import draw
from app.engine.final_girl.scene import Offer, Scene, offer
from app.engine.final_girl.state import RULINGS, Ending, Phase, Pile, Position, Secrets, Settings
from app.engine.final_girl.tracks import time_allowed
from app.engine.game import Options

TERROR_CARDS = 10
PILE_SIZE = 4
FINAL_HEALTH_TOKENS = (0, 0, 0, 0, 0, 0, 1, 2, 3)
# A short game: an exit and a search are a step away, and he is near and already wounded.
LESSON = Setup(
    "lesson", "A First Night", girl="pond", killer="post", elves={"pond": 2, "center": 2, "yard": 1}
)
LESSON_HEALTH = 3


def lay_out(options: Options, seed: int) -> Scene:
    """The table before the first Event is drawn."""
    chance, box = Chance(seed), BOXES[REVISION]
    location, killer, girl = box.location, box.killer, box.girls[str(options["girl"])]
    lesson = options.get("lesson") == "on"
    chosen = LESSON if lesson else location.setups.get(str(options["setup"]))
    setup = chosen or chance.choice(list(location.setups.values()))
    settings = Settings(
        REVISION,
        girl.id,
        setup.id,
        hard=options["difficulty"] == "hard",
        epic=options["epic"] == "on",
        last_turn=None if options["turn_limit"] == "off" else int(options["turn_limit"]),
        rulings=RULINGS,
        lesson=lesson,
    )

    def deal(deck: str, cards: int | None = None, epic: bool = False) -> list[str]:
        return chance.shuffled(card.id for card in box.decks[deck] if card.epic == epic)[:cards]

    loot = chance.shuffled(location.items)
    piles = {space: loot[at * PILE_SIZE :][:PILE_SIZE] for at, space in enumerate(location.having("search"))}
    secrets = Secrets(
        chance,
        decks={
            "terror": deal("terror", TERROR_CARDS),
            "event": deal("event"),
            "dark-power": deal("dark-power", 1, settings.epic),
            "finale": deal("finale", 1, settings.epic),
            **{deck: deal(deck) for deck in box.decks if deck.endswith("-present")},
        },
        piles={space: pile[1:] for space, pile in piles.items()},
        supply=chance.shuffled(token.id for token in killer.tokens.values() for _ in range(token.copies)),
        presents={},
        final_health=dict(zip((GIRL, KILLER), chance.shuffled(FINAL_HEALTH_TOKENS), strict=False)),
    )
    homes = [space for space, elves in setup.elves.items() for _ in range(elves)]
    position = Position(
        girl_at=setup.girl,
        health=girl.health,
        time=time_allowed(settings.hard),
        horror=killer.horror,
        killer_at=setup.killer,
        killer_health=LESSON_HEALTH if lesson else killer.health,
        hand=[card.id for card in box.actions.values() if card.cost == 0 for _ in range(card.copies)],
        victims=dict(zip(victims.ELVES, homes, strict=False)),
        piles={space: Pile(pile[0]) for space, pile in piles.items()},
    )
    scene = Scene(settings, position, secrets)
    where = f"{girl.name} is at {scene.place(setup.girl)}, and {killer.name} at {scene.place(setup.killer)}"
    scene.tell("setup", f"{setup.name}. {where}.")
    return scene


def standing_action(scene: Scene) -> Effects:
    return scene.box.cards[scene.now.finale].effects if scene.now.finale else scene.killer.action


def advance(scene: Scene) -> None:
    """Begin the next phase."""
    match scene.now.phase:
        case Phase.SETUP | Phase.UPKEEP:
            _action(scene)
        case Phase.ACTION:
            _planning(scene)
        case Phase.PLANNING:
            _killer(scene)
        case Phase.KILLER:
            _panic(scene)
        case Phase.PANIC:
            _upkeep(scene)


def _action(scene: Scene) -> None:
    now = scene.now
    if now.turn == scene.settings.last_turn:
        now.ending = Ending.OUT_OF_TURNS
        scene.tell("end", f"Turn {now.turn} is over, and {scene.killer.name} still stands.")
        return
    if now.turn:
        now.story = []
    now.turn, now.deaths = now.turn + 1, []
    now.phase, now.roll, now.action_over, now.trail = Phase.ACTION, None, False, [now.killer_at]
    scene.tell("turn", f"Turn {now.turn} begins, with {now.time if now.time >= 0 else 'no'} Time.")
    scene.push(Acting())


def _planning(scene: Scene) -> None:
    now = scene.now
    now.phase, now.extra_dice, now.improvising = Phase.PLANNING, 0, None  # R12
    scene.push(Buying())


def _killer(scene: Scene) -> None:
    now = scene.now
    now.phase, now.roll, now.story, now.trail = Phase.KILLER, None, [], [now.killer_at]
    action = scene.box.cards[now.finale].name if now.finale else "his standing action"
    scene.tell("killer", f"{scene.killer.name} begins with {action}.", card=now.finale or "")
    if scene.secrets.decks["terror"]:
        scene.push(Dreading())
    scene.push(*standing_action(scene))


def _panic(scene: Scene) -> None:
    now = scene.now
    now.phase = Phase.PANIC
    if now.deaths and scene.victims_at(now.killer_at):
        scene.tell("phase", "Someone died this turn, so the victims beside him panic.")
        victims.panic(scene, now.killer_at)


def _upkeep(scene: Scene) -> None:
    now, decks = scene.now, scene.secrets.decks
    now.phase = Phase.UPKEEP
    presents.restock(scene)
    items.fill_hands(scene)
    scene.push(Resting())
    dragging_on = now.finale is not None
    revealed: Effects = ()
    if not (dragging_on or decks["terror"]):
        now.finale = decks["finale"].pop()
        text = f"The Terror deck is empty. The Finale begins: {scene.box.cards[now.finale].name}."
        scene.tell("finale", text, card=now.finale, mark="Finale")
        revealed = draw(scene, "dark-power")
    scene.trigger(Moment.UPKEEP)
    scene.push(*revealed)
    if dragging_on and scene.settings.late_bloodlust:
        scene.tell("phase", "The Finale drags on.")
        scene.push(Bloodlust(source="the long Finale"))  # R15


def dread(scene: Scene) -> list[Offer]:
    return [offer("continue:terror", "Draw the Terror card", partial(scene.push, Draw("terror")))]


def rest(scene: Scene, step: Resting) -> list[Offer]:
    grips = items.grips(scene, Resting(may_grip=False)) if step.may_grip else []
    changes = [grip for grip in grips if grip.action.detail["items"] != scene.now.held]
    last = scene.now.turn == scene.settings.last_turn
    label = "End the last turn" if last else f"Begin turn {scene.now.turn + 1}"
    return [offer("continue:turn", label, lambda: None), *changes]
