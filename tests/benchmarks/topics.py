"""Each topic at its usual size and at ten times it: python -m tests.benchmarks.topics

Time is the least CPU time of three runs. Memory is Python's and NumPy's peak in one more.
"""

import time
import timeit
import tracemalloc
from dataclasses import replace
from fractions import Fraction
from random import Random

from dicecore import catan, lucky, odds, streaks
from dicecore.catan import income
from dicecore.catan.production import production
from dicecore.catan.resources import COSTS
from dicecore.checks.chains import Check
from dicecore.checks.plans import contests
from dicecore.slots import Machine
from dicecore.slots.presets import presets

OPENING = [(6, "wood"), (5, "brick"), (9, "sheep"), (8, "wheat"), (4, "ore"), (10, "wheat")]


def compare_plans(times):
    plans = {"A": (2, 2, 0) * times, "B": (4, 0, 0) * times}
    return contests(Check(odds(f"{3 * times}d6")), 10, plans)


def count_spins(times):
    """Dragon's Hoard, with its reels lengthened by their own stops."""
    design, random = presets()["Dragon's Hoard"], Random(0)
    growth = times ** (1 / len(design.reels)) - 1
    reels = (reel + tuple(random.sample(reel, round(growth * len(reel)))) for reel in design.reels)
    return Machine(replace(design, reels=tuple(reels))).payouts


def play_catan(times):
    hexes = OPENING * times
    owned = production([token for token, _ in hexes], [0] * len(hexes))
    waits = [catan.rolls_to_afford(hexes, cost) for cost in COSTS.values()]
    return waits, income.cards_after(owned, 20 * times)


TOPICS = {
    "Luck: 3d6 with luck 2, and 30d6 with luck 20": lambda n: lucky(3 * n, 6, 2 * n).mean,
    "Checks: two plans of 3 on 3d6 at every target, and of 30 on 30d6": compare_plans,
    "Coins: the longest run in 100 and 1,000 flips at 55%": lambda n: (
        streaks.longest_run(100 * n, Fraction(11, 20)).mean
    ),
    "Slots: every payout on 20 lines, over 26 and 260 million spins": count_spins,
    "Catan: four waits and the income of 6 hexes in 20 rolls, and of 60 in 200": play_catan,
    "`100d6` and `1000d6`": lambda n: odds(f"{100 * n}d6").mean,
    "`10d100kh5` and `100d100kh50`": lambda n: odds(f"{10 * n}d100kh{5 * n}").mean,
}


def measured(work, times):
    seconds = min(timeit.repeat(lambda: work(times), timer=time.process_time, number=1, repeat=3))
    tracemalloc.start()
    work(times)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{1000 * seconds:,.1f} ms, {peak / 1e6:.2f} MB"


if __name__ == "__main__":
    print("| Question | Usual size | Ten times |\n|---|---|---|")
    for name, work in TOPICS.items():
        print(f"| {name} | {measured(work, 1)} | {measured(work, 10)} |")
