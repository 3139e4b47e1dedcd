"""Inputs that are too long for a link: saying so, and the file that takes the link's place."""

import streamlit as st

from dicecore import DiceError
from dicecore.errors import quoted
from dicecore.play import saved_views
from pages.ui import downloads, link, messages

_UPLOADED, _FAULT = "view uploaded", "view fault"


def draw(page: str) -> None:
    """Call once all the page's inputs have been made."""
    if link.is_too_long():
        messages.notice(
            "These inputs are too long for a link. To share them, send the link with this file."
        )
        text = saved_views.write_view(page, link.everything())
        downloads.offer("Save this view as a file", lambda: text, f"{page}.json", look="secondary")
    if lost := link.lost():
        messages.notice(
            f"This link was too long to hold {quoted(', '.join(lost))}, so the default is shown "
            "in its place."
        )
        label = "If it came with a file, open that"
        st.file_uploader(label, key=_UPLOADED, on_change=_open, args=(page,))
    if fault := st.session_state.pop(_FAULT, None):
        messages.error(fault)


def _open(page: str) -> None:
    if upload := st.session_state[_UPLOADED]:
        try:
            link.replace(saved_views.read_view(upload.getvalue(), page))
        except DiceError as error:
            st.session_state[_FAULT] = f"The file was not opened. {error}"
