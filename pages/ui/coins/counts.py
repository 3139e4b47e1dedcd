"""How many runs there are, and what "the average run" can mean."""

from fractions import Fraction

import streamlit as st

from dicecore import Distribution, curves, limits
from dicecore.remembering import remembered
from dicecore.streaks import averages, counts
from pages.ui import answers, charts, distributions, formats, inputs, messages, tables, typed_rolls
from pages.ui.coins import question
from pages.ui.coins.question import Question
from pages.ui.figures import Amount

_RARE_RUN = Fraction(1, 1000)
_MOST_BARS = 200
_GUESS = "The guess (n+1)/2"

_number_of_runs = remembered(counts.number_of_runs)
_averages = remembered(averages.averages_as_flips_grow)


def draw() -> None:
    row, below = inputs.row(4), st.container(gap="xxsmall")
    with row:
        entries = [question.flips_input(), question.bias_input(below)]
        side = question.side_input()

    def calculate(count: int, bias: str) -> tuple[Question, Distribution]:
        asked = question.read(count, bias, side)
        return asked, _number_of_runs(asked.flips)

    if not (answer := answers.solve(calculate, *entries)):
        return
    asked, odds = answer
    typed_rolls.read_back_success(below, asked.success)
    mean = Amount(asked.flips.expected_runs, asked.flips.error_bound)
    low, high = (formats.outcome(odds.percentile(rank)) for rank in (5, 95))
    messages.answer(
        f"{asked.opening}, there are **{mean.shown()}** runs of {asked.side} on average. At least "
        f"nine times in ten, there are from **{low} to {high}**."
    )
    view = distributions.view_switch()
    axes = charts.Axes(f"Runs of {asked.side}", "Chance", "The chance of each number of runs")
    distributions.chart({"Chance": odds}, view, axes)
    question.state_bound(odds.error_bound)
    distributions.table(
        "Number of runs", "Runs", {"Chance": odds}, view, fold="The chance of every number of runs"
    )
    _draw_lengths(asked)


def _draw_lengths(asked: Question) -> None:
    st.subheader("Runs of each length", anchor=False)
    flips = asked.flips

    def expected(length: int) -> Amount:
        return Amount(*counts.expected_runs(flips, length))

    last = counts.longest_expected(flips, _RARE_RUN)
    points = {n: expected(n) for n in curves.spread_out(range(1, last + 1), _MOST_BARS)}
    alt = "How many runs of each length to expect"
    axes = charts.Axes(f"Length of the run ({asked.side})", "Runs to expect", alt)
    (charts.bars if last <= _MOST_BARS else charts.lines)(
        [charts.Series("Expected runs", points)], axes
    )
    if last < flips.count:
        rare = formats.amount(_RARE_RUN)
        st.caption(f"The chart leaves out longer runs, each expected under {rare} times.")
    lengths = range(1, min(flips.count, limits.MAX_EXACT_FLIPS) + 1)
    tables.long_table(
        "Expected runs", lengths, lambda n: {"Length": n, "Runs to expect": expected(n)}
    )


def draw_averages() -> None:
    row, below = inputs.row(4), st.container(gap="xxsmall")
    with row:
        entries = [question.flips_input(), question.bias_input(below)]
    if not (
        asked := answers.solve(lambda count, bias: question.read(count, bias, "either"), *entries)
    ):
        return
    typed_rolls.read_back_success(below, asked.success)
    by_flips = _averages(asked.flips)
    columns = {
        "Longest run": {count: Amount(*each.longest) for count, each in by_flips.items()},
        "Per sequence": {count: Amount(*each.per_sequence) for count, each in by_flips.items()},
        "Pooled": {count: Amount(*each.pooled) for count, each in by_flips.items()},
        _GUESS: {count: Amount(*each.guess) for count, each in by_flips.items()},
    }
    last = {name: column[asked.flips.count] for name, column in columns.items()}
    messages.answer(
        f"{asked.opening}, a typical run is **{last['Pooled'].shown()}** "
        f"{asked.noun}s long, and the "
        f"longest is **{last['Longest run'].shown()}**, on average."
    )
    alt = "Three meanings of the average run as flips grow, beside the guess (n+1)/2"
    axes = charts.Axes(
        "Flips", "Length of run (either side)", alt, y_top=1.4 * float(last["Longest run"])
    )
    charts.lines([charts.Series(name, columns[name], name == _GUESS) for name in columns], axes)
    st.markdown(
        f"""
"Average run" has three meanings. All count the runs of both sides:
- **Longest run, {last["Longest run"]}**: the longest run in a sequence, on average.
- **Per sequence, {last["Per sequence"]}**: find each sequence's flips per run, then average those.
- **Pooled, {last["Pooled"]}**: put many sequences together, then divide the flips by the runs.

The tempting guess, (n+1)/2 for n flips, gives **{last[_GUESS]}**. It treats every length from 1
to n as equally likely, and they are not.
"""
    )
    tables.columns_table("Average runs", "Flips", columns, asked.flips.count)
    question.state_bound(*(figure.error_bound for figure in columns["Longest run"].values()))
