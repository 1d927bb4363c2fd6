"""An Answer as a value: it can be stored, copied, and made from NumPy's numbers."""

import copy
import pickle
from fractions import Fraction

import numpy as np
import pytest

from rules_explorer import BadInput, calculate, calculators, explore
from rules_explorer.rules import (
    Calculator,
    Chance,
    Mean,
    Number,
    Option,
    Outcome,
    Score,
    Switch,
    roll,
)
from tests.tiers import tiered


@pytest.mark.parametrize("name", tiered(calculators(), "quick", slow=["gurps.duel"]))
def test_an_answer_pickles_and_copies_whole(name):
    answer = calculate(name)
    for again in pickle.loads(pickle.dumps(answer)), copy.deepcopy(answer):
        assert again.figures is not answer.figures
        assert (again.figures, again.unavailable) == (answer.figures, answer.unavailable)
        assert (again.inputs, again.course) == (answer.inputs, answer.course)
        assert (again.to_json(), repr(again)) == (answer.to_json(), repr(answer))


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_a_fraction_of_thousands_of_digits_pickles(protocol):
    answer = calculate("kloane.fight", foes=8)
    again = pickle.loads(pickle.dumps(answer, protocol))
    assert str(again.figures["neither"]["win"]) == str(answer.figures["neither"]["win"])


def test_numpys_values_serve_as_inputs():
    inputs = {"dr": np.uint8(3), "speed": np.float32(6.25), "unseen": np.True_}
    inputs |= {"damage": np.int64(12), "footwork": np.str_("slip")}
    found = calculate("gurps.attack", **inputs).inputs
    assert [(found[name], type(found[name])) for name in inputs] == [
        (3, int),
        (6.25, float),
        (True, bool),
        ("12", str),
        ("slip", str),
    ]
    explore("gurps.attack", **inputs).close()
    with pytest.raises(BadInput, match="dr=True"):
        calculate("gurps.attack", dr=np.True_)


def test_numpys_values_serve_in_a_users_rule():
    def rule(given):
        score = Score("skill", np.int8(100)).plus("help", np.int8(100))
        hit = Outcome(hit=np.True_, damage=np.int64(2**62))
        swing = roll("Swing", "d400", score).case("hit", lambda n: n <= score.value, hit)
        return swing.otherwise("miss").times(np.int64(given.tries))

    mine = Calculator(
        "mine",
        "Do I hit?",
        inputs=[Number("tries", "Tries", *np.array([4, 1, 9])), Switch("on", "On", np.True_)],
        options=[Option("swing", "Swing", rule)],
        figures=[Chance("hit", "Hit"), Mean("damage", "Damage")],
    )
    answer = calculate(mine)
    assert answer.figures["swing"] == {"hit": Fraction(15, 16), "damage": 2**63}
    assert '"on": true' in answer.to_json()
    assert copy.deepcopy(answer).working() == answer.working()
