"""Changing a machine, and its files. A change that is refused leaves it as it was."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from dicecore import DiceError, limits
from dicecore.slots import Machine, editing, strips
from dicecore.slots.files import write_design
from dicecore.slots.machine import column
from dicecore.slots.parts import Design
from pages.ui import answers, inputs, messages, tables
from pages.ui.figures import Share
from pages.ui.slots import choosing, sheet, window

_PARTS = ["Pays", "Counts", "Strips", "Lines", "Files"]
_MOST_LINES_TOLD_APART = 5
_NOTES, _CHANGES = "machine notes", "machine changes"


def draw() -> None:
    with inputs.row(3, min_width=200):
        design = choosing.choose()
    choosing.point_out(design)
    with answers.refusals_shown():
        rtp = choosing.game(design).rtp
        included = ", free spins included" * bool(design.free_spins)
        messages.answer(
            f"It pays back **{Share(rtp).shown()}**{included}, so {sheet.verdict(rtp)}."
        )
    part = inputs.choice("What to edit", "part", _PARTS, show_label=False)
    st.caption(f"Nothing here is kept until you apply or load it.{choosing.replacing()}")
    for note in st.session_state.pop(_NOTES, []):
        st.success(messages.escaped(note))
    # A form starts afresh from each new machine.
    key = f"{part} of {hash(design)}"
    drawers = (_draw_pays, _draw_counts, _draw_strips, _draw_lines, _draw_files)
    drawers[_PARTS.index(part)](design, key)


def _apply(before: Design, change: Callable[[], Design], notes: Sequence[str] = ()) -> None:
    try:
        design = change()
    except DiceError as error:
        messages.error(f"Nothing was changed. {error}")
        return
    if design == before:
        st.success("That is the machine as it already is.")
        return
    choosing.use(design)
    st.session_state[_NOTES] = ["The machine has been changed.", *notes]
    st.session_state[_CHANGES] = st.session_state.get(_CHANGES, 0) + 1
    st.rerun()


def _edited(rows: Sequence[Sequence[Any]], columns: dict[str, Any], key: str) -> list[list[Any]]:
    # Numbers are edited as text: a number column drops 1,000 or 2.5 without a word.
    cells = ([cell if isinstance(cell, bool | None) else str(cell) for cell in row] for row in rows)
    frame = pd.DataFrame(cells, columns=list(columns))
    edited = st.data_editor(
        frame, column_config=columns, num_rows="dynamic", placeholder="", hide_index=True, key=key
    )
    return [
        [None if pd.isna(cell) else cell for cell in row]
        for row in edited.astype(object).to_numpy()
    ]


def _draw_pays(design: Design, key: str) -> None:
    config = st.column_config
    columns = {
        "Symbols": config.TextColumn(),
        "How many": config.TextColumn(),
        "Pays": config.TextColumn(),
        "Kind": config.SelectboxColumn(
            options=list(editing.KINDS), default=next(iter(editing.KINDS))
        ),
        "Wilds count": config.CheckboxColumn(default=True),
        "Prize": config.TextColumn(),
    }
    with st.form(f"form for {key}", border=False):
        rows = _edited(editing.pay_rows(design), columns, key)
        is_applied = st.form_submit_button("Apply", type="primary")
    if is_applied:
        _apply(design, lambda: editing.with_pay_rows(design, rows))
    st.caption(
        "From the left takes a list such as “bell, bell, any”. Rows that share a prize's name are "
        "one prize on the odds sheet. To remove a row, tick it and press the bin."
    )


def _draw_counts(design: Design, key: str) -> None:
    reels = [f"Reel {number}" for number in range(1, limits.MAX_REELS + 1)]
    columns = {
        "Symbol": st.column_config.TextColumn(width=85),
        **{reel: st.column_config.TextColumn(reel[-1], width=44) for reel in reels},
    }
    spare = [0] * (limits.MAX_REELS - len(design.reels))
    with st.form(f"form for {key}", border=False):
        counts = [[stop, *numbers, *spare] for stop, numbers in editing.counts(design).items()]
        rows = _edited(counts, columns, key)
        is_applied = st.form_submit_button("Apply", type="primary")
    if is_applied:
        _apply(design, lambda: editing.with_counts(design, rows))
    st.caption(
        "Each numbered column is a reel. "
        "A reel whose counts change is spread evenly. The last reels are left out while they are "
        "empty. Write bell+bar for one stop that shows two symbols."
    )
    names = write_design(design)["reels"]
    places = range(max(map(len, names)))
    order = {
        reel: {at + 1: "".join(strip[at : at + 1]) for at in places}
        for reel, strip in zip(reels, names, strict=False)
    }
    tables.columns_table("Strips", "Stop", order, fold="The order on each reel")


def _draw_strips(design: Design, key: str) -> None:
    with st.form(f"form for {key}", border=False):
        text = st.text_area(
            "A column for each reel: edit it, or paste cells from a spreadsheet",
            strips.write_strips(write_design(design)["reels"]),
            height=260,
            key=key,
        )
        is_applied = st.form_submit_button("Apply", type="primary")
    if is_applied:
        _load_strips(design, text)
    if upload := st.file_uploader("Or open a CSV file", key=_upload_key(key)):
        _load_strips(design, upload.getvalue())


def _load_strips(design: Design, document: str | bytes) -> None:
    notes: list[str] = []

    def change() -> Design:
        read = strips.read_strips(document, design.symbols | design.named_symbols)
        lengths = messages.listed([str(len(reel)) for reel in read.reels])
        notes.extend([f"Its reels have {lengths} stops.", *read.notes])
        return editing.with_strips(design, read.reels)

    _apply(design, change, notes)


def _upload_key(key: str) -> str:
    """A new one after each change, so that a file is not loaded again."""
    return f"file for {key} {st.session_state.get(_CHANGES, 0)}"


def _draw_lines(design: Design, key: str) -> None:
    shown = [column(reel, 0, design.rows) for reel in design.reels]
    lines = {f"Line {number}": line for number, line in enumerate(design.lines, start=1)}
    if len(lines) > _MOST_LINES_TOLD_APART:
        chosen = inputs.menu("Draw", "line", ["All lines", *lines])
        lines = {chosen: lines[chosen]} if chosen in lines else lines
    window.draw(shown, lines, "The window at each reel's first stop, with the lines drawn on it")
    free = write_design(design).get(
        "free_spins", {"scatter": "", "count": 3, "spins": 10, "multiplier": 1}
    )

    def number(label: str, value: int) -> float:
        return st.number_input(
            label, value=float(value), step=1.0, format="%g", key=f"{label} {key}"
        )

    with st.form(f"form for {key}", border=False):
        text = st.text_area(
            "Lines: the row on each reel, 1 at the top",
            editing.lines_text(design),
            key=key,
        )
        with inputs.row(3, min_width=105):
            rows = number("Rows", design.rows)
            wild = st.text_input("Wild symbols", ", ".join(sorted(design.wild)), key=f"wild {key}")
            name = st.text_input("Name", design.name, key=f"name {key}")
        with inputs.row(4):
            free_spins = {
                "scatter": st.text_input(
                    "Symbol for free spins", free["scatter"], placeholder="none", key=f"free {key}"
                ),
                "count": number("How many of it", free["count"]),
                "spins": number("Free spins", free["spins"]),
                "multiplier": number("Their multiplier", free["multiplier"]),
            }
        is_applied = st.form_submit_button("Apply", type="primary")
    if is_applied:
        _apply(design, lambda: editing.with_window(design, name, rows, text, wild, free_spins))


def _draw_files(design: Design, key: str) -> None:
    choosing.save_button(design, "Save this machine", "secondary")
    if upload := st.file_uploader("Open a machine file", key=_upload_key(key)):
        _apply(design, lambda: Machine.from_json(upload.getvalue()).design)
    with st.form(f"form for {key}", border=False):
        text = st.text_area("Or paste one", key=key)
        is_applied = st.form_submit_button("Load")
    if is_applied:
        _apply(design, lambda: Machine.from_json(text).design)
