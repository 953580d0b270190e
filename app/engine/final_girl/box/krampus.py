"""Krampus: his board, his cards and his Presents."""

from app.engine.final_girl.components import Card, Killer, Moment, Perk, Row, Token, by_id
from app.engine.final_girl.effects import (
    CROWD,
    GIRL,
    KILLER,
    OPENER,
    Attack,
    Bloodlust,
    Chase,
    Devour,
    Draw,
    Gift,
    Harm,
    Health,
    Horror,
    IfNear,
    KillerHealth,
    Leap,
    Lure,
    Panic,
    Pounce,
    Prey,
    TakeCard,
    Time,
)

_TERROR = (
    Card("hoofbeats", "Hoofbeats", "Those are not reindeer.", (Horror(1), Chase(Prey.VICTIM), Attack())),
    Card(
        "into-the-basket",
        "Into the Basket",
        "There is always room for one more.",
        (Chase(Prey.VICTIM, 2), Attack(), Horror(1)),
    ),
    Card(
        "birch-switch",
        "The Birch Switch",
        "One stroke for each white lie.",
        (Chase(Prey.EITHER), Attack(), Attack()),
    ),
    Card(
        "naughty-list",
        "The Naughty List",
        "Your name is underlined. Twice.",
        (Chase(Prey.GIRL, 2), Attack(Prey.GIRL)),
    ),
    Card(
        "he-sees-you",
        "He Sees You",
        "Sleeping or awake, it is all the same to him.",
        (Horror(1), Chase(Prey.GIRL), Attack(Prey.GIRL)),
    ),
    Card(
        "special-delivery",
        "Special Delivery",
        "No stamp, no sender, and it is breathing.",
        (Gift(), Gift(), Horror(2)),
    ),
    Card(
        "trail-of-ribbon",
        "A Trail of Ribbon",
        "Red, wet, and leading round the corner.",
        (Gift(), Chase(Prey.VICTIM), Gift()),
    ),
    Card(
        "false-carol",
        "The False Carol",
        "He knows the tune. The words are his own.",
        (Lure(KILLER, 1), Attack()),
    ),
    Card(
        "on-the-rooftop",
        "Up on the Rooftop",
        "The slates give way one by one.",
        (Leap(CROWD), Horror(1), Panic(KILLER)),
    ),
    Card(
        "long-tongue",
        "The Long Tongue",
        "It tastes the air, and then it tastes you.",
        (IfNear(KILLER, 1, (Health(-1), Horror(1)), (Chase(Prey.GIRL, 2),)),),
    ),
    Card(
        "midnight-snack", "Midnight Snack", "Paper, bow and all.", (Devour(2), Chase(Prey.EITHER), Attack())
    ),
    Card("old-grudge", "An Old Grudge", "Nobody ever left out cookies for him.", (Bloodlust(), Gift())),
    Card("silent-night", "Too Silent a Night", "Even the wind is hiding.", (Horror(1), Draw("event"))),
    Card(
        "rusted-chains",
        "Rusted Chains",
        "He swings them like a censer.",
        (Horror(1),),
        perks={Perk.KILLER_ATTACK: 1},
        health=2,
    ),
    Card(
        "cloven-hooves",
        "Cloven Hooves",
        "The drifts do not slow him at all.",
        (Chase(Prey.EITHER),),
        perks={Perk.KILLER_MOVE: 1},
        health=2,
    ),
    Card(
        "wicker-basket",
        "The Wicker Basket",
        "Something falls out at every step.",
        triggers={Moment.UPKEEP: (Gift(),)},
        health=1,
    ),
)

_DARK_POWERS = (
    Card(
        "bottomless-sack",
        "Bottomless Sack",
        "He has been saving up all year.",
        (Gift(), Gift()),
        triggers={Moment.UPKEEP: (Gift(),)},
    ),
    Card(
        "barbed-ribbon",
        "Barbed Ribbon",
        "Every bow is tied with wire.",
        triggers={Moment.OPENING: (Harm(OPENER),)},
    ),
    Card(
        "fed-on-fear",
        "Fed on Fear",
        "He looks bigger than he did an hour ago.",
        (Horror(1),),
        triggers={Moment.DEATH: (KillerHealth(1),)},
    ),
    Card(
        "lord-of-the-long-night",
        "Lord of the Long Night",
        "The sun will not be coming back.",
        (Gift(), Gift()),
        perks={Perk.KILLER_ATTACK: 1},
        triggers={Moment.OPENING: (Horror(1),)},
        epic=True,
    ),
)

_FINALES = (
    Card(
        "down-the-chimney",
        "Down the Chimney",
        "No door was ever going to stop him.",
        (Pounce(), Attack(), Attack()),
    ),
    Card(
        "christmas-dinner",
        "Christmas Dinner",
        "He is saving you for dessert.",
        (Devour(2), Chase(Prey.EITHER, 2), Attack(), Gift()),
    ),
    Card(
        "last-on-the-list",
        "Last on the List",
        "He has checked it twice.",
        (Chase(Prey.GIRL, 2), Attack(Prey.GIRL), Gift()),
    ),
    Card(
        "krampusnacht",
        "Krampusnacht",
        "Tonight belongs to him.",
        (Leap(GIRL), Attack(Prey.GIRL), Attack(Prey.GIRL)),
        epic=True,
    ),
)

_KRAMPUS_PRESENTS = (
    Card("jack-in-the-box", "Jack-in-the-Box", "Pop goes the bear trap.", (Harm(OPENER, 2),)),
    Card("hungry-doll", "The Hungry Doll", "She says “Mama” with her mouth full.", (Horror(1), Harm(OPENER))),
    Card("black-bell", "The Black Bell", "Ring once for service.", (Leap(OPENER),)),
    Card("burning-coal", "Burning Coal", "The smoke smells of goat.", (Time(-2), Panic(OPENER))),
)

_SANTA_PRESENTS = (
    Card("knitted-sweater", "Knitted Sweater", "Hideous, and very nearly armour.", (Health(3),)),
    Card("music-box", "Music Box", "For a moment it is only Christmas.", (Horror(-2), Time(2))),
    Card(
        "just-what-you-wanted",
        "Just What You Wanted",
        "He did read your letter.",
        (TakeCard("furious-strike"), TakeCard("guard")),
    ),
    Card("tin-soldiers", "Tin Soldiers", "They march off with bayonets fixed.", (KillerHealth(-2),)),
)

_TOKENS = (
    Token("krampus", "a Krampus Present", 4, deck=_KRAMPUS_PRESENTS),
    Token("santa", "a Santa Present", 4, deck=_SANTA_PRESENTS, hers_only=True),
    Token("lose-time", "a box within a box within a box", 2, (Time(-1),)),
    Token("gain-time", "a sugar plum", 2, (Time(1),)),
    Token("more-horror", "something with teeth", 2, (Horror(1),)),
    Token("less-horror", "a lit candle", 2, (Horror(-1),)),
)

KRAMPUS = Killer(
    name="Krampus",
    health=13,
    horror=4,
    action=(Attack(), Chase(Prey.VICTIM), Gift()),
    bloodlust=(
        Row(move=1, attack=1),
        Row(move=1, attack=2),
        Row(move=1, attack=2, effects=(Horror(1),)),
        Row(move=2, attack=2),
        Row(move=2, attack=2, effects=(Draw("dark-power"),)),
        Row(move=2, attack=3, effects=(Horror(1),)),
        Row(move=2, attack=3),
        Row(move=2, attack=3, effects=(Horror(2),)),
        Row(move=3, attack=4),
        Row(move=3, attack=4, effects=(Horror(1),)),
    ),
    final_effect=(Health(-1),),
    terror=_TERROR,
    dark_powers=_DARK_POWERS,
    finales=_FINALES,
    tokens=by_id(_TOKENS),
)
