"""Plays bot games of Last Friday and draws where they are decided: `python -m tools.heat_map --help`."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import sqrt
from pathlib import Path

from app.bots.simulation import game_seeds, interval, outcomes
from app.engine.last_friday import GAME
from app.engine.last_friday.board.camps import CAMPS
from app.engine.last_friday.board.geometry import CURRENT_BOARD, Board, load_board
from app.engine.last_friday.pieces import MANIAC
from app.engine.last_friday.state import State

ROOT = Path(__file__).parent.parent
CELL = 100  # board units
RED, BLUE, INK = "#ff5a47", "#5cc8ff", "#e8eef2"
TITLES = {
    1: "I. Campers killed",
    2: "II. The maniac caught",
    3: "III. The Predestined killed",
    4: "IV. The maniac killed or trapped",
}


@dataclass(frozen=True)
class Record:
    """One game: how it ended, and the chapter and node of each blow that decided something."""

    maniac_won: bool
    chapter: int
    blows: tuple[tuple[int, str], ...]
    openings: tuple[str, ...]  # the ways of starting that it used


def record(seed: int, level: str, camp: str = CURRENT_BOARD) -> Record:
    options = GAME.settle({"camp": camp})
    blows, openings = [], []
    for outcome in outcomes(GAME, options, {seat.id: level for seat in GAME.seats(options)}, seed):
        state: State = outcome.state
        for event in outcome.events:
            chapter, data = state.chapter, event.data
            if event.kind == "kill" and data["cause"] != "night":
                if state.predestined is None or data["colour"] == state.predestined:
                    blows.append((3 if state.predestined else 1, data["dot"]))
            elif event.kind == "sighting" and data["cause"] == "caught":
                blows.append((4 if chapter == 4 else 2, str(data["circle"])))
            elif event.kind == "chapter" and data["chapter"] == 3 and state.predestined:
                openings.append(f"III, Predestined in {state.layout.area(state.dot(state.predestined))}")
    for leg in state.trail:
        if leg.kind == "start" and leg.chapter in (1, 3):
            indoors = str(leg.origin) in state.layout.board.cabin_around
            place = state.layout.area(leg.origin) if indoors else leg.origin
            openings.append(f"{'I' * leg.chapter}, maniac from {place}")
    assert state.verdict
    return Record(state.verdict.side == MANIAC, state.chapter, tuple(blows), tuple(openings))


def _door_if_inside(board: Board, node: str) -> str:
    return board.survey.cabins[board.cabin_around[node]].door if node in board.cabin_around else node


def _panel(board: Board, chapter: int, nodes: list[str]) -> Iterator[str]:
    """One disc for each square of the camp, with an area in proportion to its share of the blows."""
    survey = board.survey
    cells = defaultdict(list)
    for node in (survey.nodes[_door_if_inside(board, name)] for name in nodes):
        cells[node.x // CELL, node.y // CELL].append(node)
    yield '<use href="#camp" opacity=".55"/>'
    for _, there in sorted(cells.items()):
        x, y = sum(node.x for node in there) / len(there), sum(node.y for node in there) / len(there)
        radius, colour = 260 * sqrt(len(there) / len(nodes)), RED if chapter % 2 else BLUE
        yield f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius:.0f}" fill="{colour}" fill-opacity=".75"/>'
    for area in survey.areas.values():
        x, name = min(max(area.x, 150), survey.width - 150), area.name.removeprefix("the ")
        yield f'<text x="{x}" y="{area.y}" font-size="38" fill="{INK}" text-anchor="middle">{name}</text>'
    yield f'<text y="-30" font-size="64" fill="{INK}">{TITLES[chapter]} ({len(nodes)})</text>'


def picture(records: Iterable[Record], camp: str = CURRENT_BOARD) -> str:
    board, blows = load_board(camp), [blow for each in records for blow in each.blows]
    survey = board.survey
    scenery = (ROOT / f"static/last_friday/{camp}.svg").read_text(encoding="utf-8")
    wide, high = round(survey.width) + 40, round(survey.height) + 130
    panels = [
        f'<g transform="translate({40 + (chapter - 1) % 2 * wide} {110 + (chapter - 1) // 2 * high})">'
        + "".join(_panel(board, chapter, [node for when, node in blows if when == chapter]))
        + "</g>"
        for chapter in TITLES
    ]
    ground = scenery.replace("<svg ", f'<svg id="camp" width="{survey.width}" height="{survey.height}" ', 1)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {2 * wide + 40} {2 * high + 20}" '
        f'font-family="Arial,Helvetica,sans-serif"><defs>{ground}</defs>\n'
        '<rect width="100%" height="100%" fill="#0b1116"/>\n' + "\n".join(panels) + "\n</svg>\n"
    )


def _share(label: str, count: int, total: int) -> str:
    low, high = interval(count, total)
    return f"  {label}: {count} of {total}, {count / total:.1%} ({low:.1%} to {high:.1%})"


def summary(records: list[Record], camp: str = CURRENT_BOARD) -> Iterator[str]:
    yield "Games"
    yield _share("the maniac wins", sum(each.maniac_won for each in records), len(records))
    for chapter in TITLES:
        yield _share(
            f"reach chapter {chapter}", sum(each.chapter >= chapter for each in records), len(records)
        )
    yield "The maniac's wins, by start"
    for opening in sorted({opening for each in records for opening in each.openings}):
        wins = [each.maniac_won for each in records if opening in each.openings]
        yield _share(opening, sum(wins), len(wins))
    layout = load_board(camp).layout()
    for chapter, title in TITLES.items():
        nodes = [node for each in records for when, node in each.blows if when == chapter]
        yield title
        for area, count in Counter(map(layout.area, nodes)).most_common(3):
            yield _share(area, count, len(nodes))


def main() -> None:
    parser = argparse.ArgumentParser(description="Draw where full games of Last Friday are decided.")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the same games as `friday simulate --seed`")
    parser.add_argument("--level", choices=("easy", "normal", "hard"), default="normal")
    parser.add_argument("--camp", choices=CAMPS, default=CURRENT_BOARD)
    parser.add_argument("--out", type=Path, default=ROOT / "docs/images/last-friday-heat.svg")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    records = [record(seed, args.level, args.camp) for seed in game_seeds(args.seed, args.games)]
    args.out.parent.mkdir(parents=True, exist_ok=True)
    args.out.write_text(picture(records, args.camp), encoding="utf-8")
    print("\n".join(summary(records, args.camp)))


if __name__ == "__main__":
    main()
