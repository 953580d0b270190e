"""Time, Horror, Bloodlust, and both sides' health."""

from app.engine.final_girl.components import Perk
from app.engine.final_girl.effects import GIRL, KILLER, Bloodlust, Resting, credited
from app.engine.final_girl.scene import Scene
from app.engine.final_girl.state import Ending
from app.engine.final_girl.wording import signed

MOST_TIME = 12
OUT_OF_TIME = -1
MOST_HORROR = 7


def time_allowed(hard: bool) -> int:
    return 5 if hard else 6


def change_time(scene: Scene, amount: int) -> None:
    now = scene.now
    if now.time < 0:
        scene.change("Time that has run out cannot be regained." if amount > 0 else "Time is already out.")
        return
    if (room := MOST_TIME - now.time) < amount:
        now.time = MOST_TIME
        scene.change(
            f"Time +{room}: {MOST_TIME} is the most." if room else f"Time is already at {MOST_TIME}."
        )
        return
    now.time = max(OUT_OF_TIME, now.time + amount)
    scene.change(f"Time {signed(amount)}{': it has run out' if now.time < 0 else ''}.")


def change_horror(scene: Scene, amount: int) -> None:
    now = scene.now
    wanted = now.horror + amount
    now.horror = max(0, min(MOST_HORROR, wanted))
    if wanted < 0:
        scene.change(f"Horror {signed(amount)}, below its track.")
        change_time(scene, -wanted)
    elif wanted > MOST_HORROR:
        scene.change(f"Horror {signed(amount)}, over its track.")
        scene.push(*[Bloodlust(source="Horror over its track")] * (wanted - MOST_HORROR))
    else:
        scene.change(f"Horror {signed(amount)}.")


def raise_bloodlust(scene: Scene) -> None:
    now, rows = scene.now, scene.killer.bloodlust
    cause = f" from {scene.source}" if scene.source else ""
    if now.bloodlust == len(rows) - 1:
        scene.tell("bloodlust", f"His Bloodlust boils over{cause}.", source="his Bloodlust")
        scene.push(*credited("his Bloodlust", *scene.killer.final_effect))
        return
    now.bloodlust += 1
    might, row = f"Move {killer_move(scene)}, Attack {killer_attack(scene)}", f"Bloodlust {now.bloodlust}"
    scene.tell("bloodlust", f"Bloodlust rises to {now.bloodlust}{cause}: {might}.", source=row)
    scene.push(*credited(row, *rows[now.bloodlust].effects))


def killer_move(scene: Scene) -> int:
    return scene.killer.bloodlust[scene.now.bloodlust].move + scene.perk(Perk.KILLER_MOVE)


def killer_attack(scene: Scene) -> int:
    return scene.killer.bloodlust[scene.now.bloodlust].attack + scene.perk(Perk.KILLER_ATTACK)


def change_health(scene: Scene, amount: int) -> None:
    now = scene.now
    if amount > 0 and not scene.perk(Perk.NO_HEALTH_CAP):
        amount = min(amount, scene.girl.health - now.health)
    if not amount:
        scene.change("Her health is already full.")
        return
    now.health = max(0, now.health + amount)
    scene.change(f"Health {signed(amount)}.")
    if now.health == 0:
        now.health = _turn_final_token(scene, GIRL, scene.girl.name)
        if now.health == 0:
            now.ending = Ending.KILLED
            scene.tell("end", f"{scene.girl.name} dies in the snow.")


def change_killer_health(scene: Scene, amount: int) -> None:
    now, name = scene.now, scene.killer.name
    if amount > 0:
        if healed := min(amount, scene.killer.health - now.killer_health):
            now.killer_health += healed
            scene.change(f"{name} heals {healed}.")
        return
    damage = _break_minor_powers(scene, -amount)
    if not damage:
        return
    now.killer_health = max(0, now.killer_health - damage)
    scene.change(f"{name} loses {damage} health.")
    if now.killer_health == 0:
        now.killer_health = _turn_final_token(scene, KILLER, name)
        if now.killer_health == 0:
            now.ending = Ending.WON
            scene.tell("end", f"{name} falls, and stays down.")


def _break_minor_powers(scene: Scene, damage: int) -> int:
    """They take damage first, oldest first. Returns what is left for him."""
    now = scene.now
    for power, health in list(now.minor_powers.items()):
        if not damage:
            break
        taken = min(damage, health)
        damage -= taken
        if taken == health:
            del now.minor_powers[power]
            now.in_play.remove(power)
        else:
            now.minor_powers[power] -= taken
        scene.change(
            f"{scene.box.cards[power].name}: {'destroyed' if taken == health else f'{taken} damage'}."
        )
    return damage


def _turn_final_token(scene: Scene, side: str, name: str) -> int:
    """The health that a side gets back after lethal damage. Any at all ends the phase at once."""
    health = scene.secrets.final_health.pop(side, None)
    if health is None:
        return 0
    if health == 0:
        scene.tell("final-health", f"The final health token of {name} is blank.")
        return 0
    text = f"{name} gets up again: the final health token shows {health}. The phase ends at once."
    scene.tell("final-health", text, mark="Not dead yet")
    # The pause that closes Upkeep stays, so that she sees what happened.
    scene.now.stack = [step for step in scene.now.stack if isinstance(step, Resting)]
    scene.now.incoming = 0
    return health
