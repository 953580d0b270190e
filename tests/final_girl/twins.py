"""Every secret is kept from the player too, so all viewers have the same twins."""

from dataclasses import replace

from app.engine.chance import Chance
from app.engine.final_girl.box import BOXES
from app.engine.final_girl.phases import FINAL_HEALTH_TOKENS
from app.engine.final_girl.state import Secrets


def redraw(state, seats, rng):
    box, old, now = BOXES[state.settings.revision], state.secrets, state.position

    def shuffled(things):
        things = list(things)
        return rng.sample(things, len(things))

    def deck(name, size):
        return shuffled(card.id for card in box.decks[name] if card.id not in now.in_play)[:size]

    seen = {*now.items, *(item for pile in now.piles.values() for item in (pile.top, *pile.under))}
    items = shuffled(item for item in box.location.items if item not in seen)
    faces = shuffled([*old.supply, *old.presents.values()])
    secrets = Secrets(
        Chance(rng.getrandbits(60), rng.randrange(1000)),
        decks={name: deck(name, len(cards)) for name, cards in old.decks.items()},
        piles={space: [items.pop() for _ in pile] for space, pile in old.piles.items()},
        presents={space: faces.pop() for space in shuffled(old.presents)},
        supply=faces,
        final_health=dict(zip(old.final_health, shuffled(FINAL_HEALTH_TOKENS), strict=False)),
    )
    return replace(state, secrets=secrets)
