"""Every sequence of a few flips, by its longest run."""

from itertools import groupby

import streamlit as st

from dicecore.streaks import listing
from dicecore.streaks.longest import longest_of
from pages.ui import answers, charts, distributions, inputs, messages, tables, typed_rolls
from pages.ui.coins import question
from pages.ui.coins.question import Question
from pages.ui.figures import Chance, Share

_MOST_SHOWN_OPEN = 64


def draw() -> None:
    row, below = inputs.row(4), st.container(gap="xxsmall")
    with row:
        entries = [inputs.number("Flips to list", "few", 4), question.bias_input(below)]
        side = question.side_input()

    def calculate(count: int, bias: str) -> Question:
        return question.read(listing.checked_count(count), bias, side)

    if not (asked := answers.solve(calculate, *entries)):
        return
    typed_rolls.read_back_success(below, asked.success)
    listed, odds = listing.every_sequence(asked.flips), longest_of(asked.flips)
    groups = {
        n: [each.letters for each in group] for n, group in groupby(listed, lambda s: s.longest)
    }
    likeliest = [int(n) for n in odds.outcomes if odds.ways(n) == odds.ways(odds.mode)]
    messages.answer(
        f"{asked.opening}, there are **{len(listed):,} sequences**. The "
        f"longest run of {asked.side} "
        f"is most often **{' or '.join(map(str, likeliest))}**."
    )
    alt = "The chance of each length of the longest run"
    axes = charts.Axes(f"Longest run of {asked.side}", "Chance", alt, height=220)
    distributions.chart({"Chance": odds}, "Exactly", axes)
    for length, letters in groups.items():
        chance = Share(odds.chance(length), odds.error_bound).shown()
        title = f"Longest run {length}: {messages.counted(len(letters), 'sequence')}, {chance}"
        with st.expander(title, expanded=len(listed) <= _MOST_SHOWN_OPEN):
            st.code(" ".join(letters), language=None, wrap_lines=True)
    tables.long_table(
        "Sequences",
        listed,
        lambda each: {
            "Sequence": each.letters,
            "Longest run": each.longest,
            "Chance": Chance(each.chance, odds.error_bound),
        },
        fold="Table of sequences",
    )
    question.state_bound(odds.error_bound)
