"""The roll button that every calculator shares, and the tally that settles on the exact curve."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dicecore import Distribution
from dicecore.distribution import Outcome
from dicecore.play import live
from pages.ui import answers, charts, distributions, formats, frame, messages, pieces, serving
from pages.ui.figures import Amount, Share

_SERIES = "live series"
_BATCHES = (10, 100, 10_000)


@dataclass(frozen=True)
class Demo:
    label: str
    """Starts with Roll, Flip or Spin."""
    question: Hashable
    """The tally starts again when this changes."""
    roll: Callable[[Random], tuple[Outcome, Any]]
    picture: Callable[[Any], str]
    """HTML, from `pieces`."""
    odds: Distribution | None
    measure: str
    noun: str = "roll"
    better: str = "better"
    is_spaced: bool = False
    groups: Sequence[int] = ()
    """Where the tally's bars start, if there are too many results for one each."""


def places() -> tuple[DeltaGenerator, DeltaGenerator, DeltaGenerator | None]:
    """For a chart and a demo, which are side by side on a projector, and for a tally."""
    chart, demo = (
        st.columns(2, gap="medium") if frame.is_projected() else (st.container(), st.container())
    )
    with chart:
        return chart, demo, room_for_tally()


def room_for_tally() -> DeltaGenerator | None:
    """On a projector, room for the tally where the chart was, so that nobody has to scroll."""
    return st.container() if frame.is_projected() else None


def draw(demo: Demo, tally_place: DeltaGenerator | None) -> None:
    if tally_place or serving.is_large():
        _draw(demo, tally_place)
    else:
        _draw_alone(demo)


@st.fragment
def _draw_alone(demo: Demo) -> None:
    """Its buttons redraw nothing else."""
    with serving.request():
        _draw(demo, None)


def _draw(demo: Demo, tally_place: DeltaGenerator | None) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        presses = [st.button(demo.label, type="primary", icon=":material/casino:", key="live 1")]
        presses += [st.button(f"\\+{times:,}", key=f"live {times}") for times in _BATCHES]
    with answers.refusals_shown():
        series = _series(demo)
        for times, is_pressed in zip((1, *_BATCHES), presses, strict=True):
            if is_pressed:
                with answers.refusals_shown():
                    series.add(demo.roll, times)
        if series.last:
            result, detail = series.last
            st.html(pieces.shown(demo.picture(detail), series.tally.total()))
            st.markdown(f"{demo.measure}: **{formats.outcome(result)}**{_luck(demo, result)}.")
        if demo.odds and series.tally.total() > 1:
            tally = Distribution(series.tally)
            st.markdown(
                f"After {messages.counted(tally.total, demo.noun)} the average "
                f"is **{Amount(tally.mean)}**, "
                f"against {Amount(demo.odds.mean, demo.odds.error_bound)} in the long run."
            )
            with tally_place or st.container():
                _draw_tally(demo, demo.odds, tally)


def _series(demo: Demo) -> live.Series[Any]:
    question = (demo.label, demo.question, frame.seed())
    held, series = st.session_state.get(_SERIES, (None, None))
    if held != question:
        series = live.Series(live.stream(frame.seed()))
        st.session_state[_SERIES] = (question, series)
    assert isinstance(series, live.Series)
    return series


def _luck(demo: Demo, result: Outcome) -> str:
    if not (odds := demo.odds):
        return ""
    if len(odds.outcomes) == 1 and not odds.error_bound:
        return ", as it always is"
    below: Fraction = 1 - odds.at_least(result)
    if not below:
        return (
            ", as low as it goes, like "
            f"{Share(odds.chance(result), odds.error_bound)} of {demo.noun}s"
        )
    return f", {demo.better} than **{Share(below, odds.error_bound)}** of {demo.noun}s"


def _draw_tally(demo: Demo, odds: Distribution, tally: Distribution) -> None:
    alt = f"The {demo.noun}s so far, over the calculated odds"
    axes = charts.Axes(demo.measure, "Chance", alt, height=230)
    if demo.groups:
        odds, tally = live.grouped(odds, demo.groups), live.grouped(tally, demo.groups)
        axes = replace(axes, x_title=f"{demo.measure}, from this up to the next")
    distributions.chart(
        {"The odds": odds, "So far": tally},
        "Exactly",
        axes,
        baseline="The odds",
        is_spaced=demo.is_spaced,
    )
