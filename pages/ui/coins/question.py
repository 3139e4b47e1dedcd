"""The coin that every tab asks about."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dicecore.distribution import Number
from dicecore.play import chances
from dicecore.streaks.coin import Flips, Side, checked_flips
from pages.ui import formats, inputs, messages, typed_rolls
from pages.ui.figures import Share

_SIDES: dict[str, Side] = {"Either": "either", "Heads": "heads", "Tails": "tails"}
_SIDES_OF_A_CHECK = {"either": "either result", "heads": "successes", "tails": "failures"}


@dataclass(frozen=True)
class Question:
    flips: Flips
    success: chances.Success

    @property
    def noun(self) -> str:
        return "roll" if self.success.roll else "flip"

    @property
    def side(self) -> str:
        if self.success.roll:
            return _SIDES_OF_A_CHECK[self.flips.side]
        return "either side" if self.flips.side == "either" else self.flips.side

    @property
    def opening(self) -> str:
        """The start of a sentence."""
        return f"In {messages.counted(self.flips.count, self.noun)} of {described(self.success)}"


def described(success: chances.Success) -> str:
    chance = Share(success.chance, success.error_bound)
    if success.roll:
        return f"a check with {chance} to succeed"
    return "a fair coin" if 2 * success.chance == 1 else f"a coin with {chance} heads"


def flips_input() -> inputs.Entry:
    return inputs.number("Flips", "flips", 100)


def bias_input(below: DeltaGenerator) -> inputs.Entry:
    entry = inputs.text("Chance of heads", "bias", "50%", placeholder="60%, or 3d6 <= 11")
    return typed_rolls.mended_success(entry, below)


def side_input() -> Side:
    return _SIDES[inputs.menu("Count runs of", "side", list(_SIDES))]


def read_coin(bias: str) -> chances.Success:
    return typed_rolls.success(bias, "The chance of heads")


def read(count: int, bias: str, side: Side) -> Question:
    success = read_coin(bias)
    return Question(checked_flips(count, success.chance, side, success.error_bound), success)


def state_bound(*error_bounds: Number) -> None:
    if bound := max(error_bounds):
        st.caption(
            "≈ These figures are worked out in floating point. Each chance is right to "
            f"within {formats.bound(bound)}."
        )
