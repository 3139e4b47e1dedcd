"""The one value type: what can happen, and how likely each outcome is."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, chain, islice
from operator import mul
from typing import NamedTuple, TypeAlias, TypeVar, cast

from dicecore import arguments
from dicecore.errors import DiceError, quoted
from dicecore.lazy import lazy

Outcome: TypeAlias = int | Fraction
Number: TypeAlias = int | Fraction | float
_Key = TypeVar("_Key", bound=Number)
_MILESTONE = 8


class Estimate(NamedTuple):
    """One figure, which is exact if its `error_bound` is 0."""

    value: Fraction
    error_bound: Number = 0


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Distribution:
    """Outcomes with whole-number weights over one total. Fractions are made only on request.

    >>> loaded = Distribution({1: 1, 2: 0, 3: 3})
    >>> loaded.outcomes, loaded.chance(3), loaded.at_most(2.5), loaded.mean
    ((1, 3), Fraction(3, 4), Fraction(1, 4), Fraction(5, 2))
    """

    outcomes: tuple[Outcome, ...]
    """Ascending, and only those that can happen."""
    weights: tuple[int, ...]
    """One for each outcome; not in lowest terms."""
    total: int
    error_bound: Number
    """0 when exact, else a bound on any chance's error."""

    def __init__(self, weights: Mapping[_Key, int], *, error_bound: Number = 0) -> None:
        if not isinstance(weights, Mapping):
            raise DiceError(f"A distribution maps outcomes to weights, not {quoted(weights)}.")
        if type(error_bound) is not int or error_bound:
            arguments.chance(error_bound, "The error bound")
        if not set(map(type, chain(weights, weights.values()))) <= {int}:
            checked = {_outcome(key): _weight(weight) for key, weight in weights.items()}
            if len(checked) < len(weights):
                raise DiceError("A distribution has one outcome written two ways: give it once.")
            weights = cast("Mapping[_Key, int]", checked)
        _weight(min(weights.values(), default=0))
        outcomes = tuple(sorted(filter(weights.__getitem__, weights)))
        if not outcomes:
            raise DiceError("A distribution needs at least one outcome with a weight above 0.")
        kept_weights = tuple(map(weights.__getitem__, outcomes))
        object.__setattr__(self, "outcomes", outcomes)
        object.__setattr__(self, "weights", kept_weights)
        object.__setattr__(self, "total", sum(kept_weights))
        object.__setattr__(self, "error_bound", error_bound)

    def chance(self, outcome: Number) -> Fraction:
        """The chance of exactly `outcome`."""
        return Fraction(self.ways(outcome), self.total)

    def at_least(self, outcome: Number) -> Fraction:
        """The chance of `outcome` or more."""
        return Fraction(self.ways_at_least(outcome), self.total)

    def at_most(self, outcome: Number) -> Fraction:
        """The chance of `outcome` or less."""
        return Fraction(self.ways_at_most(outcome), self.total)

    def ways(self, outcome: Number) -> int:
        """`chance` times `total`: far cheaper than a Fraction when every outcome is wanted."""
        place = bisect_left(self.outcomes, asked := _asked(outcome))
        return self.weights[place] if self.outcomes[place : place + 1] == (asked,) else 0

    def ways_at_least(self, outcome: Number) -> int:
        """`at_least` times `total`."""
        return self.total - self._weight_before(bisect_left(self.outcomes, _asked(outcome)))

    def ways_at_most(self, outcome: Number) -> int:
        """`at_most` times `total`."""
        return self._weight_before(bisect_right(self.outcomes, _asked(outcome)))

    def percentile(self, percent: Number) -> Outcome:
        """The lowest outcome that at least `percent` in 100 rolls don't pass.

        >>> Distribution({1: 1, 2: 1, 3: 1, 4: 1}).percentile(50)
        2
        """
        share = arguments.number(percent, "A percentile") / 100
        if not 0 <= share <= 1:
            raise DiceError(f"A percentile must be from 0 to 100, not {quoted(percent)}.")
        # A chance that is truly on the line may have come out just under it.
        share -= Fraction(self.error_bound)
        needed = -(-self.total * share.numerator // share.denominator)
        counts = range(1, len(self.outcomes) + 1)
        return self.outcomes[bisect_left(counts, needed, key=self._weight_before)]

    @lazy
    def mode(self) -> Outcome:
        """The likeliest outcome, the lowest on a tie."""
        return self.outcomes[self.weights.index(max(self.weights))]

    @lazy
    def mean(self) -> Fraction:
        return self._moment(1)

    @lazy
    def variance(self) -> Fraction:
        return self._moment(2) - self.mean**2

    @property
    def standard_deviation(self) -> float:
        """The square root of the variance, to a float's precision."""
        return math.sqrt(self.variance)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Distribution):
            return NotImplemented
        if (self.outcomes, self.error_bound) != (other.outcomes, other.error_bound):
            return False
        if self.total == other.total:
            return self.weights == other.weights
        pairs = zip(self.weights, other.weights, strict=True)
        return all(mine * other.total == theirs * self.total for mine, theirs in pairs)

    def __hash__(self) -> int:
        return hash((self.outcomes[0], self.outcomes[-1], len(self.outcomes), self.mode))

    def __repr__(self) -> str:
        lowest, highest = quoted(self.outcomes[0]), quoted(self.outcomes[-1])
        return f"<Distribution from {lowest} to {highest}>"

    def _moment(self, power: int) -> Fraction:
        powers = self.outcomes if power == 1 else (outcome**power for outcome in self.outcomes)
        return Fraction(sum(map(mul, powers, self.weights)), self.total)

    def _weight_before(self, place: int) -> int:
        milestone, past = divmod(place, _MILESTONE)
        return sum(self.weights[place - past : place], self._milestones[milestone])

    @lazy
    def _milestones(self) -> tuple[int, ...]:
        """Every so many of the running totals: all of them would double its size."""
        return tuple(islice(accumulate(self.weights, initial=0), 0, None, _MILESTONE))


def _outcome(value: object) -> Outcome:
    if type(value) is int:
        return value
    exact = arguments.number(value, "An outcome")
    return exact.numerator if exact.denominator == 1 else exact


def _asked(value: Number) -> Number:
    return value if isinstance(value, float) and math.isinf(value) else _outcome(value)


def _weight(value: object) -> int:
    if type(value) is int and value >= 0:
        return value
    exact = arguments.as_fraction(value)
    if exact is None or exact.denominator != 1 or exact < 0:
        raise DiceError(f"A weight must be a whole number, 0 or more, not {quoted(value)}.")
    return exact.numerator
