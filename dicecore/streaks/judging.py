"""Whether a record of flips is strange for a coin."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeAlias

from dicecore.distribution import Distribution, Estimate
from dicecore.streaks.coin import Flips, Side
from dicecore.streaks.longest import longest_of
from dicecore.streaks.records import Record

Verdict: TypeAlias = Literal["ordinary", "unusual", "strange"]
UNUSUAL = Fraction(1, 50)
STRANGE = Fraction(1, 200)
_SIDES: tuple[Side, Side] = ("heads", "tails")
_SHARE = 0.3
"""Of the budget, for each of up to three longest runs."""
_FLOAT_ERROR = 1e-10


@dataclass(frozen=True)
class Finding:
    """One thing about a record, and the chance of its like or worse."""

    kind: Literal["long run", "short runs", "changes", "count"]
    chance: Estimate
    letter: str = ""
    """For a long run, its side; blank if either side would do."""


@dataclass(frozen=True)
class Judgement:
    record: Record
    flips: Flips
    longest_odds: Distribution
    findings: list[Finding]
    """The least likely first."""

    @property
    def runs_by_length(self) -> Counter[int]:
        return Counter(length for _, length in self.record.runs)

    @property
    def runs_to_expect(self) -> Fraction:
        """In a shuffle of the record's own flips, which is what the runs test compares with."""
        heads, count = self.record.heads, self.flips.count
        return 1 + Fraction(2 * heads * (count - heads), count)

    @property
    def verdict(self) -> Verdict:
        return verdict(self.findings[0].chance.value)


def verdict(chance: Fraction) -> Verdict:
    """What to make of something that had this chance."""
    return "strange" if chance < STRANGE else "unusual" if chance < UNUSUAL else "ordinary"


def judge(record: Record, heads: Fraction, chance_error: float = 0) -> Judgement:
    flips = Flips(len(record.letters), heads, "either", chance_error)
    odds, longest = longest_of(flips, _SHARE), record.longest()
    changes = runs_test(record.heads, flips.count - record.heads, len(record.runs))
    findings = [
        *_long_runs(record, flips, odds),
        Finding("short runs", Estimate(odds.at_most(longest), odds.error_bound)),
        Finding("changes", Estimate(changes)),
        Finding("count", _count_test(record.heads, flips)),
    ]
    return Judgement(record, flips, odds, sorted(findings, key=lambda each: each.chance.value))


def _long_runs(record: Record, flips: Flips, either: Distribution) -> Iterator[Finding]:
    """On a biased coin, a run of the rare side must not be excused by those of the common one."""
    if 2 * flips.heads == 1:
        yield Finding("long run", Estimate(either.at_least(record.longest()), either.error_bound))
        return
    for letter, side in zip(record.pair, _SIDES, strict=True):
        if length := record.longest(letter):
            odds = longest_of(replace(flips, side=side), _SHARE)
            yield Finding("long run", Estimate(odds.at_least(length), odds.error_bound), letter)


def _count_test(heads: int, flips: Flips) -> Estimate:
    """Twice the smaller binomial tail."""
    from scipy.special import betainc

    tails, chance = flips.count - heads, float(flips.heads)
    as_many_heads = betainc(heads, tails + 1, chance) if heads else 1
    as_many_tails = betainc(tails, heads + 1, 1 - chance) if tails else 1
    both = min(2 * min(as_many_heads, as_many_tails), 1)
    return Estimate(Fraction(float(both)), _FLOAT_ERROR + 2 * flips.error_bound)


def runs_test(heads: int, tails: int, runs: int) -> Fraction:
    """The exact two-sided Wald-Wolfowitz test: twice the smaller tail, capped at 1.

    k runs of heads cut them at k - 1 of their heads - 1 gaps, and likewise the tails.

    >>> runs_test(3, 3, 2)
    Fraction(1, 5)
    """
    if not heads or not tails:
        return Fraction(1)
    at_most = exactly = 0
    cuts = 1
    for each in range(1, runs // 2 + 1):
        exactly = 2 * cuts
        at_most += exactly
        if 2 * each < runs:
            exactly = cuts * (heads + tails - 2 * each) // each
            at_most += exactly
        cuts = cuts * ((heads - each) * (tails - each)) // each**2
    total = math.comb(heads + tails, heads)
    return min(Fraction(2 * min(at_most, total - at_most + exactly), total), Fraction(1))
