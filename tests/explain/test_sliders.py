"""Formulas in the inputs, against the exact figures."""

from itertools import product
from random import Random

import pytest
import sympy

from rules_explorer import BadInput, calculate, sweep
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.question.inputs import Given, Number
from tests.page.panels import drawn, text_of
from tests.seeded import SINGLE_BLOWS, seeded_inputs
from tests.tiers import release, slow


def value_of(expression, at):
    """Term by term, since `doit` first looks for a closed form of each sum, which takes seconds."""
    if expression.is_Atom:
        return at.get(expression, expression)
    if isinstance(expression, sympy.Sum):
        ((counter, *ends),) = expression.limits
        low, high = (value_of(end, at) for end in ends)
        assert low <= high + 1  # sympy gives a sum that runs backward another meaning
        counts = map(sympy.Integer, range(low, high + 1))
        return sympy.Add(*(value_of(expression.function, at | {counter: n}) for n in counts))
    return expression.func(*(value_of(part, at) for part in expression.args))


def assert_holds_everywhere(name, option, figure, of, **inputs):
    answer = calculate(name, **inputs)
    expression = answer.formula(option, figure, of=of).expression
    axes = {each: CALCULATORS[name].input(each).values(Given(answer.inputs)) for each in of}
    table = sweep(name, exact=True, options=[option], **inputs | axes)
    rows = table[table["figure"] == figure][[*of, "value"]].to_numpy()
    assert len(rows) > 1
    assert expression.free_symbols == set(sympy.symbols(of))
    for *values, exact in rows:
        at = dict(zip(sympy.symbols(of), map(sympy.Rational, values), strict=True))
        assert value_of(expression, at) == exact, at
    return expression


@pytest.mark.parametrize(
    ("name", "option", "figure", "of", "most"),
    [
        ("gurps.defense", "dodge", "success", ["modifier"], 90),
        ("kloane.outnumbered", "separate", "hit", ["ac", "foes"], 40),
        ("one_ring.hit", "absorb", "halved", ["armor", "injury"], 250),
    ],
)
def test_each_family_is_compact_and_holds_at_every_legal_value(name, option, figure, of, most):
    assert sympy.count_ops(assert_holds_everywhere(name, option, figure, of)) <= most


NEVER_REFUSED = [
    ("gurps.attack", "dodge", "injury", ["attack_skill"], {}),
    ("gurps.defense", "parry", "success", ["weapon_skill"], {"weapon": "staff"}),
    ("gurps.defense", "dodge", "success", ["speed"], {}),
    ("gurps.defense", "acrobatic_dodge", "success", ["acrobatics"], {"acrobatics": 9}),
    ("gurps.protect", "stay", "friend_hit", ["friend_defense"], {}),
    ("gurps.riposte", "penalty_0", "counter_lands", ["bonus"], {}),
    ("gurps.survival", "fight_on", "dodge", ["encumbrance"], {"hp_lost": 12}),
    ("kloane.attack", "damage", "damage", ["foe_ac"], {}),
    ("kloane.cleave", "single", "slain", ["foe_ac"], {}),
    ("kloane.defend", "aside", "knight_damage", ["ac"], {}),
    ("kloane.fumble", "stumble", "damage", ["ac"], {}),
    ("kloane.outnumbered", "mob", "hit", ["foes"], {}),
    ("kloane.two_fisted", "single", "hit", ["attack_bonus"], {}),
    ("one_ring.attack", "stand", "wounded", ["armor"], {}),
    ("one_ring.hit", "absorb", "armor_breaks", ["armor"], {"weary": True, "helm": 1}),
    ("one_ring.hit", "knockback", "hope_spent", ["hope"], {}),
    ("one_ring.roll", "roll", "extraordinary", ["dice"], {"feat": "worst", "tn": 20}),
]


def test_every_single_blow_of_a_game_is_on_that_list():
    assert {name for name, *_ in NEVER_REFUSED} == set(SINGLE_BLOWS) - {"dice.compare"}


@pytest.mark.parametrize(("name", "option", "figure", "of", "inputs"), NEVER_REFUSED, ids=str)
def test_the_games_single_rolls_are_covered(name, option, figure, of, inputs):
    assert_holds_everywhere(name, option, figure, of, **inputs)


@pytest.mark.parametrize("cases", [slow(3), release(12)])
@pytest.mark.parametrize("name", SINGLE_BLOWS)
def test_a_formula_is_right_or_says_why_there_is_none(name, cases):
    calculator, dice, checked = CALCULATORS[name], Random(cases), 0
    numbers = [each for each in calculator.inputs if isinstance(each, Number)]
    # The defaults too, since seeded inputs may forbid every option.
    for inputs, _ in product([*seeded_inputs(name, cases), {}], range(2)):
        answer, moved = calculate(name, **inputs), dice.choice(numbers)
        for option in list(answer.figures)[:2]:
            figure = dice.choice(calculator.rolled_figures).name
            try:
                formula = answer.formula(option, figure, of=[moved.name])
            except BadInput as error:
                assert "because" in str(error)
            else:
                found = formula.expression.subs(formula.values).doit()
                assert found == answer.figures[option][figure], (inputs, option, figure, moved)
                checked += 1
    assert checked, "every formula was refused"


def test_absorbs_ceiling_is_in_sight():
    formula = calculate("one_ring.hit").formula("absorb", "halved", of=["armor", "injury"])
    assert {1, -(sympy.Rational(5, 6) ** sympy.Symbol("armor"))} < set(formula.expression.args)
    assert formula.expression.atoms(sympy.Symbol) == set(formula.meanings)


@pytest.mark.parametrize(
    ("name", "arguments", "of", "told"),
    [
        ("gurps.attack", ("dodge", "injury"), ["dr"], "what each total of “Damage” does"),
        ("gurps.attack", ("dodge", "injury"), ["weapon"], "inputs that are numbers"),
        ("gurps.attack", ("dodge", "injury"), [], "name 1 to 3"),
        ("gurps.attack", ("dodge", "injury"), "modifer", "Did you mean 'modifier'"),
        ("gurps.attack", ("dodge", "injury"), ["dr", "hp", "attack_skill"], "the limit is 10,000"),
        ("one_ring.choice", ("stand", "win"), ["armor"], "whole fight"),
    ],
)
def test_where_there_is_none_it_says_why(name, arguments, of, told):
    with pytest.raises(BadInput, match=told):
        calculate(name).formula(*arguments, of=of)


def test_the_view_derives_the_count_that_the_figure_uses():
    told = text_of(drawn("one_ring.hit", "formula", {"option": "absorb", "figure": "halved"}))
    assert "= 927 of 2,592" in told
    assert all(words in told for words in ("Armor dice 3", "a counter", "Here k is the chance"))
