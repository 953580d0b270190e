"""Working through the stack until she has a decision, and what each decision offers."""

from typing import assert_never

from app.engine.final_girl import dice, hand, items, killer, movement, phases, presents, tracks, victims
from app.engine.final_girl import effects as do
from app.engine.final_girl.components import Perk
from app.engine.final_girl.scene import Offer, Scene


def run(scene: Scene) -> None:
    now = scene.now
    scene.waiting = False
    while not (scene.waiting or now.ending):
        presents.tempt_victims(scene)
        if now.stack:
            resolve(scene, now.stack.pop())
        else:
            phases.advance(scene)
    if now.ending:
        now.stack.clear()


def offers(scene: Scene) -> list[Offer]:
    if scene.now.ending:
        return []
    match step := scene.now.stack[-1]:
        case do.Acting():
            return hand.plays(scene)
        case do.Rolling():
            return dice.offers(scene)
        case do.Either():
            return hand.alternatives(scene, step)
        case do.Moving():
            return movement.offers(scene, step)
        case do.Keeping():
            return items.keeps(scene, step)
        case do.Gripping():
            return items.grips(scene)
        case do.Strike():
            return items.strikes(scene, step)
        case do.Buying():
            return hand.purchases(scene)
        case do.Defending():
            return killer.defences(scene)
        case do.Dreading():
            return phases.dread(scene)
        case do.Resting():
            return phases.rest(scene, step)
    raise AssertionError(f"{step} is not a decision")


def take(scene: Scene, key: str) -> None:
    """Answer the decision on top of the stack with the action called `key`, and play on."""
    chosen = next(offer for offer in offers(scene) if offer.action.key == key)
    scene.now.stack.pop()
    chosen.take()
    run(scene)


def resolve(scene: Scene, step: do.Step) -> None:
    now = scene.now
    scene.source = step.source if isinstance(step, do.Sourced) else ""
    match step:
        case do.Acting():
            hand.continue_action(scene)
        case do.Rolling():
            dice.review(scene)
        case do.Moving():
            movement.continue_move(scene, step)
        case do.Defending():
            killer.defend(scene)
        case do.Gripping():
            if not items.fill_hands(scene):
                scene.ask(step)
        case do.Either() | do.Keeping() | do.Buying() | do.Dreading() | do.Resting():
            scene.ask(step)
        case do.Fleeing():
            victims.flee(scene, step.victim)
        case do.Unwrapping():
            presents.unwrap(scene, step.space)
        case do.Triggering():
            name = scene.box.cards[step.card].name
            scene.tell("trigger", f"{name} takes effect.", card=step.card, source=name)

        case do.Time():
            tracks.change_time(scene, step.amount)
        case do.Horror():
            tracks.change_horror(scene, step.amount)
        case do.Health():
            tracks.change_health(scene, step.amount)
        case do.Recover():
            tracks.change_health(scene, max(0, scene.girl.health - now.health))
        case do.KillerHealth():
            tracks.change_killer_health(scene, step.amount)
        case do.Bloodlust():
            tracks.raise_bloodlust(scene)

        case do.Move():
            scene.push(do.Moving(step.spaces + scene.perk(Perk.STRIDE)))
        case do.Fly():
            movement.fly(scene, step.to)
        case do.Strike():
            items.strike(scene, step)
        case do.Block():
            killer.block(scene, step)
        case do.Search():
            items.search(scene, step)
        case do.TakeCard():
            hand.take_card(scene, step.card)
        case do.ExtraDice():
            now.extra_dice += step.dice
        case do.Improvise():
            now.improvising = step.lasts
        case do.Reroll():
            dice.reroll(scene)
        case do.End():
            now.action_over = True

        case do.Chase():
            killer.chase(scene, step)
        case do.Leap():
            killer.leap(scene, step.at)
        case do.Pounce():
            killer.leap(scene, killer.target(scene, do.Prey.EITHER, farthest=True)[0])
        case do.Attack():
            killer.attack(scene, step.prey)
        case do.Gift():
            presents.place(scene)
        case do.Devour():
            presents.devour(scene, step.heals)
        case do.Draw():
            scene.push(*killer.draw(scene, step.deck))

        case do.Harm():
            victims.harm(scene, step)
        case do.Panic():
            victims.panic(scene, scene.locate(step.at))
        case do.Lure():
            victims.lure(scene, step)
        case do.AddElves():
            victims.add_elves(scene, step)
        case do.Roam():
            victims.roam(scene, step.marker)
        case do.IfNear():
            _branch(scene, step)
        case _:
            assert_never(step)


def _branch(scene: Scene, effect: do.IfNear) -> None:
    space = scene.locate(effect.at)
    near = space is not None and scene.distance[space][scene.now.girl_at] <= effect.reach
    if space:
        scene.change(
            f"{scene.girl.name} is {'' if near else 'not '}within {effect.reach} of {scene.place(space)}."
        )
    scene.push(*do.credited(effect.source, *(effect.then if near else effect.otherwise)))
