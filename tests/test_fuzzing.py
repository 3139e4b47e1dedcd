"""A short, seeded run of the fuzzer, and what longer runs have found."""

import subprocess
import sys
from random import Random

import pytest

from dicecore import DiceError
from tests.fuzzing import READERS, mangled, run
from tests.support import ROOT


@pytest.mark.parametrize("name", READERS)
def test_mangled_text_raises_nothing_but_dice_errors(name):
    samples, random = READERS[name][1], Random(0)
    assert any(is_accepted for *_, is_accepted in run(name, samples))
    texts = [mangled(samples, random) for _ in range(120)]
    assert [(text, fault) for text, fault, *_ in run(name, texts) if fault] == []


@pytest.mark.parametrize(
    ("name", "text", "refusal"),
    [
        ("strips", "7" + "\t" * 10**6 + "7", "limit of 100,000 cells"),
        ("pay row", "bar," * 10**5 + "||5", "limit of 2,000 characters"),
    ],
    ids=["strips", "pay row"],
)
def test_long_text_is_refused_before_it_is_read(name, text, refusal):
    with pytest.raises(DiceError, match=refusal):
        READERS[name][0](text)


def test_long_runs_of_one_character_do_not_hang_a_reader():
    """With patterns that backtrack, these take minutes rather than milliseconds."""
    script = """
from tests.fuzzing import run
quotes = ["'" * 1990 + "d6", "'" * 990 + "d6" + "'" * 990 + "?"] * 10
spaces = ["7" + " " * 99_000 + "?"] * 10
for name, texts in {"roll in default": quotes, "percentage": spaces}.items():
    assert not any(fault or is_accepted for _, fault, _, is_accepted in run(name, texts))
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, timeout=60)
