"""A battle in words: what a co-referee would say."""

from collections.abc import Mapping

from rules_explorer.battles.lineup import (
    GUARDS,
    REST,
    Lineup,
    Member,
    declarations,
    encounters_in,
    foes_in_words,
    named,
    number_of,
    party_play_of,
)
from rules_explorer.battles.moves import ORDINALS
from rules_explorer.battles.odds import BattleOdds, as_shown
from rules_explorer.battles.scenario import Scenario
from rules_explorer.battles.search import FALL, LOSS, FoundLineups, best_move, encounter_of, risk_of
from rules_explorer.catalog.game import Game
from rules_explorer.characters.character import FOE
from rules_explorer.fight.battle.day import MOST_ROUNDS, Ending, Estimate
from rules_explorer.question.figures import CLOSE_CHANCE
from rules_explorer.question.inputs import Value
from rules_explorer.question.presentation import Verdict
from rules_explorer.question.verdict import said, turned_in_words
from rules_explorer.words import counted, listed, mid_sentence, percent, sentence, times_in

QUESTION = "Will the whole party come through?"
RULINGS = (
    "Each hero fights his own foes. He attacks them in the order listed, and they attack him in"
    " that order. All these fights go forward together, a round at a time.",
    "A hero with no foes left is free from the next round on. All who are free help the first"
    " listed hero who is still fighting.",
    "When a hero falls, his foes move on in the next round, each to the standing hero who has the"
    " fewest. They keep their damage. The party loses when every hero is down. A battle that nobody"
    f" can end, or that goes on for {MOST_ROUNDS} rounds, is a stalemate, and is not won.",
    "Before a later encounter each standing hero rests, up to the points that he began the day"
    " with. What lasts, such as a Wound or spent Hope, goes with him, and the fallen stay down.",
    "The heroes play well, though not perfectly. Two who fall in one round are both the first.",
)
RISKS = {FALL: "the risk of a fall", LOSS: "the risk that the party loses"}
_A_REAL_RISK = 0.02
"""Below this chance to lose, advice goes by the first fall."""
_SURE_GAIN = 0.015
"""Between two figures that are played out."""


def shown(figure: Estimate) -> str:
    """One that is played out has no more digits than its margin allows."""
    if not figure.margin:
        return percent(as_shown(figure.value))
    whole = round(100 * figure.value)
    return "under 1%" if whole < 1 else "over 99%" if whole > 99 else f"about {whole}%"


def with_its_margin(figure: Estimate) -> str:
    if not figure.margin:
        return shown(figure)
    tenths = max(0.1, round(100 * figure.margin, 1))
    return f"{percent(as_shown(min(max(figure.value, 1e-6), 1 - 1e-6)))} ± {tenths}"


def _often(figure: Estimate) -> str:
    if figure.margin and figure.value < _A_REAL_RISK:
        return "hardly ever" if figure.value < CLOSE_CHANCE else "seldom"
    return times_in(as_shown(min(figure.value, 0.999) if figure.margin else figure.value))


def _does(who: str, verb: str, figure: Estimate) -> str:
    """As in 'the party loses one time in six (about 17%)'."""
    often = _often(figure)
    is_an_adverb = often in ("never", "hardly ever", "seldom", "nearly always", "always")
    told = f"{who} {often} {verb}" if is_an_adverb else f"{who} {verb} {often}"
    return told if often in ("never", "always") else f"{told} ({shown(figure)})"


def verdict(odds: BattleOdds, *, in_full: bool = True) -> Verdict:
    """In full it also looks for a better lineup, which takes longer."""
    ending, scenario = odds.ending, odds.scenario
    lead = _does("the party", "loses", ending.party_loses)
    if scenario.is_a_day:
        lead = f"over the whole day, {lead}"
    if ending.stalemate.value > (CLOSE_CHANCE if ending.stalemate.margin else 0):
        stalls = _does("it", "ends in a stalemate", ending.stalemate)
        lead = f"{stalls}. {sentence(lead)}" if ending.is_endless else f"{lead}, and {stalls}"
    told = said(
        lead,
        _who_falls(scenario, ending) if len(scenario.lineup) > 1 else "",
        _advice(scenario, ending) if in_full else "",
        _the_worst_encounter(odds) if scenario.is_a_day else _length(ending),
    )
    dials = turned_in_words(odds.calculator.dials, vars(scenario.table))
    return told._replace(house_rule=dials, caveats=scenario.caveats.of_a_party())


def _who_falls(scenario: Scenario, ending: Ending) -> str:
    if not ending.someone_falls.value and not ending.someone_falls.margin:
        return "nobody can fall"
    told, most = _does("someone", "falls", ending.someone_falls), max(ending.down)
    if most.value - min(ending.down).value <= max(most.margin, float(CLOSE_CHANCE)):
        return told
    return f"{told}, most often {scenario.called[ending.down.index(most)]}"


def _length(ending: Ending) -> str:
    return (
        ""
        if ending.is_endless
        else f"it lasts about {counted(round(ending.rounds.value), 'round')}"
    )


def _the_worst_encounter(odds: BattleOdds) -> str:
    losses = [cost.lost.value for cost in odds.costs]
    worst = losses.index(max(losses))
    told = f"the day is lost most often in the {ORDINALS[worst]} encounter"
    return f"{told} ({shown(odds.costs[worst].lost)})" if losses[worst] >= CLOSE_CHANCE else ""


def _advice(scenario: Scenario, ending: Ending) -> str:
    by = LOSS if ending.party_loses.value >= _A_REAL_RISK else FALL
    before = risk_of(ending, by)
    worth_it = before.value - (_SURE_GAIN if before.margin else CLOSE_CHANCE)
    if worth_it <= 0 or not (found := best_move(scenario, by)):
        return ""
    order, after = found[0], risk_of(found[1], by)
    if after.value > worth_it or found[1].stalemate.value > ending.stalemate.value + CLOSE_CHANCE:
        return ""
    who, verb = ("the party", "loses") if by == LOSS else ("someone", "falls")
    gain = (
        f"{RISKS[by]} is {shown(after)}"
        if _often(after) == _often(before)
        else _does(who, verb, after)
    )
    return f"{order}, and {gain}{_price(ending, found[1])}"


def _price(before: Ending, after: Ending) -> str:
    """A party can lose less often by throwing one hero away."""
    if after.someone_falls.value < before.someone_falls.value + _SURE_GAIN:
        return ""
    return f", but the risk of a fall rises to {shown(after.someone_falls)}"


def method(*endings: Ending) -> str:
    """Which figures are computed, and which are played out."""
    battles = min((each.battles for each in endings if each.battles), default=0)
    if not battles:
        return "All these figures are computed."
    told = (
        f"Figures with “about” or ± are played out: the dice were rolled for {battles:,} battles"
        f"{' or more' * (len(endings) > 1)}, and 19 times in 20 the true figure is within the ±."
    )
    is_partly_computed = any(not each.all_stand.margin for each in endings)
    return f"{told} The others are computed." if is_partly_computed else told


def gains_told(odds: BattleOdds) -> str:
    """The table's rules next to the first rule set, or else that next to the last."""
    first, *others = odds.rule_sets
    if not others:
        return (
            "Your table plays the rules as written. Turn a dial, or adopt a house rule, to compare."
        )
    ours = next((each for each in others if each.is_ours), others[-1])
    before, after = first.ending, ours.ending

    def change(old: Estimate, new: Estimate) -> float:
        gap = new.value - old.value
        return gap if abs(gap) > max(float(CLOSE_CHANCE), old.margin + new.margin) else 0

    gap = change(before.party_loses, after.party_loses)
    losses = f"{shown(after.party_loses)}, from {shown(before.party_loses)}"
    effect = f"makes the party lose {'more' if gap > 0 else 'less'} often: {losses}"
    effect = (
        effect if gap else f"hardly changes how often the party loses ({shown(after.party_loses)})"
    )
    gaps = dict(zip(odds.scenario.called, map(change, before.down, after.down), strict=True))
    heroes = [
        f"{listed(names)} {'go' if len(names) > 1 else 'goes'} down {word} often"
        for word, sign in (("less", -1), ("more", 1))
        if (names := [name for name, each in gaps.items() if each * sign > 0])
    ]
    return " ".join(map(sentence, (f"next to “{first.label}”, “{ours.label}” {effect}", *heroes)))


def posture_told(game: Game, lineup: Lineup, hero: Member) -> list[str]:
    """What a search may have changed of him."""
    inputs, party_play, changes = declarations(game), party_play_of(game), vars(hero.changes)
    told = [
        f"{mid_sentence(inputs[name].show(changes[name]))} {mid_sentence(inputs[name].label)}"
        for name in party_play.postures
        if name in changes
    ]
    if hero.guards and party_play.guarding:
        how = inputs[party_play.guarding.choice]
        way = how.show(changes.get(how.name, how.default))
        told.append(f"guarding {lineup[hero.guards - 1].hero.name} with a {way}")
    return told


def lineup_told(game: Game, lineup: Lineup) -> str:
    def hero_told(hero: Member) -> str:
        posture = ", ".join(posture_told(game, lineup, hero))
        return f"{hero.name} ({posture})" if posture else hero.name

    first, *later = encounters_in(lineup)
    told = ["; ".join(f"{hero_told(e.hero)}: {foes_in_words(game, e.groups)}" for e in first)]
    for battle in later:
        busy = (each for each in battle if each.groups)
        told.append("; ".join(f"{e.hero.name}: {foes_in_words(game, e.groups)}" for e in busy))
    return "; then ".join(told)


def handouts_told(scenario: Scenario, found: FoundLineups) -> str:
    now = next(each for each in found.solved if each.lineup == scenario.lineup)
    if found.tried == 1:
        return "There is no other lineup to try."
    how = (
        f"It tried {found.tried:,} lineups{', which is all that it had time for' * found.ran_out}."
    )
    if found.best is now:
        return f"Your lineup is the best that the search found. {how}"
    before, after = (shown(risk_of(each.ending, found.by)) for each in (now, found.best))
    return f"The best that the search found takes {RISKS[found.by]} from {before} to {after}. {how}"


def how_many_in(scenario: Scenario, kind: Member, lineup: Lineup) -> int:
    return number_of(kind, encounters_in(lineup)[encounter_of(kind, scenario.lineup)])


def numbers_told(scenario: Scenario, kind: Member, risk: float, found: FoundLineups) -> str:
    number, best = (
        how_many_in(scenario, kind, found.best.lineup),
        risk_of(found.best.ending, found.by),
    )
    group, target = named(scenario.game, FOE, kind._replace(number=number)), f"{100 * risk:g}%"
    group += (
        f" in the {ORDINALS[encounter_of(kind, scenario.lineup)]} encounter" * scenario.is_a_day
    )
    told = f"{group}, {RISKS[found.by]} is {shown(best)}"
    is_off = abs(best.value - risk) > max(_SURE_GAIN, best.margin)
    if is_off and best.value > risk and number == 1:
        return f"{target} cannot be reached: even with only {told}."
    if is_off and best.value < risk and found.ran_out:
        return f"The search ran out of time before {target}. With {told}."
    if is_off and best.value < risk and found.is_the_most:
        return f"{target} cannot be reached: even with {told} if they are handed out well."
    return f"Nearest to {target}: with {told}."


def settings_told(scenario: Scenario) -> list[str]:
    """The table's inputs that are off their defaults, and what is changed of each hero."""
    game, inputs, lineup = scenario.game, declarations(scenario.game), scenario.lineup

    def changes(hero: Member) -> list[str]:
        own = {name: v for name, v in vars(hero.changes).items() if name != GUARDS.name}
        friend = [f"{GUARDS.label}: {lineup[hero.guards - 1].hero.name}"] if hero.guards else []
        return [*filter(None, [hero.weapon]), *friend, *inputs_told(own)]

    def inputs_told(values: Mapping[str, Value]) -> list[str]:
        return [f"{inputs[name].label}: {inputs[name].show(v)}" for name, v in values.items()]

    own = (f"{e.hero.name} ({', '.join(told)})" for e in lineup if (told := changes(e.hero)))
    rest = [f"{REST.label}: {lineup[0].rest}"] if scenario.is_a_day else []
    return [*inputs_told(game.off_default(vars(scenario.table))), *rest, *own]
