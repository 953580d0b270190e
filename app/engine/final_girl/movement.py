"""Her steps, the elves' toll, followers, and saving them."""

from functools import partial
from itertools import combinations

from app.engine.final_girl import presents
from app.engine.final_girl.components import Perk
from app.engine.final_girl.effects import Acting, Effects, Health, Moving, Time, credited
from app.engine.final_girl.scene import Offer, Scene, offer
from app.engine.final_girl.tracks import change_time
from app.engine.final_girl.wording import count, phrase
from app.engine.narration import listed

FOLLOWERS = 2
TOLL = "the elves’ toll"
REWARD = "the rescue reward"


def most_followers(scene: Scene) -> int:
    if scene.perk(Perk.ANY_FOLLOWERS):
        return len(scene.now.victims)
    return FOLLOWERS + scene.perk(Perk.FOLLOWERS)


def toll(scene: Scene, space: str) -> int:
    """The Time that entering costs: one for each elf who is already there."""
    elves = sum(at == space and scene.is_elf(victim) for victim, at in scene.now.victims.items())
    return min(1, elves) if elves and scene.perk(Perk.LOW_TOLL) else elves


def continue_move(scene: Scene, step: Moving) -> None:
    """After her last step she may still open and save, before the card's cost can end the phase."""
    if step.left or errands(scene, step):
        scene.ask(step)
    else:
        _announce_cost(scene)


def offers(scene: Scene, step: Moving) -> list[Offer]:
    def stop() -> None:
        scene.tell("stop", f"{scene.girl.name} stops at {scene.place(scene.now.girl_at)}.")
        _announce_cost(scene)

    steps = _steps(scene, step.left) if step.left else []
    return [*steps, *errands(scene, step), offer("stop", "Stop here", stop)]


def errands(scene: Scene, step: Acting | Moving) -> list[Offer]:
    """What she may do for free where she stands. `step` is asked again afterwards."""
    return presents.openings(scene, step) + _saves(scene, step)


def flight(scene: Scene, to: str) -> tuple[list[str], int]:
    """Who would fly with her, special victims first, and the toll on landing (R3)."""
    party = scene.victims_at(scene.now.girl_at)[::-1][: most_followers(scene)]
    return [] if to == scene.now.killer_at else party, toll(scene, to) if scene.settings.as_printed else 0


def fly(scene: Scene, to: str) -> None:
    _arrive(scene, to, *flight(scene, to), "flies")


def _announce_cost(scene: Scene) -> None:
    """The rest of the card's row comes after the move, where it would read as more of the toll."""
    roll, cost = scene.now.roll, scene.now.stack[-1]
    walking = scene.events and scene.events[-1].kind in ("step", "stop")
    if (
        walking
        and roll
        and isinstance(cost, Health | Time)
        and cost.source == scene.box.actions[roll.card].name
    ):
        scene.note(f"For the {cost.source}:", source=cost.source)


def _steps(scene: Scene, left: int) -> list[Offer]:
    def walk(to: str, party: list[str], cost: int) -> None:
        _arrive(scene, to, party, cost, "goes")
        scene.push(Moving(left - 1))

    now, found = scene.now, []
    parties, blocked = _parties(scene), scene.blocked()
    for to in scene.spaces[now.girl_at].links:
        if to in blocked:
            continue
        cost = toll(scene, to)
        for elves, specials in parties[:1] if to == now.killer_at else parties:
            party, name = elves + specials, ".".join([str(len(elves)), *specials])
            label = f"Go to {scene.place(to)}{_company(scene, party)}" + (f" (toll {cost})" if cost else "")
            detail = {"to": to, "party": name, "elves": len(elves), "specials": specials, "toll": cost}
            found.append(offer(f"step:{to}:{name}", label, partial(walk, to, party, cost), **detail))
    return found


def _parties(scene: Scene) -> list[tuple[list[str], list[str]]]:
    """The elves and special victims who could follow together, starting with nobody."""
    here, most = scene.victims_at(scene.now.girl_at), most_followers(scene)
    elves = [victim for victim in here if scene.is_elf(victim)]
    specials = here[len(elves) :]
    return [
        (elves[:number], list(chosen))
        for size in range(len(specials) + 1)
        for chosen in combinations(specials, size)
        for number in range(min(len(elves), most - size) + 1)
    ]


def _company(scene: Scene, party: list[str]) -> str:
    elves = sum(map(scene.is_elf, party))
    names = [count(elves, "elf", "elves")] if elves else []
    names += [scene.name(victim) for victim in party if not scene.is_elf(victim)]
    return f" with {listed(names)}" if names else ""


def _arrive(scene: Scene, to: str, party: list[str], cost: int, verb: str) -> None:
    scene.now.girl_at = to
    scene.now.victims.update(dict.fromkeys(party, to))
    scene.tell("step", f"{scene.girl.name} {verb} to {scene.place(to)}{_company(scene, party)}.", space=to)
    if cost:
        scene.note("The elves there want a word.", source=TOLL)
        scene.source = TOLL
        change_time(scene, -cost)


def _saves(scene: Scene, step: Acting | Moving) -> list[Offer]:
    now, girl = scene.now, scene.girl
    if scene.spaces[now.girl_at].feature != "exit":
        return []
    rewards: dict[int | None, Effects] = {
        slot: reward for slot, reward in enumerate(girl.rewards) if slot not in now.rewards_taken
    }
    kinds = {"elf" if scene.is_elf(victim) else victim: victim for victim in scene.victims_at(now.girl_at)}
    return [
        offer(
            f"save:{kind}:{'later' if slot is None else slot}",
            f"Save {scene.name(victim)}: {phrase(reward, scene.box)}",
            partial(_save, scene, victim, slot, step),
            victim=kind,
            slot=slot,
        )
        for kind, victim in kinds.items()
        for slot, reward in (rewards or {None: girl.later_reward}).items()
    ]


def _save(scene: Scene, victim: str, slot: int | None, step: Acting | Moving) -> None:
    now, girl = scene.now, scene.girl
    del now.victims[victim]
    now.saved += 1
    text = f"{girl.name} gets {scene.name(victim)} away by {scene.place(now.girl_at)}."
    scene.tell("save", text, source=REWARD)
    scene.push(*credited(REWARD, *(girl.later_reward if slot is None else girl.rewards[slot])), step)
    if not scene.is_elf(victim) and (figure := scene.box.cards[victim].figure):
        now.in_play.remove(victim)
        scene.push(*credited(f"{figure.name}’s rescue", *figure.saved))
    if slot is not None:
        now.rewards_taken.append(slot)
        if len(now.rewards_taken) == len(girl.rewards):
            now.in_play.append(girl.ultimate.id)
            text = f"{girl.name} unlocks her ultimate ability, {girl.ultimate.name}."
            scene.tell("ultimate", text, card=girl.ultimate.id, mark="Ultimate", source=girl.ultimate.name)
            scene.push(*credited(girl.ultimate.name, *girl.ultimate.effects))
