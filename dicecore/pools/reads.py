"""From a pool to numbers, by the fastest method that fits each hand."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import Any

from dicecore import work
from dicecore.distribution import Outcome
from dicecore.pools import keeps, sets, totals, windows
from dicecore.pools.hands import Groups, Hand, Pool
from dicecore.pools.ranks import read_by_rank
from dicecore.pools.readers import Faces, Matches, Reader, Reading, Total
from dicecore.pools.tally import Die, Tally

_SUM = Total()


def read(pool: Pool, reader: Reader, tolerance: Fraction) -> Die:
    """One reading of the kept dice."""
    if isinstance(reader, Total) and all(len(hand.kept) == hand.size for hand in pool.weights):
        return _pool_total(pool, reader.kind, tolerance)

    def read_hand(hand: Hand) -> Die:
        if isinstance(reader, Total) and len(hand.kept) == hand.size:
            return _pool_total(Tally.certain(hand), reader.kind, tolerance)
        return _by_shortcut(hand, reader, tolerance) or read_by_rank(hand, [Reading(reader)]).map(
            lambda results: results[0]
        )

    return pool.then(read_hand)


def read_together(
    pool: Pool, readings: Sequence[Reading], tolerance: Fraction
) -> Tally[tuple[Outcome, ...]]:
    """Several readings of the same roll of a pool."""
    if not readings:
        return pool.map(lambda _: ())
    if len(readings) == 1:
        reader, cuts = readings[0]
        cut = pool.map(lambda hand: hand.cut(*cuts), 3000)
        return read(cut, reader, tolerance).map(lambda result: (result,))

    def read_hand(hand: Hand) -> Tally[tuple[Outcome, ...]]:
        is_all_totals = all(isinstance(reader, Total) and not cuts for reader, cuts in readings)
        is_whole = all(die.is_whole for die, _ in hand.groups)
        if is_all_totals and is_whole and len(hand.kept) == hand.size > 0:
            return _totals_together(hand, [reading.reader for reading in readings], tolerance)
        return read_by_rank(hand, readings)

    return pool.then(read_hand)


def settled(hand: Hand) -> Pool:
    """The kept dice of every roll of a hand, each as a hand of dice that show one face."""
    showing = cache(Tally.certain)
    return read_by_rank(hand, [Reading(Faces())]).map(
        lambda results: Hand.of((showing(face), count) for face, count in results[0]),
        3000 + 700 * min(len(hand.kept), 20),
    )


def all_kept(pool: Pool) -> Pool:
    """The same pool, with no dropped die left in any hand."""
    return pool.then(
        lambda hand: Tally.certain(hand) if len(hand.kept) == hand.size else settled(hand)
    )


def _pool_total(pool: Pool, worth: Callable[[Outcome], Outcome], tolerance: Fraction) -> Die:
    """The total of a pool that drops no dice.

    Hands often differ only in dice that show one face, as explosions do. The rest of such hands
    is added up once, and then to all their fixed parts together.
    """
    scores: dict[Die, Die] = {}
    fixed_parts: dict[Groups, dict[Outcome, int]] = {}
    for hand, ways in pool.weights.items():
        work.charge(4000 + 1500 * len(hand.groups))
        for die, _ in hand.groups:
            if die not in scores:
                scores[die] = die.map(worth, 1000).reduced()
        groups = [(scores[die], count) for die, count in hand.groups]
        fixed = sum(die.only * count for die, count in groups if die.is_certain)
        rolled = Hand.of(group for group in groups if not group[0].is_certain).groups
        parts = fixed_parts.setdefault(rolled, {})
        parts[fixed] = parts.get(fixed, 0) + ways
    group_totals: dict[tuple[Die, int], Die] = {}

    def add_up(groups: Groups, fixed: Die) -> Die:
        for group in groups - group_totals.keys():
            group_totals[group] = total = totals.repeated(*group, tolerance)
            work.hold(len(total), total.bits)
        parts = sorted(map(group_totals.__getitem__, groups), key=len)
        is_needed = not parts or not fixed.is_certain or fixed.only
        return reduce(totals.add, [*parts, fixed] if is_needed else parts)

    if len(fixed_parts) == 1:
        ((rolled, parts),) = fixed_parts.items()
        return add_up(rolled, Tally(parts, pool.total))
    shares = {rolled: sum(parts.values()) for rolled, parts in fixed_parts.items()}
    return Tally(shares, pool.total).then(
        lambda rolled: add_up(rolled, Tally(fixed_parts[rolled], shares[rolled]).reduced())
    )


def _by_shortcut(hand: Hand, reader: Reader, tolerance: Fraction) -> Die | None:
    """The reading, if one of the fast methods fits it."""
    if not hand.kept:
        return None
    (die, count), *others = hand.groups
    kept = len(hand.kept)
    step = None if others or len(die) == 1 else totals.fair_spacing(die)
    if isinstance(reader, Matches) and step and kept == count:
        return totals.from_row(sets.largest_sets(count, len(die)), 1, 1, die.total**count)
    if reader != _SUM:
        return None
    if not step or (hand.kept.start > 0 and hand.kept.stop < count):
        return windows.window_total(hand, tolerance)
    work.check_size(kept * (len(die) - 1) + 1, math.ceil(count * math.log2(len(die))))
    work.charge(keeps.uniform_keep_cost(count, len(die), kept))
    row = keeps.uniform_keep(count, len(die), kept)
    if hand.kept.start:
        row.reverse()
    return totals.from_row(row, kept * min(die.weights), step, die.total**count)


def _totals_together(
    hand: Hand, readers: Sequence[Reader], tolerance: Fraction
) -> Tally[tuple[Any, ...]]:
    """Several totals of all the dice, as one: each is a digit of a number in mixed bases."""
    faces = {face for die, _ in hand.groups for face in die.weights}
    work.charge(3000 * len(faces) * len(readers))
    digits = []
    place: Outcome = 1
    for reader in readers:
        worths = [reader.kind(face) for face in faces]
        base = hand.size * (max(worths) - min(worths)) + 1
        digits.append((reader, min(worths), place, base))
        place *= base

    def packed(face: Outcome) -> Outcome:
        return sum((reader.kind(face) - least) * place for reader, least, place, _ in digits)

    size, total = hand.size, _pool_total(Tally.certain(hand), packed, tolerance)
    work.charge(len(total) * (300 + 250 * len(readers)))
    columns = [
        [packed_total // place % base + size * least for packed_total in total.weights]
        for _, least, place, base in digits
    ]
    results = zip(*columns, strict=True)
    return Tally(dict(zip(results, total.weights.values(), strict=True)), total.total)
