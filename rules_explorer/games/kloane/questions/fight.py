"""Whole fights with and without the mob and cleave rules."""

from dataclasses import replace
from functools import partial

from rules_explorer.games.kloane import fight, presets
from rules_explorer.games.kloane.fight import KloaneCombat, Melee
from rules_explorer.games.kloane.rules import crowds, disarming, hands, strike
from rules_explorer.games.kloane.rules.crowds import why_no_cleaving
from rules_explorer.rules import modeling
from rules_explorer.rules import (
    Aim, Chance, Contender, Fight, FightCalculator, Form, Mean, Odds, Option, PartyPlay, Pictures,
    Plain, Result, Tone, Trial, Verdict, Voice, best_play_map, chance_in,
    chances_in, in_company, most_beaten, rule_of_thumb, when,
)  # fmt: skip
from rules_explorer.rules.words import (
    counted, how_often, listed, opponents, percent, said, spelled, with_allies,
)  # fmt: skip

MOST_FOES = 20
_RULE_SETS = {
    "neither": ("Neither rule", "neither rule", False, False),
    "mob": ("Mob rule", "the mob rule alone", True, False),
    "cleave": ("Cleave", "cleaving alone", False, True),
    "both": ("Both rules", "both rules", True, True),
}
"""Each one's label, its words, and whether it has the mob rule and cleaving."""


def _fought(option: str, facts: Melee, foes: int = 0) -> Fight:
    _, _, mob_rule, cleave_rule = _RULE_SETS[option]
    mobs = replace(facts.combat.mobs, mob_rule=mob_rule)
    combat = replace(facts.combat, mobs=mobs, cleave_rule=cleave_rule)
    return replace(facts, combat=combat).fought(foes=foes)


def _option(name: str) -> Option[Melee]:
    label, _, mob_rule, _ = _RULE_SETS[name]
    return Option(
        name,
        label,
        partial(_fought, name),
        in_play=lambda f: f.combat.mobs.mob_rule or not mob_rule,
    )


def _this_table(facts: Melee) -> str:
    """The option whose rules this table uses, and this Knight can use against these foes."""
    if _why_nobody_cleaves(facts):
        return "mob" if facts.combat.mobs.mob_rule else "neither"
    return "both" if facts.combat.mobs.mob_rule else "cleave"


def _why_nobody_cleaves(facts: Melee) -> str:
    if facts.allies.count and not why_no_cleaving(facts.allies.sheet.grip.arms, facts.foe.target):
        return ""
    return why_no_cleaving(facts.you.grip.arms, facts.foe.target)


def _against(odds: Odds) -> str:
    unknown = f"of {counted(odds.given.foe_hp, 'hit point')}"
    foes = opponents(odds, presets.FOES, presets.NOUNS, count="foes", unknown=unknown)
    return f"Against {foes}{with_allies(odds.given.allies)}"


OUTLOOK_NOTE = modeling(
    "The chance to win",
    "It is that of a whole fight with these foes, under your table's mob rule and with cleaving,"
    " and with best play from then on.",
)


def chances_to_win(odds: Odds) -> str:
    """For a question about one blow."""
    ranked = sorted(odds.contenders, key=lambda option: -odds.figures[option.name]["win"])
    each = (f"{percent(odds.figures[o.name]['win'])} ({o.label.lower()})" for o in ranked)
    return f"{_against(odds)}, your chance to win is {listed(each, 'or')}"


def _tell(facts: Melee, odds: Odds, _: Aim) -> Verdict:
    win, ours = {name: row["win"] for name, row in odds.figures.items()}, _this_table(facts)
    no_cleaving = _why_nobody_cleaves(facts)
    compared = ["mob", "neither"] if no_cleaving else ["both", "mob", "cleave", "neither"]
    others = [
        f"{percent(win[name])} with {_RULE_SETS[name][1]}" for name in compared if name != ours
    ]
    comparison = f"That is with {_RULE_SETS[ours][1]}; it is {listed(others)}"
    if facts.horde.count == 1:
        comparison, no_cleaving = "Against one foe, the mob and cleave rules change nothing", ""
    told = said(
        f"{_against(odds)}, {how_often('you', 'win', win[ours])}",
        comparison,
        no_cleaving,
        _two_are_easier(facts, ours),
    )
    advice = _how_many_to_take_on(facts, ours), rule_of_thumb(_fought(ours, facts))
    return told._replace(rule_of_thumb=" ".join(filter(None, advice)))


def _two_are_easier(facts: Melee, option: str) -> str:
    if facts.foe.attacks == 1 or facts.horde.count > 2:
        return ""
    chances = chances_in({count: _fought(option, facts, count) for count in (1, 2)})
    if chances.get(2, 0) <= chances.get(1, 1):
        return ""
    return (
        f"Two of these are easier than one ({percent(chances[2])} against {percent(chances[1])}):"
        " a mob attacks only once"
    )


def _how_many_to_take_on(facts: Melee, option: str) -> str:
    def is_favorite(count: int) -> bool:
        return 2 * chance_in(_fought(option, facts, count)) > 1

    most, is_the_limit = most_beaten(is_favorite, MOST_FOES)
    if most == MOST_FOES:
        return f"Stand and fight. You are the favorite even against {MOST_FOES} of these."
    if not is_the_limit:
        return f"You are the favorite against at least {spelled(most)} of these." if most else ""
    if not most:
        return "Avoid this fight, or get help: even one of these is likely to beat you."
    limit = "one of these" if most == 1 else f"up to {spelled(most)} of these"
    return f"Take on {limit}; against more you are the underdog."


CALCULATOR = FightCalculator[Melee](
    "kloane.fight",
    "Can one Knight beat them all?",
    inputs=Form(Melee).adjusted("foes", high=MOST_FOES),
    main_inputs=("hp", "ac", "attack_bonus", "damage", "foes", "foe_hp"),
    options=tuple(map(_option, _RULE_SETS)),
    figures=(Chance("win", "Win"),),
    course=(Plain("rounds", "Mean rounds", better=None), Mean("left", "Hit points left")),
    aims=(Aim("win", "win", ("win",)),),
    notes=(
        *fight.NOTES,
        *crowds.MOB_NOTES,
        crowds.CLEAVING_NOTE,
        *(
            note._replace(when=when(Melee, lambda facts: facts.hands == "two"))
            for note in hands.NOTES[:1]
        ),
        disarming.DISARMING_NOTE,
        disarming.FUMBLING_NOTE,
        *strike.NOTES,
    ),
    advisor=best_play_map(lambda facts: _fought(_this_table(facts), facts)),
    party_play=PartyPlay(
        KloaneCombat,
        ours=lambda table: "both" if table.mob_rule else "cleave",
        wounded="at half hit points or less",
        example="Master of Balance: 3 troopers; Ben Starjammer: 4 pirates;"
        " Young apprentice: 3 feeble pirates",
        tactics=("hands", "hp"),
        helping="A helper makes one attack, and cleaves if he has razors. Like foes on one hero are"
        " one mob, however they are listed, and a cleave stops at its end.",
        take_an_article=("Young apprentice", "Master of Balance"),
        before_it=("foes", "hands"),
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
        is_moot=lambda facts, option: facts.horde.count == 1 and option != _this_table(facts),
    ),
    pictures=Pictures(
        results=(Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)), across="foes"
    ),
)
