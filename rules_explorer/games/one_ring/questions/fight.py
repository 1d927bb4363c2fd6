"""Whole fights under each rule set, and under two fixed habits."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from rules_explorer.games.one_ring import fight, presets
from rules_explorer.games.one_ring.choices import CLOSE_STANCES
from rules_explorer.games.one_ring.dials import rule_set_label
from rules_explorer.games.one_ring.fight import OneRingCombat, OneRingFight, best_play
from rules_explorer.games.one_ring.fighters import Stamina
from rules_explorer.games.one_ring.questions.wording import relabeled
from rules_explorer.games.one_ring.rules import blow, ways
from rules_explorer.games.one_ring.rules.dice import ROLL_NOTE
from rules_explorer.games.one_ring.rules.ways import played_under, ways_of
from rules_explorer.rules import (
    CLOSE_CHANCE, Aim, Chance, Circumstance, Contender, Fight, FightCalculator, Form, Mean, Odds,
    Option, PartyPlay, Pictures, Plain, Play, Result, Tone, Trial, Verdict, Voice, best_play_map,
    chances_in, in_company, rule_of_thumb, with_facts,
)  # fmt: skip
from rules_explorer.rules.words import (
    counted, how_often, listed, opponents, percent, points, said, spelled, with_allies,
)  # fmt: skip

_WORTH_A_HEADLINE = Fraction(2, 100)


def _option(name: str, label: str, play: Play) -> Option[OneRingFight]:
    return Option(name, label, lambda facts: facts.played(play))


def _best_play(facts: OneRingFight) -> Fight:
    return facts.played(best_play(facts.rule_set.name))


def _tell(facts: OneRingFight, odds: Odds, _: Aim) -> Verdict:
    win, rules = {name: row["win"] for name, row in odds.figures.items()}, facts.rule_set.name
    foes = opponents(
        odds,
        presets.FOES,
        presets.NOUNS,
        count="foes",
        unknown=f"of Endurance {facts.warband.endurance}{' and Great Size' * facts.foe.great_size}",
    )
    goal = f"win or last {counted(facts.hold_out, 'round')}" if facts.hold_out else "win"
    if facts.day.fights > 1:
        every = "both" if facts.day.fights == 2 else f"all {spelled(facts.day.fights)}"
        goal = f"come through {every} fights"
    outlook = (
        f"Against {foes}{with_allies(facts.allies.count)}, {how_often('you', goal, win[rules])}"
    )
    levers = sorted([_house_rule(facts, win), *_tactics(facts, win[rules])], reverse=True)
    told = said(
        outlook + levers[0].lead,
        _weariness(facts.stamina),
        *(lever.told for lever in levers),
        f"These are with best play under {rule_set_label(rules, facts.combat.hit_dials)}; always"
        f" standing gets {percent(win['never'])}",
    )
    return told._replace(rule_of_thumb=rule_of_thumb(_best_play(facts)) if win[rules] else "")


def _weariness(stamina: Stamina) -> str:
    told = f"You are Weary from the start, with Endurance {stamina.endurance} and Fatigue"
    return f"{told} {stamina.fatigue}" if stamina.is_weary else ""


class _Lever(NamedTuple):
    """Something that moves the chance to win. The largest is told first."""

    size: Fraction
    told: str
    lead: str = ""
    """To end the headline with."""


def _house_rule(facts: OneRingFight, win: Mapping[str, Fraction]) -> _Lever:
    house = "v09" if facts.rule_set.name == "v09" else "v10"
    gain = win[house] - win["book"]
    effect = f"{'helps' if gain > 0 else 'hurts'} you by {points(gain)}"
    if abs(gain) < CLOSE_CHANCE:
        effect = "makes almost no difference" if gain else "changes nothing"
    label = rule_set_label(house, facts.combat.hit_dials)
    return _Lever(abs(gain), f"Next to the book ({percent(win['book'])}), {label} {effect}")


def _tactics(facts: OneRingFight, now: Fraction) -> Iterator[_Lever]:
    """What another stance would do, and what a point of Hope buys."""
    posture, points_held = facts.hero.posture, facts.tactics.hope_points
    rivals = {
        stance: with_facts(facts, {"stance": stance})
        for stance in CLOSE_STANCES
        if posture.stance in CLOSE_STANCES
        and stance != posture.stance
        and len(facts.sheet.stances) == 1
    }
    # His last point, or else a first.
    rivals["hope"] = with_facts(facts, {"hope_points": abs(points_held - 1)})
    chances = chances_in({name: _best_play(each) for name, each in rivals.items()})
    if "hope" in chances and (buys := abs(chances.pop("hope") - now)) >= CLOSE_CHANCE:
        which = f"One of your {points_held} Hope is" if points_held > 1 else "Your point of Hope is"
        if points_held:
            yield _Lever(buys, f"{which} worth {points(buys)}")
        else:  # he has none, so it is the last thing to tell
            yield _Lever(Fraction(-1), f"A point of Hope would be worth {points(buys)}")
    if not chances:
        return
    best = max(chances, key=chances.__getitem__)
    others = listed(f"{stance} {percent(chance)}" for stance, chance in chances.items())
    spread = max(now, chances[best]) - min(now, *chances.values())
    if (gain := chances[best] - now) >= CLOSE_CHANCE:
        told = f"Take the {best} stance: it is worth {points(gain)} more than {posture.stance}"
        lead = f", but {percent(chances[best])} in {best} stance"
        yield _Lever(spread, told, lead if gain >= _WORTH_A_HEADLINE else "")
    else:
        told = "No stance does much better" if gain > 0 else f"Stay in {posture.stance} stance"
        yield _Lever(spread, f"{told} ({others})")


CALCULATOR = FightCalculator[OneRingFight](
    "one_ring.fight",
    "Will I win the whole fight, and how?",
    inputs=Form(OneRingFight).without("recovering", "turn_owed"),
    main_inputs=("endurance", "athletics", "armor", "foes", "foe_endurance", "hold_out", "rules"),
    options=(
        _option("never", "Always stand", Play(always=("stand",))),
        _option("book", "Best play: book", best_play("book")),
        _option("v09", "Best play: v0.9", best_play("v09")),
        _option("v10", "Best play: v1.0", best_play("v10")),
        _option("always_knockback", "Always knockback", Play(always=("knockback",))),
        _option("always_absorb", "Always absorb", Play(always=("absorb", "stand"))),
    ),
    plays=lambda facts: played_under(facts.rule_set.name, "foes_attack", "your_attack"),
    figures=(Chance("win", "Win"),),
    course=(
        Plain("rounds", "Mean rounds", better=None),
        Mean("left", "Endurance left"),
        Chance("wounded", "Wounded", better="lower"),
        Chance("armor_breaks", "Armor breaks", better="lower"),
    ),
    aims=(Aim("win", "win", ("win",)),),
    notes=(*fight.NOTES, fight.DAY_NOTE, *ways.NOTES, *blow.NOTES, ROLL_NOTE),
    voice=Voice(
        _tell,
        featured=lambda facts: facts.rule_set.name,
        relabeled=lambda facts: relabeled(facts.combat.hit_dials),
    ),
    pictures=Pictures(
        (Result("Win", Tone.GOOD, ("win",)), Result("Lose", Tone.BAD)), across="athletics"
    ),
    advisor=best_play_map(
        _best_play,
        OneRingCombat,
        *("recovering", "turn_owed", "armor_damaged", "wounded"),
        *("foes_down", "foe_lost", "attacks_after", "rounds_held"),
    ),
    party_play=PartyPlay(
        OneRingCombat,
        ours=lambda table: table.rules,
        wounded="Wounded",
        example="Dwarf in mail: 2 goblins; Elf scout: 2 goblins; Dale swordsman: a goblin;"
        " Hobbit: an orc captain",
        tactics=("stance", "change_stance", "hope_points", "endurance", "wounded"),
        helping="A helper attacks as in his own fight, with any Hope and changes of stance, and"
        " may be Weary. Foes listed against a rearward hero are those who shoot at him, and no"
        " others come to him while a hero in another stance stands.",
        postures={"stance": CLOSE_STANCES},
        take_an_article=presets.HEROES,
        is_out_of_reach=lambda hero: hero.stance not in CLOSE_STANCES,
        before_it=("foes", "hope_points", "stance", "change_stance"),
    ),
    trial=Trial(
        book=Contender("The book", "book"),
        text=Contender("v1.0", "v10"),
        others=(Contender("v0.9", "v09"),),
        crowd="foes",
        choices={way.label: (way.name,) for way in ways_of("v10")},
        circumstances=(
            in_company(3),
            Circumstance(
                "with_tactics",
                "With stances and 2 Hope",
                {"change_stance": True, "hope_points": 2},
                "with stances and Hope",
                "with a fixed stance and no Hope",
                is_slow=True,
            ),
            Circumstance(
                "over_a_day",
                "Over three fights, resting 5",
                {"fights": 3, "rest": 5},
                "over a day",
                "in one fight",
            ),
        ),
    ),
)
