"""One printable page for a character: the odds and best choices in the common situations."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rules_explorer import progress
from rules_explorer.analysis.improving import Improver, can_improve
from rules_explorer.battles.lineup import fight_of
from rules_explorer.catalog.games import GAMES
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.roles import cast_values, examples, gaps_of, inputs_as, other_weapons
from rules_explorer.errors import TooLarge
from rules_explorer.page.html import render
from rules_explorer.page.setup import Setup
from rules_explorer.question.calculator import AnyCalculator, given_for, legal_values
from rules_explorer.question.caveats import Caveats
from rules_explorer.question.figures import CLOSE_CHANCE, Overview
from rules_explorer.question.inputs import Choice, Value
from rules_explorer.question.naming import Presets, numbered
from rules_explorer.question.odds import Odds
from rules_explorer.question.presentation import Verdict
from rules_explorer.question.verdict import turned_in_words, verdict
from rules_explorer.words import percent

Cast = Mapping[str, Character]
_MOST_IMPROVEMENTS = 4


class HandoutRow(NamedTuple):
    situation: str
    advice: str
    figures: list[str]


class HandoutSection(NamedTuple):
    question: str
    about: str
    headings: list[str]
    rows: list[HandoutRow]
    lead: Verdict | None
    """For the first situation."""
    caveats: Caveats


def handout(
    character: Character, rulings: Mapping[str, Value], party: Sequence[Character] = ()
) -> str:
    """Against the party's foes of his game, or else against the examples."""
    game = GAMES[character.game]
    foes = {each.name: each for each in party if each.role == FOE and each.game == game.name}
    situations = game.handout({name: inputs_as(FOE, each) for name, each in foes.items()})
    # The rule set is always named, since every figure depends on it.
    rule_set = {
        each.name: each.default
        for each in game.table_rulings
        if isinstance(each, Choice) and not each.is_dial
    }
    ruled = {name: value for name, value in rulings.items() if name in game.inputs}
    character = replace(character, inputs={**rule_set, **character.inputs, **ruled})
    sections = progress.in_stages(
        lambda name: _section(character, game.questions[name], situations[name], foes),
        list(situations),
    )
    facts = [
        f"{game.inputs[name].label}: {game.inputs[name].show(value)}"
        for name, value in character.inputs.items()
        if not game.inputs[name].is_dial
    ]
    caveats = Caveats.of_all(section.caveats for section in sections)
    house_rule = turned_in_words([e for e in game.table_rulings if e.is_dial], character.inputs)
    return render(
        "handout",
        house_rule=" ".join(
            [house_rule, *(r.text for r in game.house if character.inputs.get(r.name, True))]
        ).strip(),
        character=character,
        game=game,
        facts=facts,
        caveats=[caveats.what_is_assumed(), *(each.question for each in caveats.asks)],
        sections=sections,
        improvements=_improvements(character, foes),
        has_own_foes=bool(foes),
    )


def _improvements(character: Character, foes: Cast) -> str:
    """The best few, against the party's foes together, or else against the first example."""
    game = GAMES[character.game]
    calculator, against = fight_of(game), foes or dict(islice(examples(game, FOE).items(), 1))
    if not can_improve(calculator):
        return ""
    casts = (cast_values({HERO: character, FOE: foe}) for foe in against.values())
    fights = [given_for(calculator, legal_values(calculator, each)[0]) for each in casts]
    improver = Improver(calculator, fights, other_weapons(calculator, character))
    try:
        best = [each for each in improver.changes() if each.gain >= CLOSE_CHANCE]
    except TooLarge:
        return ""
    told = []
    for change, win, _ in best[:_MOST_IMPROVEMENTS]:
        price = f" ({change.cost} {game.outfit.currency})" if change.cost else ""
        told.append(f"{change.name}{price} {percent(win)}")
    if not told:
        return improver.headline([])[0]
    whom = "your party's foes" if len(against) > 1 else next(iter(against))
    now = percent(best[0].win - best[0].gain)
    return " ".join(
        [f"Against {whom} you win {now}. With one change: {'; '.join(told)}.", *improver.provisos]
    )


def _section(
    character: Character, calculator: AnyCalculator, situations: Presets, foes: Cast
) -> HandoutSection:
    aim = calculator.aim()
    figure, advises = calculator.figure(aim.figures[0]), not isinstance(aim, Overview)
    solved = dict(_solved(character, calculator, situations, foes))
    options = [
        o
        for o in calculator.options
        if any(o.name == c.name for odds in solved.values() for c in odds.contenders)
    ]
    if featured := calculator.voice.featured:  # the others are no choice of the player's
        options = [o for o in options if any(o.name == featured(e.facts) for e in solved.values())]
    verdicts = {situation: verdict(odds, aim) for situation, odds in solved.items()}
    rows = [
        HandoutRow(
            situation,
            verdicts[situation].advice if advises else "",
            [
                figure.show(odds.figures[o.name][figure.name]) if o.name in odds.figures else "–"
                for o in options
            ],
        )
        for situation, odds in solved.items()
    ]
    provisos = {calculator.voice.proviso(odds.facts) for odds in solved.values()}
    about = f"{figure.label} {provisos.pop() if len(provisos) == 1 else ''}".strip()
    worded = next(iter(solved.values())).calculator if solved else calculator
    headings = [worded.option(option.name).label for option in options]
    caveats = Caveats.of_all(odds.caveats for odds in solved.values())
    return HandoutSection(
        calculator.question,
        f"{about}. {caveats.what_is_left_out()}".strip(),
        headings,
        rows,
        next(iter(verdicts.values()), None),
        caveats,
    )


def _solved(
    character: Character, calculator: AnyCalculator, situations: Presets, foes: Cast
) -> Iterator[tuple[str, Odds]]:
    own = inputs_as(HERO, character)
    for situation, changes in situations.items():
        values, _ = legal_values(calculator, {**own, **changes})
        foe = max(filter(situation.startswith, foes), key=len, default="")
        cast = gaps_of(HERO, character), gaps_of(FOE, foes[foe]) if foe else None
        with suppress(TooLarge):
            odds = Setup(calculator, values, foe=foe, gaps=tuple(filter(None, cast))).odds()
            number = vars(odds.given).get(COUNT, 1) if foe else 1
            yield situation.replace(foe, numbered(foe, number), 1), odds
