"""The words that cards are written in, and the steps that the rules put beside them on the stack.

Both are saved with the game, so a `kind` or a field is never renamed.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Discriminator

# A space's id, or whatever stands in one: a victim's id, a marker's id, or one of the names below.
Anchor = str
GIRL = "girl"
KILLER = "killer"
CROWD = "crowd"  # the space with the most victims
OPENER = "opener"  # whoever opened the Present; replaced by that figure as the card is drawn


class Prey(StrEnum):
    VICTIM = "victim"
    GIRL = "girl"
    EITHER = "either"


@dataclass(frozen=True, slots=True)
class Sourced:
    """An effect that can lead to a change. On the stack, `source` names what set it off."""

    source: str = field(default="", kw_only=True, compare=False)


# The tracks.


@dataclass(frozen=True, slots=True)
class Time(Sourced):
    amount: int
    kind: Literal["time"] = "time"


@dataclass(frozen=True, slots=True)
class Horror(Sourced):
    amount: int
    kind: Literal["horror"] = "horror"


@dataclass(frozen=True, slots=True)
class Health(Sourced):
    """Her health. A loss cannot be blocked."""

    amount: int
    kind: Literal["health"] = "health"


@dataclass(frozen=True, slots=True)
class Recover(Sourced):
    """She heals to her starting health."""

    kind: Literal["recover"] = "recover"


@dataclass(frozen=True, slots=True)
class KillerHealth(Sourced):
    """His health, wherever he is. No weapon adds to it."""

    amount: int
    kind: Literal["killer-health"] = "killer-health"


@dataclass(frozen=True, slots=True)
class Bloodlust(Sourced):
    kind: Literal["bloodlust"] = "bloodlust"


# What she does.


@dataclass(frozen=True, slots=True)
class Move:
    spaces: int
    kind: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class Fly:
    """She is placed in a space, with as many victims as may follow her."""

    to: str
    kind: Literal["fly"] = "fly"


@dataclass(frozen=True, slots=True)
class Strike(Sourced):
    """Damage to the killer if he is in reach, plus one weapon's bonus."""

    damage: int
    kind: Literal["strike"] = "strike"


@dataclass(frozen=True, slots=True)
class Block(Sourced):
    """Takes `amount` (None is all) off the attack on her, but `leaves` that much of it."""

    amount: int | None
    leaves: int = 0
    kind: Literal["block"] = "block"


@dataclass(frozen=True, slots=True)
class Search(Sourced):
    """She looks at the top `cards` of a pile and keeps one."""

    cards: int
    at: Anchor = GIRL
    kind: Literal["search"] = "search"


@dataclass(frozen=True, slots=True)
class TakeCard(Sourced):
    card: str
    kind: Literal["take-card"] = "take-card"


@dataclass(frozen=True, slots=True)
class ExtraDice:
    dice: int
    kind: Literal["extra-dice"] = "extra-dice"


@dataclass(frozen=True, slots=True)
class Improvise:
    """3s and 4s succeed, on the next roll or for the whole phase."""

    lasts: Literal["roll", "phase"]
    kind: Literal["improvise"] = "improvise"


@dataclass(frozen=True, slots=True)
class Reroll:
    """All the dice on the table."""

    kind: Literal["reroll"] = "reroll"


@dataclass(frozen=True, slots=True)
class End:
    """The Action phase ends once this card is done."""

    kind: Literal["end"] = "end"


@dataclass(frozen=True, slots=True)
class Either(Sourced):
    first: "Effects"
    second: "Effects"
    kind: Literal["either"] = "either"


# What he does.


@dataclass(frozen=True, slots=True)
class Chase:
    """He goes `moves` times his Move value toward the nearest prey."""

    prey: Prey
    moves: int = 1
    kind: Literal["chase"] = "chase"


@dataclass(frozen=True, slots=True)
class Leap:
    at: Anchor
    kind: Literal["leap"] = "leap"


@dataclass(frozen=True, slots=True)
class Pounce:
    """He is placed with the farthest figure, victim or girl."""

    kind: Literal["pounce"] = "pounce"


@dataclass(frozen=True, slots=True)
class Attack:
    prey: Prey = Prey.VICTIM
    kind: Literal["attack"] = "attack"


@dataclass(frozen=True, slots=True)
class Gift:
    kind: Literal["gift"] = "gift"


@dataclass(frozen=True, slots=True)
class Devour:
    """He eats the nearest Present, if there is one, and heals."""

    heals: int
    kind: Literal["devour"] = "devour"


@dataclass(frozen=True, slots=True)
class Draw:
    deck: Literal["terror", "event", "dark-power"]
    kind: Literal["draw"] = "draw"


# What happens around them.


@dataclass(frozen=True, slots=True)
class Harm(Sourced):
    """Kills a victim or costs her health. Aimed at a space, it takes a victim before her."""

    at: Anchor
    amount: int = 1
    kind: Literal["harm"] = "harm"


@dataclass(frozen=True, slots=True)
class Panic:
    """Every victim in a space rolls and runs."""

    at: Anchor
    kind: Literal["panic"] = "panic"


@dataclass(frozen=True, slots=True)
class Lure:
    """Every victim up to `reach` spaces away takes one step closer."""

    at: Anchor
    reach: int
    kind: Literal["lure"] = "lure"


@dataclass(frozen=True, slots=True)
class AddElves:
    at: Anchor
    count: int
    kind: Literal["add-elves"] = "add-elves"


@dataclass(frozen=True, slots=True)
class Roam:
    """A marker moves by the panic numbers."""

    marker: str
    kind: Literal["roam"] = "roam"


@dataclass(frozen=True, slots=True)
class IfNear(Sourced):
    """Asks whether she is at most `reach` spaces from `at`."""

    at: Anchor
    reach: int
    then: "Effects"
    otherwise: "Effects" = ()
    kind: Literal["if-near"] = "if-near"


Effect = Annotated[
    Time
    | Horror
    | Health
    | Recover
    | KillerHealth
    | Bloodlust
    | Move
    | Fly
    | Strike
    | Block
    | Search
    | TakeCard
    | ExtraDice
    | Improvise
    | Reroll
    | End
    | Either
    | Chase
    | Leap
    | Pounce
    | Attack
    | Gift
    | Devour
    | Draw
    | Harm
    | Panic
    | Lure
    | AddElves
    | Roam
    | IfNear,
    Discriminator("kind"),
]
Effects = tuple[Effect, ...]


def credited(source: str, *effects: Effect) -> Effects:
    return tuple(replace(each, source=source) if isinstance(each, Sourced) else each for each in effects)


# Steps of the rules themselves. No card holds one.


@dataclass(frozen=True, slots=True)
class Acting:
    kind: Literal["acting"] = "acting"


@dataclass(frozen=True, slots=True)
class Rolling:
    kind: Literal["rolling"] = "rolling"


@dataclass(frozen=True, slots=True)
class Moving:
    left: int
    kind: Literal["moving"] = "moving"


@dataclass(frozen=True, slots=True)
class Keeping:
    space: str
    items: tuple[str, ...]
    kind: Literal["keeping"] = "keeping"


@dataclass(frozen=True, slots=True)
class Gripping:
    kind: Literal["gripping"] = "gripping"


@dataclass(frozen=True, slots=True)
class Buying:
    kind: Literal["buying"] = "buying"


@dataclass(frozen=True, slots=True)
class Defending:
    kind: Literal["defending"] = "defending"


@dataclass(frozen=True, slots=True)
class Fleeing:
    victim: str
    kind: Literal["fleeing"] = "fleeing"


@dataclass(frozen=True, slots=True)
class Unwrapping:
    """A victim is about to open the Present in `space`."""

    space: str
    kind: Literal["unwrapping"] = "unwrapping"


@dataclass(frozen=True, slots=True)
class Dreading:
    """A pause between his standing action and the Terror card, so that each can be seen."""

    kind: Literal["dreading"] = "dreading"


@dataclass(frozen=True, slots=True)
class Resting:
    """The pause that ends Upkeep, in which she may change what she holds, once."""

    may_grip: bool = True
    kind: Literal["resting"] = "resting"


@dataclass(frozen=True, slots=True)
class Triggering:
    """A card in play is about to act: names it in the log."""

    card: str
    kind: Literal["triggering"] = "triggering"


Step = Annotated[
    Effect
    | Acting
    | Rolling
    | Moving
    | Keeping
    | Gripping
    | Buying
    | Defending
    | Fleeing
    | Unwrapping
    | Dreading
    | Resting
    | Triggering,
    Discriminator("kind"),
]
