"""Whole fights with and without the mob and cleave rules."""

from dataclasses import replace

from rules_explorer.games.kloane import fight, presets
from rules_explorer.games.kloane.fight import (
    DEAL_DAMAGE, DISARM, FUMBLING, ON_A_ONE, ON_A_TWENTY, STUMBLING, Footing, KloaneFight,
)  # fmt: skip
from rules_explorer.games.kloane.rules import crowds, disarming, hands, strike
from rules_explorer.games.kloane.rules.crowds import why_no_cleaving
from rules_explorer.rules import (
    Aim, Chance, Contender, Cue, Fight, FightCalculator, Form, Mean, Muster, Note, Odds, Option,
    Origin, Pictures, Plain, Result, Switch, Tone, Tracking, Trial, Verdict, Voice, chance_in,
    chances_in, coach_for, in_company, most_beaten, when,
)  # fmt: skip
from rules_explorer.rules.words import (
    counted, how_often, listed, mid_sentence, opponents, percent, said, spelled, to_roll,
    with_allies,
)  # fmt: skip

MOST_FOES = 20
_RULES_IN_USE = {
    "neither": "neither rule",
    "mob": "the mob rule alone",
    "cleave": "cleaving alone",
    "both": "both rules",
}


def _option(name: str, label: str, *, mob_rule: bool, cleave_rule: bool) -> Option[KloaneFight]:
    return Option(
        name,
        label,
        lambda facts: facts.fought(facts.swings, mob_rule=mob_rule, cleave_rule=cleave_rule),
        in_play=lambda facts: facts.mobs.mob_rule or not mob_rule,
    )


def _this_table(facts: KloaneFight) -> str:
    """The option whose rules this table uses, and this Knight can use against these foes."""
    if _why_nobody_cleaves(facts):
        return "mob" if facts.mobs.mob_rule else "neither"
    return "both" if facts.mobs.mob_rule else "cleave"


def _why_nobody_cleaves(facts: KloaneFight) -> str:
    if facts.company.count and not why_no_cleaving(facts.company.arms, facts.foe.mark):
        return ""
    return why_no_cleaving(facts.grip.arms, facts.foe.mark)


def _against(odds: Odds) -> str:
    unknown = f"of {counted(odds.given.foe_hp, 'hit point')}"
    foes = opponents(odds, presets.FOES, presets.NOUNS, count="foes", unknown=unknown)
    return f"Against {foes}{with_allies(odds.given.allies)}"


OUTLOOK_NOTE = Note(
    Origin.RULING,
    "The chance to win",
    "It is that of a whole fight with these foes, under your table's mob rule and with cleaving,"
    " and with best play from then on.",
)


def chances_to_win(odds: Odds) -> str:
    """For a question about one blow."""
    ranked = sorted(odds.contenders, key=lambda option: -odds.figures[option.name]["win"])
    each = (f"{percent(odds.figures[o.name]['win'])} ({o.label.lower()})" for o in ranked)
    return f"{_against(odds)}, your chance to win is {listed(each, 'or')}"


def _tell(facts: KloaneFight, odds: Odds, _: Aim) -> Verdict:
    win, ours = {name: row["win"] for name, row in odds.figures.items()}, _this_table(facts)
    no_cleaving = _why_nobody_cleaves(facts)
    compared = ["mob", "neither"] if no_cleaving else ["both", "mob", "cleave", "neither"]
    others = [
        f"{percent(win[name])} with {_RULES_IN_USE[name]}" for name in compared if name != ours
    ]
    comparison = f"That is with {_RULES_IN_USE[ours]}; it is {listed(others)}"
    if facts.foes.count == 1:
        comparison, no_cleaving = "Against one foe, the mob and cleave rules change nothing", ""
    option = odds.calculator.option(ours)
    told = said(
        f"{_against(odds)}, {how_often('you', 'win', win[ours])}",
        comparison,
        no_cleaving,
        _two_are_easier(facts, option),
    )
    advice = [_how_many_to_take_on(facts, option)]
    if facts.dials.disarming or facts.grip.move_small_objects:
        advice.append(_twenties_and_ones(_with(facts, option)))
    return told._replace(rule_of_thumb=" ".join(filter(None, advice)))


def _with(facts: KloaneFight, option: Option[KloaneFight], foes: int = 0) -> Fight[Footing]:
    fight = option.rule(replace(facts, foes=replace(facts.foes, count=foes or facts.foes.count)))
    assert isinstance(fight, Fight)
    return fight


def _two_are_easier(facts: KloaneFight, option: Option[KloaneFight]) -> str:
    if facts.foe.attacks == 1 or facts.foes.count > 2:
        return ""
    chances = chances_in({count: _with(facts, option, count) for count in (1, 2)})
    if chances.get(2, 0) <= chances.get(1, 1):
        return ""
    return (
        f"Two of these are easier than one ({percent(chances[2])} against {percent(chances[1])}):"
        " a mob attacks only once"
    )


def _twenties_and_ones(fight: Fight[Footing]) -> str:
    each = fight.foes.fighters[0].points

    def you_have(most: int) -> Cue:
        return Cue(f"when you have {most} hp or less", lambda now: now.state.you <= most)

    def he_has(least: int) -> Cue:
        told = f"when he has {least} hp or more"
        return Cue(told, lambda now: (now.state.foes - 1) % each + 1 >= least)

    last = Cue("against the last foe", lambda now: now.state.foes <= each)
    cues = [last, *map(you_have, range(2, fight.you.points, 2)), *map(he_has, range(2, each + 1))]
    thumb = coach_for(fight).rule_of_thumb({ON_A_TWENTY: cues, ON_A_ONE: cues})
    orders = {name: name for name in (DEAL_DAMAGE, DISARM, STUMBLING, FUMBLING)}
    lines = [
        f"On a {20 if question == ON_A_TWENTY else 1}, {mid_sentence(habit.in_words(orders))}"
        for question, habit in thumb.habits.items()
    ]
    return " ".join(filter(None, [*lines, thumb.shortfall]))


def _how_many_to_take_on(facts: KloaneFight, option: Option[KloaneFight]) -> str:
    def is_favorite(count: int) -> bool:
        return 2 * chance_in(_with(facts, option, count)) > 1

    most, is_the_limit = most_beaten(is_favorite, MOST_FOES)
    if most == MOST_FOES:
        return f"Stand and fight. You are the favorite even against {MOST_FOES} of these."
    if not is_the_limit:
        return f"You are the favorite against at least {spelled(most)} of these." if most else ""
    if not most:
        return "Avoid this fight, or get help: even one of these is likely to beat you."
    limit = "one of these" if most == 1 else f"up to {spelled(most)} of these"
    return f"Take on {limit}; against more you are the underdog."


_OPTIONS = (
    _option("neither", "Neither rule", mob_rule=False, cleave_rule=False),
    _option("mob", "Mob rule", mob_rule=True, cleave_rule=False),
    _option("cleave", "Cleave", mob_rule=False, cleave_rule=True),
    _option("both", "Both rules", mob_rule=True, cleave_rule=True),
)
CALCULATOR = FightCalculator[KloaneFight](
    "kloane.fight",
    "Can one Knight beat them all?",
    inputs=Form(KloaneFight).adjusted("foes", high=MOST_FOES),
    main_inputs=("hp", "ac", "attack_bonus", "damage", "foes", "foe_hp"),
    options=_OPTIONS,
    figures=(Chance("win", "Win"),),
    course=(Plain("rounds", "Mean rounds", better=None), Mean("left", "Hit points left")),
    aims=(Aim("win", "win", ("win",)),),
    notes=(
        *fight.NOTES,
        *crowds.MOB_NOTES,
        crowds.CLEAVING_NOTE,
        *(
            note._replace(when=when(KloaneFight, lambda facts: facts.hands == "two"))
            for note in hands.NOTES[:1]
        ),
        disarming.DISARMING_NOTE,
        disarming.FUMBLING_NOTE,
        *strike.NOTES,
    ),
    muster=Muster(
        KloaneFight.stand,
        ours=lambda table: "both" if table.mob_rule else "cleave",
        nouns=presets.NOUNS,
        wounded="at half hit points or less",
        example="Master of Balance: 3 troopers; Ben Starjammer: 4 pirates;"
        " Young apprentice: 3 feeble pirates",
        tactics=("hands", "hp"),
        helping="A helper makes one attack, and cleaves if he has razors. Like foes on one hero are"
        " one mob, however they are listed, and a cleave stops at its end.",
        take_an_article=("Young apprentice", "Master of Balance"),
    ),
    tracking=Tracking(
        "hit points",
        marks={
            "loses_a_turn": Switch("loses_a_turn", "Next turn lost", False),
            "weapon_is_down": Switch("weapon_is_down", "Razor down", False),
            "foe_is_disarmed": Switch("foe_is_disarmed", "Foe disarmed", False),
        },
        to_roll=lambda roll, _: to_roll(min(max(roll.source.scores[0].value, 2), 20), over=True),
        before_it=("foes", "hands"),
        targets_rolls=("AGI save",),
    ),
    trial=Trial(
        book=Contender("Neither rule", "neither"),
        text=Contender("Both rules", "both"),
        others=(Contender("Mob rule", "mob"), Contender("Cleave", "cleave")),
        crowd="foes",
        examples=(
            ("Ben Starjammer", "Young apprentice", "Master of Balance"),
            ("Four pirates", "Ten troopers", "A rival psychic"),
        ),
        circumstances=(in_company(2),),
    ),
    voice=Voice(
        _tell,
        featured=_this_table,
        is_moot=lambda facts, option: facts.foes.count == 1 and option != _this_table(facts),
    ),
    pictures=Pictures(
        results=(Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)), across="foes"
    ),
)
