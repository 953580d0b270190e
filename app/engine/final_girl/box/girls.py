"""The two Final Girls."""

from app.engine.final_girl.components import Card, Girl, Perk, by_id
from app.engine.final_girl.effects import Effects, Health, Horror, Move, Recover, Time

_REWARDS: tuple[Effects, ...] = ((Horror(-1),), (Time(2),), (Health(1),), (Move(1),))

_GIRLS = (
    Girl(
        "mrs-claus",
        "Mrs. Claus",
        "She has run this village for centuries, and she is not leaving.",
        health=6,
        rewards=_REWARDS,
        later_reward=(Health(1),),
        ultimate=Card(
            "heart-of-winter",
            "Heart of Winter",
            "The cold never got to her. Nor will he.",
            (Recover(),),
            perks={Perk.NO_HEALTH_CAP: 1},
        ),
    ),
    Girl(
        "cindy",
        "Cindy",
        "She only came downstairs for a glass of water.",
        health=5,
        rewards=_REWARDS,
        later_reward=(Time(1),),
        ultimate=Card(
            "light-on-the-snow",
            "Light on the Snow",
            "She hardly leaves a footprint.",
            perks={Perk.SURE_FOOTED: 1},
        ),
    ),
)
GIRLS = by_id(_GIRLS)
