"""A battle in words and tables: what a co-referee would say."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.battles.lineup import Lineup, Member, foes_in_words, named, party_play_of
from rules_explorer.battles.odds import BattleOdds, as_shown
from rules_explorer.battles.scenario import Scenario
from rules_explorer.battles.search import FoundLineups, best_move, number_of
from rules_explorer.catalog.game import Game
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.fight.battle.model import Course
from rules_explorer.question.figures import CLOSE_CHANCE
from rules_explorer.question.inputs import Value
from rules_explorer.question.presentation import Verdict
from rules_explorer.question.verdict import said, turned_in_words
from rules_explorer.words import counted, listed, percent, sentence, sentence_start, times_in

QUESTION = "Will the whole party come through?"
LIMIT = "What happens after a fall is not worked out."
RULINGS = (
    "Each hero fights his own foes. He attacks them in the order listed, and they attack him in"
    " that order. All these fights go forward together, a round at a time.",
    "A hero with no foes left is free from the next round on. All who are free help the first"
    " listed hero who is still fighting, and nobody attacks them.",
    "Each round a hero plays what is best for his own fight with the help that he has then.",
    "The battle is followed until all the foes are down, or to the end of the round in which a hero"
    f" falls. Two who fall in that round both count as the first. {LIMIT}",
)


class TextTable(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    marked: int = -1
    """The place of the row to stand out."""


def shown(chance: float) -> str:
    return percent(as_shown(chance))


def _how_often(chance: float) -> str:
    often = times_in(as_shown(chance))
    return often if as_shown(chance).denominator == 1 else f"{often} ({shown(chance)})"


def verdict(odds: BattleOdds, *, in_full: bool = True) -> Verdict:
    """In full it also looks for a better lineup and at the other rule sets, which takes longer."""
    game, course, scenario = odds.game, odds.course, odds.scenario
    heroes = [
        named(game, HERO, p.hero._replace(name=n))
        for p, n in zip(scenario.lineup, odds.heroes, strict=True)
    ]
    faller = course.falls.index(max(course.falls))
    headline = f"someone falls {_how_often(course.someone_falls)}, most often {heroes[faller]}"
    if not course.someone_falls:
        headline = "nobody can fall"
    elif sum(chance > 0 for chance in course.falls) == 1:
        headline = f"{heroes[faller]} falls {_how_often(course.someone_falls)}"
    advice, others = "", ""
    if in_full:
        with progress.stage(0, 0.5):
            others = _other_rule_sets(odds)
        with progress.stage(0.5, 1):
            advice = _advice(scenario, course, faller)
    told = said(
        f"{sentence(headline)} {advice}".strip(),
        f"Nobody can end it {shown(course.stalemate)} of the time"
        if course.stalemate
        else f"It lasts about {counted(round(course.rounds), 'round')}",
        _most_wounded(game, course, heroes),
        others,
    )
    dials = turned_in_words(odds.calculator.dials, vars(scenario.table))
    return told._replace(house_rule=dials, caveats=scenario.caveats.of_a_party())


def _advice(scenario: Scenario, course: Course, faller: int) -> str:
    worth_it = course.someone_falls - CLOSE_CHANCE
    if worth_it <= 0 or not (found := best_move(scenario, faller)):
        return ""
    order, after = found
    if after.someone_falls > worth_it:
        return ""
    before, risk = course.someone_falls, after.someone_falls
    sounds_the_same = times_in(as_shown(risk)) == times_in(as_shown(before))
    return sentence(f"{order}, and it is {shown(risk) if sounds_the_same else _how_often(risk)}")


def _most_wounded(game: Game, course: Course, heroes: list[str]) -> str:
    chance = max(course.wounded)
    hero, what = heroes[course.wounded.index(chance)], party_play_of(game).wounded
    likeliest = "is likeliest to end up" if len(heroes) > 1 else "may end up"
    return f"{hero} {likeliest} {what} ({shown(chance)})" if chance >= CLOSE_CHANCE else ""


def _other_rule_sets(odds: BattleOdds) -> str:
    others = [each for each in odds.rule_sets if not each.is_ours]
    risks = [f"{shown(course.someone_falls)} under “{label}”" for label, course, _ in others]
    return f"The risk of a fall is {listed(risks)}" if others else ""


def heroes_table(odds: BattleOdds) -> TextTable:
    course, wounded = odds.course, sentence_start(party_play_of(odds.game).wounded)
    rows = [
        [name, foes_in_words(odds.game, assignment.groups), shown(falls), shown(hurt)]
        for name, assignment, falls, hurt in zip(
            odds.heroes, odds.scenario.lineup, course.falls, course.wounded, strict=True
        )
    ]
    return TextTable(["Hero", "Against", "Falls first", wounded], rows)


def rule_sets_table(odds: BattleOdds) -> TextTable:
    rows = [
        [label, shown(course.all_stand), *map(shown, course.falls), f"{course.rounds:.1f}"]
        for label, course, _ in odds.rule_sets
    ]
    headings = ["Rules", "All stand", *(f"{name} falls" for name in odds.heroes), "Rounds"]
    return TextTable(headings, rows, [each.is_ours for each in odds.rule_sets].index(True))


def lineup_told(game: Game, lineup: Lineup) -> str:
    return "; ".join(
        f"{assignment.hero.name}: {foes_in_words(game, assignment.groups)}" for assignment in lineup
    )


def handouts_table(scenario: Scenario, found: FoundLineups) -> TextTable:
    rows = [
        [lineup_told(scenario.game, lineup), shown(course.someone_falls), f"{course.rounds:.1f}"]
        for lineup, course in found.solved
    ]
    return TextTable(
        ["Lineup, in the order of help", "Someone falls", "Rounds"],
        rows,
        found.solved.index(found.best),
    )


def handouts_told(scenario: Scenario, found: FoundLineups) -> str:
    now = next(each for each in found.solved if each.lineup == scenario.lineup)
    tried = f"{'All ' * found.is_all}{found.tried:,} lineups were ranked by an estimate"
    how = f"{tried}, and these {len(found.solved)} were solved in full."
    if len(found.solved) == 1:
        return "There is no other lineup that is small enough to solve."
    if found.best is now:
        return f"Your lineup is the best that was found. {how}"
    before, after = (shown(each.course.someone_falls) for each in (now, found.best))
    return f"The best that was found takes the risk of a fall from {before} to {after}. {how}"


def numbers_table(scenario: Scenario, kind: Member, found: FoundLineups) -> TextTable:
    table = handouts_table(scenario, found)
    rows = [
        [str(number_of(kind, t.lineup)), *row]
        for t, row in zip(found.solved, table.rows, strict=True)
    ]
    return TextTable(["How many", *table.headings], rows, table.marked)


def numbers_told(scenario: Scenario, kind: Member, risk: float, found: FoundLineups) -> str:
    group = named(scenario.game, FOE, kind._replace(number=number_of(kind, found.best.lineup)))
    nearest = shown(found.best.course.someone_falls)
    told = f"Nearest to {100 * risk:g}%: {group}, with a risk of {nearest}."
    return told if found.is_all else f"{told} More of them would be too large a battle to solve."


def settings_told(scenario: Scenario) -> list[str]:
    """The table's inputs that are off their defaults, and what is changed of each hero."""
    game, inputs = scenario.game, scenario.game.inputs

    def told(values: Mapping[str, Value]) -> list[str]:
        return [f"{inputs[name].label}: {inputs[name].show(v)}" for name, v in values.items()]

    own = (
        f"{hero.name} ({', '.join(changes)})"
        for hero, _ in scenario.lineup
        if (changes := [*filter(None, [hero.weapon]), *told(vars(hero.changes))])
    )
    return [*told(game.off_default(vars(scenario.table))), *own]
