"""What the picture of a finished game says: who played, who won, and how it ended."""

from dataclasses import dataclass

from app.tables.views.replay import TRUTH, Moment, Replay


@dataclass(frozen=True, slots=True)
class Credit:
    name: str
    role: str
    won: bool


@dataclass(frozen=True, slots=True)
class Caption:
    title: str
    summary: str
    at: float
    credits: list[Credit]


async def ending(story: Replay) -> tuple[Moment, Caption]:
    """The last step with nothing hidden, and its caption. Somebody with several seats is named once."""
    moment = await story.moment(len(story) - 1, TRUTH)
    assert moment.result
    held: dict[tuple[str, str], list[int]] = {}
    for index, seat in enumerate(story.seats):
        held.setdefault((story.played.tenure(seat.id, story.seqs[-1]).credit, seat.side), []).append(index)
    characters = {seat: name for name, seat in story.game.characters(moment.view).items()}
    credits = []
    for (name, side), indexes in held.items():
        seats = [story.seats[index] for index in indexes]
        if len(seats) == 1:
            role = characters.get(side, seats[0].name)  # a seat that is a side by itself
        elif len(seats) == sum(seat.side == side for seat in story.seats):
            role = f"The {side}"
        else:
            role = f"{side.capitalize()}: {', '.join(seat.id for seat in seats)}"
        credits.append(Credit(name, role, seats[0].id in moment.result.winners))
    return moment, Caption(story.game.title, moment.result.summary, story.played.at, credits)
