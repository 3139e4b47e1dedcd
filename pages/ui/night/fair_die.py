"""Is this die fair?"""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

import streamlit as st

from dicecore.play import fairness
from dicecore.remembering import remembered
from pages.ui import answers, charts, formats, inputs, link, messages, tables
from pages.ui.figures import Amount

_FORMS = ["Rolls", "Counts"]
_EXAMPLE_ROLLS = "6 2 6 3 1 6 5 6 4 2 6 6 3 5 1 6 4 6 2 5 6 3 6 4"
_EXAMPLE_COUNTS = "9 11 8 12 10 20"
_MOST_BUTTONS = 20
_STRONG = 0.01

_judge = remembered(fairness.judge)


def draw() -> None:
    with inputs.row(2):
        sides = inputs.number("Sides", "sides", 6)
        is_rolls = inputs.menu("I have", "form", _FORMS) == _FORMS[0]
    # The examples are a d6's.
    key, example = ("rolled", _EXAMPLE_ROLLS) if is_rolls else ("counts", _EXAMPLE_COUNTS)
    if sides.value != sides.default and link.holds(key) is None:
        link.rewrite({key: ""})
    label = (
        "Tap each roll, or paste them here" if is_rolls else "How often each face came, from 1 up"
    )
    entry = inputs.text(label, key, example)
    if is_rolls:
        _draw_buttons(sides.value)
    if entry.value == example:
        st.caption("These are made up: put your own in their place.")
    counts = answers.solve(fairness.read_rolls if is_rolls else fairness.read_counts, entry, sides)
    if not counts:
        return
    if not any(counts):
        messages.answer("**No rolls yet.** Roll the die, and enter each result.")
        return
    judged = _judge(counts)
    messages.answer(_sentence(counts, judged))
    seen = dict(enumerate(counts, start=1))
    expected = dict.fromkeys(seen, Amount(Fraction(sum(counts), len(counts))))
    series = [
        charts.Series("Expected", expected, is_baseline=True),
        charts.Series("Rolled", {face: Amount(count) for face, count in seen.items()}),
    ]
    alt = "How often each face came, against how often to expect it"
    charts.bars(series, charts.Axes("Face", "Times", alt, height=260), "overlay")
    st.caption(
        f"With so few rolls, it is compared with {fairness.RESAMPLES:,} "
        "simulated fair dice, so the "
        f"chance is good to about ±{100 * judged.sampling_error:.1g} points."
        if judged.sampling_error
        else "This is Pearson's chi-squared test, an approximation that holds for so many rolls."
    )
    columns: tables.Columns = {"Rolled": seen, "Expected": expected}
    tables.columns_table("Faces", "Face", columns)


def _draw_buttons(sides: object) -> None:
    def edit(change: Callable[[str], str]) -> None:
        text = st.session_state["rolled"]
        link.rewrite({"rolled": change(text * (text != _EXAMPLE_ROLLS)).strip(" ,;")})

    def add(face: int) -> None:
        edit(lambda text: f"{text} {face}")

    faces = next((n for n in range(2, _MOST_BUTTONS + 1) if n == sides), 0)
    last = r"[0-9]?[^0-9]*$" if 0 < faces < 10 else r"[0-9]*[^0-9]*$"
    with st.container(horizontal=True, gap="xxsmall"):
        for face in range(1, faces + 1):
            st.button(str(face), on_click=add, args=(face,), key=f"face {face}")
        st.button("Undo", on_click=edit, args=(lambda text: re.sub(last, "", text, count=1),))
        st.button("Clear", on_click=edit, args=(lambda _: "",))


def _sentence(counts: Sequence[int], judged: fairness.Fairness) -> str:
    chance = "under 0.01%" if judged.p_value < 1e-4 else f"about {100 * judged.p_value:.3g}%"
    uneven = f"A fair die looks this uneven {chance} of the time."
    missed = "almost any bias"
    if judged.missable:
        fair = formats.percent(Fraction(1, len(counts)))
        missed = f"a face raised from {fair} to about {100 * judged.missable:.3g}%"
    rolls = messages.counted(sum(counts), "roll")
    if judged.p_value >= fairness.SIGNIFICANCE:
        return f"**No sign of bias.** {uneven} But {rolls} could miss {missed}."
    verdict = (
        "It looks biased." if judged.p_value < _STRONG else "It is suspicious: roll some more."
    )
    oddest = max(counts, key=lambda count: abs(count * len(counts) - sum(counts)))
    return (
        f"**{verdict}** {uneven} The {counts.index(oddest) + 1} is furthest off, at {oddest:,} in "
        f"{rolls}. A test of that many could have missed {missed}."
    )
