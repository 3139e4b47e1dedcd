"""The Examples tab, and the way that any tab hands rolls to the first."""

from collections.abc import Callable, Mapping
from itertools import groupby

import streamlit as st

from dicecore import limits
from dicecore.play.examples import Example, examples
from pages.ui import link, looks
from pages.ui.lab import band_views, boxes
from pages.ui.lab.rolls import RANGE_PREFIX

_ROLL_KEYS = {key for place in range(limits.MAX_ROLLS) for key in boxes.keys(place)}
_REPLACED = {*_ROLL_KEYS, "target", "dialect", "view", "show", "bands", "tab"}


def draw() -> None:
    st.caption("Tap a question to see its rolls. Your browser's Back button brings yours back.")
    with st.grid(3, min_column_width=280, gap="small"):
        for game, questions in groupby(examples(), lambda example: example.game):
            with st.container(gap="xxsmall"):
                st.markdown(f"**{game}**")
                for example in questions:
                    st.button(example.question, on_click=load, args=(example,), width="stretch")


def load(example: Example) -> None:
    _open_rolls(address(example), lambda key: key in _REPLACED or key.startswith(RANGE_PREFIX))


def _open_rolls(texts: Mapping[str, str], replaced: Callable[[str], bool]) -> None:
    link.rewrite(texts, replaced)
    looks.scroll_to_top()


def address(example: Example) -> dict[str, str]:
    texts = {RANGE_PREFIX + name: values for name, values in example.ranges.items()}
    for place, (name, roll) in enumerate(example.rolls.items()):
        texts |= dict(zip(boxes.keys(place), (roll, name), strict=True))
    view_key = "show" if example.ranges else "view"
    if example.target is not None:
        texts["target"] = str(example.target)
        texts[view_key] = "At most" if example.is_roll_under else "At least"
    if example.bands:
        texts |= {"bands": example.bands, view_key: band_views.VIEW}
    return texts


def add_button(label: str, name: str, roll: str, ranges: Mapping[str, str] | None = None) -> None:
    """A button that puts a roll in the first free box, and goes there."""
    filled = boxes.filled_places() if link.holds("roll") or boxes.filled_places()[1:] else []
    free = [place for place in range(limits.MAX_ROLLS) if place not in filled]
    keys = boxes.keys(free[0] if free else 0)
    texts = {key: text for key, text in zip(keys, (roll, name), strict=True) if text}
    texts |= {RANGE_PREFIX + unknown: values for unknown, values in (ranges or {}).items()}
    st.button(
        label,
        icon=":material/playlist_add:",
        on_click=_open_rolls,
        args=(texts, lambda key: key in ("tab", *keys)),
        disabled=not free,
        help=None if free else "All six boxes on the Rolls tab are full: empty one first.",
    )
