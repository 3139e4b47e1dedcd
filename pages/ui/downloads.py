"""The one download button."""

from collections.abc import Callable
from typing import Literal, TypeAlias

import streamlit as st

from pages.ui import serving

Look: TypeAlias = Literal["primary", "secondary", "tertiary"]
_TYPES = {"csv": "text/csv", "html": "text/html", "json": "application/json"}


def offer(
    label: str,
    make: Callable[[], str | bytes],
    file_name: str,
    *,
    key: str | None = None,
    icon: str = "download",
    look: Look = "tertiary",
    is_slow: bool = False,
) -> None:
    """A file that is made on request. A slow or a large one is made in a run of its own."""
    data: Callable[[], str | bytes] | str | bytes = make
    if is_slow or serving.is_large():
        place = st.empty()
        if not place.button(f"{label}: prepare it", key=f"prepare {key or label}", type=look):
            return
        data = make()
        place.empty()
    st.download_button(
        label,
        data,
        file_name=file_name,
        mime=_TYPES[file_name.rpartition(".")[2]],
        key=key,
        on_click="ignore",
        type=look,
        icon=f":material/{icon}:",
    )
