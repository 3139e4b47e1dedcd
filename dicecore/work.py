"""A running account of work, for calculations whose size shows only as they go.

Each step charges an estimate before it runs. No clock is read and nothing is remembered between
requests, so every machine accepts and refuses the same ones.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from dicecore import limits
from dicecore.errors import DiceError

_KARATSUBA_WORDS = 70


@dataclass
class _Account:
    what: str
    mend: str
    nanoseconds: float = 0
    held_bytes: float = 0


_account: ContextVar[_Account] = ContextVar("account")


@contextmanager
def budget(what: str, mend: str) -> Iterator[None]:
    """Open an account. Inside another one, as a roll is inside a sweep, it shares that one."""
    token = _account.set(_account.get(_Account(what, mend)))
    try:
        yield
    finally:
        _account.reset(token)


def charge(nanoseconds: float) -> None:
    """Spend time, or refuse if the budget has run out."""
    account = _account.get()
    account.nanoseconds += nanoseconds
    if account.nanoseconds > 2e9:
        limits.check_work(account.nanoseconds, account.what, account.mend)


def check_size(outcomes: int, bits: int) -> None:
    """Refuse one step's result if it is too large to hold."""
    account = _account.get()
    limits.check_result(outcomes, bits, account.what, account.mend)


def check_memory(size: float) -> None:
    """Refuse one step if the bytes that it needs while it runs are too many."""
    account = _account.get()
    if account.held_bytes + size > limits.WORK_MEGABYTES * 1e6:
        raise DiceError(
            f"{account.what} is past the limit of {limits.WORK_MEGABYTES} MB: {account.mend}."
        )


def hold(outcomes: int, bits: int) -> None:
    """Spend memory on a result that is kept for later."""
    account = _account.get()
    account.held_bytes += limits.result_bytes(outcomes, bits)
    if account.held_bytes > limits.WORK_MEGABYTES * 1e6:
        raise DiceError(
            f"{account.what} is past the limit of {limits.WORK_MEGABYTES} MB: {account.mend}."
        )


def product_cost(bits: float, other_bits: float) -> float:
    """Estimated nanoseconds to multiply two integers and add the product to a third."""
    short, long = sorted((bits / 30 + 1, other_bits / 30 + 1))
    per_word = short if short < _KARATSUBA_WORDS else 7 * float(short**0.585)
    return 100 + long * (per_word + 1)
