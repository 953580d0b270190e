"""What the player sees. Spectators see the same: every secret is kept from her too."""

from dataclasses import dataclass

from app.engine.final_girl import dice, hand, items, movement, tracks
from app.engine.final_girl.effects import GIRL, KILLER, Either, Fly, Keeping, Moving, Rolling
from app.engine.final_girl.forecast import forecast
from app.engine.final_girl.scene import Scene
from app.engine.final_girl.state import Beat, Ending, Phase, Roll, Settings


@dataclass(frozen=True, slots=True)
class Carried:
    """`ready` is false of an item that needs hands and is in the backpack."""

    item: str
    uses: int | None
    ready: bool
    why_not: str = ""


@dataclass(frozen=True, slots=True)
class Flight:
    """What using an item that flies would do."""

    item: str
    followers: int
    toll: int


@dataclass(frozen=True, slots=True)
class GirlView:
    at: str
    health: int
    final_token: bool
    items: tuple[Carried, ...]
    rewards_taken: tuple[int, ...]
    ultimate: bool
    followers: int
    full_health: bool = False
    flights: tuple[Flight, ...] = ()


@dataclass(frozen=True, slots=True)
class MinorPower:
    card: str
    health: int


@dataclass(frozen=True, slots=True)
class KillerView:
    """`trail` is where he has stood this turn; `heading` where his standing action would take him now.

    That is not `sure` if a hidden card, or the outcome of his attack on her, could still change it.
    """

    at: str
    health: int
    final_token: bool
    bloodlust: int
    move: int
    attack: int
    minor_powers: tuple[MinorPower, ...]
    dark_power: str | None
    finale: str | None
    trail: tuple[str, ...]
    heading: tuple[str, ...]
    sure: bool = True


@dataclass(frozen=True, slots=True)
class Piece:
    """A victim or a marker. An elf's kind is "elf"; any other has its Event's id."""

    id: str
    kind: str
    at: str


@dataclass(frozen=True, slots=True)
class PileView:
    space: str
    top: str | None
    cards: int


@dataclass(frozen=True, slots=True)
class HandCard:
    """`why_not` is empty if the Action phase would let her play it."""

    card: str
    why_not: str


@dataclass(frozen=True, slots=True)
class Stock:
    """An action card's place in the tableau. `why_not` is empty if Planning would let her buy it."""

    card: str
    left: int
    spent: int
    why_not: str


@dataclass(frozen=True, slots=True)
class Question:
    """The decision that she faces. `kind` is that of the step on the stack.

    `row` is the row of her card that the dice would give if she kept them.
    """

    kind: str
    steps_left: int = 0
    items: tuple[str, ...] = ()
    either: Either | None = None
    row: int | None = None


@dataclass(frozen=True, slots=True)
class Hidden:
    """What lies face down, for the replay of a finished game. `presents` pairs a space with a token."""

    presents: tuple[tuple[str, str], ...]
    next_cards: tuple[tuple[str, str], ...]  # a deck, and its top card
    final_health: tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class View:
    settings: Settings
    turn: int
    phase: Phase
    question: Question | None
    ending: Ending | None
    time: int
    horror: int
    dice: int
    improvising: bool
    roll: Roll | None
    incoming: int
    girl: GirlView
    killer: KillerView
    hand: tuple[HandCard, ...]
    tableau: tuple[Stock, ...]
    victims: tuple[Piece, ...]
    markers: tuple[Piece, ...]
    presents: tuple[str, ...]
    present_supply: int
    piles: tuple[PileView, ...]
    events: tuple[str, ...]
    terror_left: int
    saved: int
    dead: int
    deaths: tuple[str, ...]
    story: tuple[Beat, ...]
    hidden: Hidden | None = None


def unwrapped(scene: Scene) -> Hidden:
    secrets = scene.secrets
    return Hidden(
        presents=tuple(sorted(secrets.presents.items())),
        next_cards=tuple((name, deck[0]) for name, deck in secrets.decks.items() if deck),
        final_health=tuple(secrets.final_health.items()),
    )


def look(scene: Scene) -> View:
    now, secrets, cards = scene.now, scene.secrets, scene.box.actions.values()
    return View(
        settings=scene.settings,
        turn=now.turn,
        phase=now.phase,
        question=_question(scene),
        ending=now.ending,
        time=now.time,
        horror=now.horror,
        dice=dice.pool(scene) + now.extra_dice,
        improvising=now.improvising is not None,
        roll=now.roll,
        incoming=now.incoming,
        girl=_girl(scene),
        killer=_killer(scene),
        hand=tuple(
            HandCard(card.id, hand.why_not_play(scene, card))
            for card in cards
            for _ in range(now.hand.count(card.id))
        ),
        tableau=tuple(
            Stock(
                card.id, hand.in_tableau(scene, card), now.spent.count(card.id), hand.why_not_buy(scene, card)
            )
            for card in cards
        ),
        victims=tuple(
            Piece(victim, "elf" if scene.is_elf(victim) else victim, at)
            for victim, at in sorted(now.victims.items())
        ),
        markers=tuple(Piece(marker, marker, at) for marker, at in sorted(now.markers.items())),
        presents=tuple(sorted(secrets.presents)),
        present_supply=len(secrets.supply),
        piles=tuple(
            PileView(at, pile.top, items.pile_size(scene, at)) for at, pile in sorted(now.piles.items())
        ),
        events=tuple(card.id for card in scene.box.location.events if card.id in now.in_play),
        terror_left=len(secrets.decks["terror"]),
        saved=now.saved,
        dead=now.dead,
        deaths=tuple(now.deaths),
        story=tuple(now.story),
    )


def _question(scene: Scene) -> Question | None:
    if scene.now.ending:
        return None
    match step := scene.now.stack[-1]:
        case Moving():
            return Question(step.kind, steps_left=step.left)
        case Rolling():
            return Question(step.kind, row=dice.earned_row(scene))
        case Keeping():
            return Question(step.kind, items=step.items)
        case Either():
            return Question(step.kind, either=step)
    return Question(step.kind)


def _girl(scene: Scene) -> GirlView:
    now, working = scene.now, scene.working_items()
    return GirlView(
        at=now.girl_at,
        health=now.health,
        final_token=GIRL in scene.secrets.final_health,
        items=tuple(
            Carried(item, uses, item in working, items.why_not_use(scene, scene.items[item]))
            for item, uses in now.items.items()
        ),
        rewards_taken=tuple(sorted(now.rewards_taken)),
        ultimate=scene.girl.ultimate.id in now.in_play,
        followers=movement.most_followers(scene),
        full_health=items.at_full_health(scene),
        flights=tuple(
            _flight(scene, item, effect)
            for item in working
            for effect in scene.items[item].effects
            if isinstance(effect, Fly)
        ),
    )


def _flight(scene: Scene, item: str, effect: Fly) -> Flight:
    party, toll = movement.flight(scene, effect.to)
    return Flight(item, len(party), toll)


def _killer(scene: Scene) -> KillerView:
    now = scene.now
    heading, sure = forecast(scene)
    return KillerView(
        at=now.killer_at,
        health=now.killer_health,
        final_token=KILLER in scene.secrets.final_health,
        bloodlust=now.bloodlust,
        move=tracks.killer_move(scene),
        attack=tracks.killer_attack(scene),
        minor_powers=tuple(MinorPower(card, health) for card, health in now.minor_powers.items()),
        dark_power=now.dark_power,
        finale=now.finale,
        trail=tuple(now.trail),
        heading=heading,
        sure=sure,
    )
