import pytest

from dicecore import DiceError, odds
from dicecore.play.pasted_attacks import read_attack

SHEET = (
    "&{template:atkdmg} {{mod=+7}} {{rname=Greatsword}} {{r1=[[1d20cs>20 + 4[STR] + 3[PROF]]]}} "
    "{{always=1}} {{r2=[[1d20cs>20 + 4[STR] + 3[PROF]]]}} {{dmg1=[[2d6 + 4[STR]]]}} "
    "{{dmg1type=Slashing}} {{dmg2=[[0]]}} {{crit1=[[2d6[CRIT]]]}} {{crit2=[[0[CRIT]]]}}"
)


@pytest.mark.parametrize(
    ("text", "to_hit", "damage", "notes"),
    [
        ("[[1d20+7]] [[2d6+4]]", (7, "normal", 20), "2d6+4", []),
        ("/r 1d20 − 1\n/r 1d4", (-1, "normal", 20), "d4", []),
        ("/r 1d20+5 /r 1d8+3", (5, "normal", 20), "d8+3", []),
        ("d20+5, 1d8+3", (5, "normal", 20), "d8+3", []),
        ("Damage [[1D8+3]], to hit [[3+2D20KL1+2]]", (5, "disadvantage", 20), "d8+3", []),
        ("[[{1d20,1d20}kh1+2]] [[d6]]", (2, "advantage", 20), "d6", []),
        ("[[1d20cs>19+[[2+3]]]] [[2d6ro<2]]", (5, "normal", 19), "2d6ro<=2", []),
        ("[[d20]] [[1d8+3]] plus [[2d6]] fire", (0, "normal", 20), "d8+3+2d6", ["added up"]),
        ("[[1d20cs1cs20]] [[d6]]", (0, "normal", 20), "d6", ["not understood"]),
        (SHEET, (7, "normal", 20), "2d6+4", ["first d20", "critical damage"]),
    ],
)
def test_an_attack_is_read_as_roll20_would(text, to_hit, damage, notes):
    read = read_attack(text)
    assert (read.bonus, read.advantage, read.critical_from) == to_hit
    assert odds(read.damage) == odds(damage)
    assert all(part in note for part, note in zip(notes, read.notes, strict=True))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[1d20+7]]", "no damage roll"),
        ("[[2d6+4]]", "no d20 roll"),
        ("[[1d20+7]] [[2d6", "never closed"),
        ("[[1d20+7]] for 2d6+4", "outside the"),
        ("[[1d20+1d4+7]] [[2d6]]", "leave out any other dice"),
        ("[[1d20+@{strength_mod}]] [[2d6]]", "sheet"),
        ("[[1d20+?{Bonus|0}]] [[2d6]]", "(?i)quer"),
        ("[[d20]] " * 300, "limit of 2,000"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(DiceError, match=cause):
        read_attack(text)
