"""Placing pieces, by a tap on the map or from lists, on any tab that shows the board."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import streamlit as st

from dicecore import DiceError
from dicecore.catan.position import Building, Position
from pages.ui import messages
from pages.ui.catan import island, table

_FAULT = "board fault"


def draw_map(
    position: Position, player: int, alt: str, ranks: Mapping[int, str] | None = None
) -> None:
    def on_tap(kind: str, place: int) -> None:
        change(
            lambda now: (
                now.tapped(place, player) if kind == "corner" else replace(now, robber=place)
            )
        )

    island.draw(position, alt, on_tap, ranks or {})
    with st.container():
        if fault := st.session_state.pop(_FAULT, None):
            messages.error(fault)


def change(changed: Callable[[Position], Position]) -> None:
    """From a callback."""
    try:
        if not (now := table.current()):
            raise DiceError("The board has a mistake: mend it before placing pieces.")
        table.save(changed(now))
    except DiceError as error:
        report(error)


def report(error: DiceError) -> None:
    """From a callback. It is shown under the map."""
    st.session_state[_FAULT] = str(error)


def draw_lists(position: Position, player: int) -> None:
    board = position.board
    corner = st.selectbox(
        "Corner",
        range(len(board.layout.corners)),
        format_func=lambda at: f"{at + 1}: {board.corner_name(at)}",
        key="listed corner",
    )

    def build(building: Building | None) -> None:
        change(lambda now: now.with_building(corner, building))

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Settlement", on_click=build, args=(Building(player),))
        st.button("City", on_click=build, args=(Building(player, is_city=True),))
        st.button("Clear", on_click=build, args=(None,))
    place = st.selectbox(
        "Hex",
        range(len(board.tokens)),
        format_func=lambda at: f"{at + 1}: {board.hex_name(at)}",
        key="listed hex",
    )
    st.button(
        "Move the robber there", on_click=change, args=(lambda now: replace(now, robber=place),)
    )
    st.caption("Corners and hexes are numbered in reading order, from the top left.")
