"""The few styles and scripts for which Streamlit has no setting."""

import streamlit as st

_LARGE_TYPE = """<style>
html {font-size: clamp(16px, 2.3vh, 24px) !important}
[data-testid=stMainBlockContainer] {padding: 0.5rem 2rem}
[data-testid=stHeader] {display: none}
.st-key-column, :has(> .st-key-column) {width: 100% !important; max-width: none !important}
[data-testid=stAlertContentInfo] p {font-size: 1.35rem}
</style>"""
# Streamlit's own colours for these fall short of WCAG's 4.5 to 1.
_CONTRAST = """<style>
[data-testid=stCaptionContainer] {opacity: 0.8}
[data-testid=stTable] thead th {color: inherit}
input::placeholder, textarea::placeholder {color: inherit !important; opacity: 0.7}
button[kind^=primary], button[kind^=primary]:hover {color: light-dark(#fff, #0f1b1a)}
</style>"""
# A finger can't hover to find the button that copies a link.
_COPY_BUTTON = """<style>
[data-testid=stPopoverBody] [data-testid=stCode] > div {visibility: visible; opacity: 1}
[data-testid=stPopoverBody] [data-testid=stCode] pre {padding-right: 3rem}
</style>"""
_SCROLL = "scroll to top"
_SCROLL_SCRIPT = "<script>document.querySelector('[data-testid=stMain]').scrollTo(0, 0)</script>"
# An open popover comes last in the tab order, after the whole page.
_TAB_INTO_POPOVERS = """<script>
document.onkeydown = (event) => {
  const isOpen = event.target.matches("[data-testid=stPopoverButton][aria-expanded=true]");
  const first = document.querySelector("[data-testid=stPopoverBody] :is(a[href], input, button)");
  if (event.key === "Tab" && !event.shiftKey && isOpen && first) {
    event.preventDefault();
    first.focus();
  }
};
</script>"""


def apply(*, is_projected: bool) -> None:
    st.html(_CONTRAST + _COPY_BUTTON + _LARGE_TYPE * is_projected)
    st.html(_TAB_INTO_POPOVERS, unsafe_allow_javascript=True)
    if st.session_state.pop(_SCROLL, False):
        st.html(_SCROLL_SCRIPT, unsafe_allow_javascript=True)


def scroll_to_top() -> None:
    """For a button far down the page whose answer is at the top."""
    st.session_state[_SCROLL] = True
