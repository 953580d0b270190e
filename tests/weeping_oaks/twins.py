"""A position with everything that some seats cannot know dealt afresh."""

from dataclasses import replace

from app.engine.chance import Chance
from app.engine.weeping_oaks.state import PHOBIAS_EACH, Finding, Note, Offer, Phase, Source


def redraw(state, seats, rng):
    twin = state.copy()
    twin.chance = Chance(rng.getrandbits(60))
    rng.shuffle(twin.day_deck.cards)
    rng.shuffle(twin.night_deck.cards)
    if state.phase is Phase.OVER:
        return twin
    rivals = {seat: player for seat, player in twin.players.items() if seat not in seats}
    _artifacts(twin, seats, rng)
    _day_cards(twin, rivals, rng)
    _night_cards(twin, seats, rng)
    _market(twin, seats, rivals, rng)
    for player in rivals.values():
        spare = sorted(set(twin.box.phobias) - player.shown_phobias)
        unshown = rng.sample(spare, PHOBIAS_EACH - len(player.shown_phobias))
        player.phobias = tuple(sorted([*player.shown_phobias, *unshown]))
        player.traced = set(player.artifacts)
        player.notebook = {a: Note(a, Finding.SEEN, Source.HELD, 1) for a in player.artifacts}
        if player.guess is not None and not player.spoiler:
            player.guess = tuple(sorted(rng.sample(sorted(twin.box.artifacts), 3)))
    return twin


def _artifacts(twin, seats, rng):
    own = [twin.players[seat] for seat in seats]
    notes = [note for player in own for note in player.notebook.values()]
    fixed = {artifact for player in own for artifact in player.traced}
    fixed |= {note.artifact for note in notes if note.finding is Finding.HIDDEN}
    if any(player.spoiler for player in own):
        fixed |= set(twin.hidden)
    seen = {note.artifact for note in notes if note.finding is Finding.SEEN}
    loose = sorted(set(twin.box.artifacts) - fixed)
    while True:
        swap = dict(zip(loose, rng.sample(loose, len(loose)), strict=True))
        hidden = tuple(sorted(swap.get(a, a) for a in twin.hidden))
        if seen.isdisjoint(hidden):
            break
    twin.hidden = hidden
    twin.pile = [swap.get(a, a) for a in twin.pile]
    for player in twin.players.values():
        player.artifacts = {swap.get(a, a) for a in player.artifacts}


def _day_cards(twin, rivals, rng):
    pool = twin.day_deck.cards + [card for player in rivals.values() for card in player.day_cards]
    rng.shuffle(pool)
    for player in rivals.values():
        player.day_cards = [pool.pop() for _ in player.day_cards]
    twin.day_deck.cards = pool


def _night_cards(twin, seats, rng):
    placed = [(player, player.night_card) for player in twin.players.values() if player.night_card]
    unread = [(player, card) for player, card in placed if card.change is None and card.by not in seats]
    reading = [twin.drawn] if twin.drawn and twin.active not in seats else []
    pool = twin.night_deck.cards + [card.card for _, card in unread] + reading
    rng.shuffle(pool)
    for player, card in unread:
        player.night_card = replace(card, card=pool.pop())
    if reading:
        twin.drawn = pool.pop()
    twin.night_deck.cards = pool


def _market(twin, seats, rivals, rng):
    def any_artifact(seat):
        return rng.choice(sorted(twin.players[seat].artifacts) or [None])

    market = twin.market
    market.offers = [
        offer if offer.buyer in seats else replace(offer, artifact=any_artifact(offer.buyer))
        for offer in market.offers
        if offer.buyer in seats or offer.seller in seats
    ]
    if twin.phase is Phase.TRADING and len(rivals) > 1:
        buyer, seller = rng.sample(sorted(rivals), 2)
        if artifact := any_artifact(buyer):
            market.offers.append(Offer(buyer, seller, artifact))
    market.selling -= set(rivals)
