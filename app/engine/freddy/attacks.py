"""Freddy's attacks, the two ways of killing him, and Who Is Freddy?"""

from collections.abc import Sequence

from app.engine.freddy import suspicion, turns
from app.engine.freddy.cards import CARDS, trio, weapons, wielded
from app.engine.freddy.deck_a import MIRROR, RAZOR, WHO
from app.engine.freddy.scene import Scene
from app.engine.freddy.state import Cause, Ending, Pending, Question, State
from app.engine.game import Action, Args, IllegalAction, MalformedAction
from app.engine.narration import listed

RAZOR_ARGS = {"targets": "The seats to attack, in order. Left out: everyone in the room, in seat order."}


def freddys_attacks(state: State, seat: str, victims: Sequence[str]) -> list[Action]:
    hand = state.players[seat].hand
    near = [victim for victim in state.room_mates(seat) if victim in victims]

    def offer(key: str, label: str, card: str, targets: list[str], args: dict[str, str]) -> Action:
        detail = {"cards": [card], "targets": targets, "exposes": not state.exposed}
        return Action(seat, "attack", key, label, detail, args)

    offers = [
        offer(f"fear:{victim}", f"Kill {state.who(victim)} with {CARDS[fear].name}", fear, [victim], {})
        for victim in victims
        if (fear := state.character(victim).fear) in hand
    ]
    if RAZOR in hand:
        offers += [
            offer(f"razor:{v}", f"Slash {state.who(v)} with Razor Fingers", RAZOR, [v], {}) for v in near
        ]
        if len(near) > 1:
            offers.append(offer("razor", "Slash several with Razor Fingers", RAZOR, near, RAZOR_ARGS))
    # Weapons differ only in name, so there is nothing to choose between them.
    for weapon in weapons(hand)[:1]:
        name = CARDS[weapon].name
        offers += [
            offer(f"weapon:{v}", f"Attack {state.who(v)} with the {name}", weapon, [v], {}) for v in near
        ]
    return offers


def attack(scene: Scene, action: Action, args: Args) -> None:
    state, seat, card = scene.state, action.seat, action.detail["cards"][0]
    targets = _chosen_targets(action.detail["targets"], args.get("targets"))
    if state.pending:
        state.pending.pop()  # a counter-attack is on top of the turn's one attack
    else:
        state.turn.attacked = True
    scene.expose()
    victims = listed([state.who(target) for target in targets])
    is_fear = card == state.character(targets[0]).fear
    if is_fear:
        text = f"Freddy knows what {victims} fears most: {CARDS[card].name}. There is no defence."
    else:
        text = f"Freddy goes for {victims} with {wielded([card])}."
    scene.tell("attack", text, seat=seat, targets=targets, card=card)
    scene.spend(seat, [card])
    if is_fear:
        eliminate(scene, targets[0], card)
    else:
        state.pending += [Pending(Question.DEFENCE, target, card) for target in reversed(targets)]


def _chosen_targets(in_reach: list[str], given: object) -> list[str]:
    if given is None:
        return in_reach
    if not isinstance(given, list) or not all(isinstance(target, str) for target in given):
        raise MalformedAction("“targets” must be a list of seats.")
    if not given or len(set(given)) < len(given) or not set(given) <= set(in_reach):
        raise IllegalAction("Name one or more of the players in your room, each once.")
    return given


def eliminate(scene: Scene, seat: str, card: str | None = None) -> None:
    state, player = scene.state, scene.state.players[seat]
    player.alive, player.killed_by = False, card
    scene.bury(player.hand)
    player.hand = []
    state.pending = [pending for pending in state.pending if pending.seat != seat]
    place = state.house.spaces[state.space(seat)].place
    if card == state.character(seat).fear:
        how = f"of their worst fear, {CARDS[card].name}. It reaches any room, and nothing stops it"
    else:
        how = f"by {wielded([card])}, and will never wake up" if card else "and will never wake up"
    scene.tell("kill", f"{state.who(seat)} dies in {place} {how}.", "Kill", seat=seat, card=card)
    if not state.rivals(state.freddy):
        state.pending.clear()
        state.ending = Ending(Cause.FREDDY, state.freddy)
        return
    scene.top_up(state.living())
    if seat == state.turn.seat:
        turns.pass_left(scene)


def strikes(state: State, seat: str) -> list[Action]:
    """The Mirror and the trio may be aimed at any room-mate, by a hidden Freddy too."""
    hand, offers = state.players[seat].hand, []
    for target in state.room_mates(seat):
        if MIRROR in hand:
            detail = {"cards": [MIRROR], "target": target}
            offers.append(
                Action(seat, "strike", f"mirror:{target}", f"Show {state.who(target)} the Mirror", detail)
            )
        if cards := trio(hand):
            label = f"Strike {state.who(target)} with the trio"
            offers.append(Action(seat, "strike", f"trio:{target}", label, {"cards": cards, "target": target}))
    return offers


def strike(scene: Scene, action: Action, args: Args) -> None:
    state, seat, target, cards = scene.state, action.seat, action.detail["target"], action.detail["cards"]
    state.turn.attacked = True
    text = f"{state.who(seat)} turns on {state.who(target)} with {wielded(cards)}."
    scene.tell("strike", text, seat=seat, target=target, cards=cards)
    if target == state.freddy:
        kill_freddy(scene, seat, cards)
        return
    text = f"Nothing happens: {state.who(target)} is not Freddy."
    scene.tell("innocent", text, "Not Freddy", seat=target)
    if not state.exposed:
        suspicion.cleared(state, target, f"Survived the {'Mirror' if MIRROR in cards else 'trio'}")
    scene.spend(seat, cards)


def kill_freddy(scene: Scene, killer: str, cards: Sequence[str]) -> None:
    scene.expose()
    state = scene.state
    state.players[state.freddy].alive = False
    state.pending.clear()
    if MIRROR in cards:
        state.ending = Ending(Cause.MIRROR, killer)
        text = f"Freddy sees his own face in {state.who(killer)}’s Mirror, and it is the end of him."
    else:
        state.ending = Ending(Cause.TRIO, killer)
        text = (
            f"{state.who(killer)} stops believing in Freddy, and the {CARDS[cards[-1]].name} does the rest."
        )
    scene.tell("freddy-dies", text, "Freddy dies", seat=killer, cards=list(cards))


def questions(state: State, seat: str) -> list[Action]:
    if state.exposed or WHO not in state.players[seat].hand:
        return []
    detail = {"cards": [WHO], "exposes": seat == state.freddy}
    return [Action(seat, "expose", "who", "Ask “Who is Freddy?”", detail)]


def ask_who(scene: Scene, action: Action, args: Args) -> None:
    state, seat = scene.state, action.seat
    scene.tell("who", f"{state.who(seat)} asks: “Who is Freddy?”", seat=seat)
    scene.expose()
    scene.spend(seat, [WHO])
    if seat != state.freddy:
        # Asked even when he has no attack, or the table would learn that he has none.
        state.pending.append(Pending(Question.COUNTER, state.freddy, rival=seat))


def counters(state: State, pending: Pending) -> list[Action]:
    assert pending.rival
    spare = Action(pending.seat, "spare", "spare", f"Let {state.who(pending.rival)} be, for now")
    return [*freddys_attacks(state, pending.seat, [pending.rival]), spare]


def spare(scene: Scene, action: Action, args: Args) -> None:
    scene.state.pending.pop()
    scene.tell("spare", "Freddy only smiles.", seat=action.seat)
