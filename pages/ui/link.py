"""The address as the save file: read on arrival, and written at the end of each run.

Streamlit's own `bind="query-params"` is not used. It puts empty addresses in the history on every
change of page, so Back loses the inputs. It also drops hidden inputs, and hides bad values.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dicecore import limits

_VISIT = "link visit"
_SAVED = "link saved"
_OMITTED = "omitted"
_TOO_LONG = "link too long"
_Value = TypeVar("_Value")


@dataclass
class _Visit:
    page: str
    texts: dict[str, str]
    """What the address should hold."""
    untouched: set[str]
    """The keys that still hold what the link gave."""
    omitted: set[str]
    held: dict[str, object] = field(default_factory=dict)
    """The last value of each input on the screen."""
    defaults: dict[str, object] = field(default_factory=dict)
    made: set[str] = field(default_factory=set)
    """The inputs that this run has made."""


def arrive(page: str) -> None:
    """Start a run, from the address if the visitor has just come by link, menu, Back or Forward."""
    context = get_script_run_ctx()
    is_same_page = _VISIT in st.session_state and _visit().page == page
    # At other times the browser's address may lag behind quick edits.
    if not is_same_page or (context and context.is_history_navigation):
        texts = st.query_params.to_dict()
        omitted = texts.pop(_OMITTED, "").split()
        kept = st.session_state.get(_TOO_LONG, {}).get(page, {})
        texts |= {key: kept[key] for key in omitted if key in kept}
        st.session_state[_VISIT] = _Visit(page, texts, set(texts), set(omitted) - set(texts))
    visit = _visit()
    visit.made.clear()
    # An edit can come with a change of tab, and then its input is not made in this run.
    for key, default in visit.defaults.items():
        if key in visit.held and key in st.session_state:
            _note(key, st.session_state[key], default)


def restore(key: str, default: _Value, read: Callable[[str], _Value]) -> _Value:
    """An input's value, from the address by `read` if the input is not yet on the screen.

    Pass it to the widget as its default too: one that the browser draws late starts from that.
    """
    visit = _visit()
    if key not in visit.held or key not in st.session_state:
        visit.held[key] = read(visit.texts[key]) if key in visit.texts else default
        st.session_state[key] = visit.held[key]
    value: _Value = st.session_state[key]
    return value


def record(key: str, value: object, default: object) -> str | None:
    """Note an input's value. Returns what the link gave for it, until the visitor changes it."""
    visit = _visit()
    visit.made.add(key)
    visit.defaults[key] = default
    _note(key, value, default)
    return visit.texts[key] if key in visit.untouched else None


def holds(key: str) -> str | None:
    """An input's text, whether or not this run has made it yet, if it is not at its default."""
    return _visit().texts.get(key)


def rewrite(texts: Mapping[str, str], replaced: Callable[[str], bool] = lambda _: False) -> None:
    """From a callback, set some inputs, and reset any others that are `replaced`."""
    visit = _visit()
    stale = {key for key in (*visit.texts, *visit.held) if key in texts or replaced(key)}
    visit.texts = {**texts, **{key: visit.texts[key] for key in visit.texts if key not in stale}}
    visit.held = {key: visit.held[key] for key in visit.held if key not in stale}
    visit.untouched -= stale


def everything() -> dict[str, str]:
    """Every input that is not at its default, however long."""
    return dict(_visit().texts)


def replace(given: Mapping[str, str]) -> None:
    """From a callback, start again as if a link had given these."""
    st.session_state[_VISIT] = _Visit(_visit().page, dict(given), set(given), set())


def save() -> dict[str, str]:
    """End a run by writing the address: one step in the browser's history for each edit."""
    visit = _visit()
    visit.held = {key: visit.held[key] for key in visit.made}
    texts = dict(visit.texts)
    # The longest inputs leave the address first. They are kept for as long as the visit lasts.
    while len(urlencode(texts)) > limits.MAX_LINK_LENGTH:
        del texts[max(texts, key=lambda key: len(texts[key]))]
    if too_long := {key: text for key, text in visit.texts.items() if key not in texts}:
        st.session_state.setdefault(_TOO_LONG, {})[visit.page] = too_long
    if omitted := [*too_long, *lost()]:
        texts[_OMITTED] = " ".join(omitted)
    st.session_state.setdefault(_SAVED, {})[visit.page] = texts
    if st.query_params.to_dict() not in (texts, visit.texts):
        st.query_params.from_dict(texts)
    return texts


def saved(page: str) -> dict[str, str]:
    """A page's address as the visitor last left it."""
    return dict(st.session_state.get(_SAVED, {}).get(page, {}))


def lost() -> list[str]:
    """The inputs that were too long for the link that the visitor came by, until they are set."""
    visit = _visit()
    visit.omitted -= set(visit.texts)
    return sorted(visit.omitted)


def is_too_long() -> bool:
    """Whether the inputs made so far are too long to keep in the address."""
    return len(urlencode(_visit().texts)) > limits.MAX_LINK_LENGTH


def as_text(value: object) -> str:
    """A value as the address holds it.

    >>> [as_text(value) for value in (2.0, 2.5, None, True, "6 8")]
    ['2', '2.5', '', 'true', '6 8']
    """
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            return str(value).removesuffix(".0")
        case _:
            return str(value)


def _note(key: str, value: object, default: object) -> None:
    visit = _visit()
    if value != visit.held[key]:
        visit.held[key] = value
        visit.untouched.discard(key)
        if value == default:
            visit.texts.pop(key, None)
        else:
            visit.texts[key] = as_text(value)


def _visit() -> _Visit:
    visit: _Visit = st.session_state[_VISIT]
    return visit
