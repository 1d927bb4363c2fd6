"""What must hold for every calculator, over seeded inputs."""

import re
from itertools import pairwise, product

import pytest

from rules_explorer import calculate
from rules_explorer.catalog.games import CALCULATORS, GAMES, game_of
from rules_explorer.question.calculator import given_for
from rules_explorer.question.checking import check_all
from rules_explorer.question.figures import Chance, Mean, result_chances
from rules_explorer.question.inputs import Side
from rules_explorer.question.odds import Odds
from rules_explorer.question.records import inputs_of
from rules_explorer.question.verdict import verdict
from tests.seeded import FIGHTS, SINGLE_BLOWS, seeded_inputs
from tests.tiers import slow

NEVER_SAID = (
    r" (0|100)% of the time| 0\.0%|100\.0%|None\b(?! of)|  |\.\.|never[.,]|simplest|take the damage"
)


def samples():
    for name, corners in product(CALCULATORS, (False, True)):
        few, many = (1, 10) if name in FIGHTS else (5, 80)
        label = f"{name}-{'corners' if corners else 'anywhere'}"
        yield pytest.param((name, few, corners), id=f"{label}-{few}")
        yield slow((name, many, corners), id=f"{label}-{many}", together=label)


@pytest.fixture(scope="module", params=list(samples()))
def seeded_odds(request):
    """Solved once for the two tests that read them."""
    name, count, corners = request.param
    calculator, seeded = CALCULATORS[name], seeded_inputs(name, count, corners=corners)
    return [Odds(calculator, check_all(calculator.inputs, inputs)) for inputs in seeded]


def test_every_option_has_sound_figures_or_a_reason(seeded_odds):
    assert any(odds.figures for odds in seeded_odds)
    for odds in seeded_odds:
        calculator = odds.calculator
        assert sorted([*odds.figures, *odds.unavailable]) == sorted(
            o.name for o in calculator.options
        )
        assert all(reason.endswith(".") for reason in odds.unavailable.values())
        for option, play in odds.prospects.items():
            assert sum(result_chances(play, calculator.results).values()) == 1
            for figure in calculator.figures:
                value = odds.figures[option][figure.name]
                assert not isinstance(figure, Chance) or 0 <= value <= 1
                assert not isinstance(figure, Mean) or play.distribution(figure.name).mean == value


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "skill", "option", "figure"),
    [
        ("one_ring.roll", "dice", "roll", "success"),
        ("one_ring.hit", "athletics", "knockback", "halved"),
        ("gurps.defense", "speed", "dodge", "success"),
        ("gurps.defense", "weapon_skill", "parry", "success"),
        ("gurps.attack", "attack_skill", "no_defense", "hit"),
        ("kloane.attack", "attack_bonus", "damage", "hit"),
    ],
)
def test_more_skill_never_lowers_success(name, skill, option, figure):
    calculator, gains = CALCULATORS[name], []
    for inputs in seeded_inputs(name, 12):
        levels = calculator.input(skill).values(check_all(calculator.inputs, inputs))
        rows = [calculate(name, **{**inputs, skill: level}).figures.get(option) for level in levels]
        gains += [high[figure] - low[figure] for low, high in pairwise(filter(None, rows))]
    assert min(gains) >= 0
    assert max(gains) > 0


def test_verdicts_read_well(seeded_odds):
    for odds in seeded_odds:
        for aim in odds.calculator.aims:
            told = verdict(odds, aim)
            assert all(re.match(r"[A-Z“].*\.$", line) for line in (told.headline, *told.sentences))
            assert not re.search(NEVER_SAID, str(told)), odds.given.__dict__


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_presets_keep_to_their_side_and_mix(game):
    assert min(len(game.heroes), len(game.foes)) >= 4
    for hero in game.heroes.values():
        assert {game.inputs[name].side for name in hero} == {Side.YOU}
        for foe in game.foes.values():
            assert {game.inputs[name].side for name in foe} <= {Side.FOE, Side.SITUATION}
            for calculator in game.calculators:
                given_for(calculator, {**hero, **foe})


@pytest.mark.parametrize("name", CALCULATORS)
def test_every_disputed_ruling_is_a_table_ruling(name):
    calculator = CALCULATORS[name]
    switches = [calculator.input(note.switch) for note in calculator.notes if note.switch]
    assert calculator.notes
    assert all(switch.side is Side.TABLE for switch in switches)


@pytest.mark.parametrize("name", SINGLE_BLOWS)
def test_a_name_always_belongs_to_one_side(name):
    game = game_of(CALCULATORS[name])
    assert all(each.side is game.inputs[each.name].side for each in CALCULATORS[name].inputs)


@pytest.mark.parametrize("name", CALCULATORS)
def test_a_note_reads_only_facts_that_its_question_has(name):
    calculator = CALCULATORS[name]
    facts = {each.name for each in inputs_of(calculator.inputs.kind)}
    read = {each.name for n in calculator.notes if n.when for each in inputs_of(n.when.record)}
    assert read <= facts
