"""A battle's figures as tables of text."""

from typing import NamedTuple

from rules_explorer.battles.lineup import Member, encounters_in, foes_in_words, party_play_of
from rules_explorer.battles.odds import BattleOdds
from rules_explorer.battles.scenario import Scenario
from rules_explorer.battles.search import FoundLineups
from rules_explorer.battles.telling import how_many_in, lineup_told, with_its_margin
from rules_explorer.fight.battle.day import Ending
from rules_explorer.question.combat import combat_of
from rules_explorer.words import sentence_start


class TextTable(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    marked: int = -1
    """The place of the row to stand out."""


_OF_THE_PARTY = ["Party loses", "Someone falls", "Rounds"]


def _of_the_party(ending: Ending) -> list[str]:
    chances = map(with_its_margin, (ending.party_loses, ending.someone_falls))
    return [*chances, "no end" if ending.is_endless else f"{ending.rounds.value:.1f}"]


def party_table(odds: BattleOdds) -> TextTable:
    ending = odds.ending
    headings = ["Party wins", *_OF_THE_PARTY]
    row = [with_its_margin(ending.party_wins), *_of_the_party(ending)]
    if ending.stalemate.value:
        headings, row = [*headings, "Stalemate"], [*row, with_its_margin(ending.stalemate)]
    return TextTable(headings, [row])


def heroes_table(odds: BattleOdds) -> TextTable:
    ending, wounded = odds.ending, sentence_start(party_play_of(odds.game).wounded)
    against = [
        "; then ".join(foes_in_words(odds.game, groups) for groups in assignment.encounters)
        if any(assignment.encounters)
        else foes_in_words(odds.game, ())
        for assignment in odds.scenario.lineup
    ]
    chances = zip(ending.down, ending.falls, ending.wounded, strict=True)
    rows = [
        [name, foes, *map(with_its_margin, own)]
        for name, foes, own in zip(odds.heroes, against, chances, strict=True)
    ]
    return TextTable(["Hero", "Against", "Down at the end", "Falls first", wounded], rows)


def costs_table(odds: BattleOdds) -> TextTable:
    """What each encounter of a day takes from the party."""
    fights = [hero.fight for hero in odds.day.heroes]
    counters = list(dict.fromkeys(c.called for f in fights for c in f.counters if c.start))
    rows = []
    battles = encounters_in(odds.scenario.lineup)
    for nth, (battle, cost) in enumerate(zip(battles, odds.costs, strict=True), start=1):
        foes = foes_in_words(odds.game, Member.gathered(g for e in battle for g in e.groups))
        spent = [
            (counter.called, amount)
            for fight, own in zip(fights, cost.spent, strict=True)
            for counter, amount in zip(fight.counters, own, strict=True)
        ]
        means = [
            cost.rounds,
            cost.fallen,
            sum(cost.points),
            *(sum(amount for called, amount in spent if called == each) for each in counters),
        ]
        rows.append(
            [
                f"{nth}. {sentence_start(foes)}",
                with_its_margin(cost.lost),
                *(f"{each:.1f}" for each in means),
            ]
        )
    lost = f"{sentence_start(combat_of(fights[0]).points)} lost"
    headings = ["Encounter", "Day is lost here", "Rounds", "Heroes fallen", lost]
    return TextTable([*headings, *(f"{sentence_start(each)} used" for each in counters)], rows)


def rule_sets_table(odds: BattleOdds) -> TextTable:
    rows = [
        [label, *_of_the_party(ending), *map(with_its_margin, ending.down)]
        for label, ending, _ in odds.rule_sets
    ]
    headings = ["Rules", *_OF_THE_PARTY, *(f"{name} is down" for name in odds.heroes)]
    return TextTable(headings, rows, [each.is_ours for each in odds.rule_sets].index(True))


def handouts_table(scenario: Scenario, found: FoundLineups) -> TextTable:
    rows = [[lineup_told(scenario.game, lineup), *_of_the_party(e)] for lineup, e in found.solved]
    headings = ["Lineup, in the order of help", *_OF_THE_PARTY]
    return TextTable(headings, rows, found.solved.index(found.best))


def numbers_table(scenario: Scenario, kind: Member, found: FoundLineups) -> TextTable:
    table = handouts_table(scenario, found)
    rows = [
        [str(how_many_in(scenario, kind, tried.lineup)), *row]
        for tried, row in zip(found.solved, table.rows, strict=True)
    ]
    return TextTable(["How many", *table.headings], rows, table.marked)
