"""Guess the odds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

import streamlit as st

from dicecore import Distribution
from dicecore.play import live, quiz, scoring
from pages.ui import charts, distributions, formats, frame, link, looks, messages
from pages.ui.catalogue import CALCULATORS
from pages.ui.figures import Amount, Chance, Share

_GAME, _GUESS = "quiz", "quiz guess"
_WORTH_SAYING = 3


@dataclass
class _Game:
    seed: float | None
    questions: Iterator[quiz.Question]
    question: quiz.Question
    guesses: list[tuple[quiz.Question, float]] = field(default_factory=list)

    @property
    def is_answered(self) -> bool:
        return bool(self.guesses) and self.guesses[-1][0] is self.question

    def lock_in(self) -> None:
        if not self.is_answered:
            self.guesses.append((self.question, st.session_state[_GUESS]))

    def move_on(self) -> None:
        self.question = next(self.questions)
        st.session_state[_GUESS] = 50
        looks.scroll_to_top()


def draw() -> None:
    game = _game()
    messages.answer(messages.escaped(game.question.text))
    st.session_state.setdefault(_GUESS, game.guesses[-1][1] if game.is_answered else 50)
    st.slider("Your guess", 0, 100, format="%d%%", key=_GUESS, disabled=game.is_answered)
    if game.is_answered:
        _draw_truth(*game.guesses[-1], game)
    else:
        st.button("Lock it in", type="primary", on_click=game.lock_in)
    if game.guesses:
        _draw_score(game)


def _game() -> _Game:
    game: _Game | None = st.session_state.get(_GAME)
    if not game or game.seed != frame.seed():
        questions = quiz.questions(live.stream(frame.seed()))
        game = st.session_state[_GAME] = _Game(frame.seed(), questions, next(questions))
    return game


def _draw_truth(question: quiz.Question, guess: float, game: _Game) -> None:
    truth = Chance(question.chance, question.error_bound).shown()
    points = messages.counted(scoring.points(guess, question.chance), "point")
    st.success(
        f"It is **{truth}**, and you said {formats.rough(guess)}%: **{points}**. {question.why}"
    )
    page = next(page for page in CALCULATORS if page.address == question.page)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Next question", type="primary", on_click=game.move_on)
        texts = {key: link.as_text(value) for key, value in question.inputs.items()}
        frame.page_link(page, f"Open it in {page.title}", texts=texts, width="content")
    axes = charts.Axes(question.x_title, "Chance", "The odds behind the answer", height=240)
    if isinstance(question.chart, Distribution):
        is_spaced = question.topic == "Slots"
        distributions.chart({"Chance": question.chart}, "Exactly", axes, is_spaced=is_spaced)
    else:
        chances = {
            name: Share(chance, question.error_bound) for name, chance in question.chart.items()
        }
        charts.bars([charts.Series("Chance", chances)], axes)


def _draw_score(game: _Game) -> None:
    score = sum(scoring.points(guess, question.chance) for question, guess in game.guesses)
    st.subheader(f"Score: {score:,} of {100 * len(game.guesses):,}", anchor=False)
    leanings = scoring.leanings(game.guesses)
    told = [
        f"**{'high' if miss > 0 else 'low'}** on {topic} (by {formats.rough(abs(miss))} points)"
        for topic, miss in leanings.items()
        if abs(miss) >= _WORTH_SAYING
    ]
    st.markdown(
        f"So far you guess {messages.listed(told)}." if told else "Your guesses lean neither way."
    )
    points = {topic: Amount(Fraction(miss)) for topic, miss in leanings.items()}
    alt = "How far your guesses are above or below the truth, by topic"
    charts.bars(
        [charts.Series("Your lean", points, notes=[""] * len(points))],
        charts.Axes("Topic", "Points too high", alt, height=220),
    )
    st.caption("A guess scores 100, less 4 for each percentage point that it is off.")
