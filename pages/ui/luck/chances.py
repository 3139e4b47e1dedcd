"""The first tab: a lucky roll's chances, or its average alone if it is too large for those."""

from functools import partial

import streamlit as st

from dicecore import Distribution
from dicecore.play import live as rolling
from pages.ui import charts, distributions, folds, formats, live, messages, pieces
from pages.ui.figures import Amount, Chance
from pages.ui.luck import question, worth

_PLAIN = "No luck"


def draw() -> None:
    if not (asked := question.ask()):
        return
    if not asked.rolls:
        messages.answer(f"{asked.average}.")
        worth.draw_means(asked)
        messages.notice(
            "This pool is too large for the chance of each total, so here is its average."
        )
        _draw_demo(asked, None)
        _draw_formula(asked)
        return
    (plain, roll), luck, target = asked.rolls, asked.pool.luck, asked.target
    against = f", against {formats.percent(plain.at_least(target))} with no luck" * bool(luck)
    chance = Chance(roll.at_least(target)).shown()
    messages.answer(f"{asked.average}. The chance of {target:,} or more is **{chance}**{against}.")
    by_name = {_PLAIN: plain, **({f"Luck {formats.signed(luck)}": roll} if luck else {})}
    chart_place, demo_place = live.places()
    with chart_place:
        view = distributions.view_switch()
        axes = charts.Axes(
            f"Total of {asked.dice}",
            "Chance",
            alt=f"The chance of each total of {asked.dice}, with luck and without",
            marks=[(target, f"target {target:,}")],
        )
        distributions.chart(by_name, view, axes, baseline=_PLAIN if luck else None)
    with demo_place:
        _draw_demo(asked, roll)
    distributions.summary(asked.dice, by_name, target, "At least")
    distributions.table("Totals", "Total", by_name, view, fold="The chance of every total")
    folds.fold("The formula for the average", "formula", partial(_draw_formula, asked))


def _draw_demo(asked: question.Question, odds: Distribution | None) -> None:
    roll = partial(rolling.lucky_roll, asked.pool)
    live.draw(live.Demo("Roll it", asked.pool, roll, pieces.dice, odds, "Total"))


def _draw_formula(asked: question.Question) -> None:
    pool = asked.pool
    st.latex(r"\sum_{t=1}^{s} \sum_{j=1}^{n} \min(j, k) \binom{n}{j} q^j (1-q)^{n-j}")
    text = (
        f"In this formula for the average, *n* = {pool.rolled:,} dice with *s* = "
        f"{pool.sides:,} sides are rolled, and the best "
        f"*k* = {pool.dice:,} are kept. One die shows *t* or more with the chance "
        "*q* = (*s* − *t* + 1) / *s*. A kept die adds 1 for each face that it reaches, and when "
        "*j* dice reach a face, at most *k* of them are kept."
    )
    if pool.luck < 0:
        mirror = pool.dice + pool.highest
        text += f" Bad luck is the mirror image: take that from *k*(*s* + 1) = {mirror:,}."
    st.markdown(f"{text} The result is **{Amount(*asked.mean).shown()}**.")
