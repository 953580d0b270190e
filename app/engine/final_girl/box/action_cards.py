"""The 15 action cards, in the order of the tableau."""

from app.engine.final_girl.components import ActionCard, by_id
from app.engine.final_girl.effects import (
    Block,
    Effects,
    Either,
    End,
    ExtraDice,
    Health,
    Horror,
    Improvise,
    Move,
    Search,
    Strike,
    Time,
)


def rows(*, two: Effects, one: Effects, none: Effects) -> tuple[Effects, ...]:
    return none, one, two


_CARDS = (
    ActionCard(
        "walk",
        "Walk",
        cost=0,
        copies=2,
        use="move",
        rows=rows(
            two=(Move(2), Time(-1)),
            one=(Move(1), Time(-1)),
            none=(Either((Move(1), Health(-1), Time(-2)), (Time(-2),)),),
        ),
    ),
    ActionCard(
        "focus",
        "Focus",
        cost=0,
        copies=2,
        use="steady",
        rows=rows(two=(Horror(-1), Time(2)), one=(Horror(-1), Time(-1)), none=(Time(-2),)),
    ),
    ActionCard(
        "weak-attack",
        "Weak Attack",
        cost=0,
        copies=1,
        use="attack",
        rows=rows(two=(Strike(1),), one=(Strike(1), Health(-1)), none=(Health(-1), End())),
    ),
    ActionCard(
        "short-rest",
        "Short Rest",
        cost=0,
        copies=1,
        use="rest",
        rows=rows(two=(Health(2),), one=(Health(1), Time(-1)), none=(Health(1), Horror(1), Time(-1), End())),
    ),
    ActionCard("close-call", "Close Call", cost=1, copies=2, use="reroll"),
    ActionCard(
        "search",
        "Search",
        cost=2,
        copies=2,
        use="search",
        rows=rows(
            two=(Search(2), Time(-1)),
            one=(Search(1), Time(-1)),
            none=(Either((Search(1), Horror(2), Time(-2)), (Horror(1), Time(-2))),),
        ),
    ),
    ActionCard(
        "sprint",
        "Sprint",
        cost=2,
        copies=2,
        use="move",
        rows=rows(
            two=(Move(3), Time(-1)),
            one=(Move(2), Time(-1)),
            none=(Either((Move(1), Health(-1), Time(-2), End()), (Health(-1), Time(-2))),),
        ),
    ),
    ActionCard(
        "guard",
        "Guard",
        cost=2,
        copies=2,
        use="reaction",
        rows=rows(two=(Block(None),), one=(Block(2),), none=(Block(1, leaves=1),)),
    ),
    ActionCard(
        "distraction",
        "Distraction",
        cost=3,
        copies=2,
        use="steady",
        rows=rows(
            two=(Horror(-2), Time(2)),
            one=(Horror(-1), Time(1)),
            none=(Either((Horror(-1), Time(-4)), (Horror(1), Time(-2))),),
        ),
    ),
    ActionCard(
        "improvise",
        "Improvise",
        cost=3,
        copies=1,
        use="steady",
        rows=rows(two=(Improvise("phase"),), one=(Improvise("roll"),), none=(Horror(1), Time(-1))),
    ),
    ActionCard(
        "planning",
        "Planning",
        cost=4,
        copies=1,
        use="steady",
        rows=rows(
            two=(ExtraDice(3),), one=(ExtraDice(2), Time(-1)), none=(ExtraDice(1), Horror(1), Time(-2))
        ),
    ),
    ActionCard(
        "retaliate",
        "Retaliate",
        cost=4,
        copies=1,
        use="reaction",
        rows=rows(two=(Block(None), Strike(2)), one=(Block(2), Strike(1)), none=()),
    ),
    ActionCard(
        "furious-strike",
        "Furious Strike",
        cost=4,
        copies=2,
        use="attack",
        rows=rows(
            two=(Strike(2), Horror(-1)),
            one=(Strike(1), Horror(-1), End()),
            none=(Health(-1), Horror(1), End()),
        ),
    ),
    ActionCard(
        "long-rest",
        "Long Rest",
        cost=5,
        copies=1,
        use="rest",
        rows=rows(
            two=(Health(4), Time(-1)), one=(Health(3), Time(-2)), none=(Health(2), Horror(1), Time(-2), End())
        ),
    ),
    ActionCard(
        "critical-blow",
        "Critical Blow",
        cost=6,
        copies=1,
        use="attack",
        rows=rows(
            two=(Strike(3), Horror(-1)),
            one=(Strike(2), Horror(-1), End()),
            none=(Strike(2), Health(-2), Horror(1), End()),
        ),
    ),
)
ACTION_CARDS = by_id(_CARDS)
