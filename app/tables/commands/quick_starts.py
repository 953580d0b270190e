"""What a player may choose before a quick start, in any game."""

from collections.abc import Mapping
from dataclasses import replace

from app.bots.bot import levels
from app.engine.game import LEVEL, AnyGame, Choice, Option, QuickStart
from app.tables.refusal import Malformed


def choices_of(game: AnyGame) -> list[Option]:
    """Each thing that one of the game's quick starts lets the player choose, with its default there."""
    return list({o.key: o for quick in game.quick_starts for o in _choosable(game, quick)}.values())


def find(game: AnyGame, key: str, chosen: Mapping[str, str]) -> QuickStart | None:
    """The quick start called `key`, with as much of `chosen` as it lets the player choose."""
    quick = next((quick for quick in game.quick_starts if quick.key == key), None)
    if quick is None:
        return None
    picked = {option.key: _value(option, chosen.get(option.key)) for option in _choosable(game, quick)}
    level = str(picked.pop(LEVEL, quick.level))
    return replace(quick, options={**quick.options, **picked}, level=level)


def _choosable(game: AnyGame, quick: QuickStart) -> list[Option]:
    options = {o.key: replace(o, default=quick.options.get(o.key, o.default)) for o in game.options}
    bots = tuple(Choice(level, level.title()) for level in levels(game) if level != "random")
    options[LEVEL] = Option(LEVEL, "Bots", bots, quick.level)
    return [options[key] for key in quick.choosable]


def _value(option: Option, typed: str | None) -> str | int:
    if not typed:
        return option.default
    for choice in option.choices:
        if str(choice.value) == typed:
            return choice.value
    offered = ", ".join(choice.label for choice in option.choices)
    raise Malformed("bad_option", f"{option.label} must be one of: {offered}.")
