"""What a card will do, before it is confirmed: the rules' own sums, done on what the player knows."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.engine.narration import listed
from app.engine.weeping_oaks import day, night, rounds
from app.engine.weeping_oaks.cards import Artifact, Components, DayCard, DayEffect, NightCard, NightEffect
from app.engine.weeping_oaks.sanity import shifted
from app.engine.weeping_oaks.state import PHOBIAS_EACH
from app.engine.weeping_oaks.view import Hand, PlayerView, View
from app.presenters.weeping_oaks.people import Names, full_name, player_at, suspects


@dataclass(frozen=True, slots=True)
class Preview:
    """`sanity` is each value that the target may end on. A `warning` marks a waste, or harm to oneself."""

    text: str
    sanity: tuple[int, ...] = ()
    warning: bool = False


@dataclass(frozen=True, slots=True)
class Previews:
    view: View
    hand: Hand
    names: Names
    box: Components

    def play(self, card: DayCard, target: str | None, idle: bool) -> Preview:
        effect = day.effect_with(card, self.view.pile)
        if idle:
            lack = "The pile is empty" if effect is DayEffect.PEEK else "No rival has an artifact"
            return Preview(f"{lack}, so it does nothing.", warning=True)
        match effect:
            case DayEffect.SEARCH:
                return self._from_pile("You draw the top artifact of the pile", 1)
            case DayEffect.PEEK:
                count = min(day.PEEK_DEPTH, self.view.pile)
                return self._from_pile(f"You see the top {count} of the pile", count)
            case DayEffect.LOOK | DayEffect.STEAL:
                return self._from_rival("see" if effect is DayEffect.LOOK else "take", target or "")
            case DayEffect.ASK:
                known = target not in suspects(self.hand, self.box)
                text = f"You learn who holds {self.box.artifacts[target or ''].mention}, if anyone."
                return Preview(text + " You have already ruled it out." * known, warning=known)
            case DayEffect.PASS:
                return self._passing()
            case DayEffect.WARD:
                wards = player_at(self.view, self.hand.seat).wards + 1
                return Preview(f"Your next nightmare costs {wards} less.")
            case DayEffect.RECOVERY:
                return self.recovery(card, target or "")

    def recovery(self, card: DayCard, patient: str) -> Preview:
        player = player_at(self.view, patient)
        after = shifted(player.sanity, card.amount, player.spoiler)
        wasted = after == player.sanity
        return Preview(self._change(player, (after,)) + ", so it is wasted" * wasted + ".", (after,), wasted)

    def place(self, card: NightCard, target: str) -> Preview:
        player, toll = player_at(self.view, target), rounds.dread(self.view.round, self.view.round_limit)
        woken = {shifted(player.sanity, amount, player.spoiler) for amount in self._amounts(card, player)}
        ends = tuple(sorted({shifted(each, -toll, player.spoiler) for each in woken}, reverse=True))
        text = self._change(player, ends)
        if toll and any(woken):
            text += f", counting the {toll} that the house takes"
        if card.effect is NightEffect.VISION:
            text += ", with a vision"
        fatal = target == self.hand.seat and player.sanity > 0 and 0 in ends
        return Preview(f"{text}." + " You will be insane." * fatal, ends, fatal)

    def _amounts(self, card: NightCard, player: PlayerView) -> Iterator[int]:
        if card.effect is not NightEffect.NIGHTMARE:
            yield card.amount
            return
        fears = {card.phobia is not None and card.phobia.id in player.known_phobias}
        if card.phobia and len(player.known_phobias) < PHOBIAS_EACH:
            fears.add(True)
        for held in self._holdings(night.charms(self.box, card), player):
            yield from (-night.nightmare_cost(card, afraid, held, player.wards) for afraid in fears)

    def _holdings(self, charms: list[Artifact], player: PlayerView) -> list[list[Artifact]]:
        """Each set of these artifacts that the player may hold."""
        placed = {*self.view.known_pile, *(each for p in self.view.players for each in p.known_artifacts)}
        holdings = [[each for each in charms if each.id in player.known_artifacts]]
        if player.artifacts > len(player.known_artifacts):
            for charm in (each for each in charms if each.id not in placed):
                holdings += [[*held, charm] for held in holdings]
        return holdings

    def _change(self, player: PlayerView, ends: tuple[int, ...]) -> str:
        whose = "Your sanity" if player.seat == self.hand.seat else f"{self._name(player.seat)}’s sanity"
        if ends == (player.sanity,):
            return f"{whose} stays at {player.sanity}"
        return f"{whose} goes from {player.sanity} to {' or '.join(map(str, ends))}"

    def _from_pile(self, deed: str, count: int) -> Preview:
        known = self.view.known_pile[:count]
        if len(known) < count:
            return Preview(f"{deed}.")
        return Preview(f"{deed}: {listed(self.box.artifacts[each].mention for each in known)}, as you know.")

    def _from_rival(self, verb: str, seat: str) -> Preview:
        rival = player_at(self.view, seat)
        which = "the one artifact" if rival.artifacts == 1 else f"one of the {rival.artifacts} artifacts"
        text = f"You {verb} {which} that {self._name(seat)} holds."
        stale = len(rival.known_artifacts) == rival.artifacts
        return Preview(text + " It will be nothing new." * stale, warning=stale and verb == "see")

    def _passing(self) -> Preview:
        players, me = self.view.players, player_at(self.view, self.hand.seat)
        right, left = (players[(players.index(me) + step) % len(players)] for step in (-1, 1))
        gives = f"one to {self._name(left.seat)}" if me.artifacts else "none"
        gets = f"one from {self._name(right.seat)}" if right.artifacts else "none"
        return Preview(f"Artifacts move left. You give {gives}, and get {gets}.")

    def _name(self, seat: str) -> str:
        return full_name(seat, self.names, self.box)
