"""A card's text, written from its effects so that the two cannot disagree."""

from collections.abc import Mapping
from itertools import groupby
from typing import assert_never

from app.engine.final_girl import effects as do
from app.engine.final_girl.components import ActionCard, Box, Card, Item, Moment, Perk

_PERKS = {
    Perk.FOLLOWERS: "{} more victim may follow you.",
    Perk.STRIDE: "Each of your moves is {} space longer.",
    Perk.TIME: "Time resets {} higher each turn.",
    Perk.KILLER_MOVE: "His Move is {} higher.",
    Perk.KILLER_ATTACK: "His Attack is {} higher.",
    Perk.ANY_FOLLOWERS: "Any number of victims may follow you.",
    Perk.LOW_TOLL: "The elves’ toll is never more than 1.",
    Perk.NO_HEALTH_CAP: "Your health has no upper limit.",
    Perk.SURE_FOOTED: "A failed Walk or Sprint counts as one success.",
}
_MOMENTS = {
    Moment.UPKEEP: "Each Upkeep",
    Moment.OPENING: "Whenever a Present is opened",
    Moment.DEATH: "Whenever a victim dies",
}
_PREY = {do.Prey.VICTIM: "the nearest victim", do.Prey.GIRL: "you", do.Prey.EITHER: "whoever is nearest"}
_HUNT = do.Attack(do.Prey.GIRL)
_ANCHORS = {do.GIRL: "you", do.KILLER: "him", do.CROWD: "the largest crowd", do.OPENER: "the opener"}
_DRAWS = {"terror": "draw a Terror card", "event": "draw an Event", "dark-power": "reveal his Dark Power"}
_USES = {
    "acting": "Use in your Action phase",
    "rolling": "Use after a roll",
    "defending": "Use when attacked",
}


def signed(amount: int) -> str:
    return f"+{amount}" if amount > 0 else f"−{-amount}"


def count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


def phrase(effects: do.Effects, box: Box) -> str:
    """Effects as part of a sentence."""
    return ", ".join(_clauses(effects, box)) or "nothing"


def sentences(effects: do.Effects, box: Box) -> list[str]:
    return [f"{clause[0].upper()}{clause[1:]}." for clause in _clauses(effects, box)]


def action_text(card: ActionCard, box: Box, reroll_time: int) -> list[str]:
    if not card.rows:
        return [f"After a roll: throw one die again, or pay {reroll_time} Time to throw them all."]
    needs = ("Two or more successes", "One success", "No success")
    return [f"{need}: {phrase(row, box)}." for need, row in zip(needs, card.rows[::-1], strict=True)]


def card_text(card: Card, box: Box) -> list[str]:
    lines = sentences(card.effects, box)
    if card in box.killer.finales:
        lines.insert(0, "His new standing action:")
    if figure := card.figure:
        role = ", a special victim," if figure.victim else ""
        lines.append(f"Put {figure.name}{role} at {_name(figure.space, box)}.")
    return lines + lasting_text(card, box)


def lasting_text(card: Card, box: Box) -> list[str]:
    """What a card still does once it has been drawn."""
    lines, figure = _perks(card.perks), card.figure
    lines += [f"{_MOMENTS[moment]}: {phrase(effects, box)}." for moment, effects in card.triggers.items()]
    if figure and figure.blocks:
        lines.append("You cannot enter its space.")
    if figure and figure.victim:
        lines = [f"While {figure.name} is with you, {line[0].lower()}{line[1:]}" for line in lines]
        fates = {"saved": figure.saved, "killed": figure.killed}
        lines += [f"If {fate}: {phrase(effects, box)}." for fate, effects in fates.items() if effects]
    return lines


def item_text(item: Item, box: Box) -> list[str]:
    lines = _perks(item.perks)
    if item.bonus:
        near, far = item.reach
        lines.append(f"+{item.bonus} damage{f' at range {near} to {far}' if far else ''}.")
    if item.effects:
        lines.append(f"{'With each hit' if item.bonus else _USES[item.when]}: {phrase(item.effects, box)}.")
    return lines


def _perks(perks: Mapping[Perk, int]) -> list[str]:
    return [_PERKS[perk].format(amount) for perk, amount in perks.items()]


def _clauses(effects: do.Effects, box: Box) -> list[str]:
    runs = [(effect, len(list(run))) for effect, run in groupby(effects)]
    return [
        _clause(effect, box) + _times(times) + (" (you before any victim)" if effect == _HUNT else "")
        for effect, times in runs
    ]


def _times(number: int) -> str:
    return {1: "", 2: " twice"}.get(number, f" {number} times")


def _name(anchor: do.Anchor, box: Box) -> str:
    if space := box.location.spaces.get(anchor):
        return space.called
    card = box.cards.get(anchor)
    return card.figure.name if card and card.figure else _ANCHORS[anchor]


def _beside(anchor: do.Anchor, box: Box) -> str:
    word = "at" if anchor in box.location.spaces else "in" if anchor == do.CROWD else "with"
    return f"{word} {_name(anchor, box)}"


def _clause(effect: do.Effect, box: Box) -> str:
    match effect:
        case do.Time() | do.Horror() | do.Health():
            return f"{effect.kind.title()} {signed(effect.amount)}"
        case do.Recover():
            return "heal to full"
        case do.KillerHealth():
            return f"he heals {effect.amount}" if effect.amount > 0 else f"he takes {-effect.amount} damage"
        case do.Bloodlust():
            return "Bloodlust +1"
        case do.Move():
            return "move 1" if effect.spaces == 1 else f"move up to {effect.spaces}"
        case do.Fly():
            return f"fly to {_name(effect.to, box)} with your followers"
        case do.Strike():
            return f"deal {effect.damage} damage"
        case do.Block():
            floor = f", but at least {effect.leaves} lands" if effect.leaves else ""
            return f"block {effect.amount or 'all'} damage{floor}"
        case do.Search():
            pile = "" if effect.at == do.GIRL else f" {_beside(effect.at, box)}"
            return (
                f"take the top item{pile}"
                if effect.cards == 1
                else f"keep 1 of the top {effect.cards} items{pile}"
            )
        case do.TakeCard():
            return f"take {box.actions[effect.card].name} from the tableau"
        case do.ExtraDice():
            return f"+{count(effect.dice, 'die', 'dice')} on your next roll"
        case do.Improvise():
            return f"3s and 4s succeed {'all phase' if effect.lasts == 'phase' else 'on your next roll'}"
        case do.Reroll():
            return "reroll all the dice"
        case do.End():
            return "end the phase"
        case do.Either():
            return f"either {phrase(effect.first, box)}; or {phrase(effect.second, box)}"
        case do.Chase():
            return f"he moves{_times(effect.moves)} toward {_PREY[effect.prey]}"
        case do.Leap():
            return f"he leaps to {_name(effect.at, box)}"
        case do.Pounce():
            return "he leaps to whoever is farthest"
        case do.Attack():
            return "he attacks"
        case do.Gift():
            return "he leaves a Present"
        case do.Devour():
            return f"he eats the nearest Present to heal {effect.heals}"
        case do.Draw():
            return _DRAWS[effect.deck]
        case do.Harm(at=do.OPENER):
            return f"a victim who opened it dies; if you did, Health {signed(-effect.amount)}"
        case do.Harm():
            hurt = f"if you are alone there, Health {signed(-effect.amount)}"
            return f"a victim {_beside(effect.at, box)} dies; {hurt}"
        case do.Panic():
            return f"victims {_beside(effect.at, box)} panic"
        case do.Lure():
            return f"victims within {effect.reach} of {_name(effect.at, box)} step closer"
        case do.AddElves():
            return f"add {count(effect.count, 'elf', 'elves')} {_beside(effect.at, box)}"
        case do.Roam():
            return f"{_name(effect.marker, box)} moves by the panic numbers"
        case do.IfNear():
            otherwise = f". If not: {phrase(effect.otherwise, box)}" if effect.otherwise else ""
            near = f"within {effect.reach} of {_name(effect.at, box)}"
            return f"if you are {near}: {phrase(effect.then, box)}{otherwise}"
        case _:
            assert_never(effect)
