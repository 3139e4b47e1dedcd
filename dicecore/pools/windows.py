"""The total of any stretch of ranks, for dice that are alike below their own top faces.

That covers identical dice of any shape, and fair dice of different sizes: once the faces above 6
have been dealt, a d12 that is still undealt is as good as a d6. So as the faces are dealt from the
top down, a state need only say how many dice have been.

Each state is a polynomial in the kept dice's excess over the face in hand, packed into one integer
so that a step is a shift or a multiplication.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple, TypeAlias, cast

from dicecore import limits, work
from dicecore.pools import keeps, totals
from dicecore.pools.hands import Hand
from dicecore.pools.tally import Die

_Faces: TypeAlias = dict[int, int]
"""Weights by face, counted in steps from the end that is dealt last."""
_LONGEST_DETOUR = 40
"""Dealing from the far end is worth it only through so many ranks."""


class _Deal(NamedTuple):
    faces: _Faces
    groups: list[tuple[int, int, int]]
    """Each kind of die's top face, how many there are, and its weight; the smallest first."""
    kept: range


def window_total(hand: Hand, tolerance: Fraction) -> Die | None:
    """None if the dice are not alike. Endless ones may lose `tolerance` more of the chance."""
    dice = [die for die, _ in hand.groups]
    largest = max(dice, key=len)
    if not (step := totals.spacing(largest)) or not all(die.is_whole for die in dice):
        return None
    lowest, highest = int(min(largest.weights)), int(max(largest.weights))
    size, kept = hand.size, hand.kept
    ends = [(lowest, step, kept), (highest, -step, range(size - kept.stop, size - kept.start))]
    ends.sort(key=lambda end: end[2].stop)
    for origin, stride, ranks in ends:
        if ranks.stop > max(ends[0][2].stop, _LONGEST_DETOUR):
            break
        if deal := _alike(hand, largest, origin, stride, ranks):
            total = math.prod(die.total**count for die, count in hand.groups)
            length = len(kept) * max(deal.faces) + 1
            if stride > 0 and len(dice) == 1 and dice[0].known < dice[0].total:
                length = min(length, _likely_length(deal, size, dice[0].total, tolerance))
            row = _swept(deal, length, total.bit_length())
            return totals.from_row(row, origin * len(kept), stride, total)
    return None


def _alike(hand: Hand, largest: Die, origin: int, stride: int, kept: range) -> _Deal | None:
    work.charge(5000 + 500 * sum(len(die) for die, _ in hand.groups))
    shape = cast(_Faces, largest.weights)
    faces = {(face - origin) // stride: ways for face, ways in shape.items()}
    order, groups = sorted(faces), []
    for die, count in hand.groups:
        top = ((max if stride > 0 else min)(die.weights) - origin) // stride
        if not die.weights.items() <= shape.items() or order[len(die) - 1] != top:
            return None
        groups.append((top, count, die.known))
    return _Deal(faces, sorted(groups), kept)


def _likely_length(deal: _Deal, dice: int, die_total: int, tolerance: Fraction) -> int:
    """A total that is reached with a chance under `tolerance`.

    Some set of as many dice as are kept must reach it, and Chernoff's bound holds for each set.
    """
    kept, top = len(deal.kept), max(deal.faces) or 1
    rarity = math.log(math.comb(dice, kept) * tolerance.denominator) - math.log(tolerance.numerator)
    logs = {face: math.log(ways) - math.log(die_total) for face, ways in deal.faces.items()}
    work.charge(2000 * len(logs))

    def bound(slope: float) -> float:
        terms = [log + slope * face for face, log in logs.items()]
        peak = max(terms)
        moment = peak + math.log(sum(math.exp(term - peak) for term in terms))
        return (rarity + kept * moment) / slope

    decay = max(-logs[max(logs)], 1) / top
    return math.ceil(min(bound(decay * share) for share in (0.25, 0.5, 0.7, 0.85))) + 1


def _swept(deal: _Deal, length: int, bits: int) -> list[int]:
    """The ways to each of the lowest `length` totals."""
    kept, width = deal.kept, bits // 8 + 1
    work.check_size(length, bits)
    work.check_memory(length * width * (len(kept) + 2))
    counted = [max(dealt - kept.start, 0) for dealt in range(kept.stop)]
    states, finished = [1] + [0] * (kept.stop - 1), 0
    below, above = sum(deal.faces.values()), max(deal.faces)
    is_cut_short = length <= len(kept) * above
    waiting = list(deal.groups)
    in_play, smaller_ways, moves_for = 0, 1, None
    for face in sorted(deal.faces, reverse=True):
        while waiting and waiting[-1][0] == face:
            in_play += waiting.pop()[1]
            smaller_ways = math.prod(total**count for _, count, total in waiting)
        ways, shift = deal.faces[face], 8 * width * (above - face)
        below, above = below - ways, face
        # With this many kept dice on this face or higher, the total is already past the end.
        live = min(kept.stop, kept.start + (length - 1) // face + 1) if face else kept.stop
        states = [state << shift * count for state, count in zip(states, counted, strict=True)]
        if is_cut_short:
            _trim(states, counted, face, length, 8 * width)
        work.charge(_cost(states[:live], live * (ways * in_play).bit_length(), bits))
        finished <<= shift * len(kept)
        if in_play >= kept.stop and face * len(kept) < length:
            endings = keeps.ways_to_finish(ways, below, in_play - kept.stop)
            finished += smaller_ways * sum(map(mul, reversed(states), endings))
        if moves_for != (in_play, ways, live):
            moves_for, moves = (in_play, ways, live), _moves(in_play, ways, live)
        if below:
            states[:live] = [sum(map(mul, states, row)) for row in moves]
    return totals.unpacked(finished & ((1 << 8 * width * length) - 1), length, width)


def _trim(states: list[int], counted: Sequence[int], face: int, length: int, slot: int) -> None:
    """Forget the totals that are past the end."""
    for dealt, count in enumerate(counted):
        room = max(length - count * face, 0) * slot
        if states[dealt].bit_length() > room:
            states[dealt] &= (1 << room) - 1


def _moves(dice: int, ways: int, states: int) -> list[list[int]]:
    """For each number of dice dealt, the ways to get there from each number before this face."""
    work.charge(states**2 * (100 + work.product_cost(states * ways.bit_length(), dice) / 4))
    powers = [ways**count for count in range(states)]
    return [
        [
            math.comb(max(dice - before, 0), after - before) * powers[after - before]
            for before in range(after + 1)
        ]
        for after in range(states)
    ]


def _cost(states: Sequence[int], move_bits: int, bits: int) -> float:
    """Each state is multiplied into every later one, and into the finished totals."""
    count, ending = len(states), limits.words(bits)
    factors = count * (1 + limits.words(move_bits) / 8) + ending / 2 + 4
    size = limits.words(sum(map(int.bit_length, states)))
    return 5000 + count * (1000 + 25 * count + 10 * ending) + 0.8 * factors * size
