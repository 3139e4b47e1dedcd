"""The Catan audit's JSON, in and out."""

import json
from collections.abc import Callable
from functools import partial

import streamlit as st

from dicecore import DiceError
from dicecore.catan import audits
from dicecore.catan.production import Production
from dicecore.documents import read_json
from pages.ui import downloads, messages

_PASTED = "audit pasted"
_UPLOADED = "audit uploaded"
_OUTCOME = "audit outcome"
_MOST_SHOWN = 200
_EXAMPLE = '{"adjacentProductionNumbers": [6, 8], "robberBlockedFlags": [0, 1]}'


def load(use: Callable[[Production], None]) -> None:
    """Take an audit request, pasted or uploaded. A bad one leaves the page's lists alone."""

    def read(document: str | bytes) -> None:
        try:
            position = audits.read_request(read_json(document))
        except DiceError as error:
            st.session_state[_OUTCOME] = error
        else:
            st.session_state[_OUTCOME] = len(position.hexes)
            use(position)

    def read_upload() -> None:
        if upload := st.session_state[_UPLOADED]:
            read(upload.getvalue())

    with st.form("audit form", border=False):
        st.text_area("Paste an audit request", key=_PASTED, placeholder=_EXAMPLE)
        st.form_submit_button("Load", on_click=lambda: read(st.session_state[_PASTED]))
    st.file_uploader("Or open one from a file", key=_UPLOADED, on_change=read_upload)
    match st.session_state.pop(_OUTCOME, None):
        case DiceError() as error:
            messages.error(str(error))
        case int(count):
            st.success(f"Loaded {messages.counted(count, 'token')}.")


def save(position: Production) -> None:
    """Offer the request and the result for these hexes as files, and show them if short."""
    documents = {"request": audits.write_request(position), "result": audits.write_result(position)}
    for name, document in documents.items():
        text = json.dumps(document)
        if len(position.hexes) <= _MOST_SHOWN:
            st.caption(f"The audit's {name}")
            st.code(text, language="json", wrap_lines=True)
        downloads.offer(f"Download the {name}", partial(str, text), f"catan-audit-{name}.json")
