"""A list of real rolls: tapped in, and charted against what to expect."""

import re
from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from pages.ui import charts, inputs, link, tables
from pages.ui.figures import Amount


def pad(key: str, example: str, results: Sequence[int], clear_label: str) -> inputs.Entry:
    """A box of rolls, with a button for each result. The first tap replaces the example."""

    def edit(change: Callable[[str], str]) -> None:
        # The box may have been edited by hand just before the tap.
        text = st.session_state[key]
        link.rewrite({key: change(text * (text != example)).strip(" ,;")})

    def add(result: int) -> None:
        edit(lambda text: f"{text} {result}")

    def without_last(text: str) -> str:
        # Single digits may be run together.
        last = "[^0-9]*[0-9]?" if results and results[-1] < 10 else "[^0-9]*[0-9]*"
        return re.sub(last, "", text[::-1], count=1)[::-1]

    entry = inputs.text("Tap each roll, or paste them here", key, example)
    with st.container(horizontal=True, gap="xxsmall"):
        for result in results:
            st.button(str(result), on_click=add, args=(result,), key=f"{key} {result}")
        st.button("Undo", on_click=edit, args=(without_last,))
        st.button(clear_label, on_click=edit, args=(lambda _: "",))
    if entry.value == example:
        st.caption("These rolls are made up. Your first tap starts your own.")
    return entry


def chart(x_title: str, seen: Mapping[int, int], expected: Mapping[int, Amount]) -> None:
    series = [
        charts.Series("Expected", expected, is_baseline=True),
        charts.Series("Rolled", {result: Amount(count) for result, count in seen.items()}),
    ]
    alt = "How often each result came, against how often to expect it"
    charts.bars(series, charts.Axes(x_title, "Times", alt, height=260), "overlay")
    columns: tables.Columns = {"Rolled": seen, "Expected": expected}
    tables.columns_table("Rolls", x_title, columns, fold="Table of these counts")
