"""An attack as Roll20 has it: chat commands, inline rolls or a character sheet's template."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from dicecore import limits, reading, work
from dicecore.distribution import Distribution
from dicecore.errors import DiceError, quoted
from dicecore.notation import RollError, odds
from dicecore.notation.dialects import ROLL20
from dicecore.notation.other_tools import in_default_dialect
from dicecore.notation.parsed import Parsed
from dicecore.notation.typed import clean
from dicecore.play.attacks import D20S

_EXAMPLE = "paste it like [[1d20+7]] [[2d6+4]]"
_D20 = re.compile(r"(?i)d20(?![0-9])")
_CRITICAL_RANGE = re.compile(r"cs([<>=]*)([0-9]*)")
_CRITICAL = re.compile(r"(?i)crit[\w ]{0,20}[=:] ?$")
_BETWEEN_ROLLS = re.compile(r"(?i)[\n;]|,(?![^{]{0,200}\})|(?<!\S)(?=/(?:gm)?r(?:oll)? )")


@dataclass(frozen=True)
class Pasted:
    bonus: int
    advantage: str
    critical_from: int
    damage: str
    """In the default dialect."""
    notes: list[str]


def read_attack(text: str) -> Pasted:
    """The first roll of a d20 is to hit, and the other rolls are its damage.

    >>> read_attack("Axe: [[2d20kh1cs>19 + 4[STR] + 3]] for [[2d6ro<2 + 4]] slashing")
    Pasted(bonus=7, advantage='advantage', critical_from=19, damage='2d6ro<=2 + 4', notes=[])
    """
    if len(text) > limits.MAX_ROLL_LENGTH:
        raise DiceError(
            f"The attack is past the limit of {limits.MAX_ROLL_LENGTH:,} characters: shorten it."
        )
    with work.budget("This attack", "try fewer dice"):
        rolls = [(words, _parsed(roll)) for words, roll in _rolls(reading.plain(text, "It"))]
        to_hit = [roll for _, roll in rolls if _D20.search(roll.typed.plain)]
        others = [(words, _translated(roll)) for words, roll in rolls if roll not in to_hit]
        damage = [roll for words, roll in others if roll != "0" and not _CRITICAL.search(words)]
        if not to_hit or not damage:
            missing = "damage roll" if to_hit else "d20 roll to hit"
            raise DiceError(f"There is no {missing} in that: {_EXAMPLE}.")
        bonus, advantage = _d20_and_bonus(to_hit[0])
    critical_from = _critical_from(to_hit[0].typed.plain)
    notes = {
        "Only its first d20 roll was read: set advantage or attacks yourself.": to_hit[1:],
        f"Its {len(damage)} other rolls were added up as the damage.": damage[1:],
        "Its critical damage was left out: a critical hit rolls the damage's dice twice.": [
            roll for words, roll in others if roll != "0" and _CRITICAL.search(words)
        ],
        "Its critical range was not understood: set it under Criticals.": not critical_from,
    }
    told = [note for note, applies in notes.items() if applies]
    return Pasted(bonus, advantage, critical_from or 20, " + ".join(damage), told)


def _critical_from(to_hit: str) -> int | None:
    """In Roll20, cs marks the rolls that are critical."""
    match _CRITICAL_RANGE.findall(to_hit):
        case [] | [("" | "=", "20")]:
            return 20
        case [(">" | ">=", digits)] if 0 < len(digits) <= 2:
            return int(digits)
    return None


def _rolls(text: str) -> Iterator[tuple[str, str]]:
    """Each roll, after the words that lead up to it."""
    if "[[" not in text:
        yield from (("", part) for part in _BETWEEN_ROLLS.split(text) if part.strip())
        return
    while "[[" in text:
        before, _, rest = text.partition("[[")
        _check_no_dice(before)
        # Labels and other inline rolls inside it have brackets of their own.
        depths = accumulate((letter == "[") - (letter == "]") for letter in rest)
        end = next((place for place, depth in enumerate(depths) if depth < 0), None)
        if end is None:
            raise DiceError(f"A “[[” in that is never closed: {_EXAMPLE}.")
        yield before, rest[:end]
        text = rest[end + 2 :]
    _check_no_dice(text)


def _check_no_dice(words: str) -> None:
    if stray := re.search(r"(?i)\b[0-9]*d[0-9]+", words):
        raise DiceError(
            f"{quoted(stray[0])} is outside the [[ ]], so it may be a roll or only text: "
            "put it in [[ ]], or remove it."
        )


def _parsed(roll: str) -> Parsed:
    try:
        return Parsed(clean(roll), ROLL20)
    except RollError as error:
        raise error.within(quoted(roll.strip())) from None


def _translated(roll: Parsed) -> str:
    if (written := in_default_dialect(roll)) is None:
        raise DiceError(
            f"{quoted(roll.tree.place.text)} has a meaning of Roll20's own: choose Roll20 on the "
            "Rolls tab, and type it as the damage."
        )
    return written


def _d20_and_bonus(parsed: Parsed) -> tuple[int, str]:
    """By its odds, so that it doesn't matter how it is written."""
    rolled = parsed.odds(parsed.scope(None))[0]
    bonus = rolled.outcomes[0] - 1
    pairs = zip(rolled.outcomes, rolled.weights, strict=True)
    natural = Distribution({total - bonus: ways for total, ways in pairs})
    for advantage, d20 in D20S.items():
        if isinstance(bonus, int) and natural == odds(d20):
            return bonus, advantage
    raise DiceError(
        f"The roll to hit, {quoted(parsed.tree.place.text)}, is not a d20, or the better or "
        "worse of two, plus a whole number: leave out any other dice."
    )
