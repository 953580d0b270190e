"""Tries one seed after another until a plan's board meets every requirement."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from app.engine.last_friday.board.geometry import add_board
from app.engine.last_friday.board.schema import BadBoard
from tools.camp.board_file import board_file
from tools.camp.layout import Layout
from tools.camp.plan import BadPlan, Plan
from tools.camp.requirements import missed

TRIAL = "trial"  # the rules find a board by its revision, and a real camp's must not be displaced


def faults(plan: Plan) -> list[str]:
    """The requirements that the plan misses with its seed."""
    try:
        data = json.loads(board_file(Layout(plan)))
        return missed(add_board(data | {"revision": TRIAL}))
    except (BadBoard, BadPlan) as fault:
        return [f"the trails reach every place in the plan ({str(fault).removesuffix('.')})"]


def find_seed(plan: Plan, seeds: Iterable[int], report: Callable[[str], None]) -> int:
    """Raises BadPlan if none will do, naming what the plan most often misses."""
    tally: Counter[str] = Counter()
    for seed in seeds:
        if not (misses := faults(replace(plan, seed=seed))):
            return seed
        tally.update(misses)
        report(f"Seed {seed} misses: {'; '.join(misses)}.")
    commonest = "; ".join(f"{name} ({count})" for name, count in tally.most_common(3))
    raise BadPlan(f"No seed suits {plan.revision}. Most often missed: {commonest}.")
