"""One hit, and each way of taking it."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from rules_explorer.games.one_ring import QUESTIONS
from rules_explorer.games.one_ring.dials import HitDials, RuleSet
from rules_explorer.games.one_ring.fighters import (
    Defenses, HeroState, Impact, Spirit, Stamina, Threat,
)  # fmt: skip
from rules_explorer.games.one_ring.questions.wording import costs, endurance, relabeled, the_play
from rules_explorer.games.one_ring.rules import ways
from rules_explorer.games.one_ring.rules.dice import HOPE_NOTES, ROLL_NOTE
from rules_explorer.games.one_ring.rules.hit import Hit, endurance_lost
from rules_explorer.games.one_ring.rules.ways import WAYS, Way, added_way, every_way, played_under
from rules_explorer.rules import (
    Added, Aim, BreakEven, Calculator, Chance, FirstAction, Form, Mean, Node, Odds, Option,
    Overview, Pictures, Result, Tone, Verdict, Voice, record,
)  # fmt: skip
from rules_explorer.rules.words import closeness, contest, said, to_the_aim


@record()
class HitAtTheTable:
    defenses: Defenses
    stamina: Stamina
    spirit: Spirit
    state: HeroState
    threat: Threat
    hit_dials: HitDials
    rule_set: RuleSet

    @property
    def hit(self) -> Hit:
        now = self.spirit.at(self.stamina)
        return Hit.on(self.defenses, self.state, now, self.threat, self.hit_dials)


@record()
class OneHit(HitAtTheTable):
    impact: Impact


class HasAHit(Protocol):
    @property
    def hit(self) -> Hit: ...
    @property
    def rule_set(self) -> RuleSet: ...


HitFacts = TypeVar("HitFacts", bound=HasAHit)


def take_hit(way: Way, facts: OneHit) -> Node:
    return way.attempt(facts.hit).then(partial(endurance_lost, facts.impact.loss))


WayRule = Callable[[Way, HitFacts], Node | FirstAction]


def an_option_for_each_way(rule: WayRule[HitFacts]) -> list[Option[HitFacts]]:
    return [_option(rule, way) for way in WAYS.values()]


def for_an_added_way(rule: WayRule[HitFacts]) -> Callable[[Added], Option[HitFacts]]:
    return lambda added: _option(rule, added_way(added))


def _option(rule: WayRule[HitFacts], way: Way) -> Option[HitFacts]:
    return Option(
        way.name,
        way.label,
        partial(rule, way),
        price=lambda facts: way.price_under(facts.hit.dials).told,
        in_play=lambda facts: way.rule_set in ("", facts.rule_set.name),
    )


def the_trade(facts: HasAHit, odds: Odds, aim: Aim, *, opening: str) -> Verdict:
    """What each way saves and costs. Only for an aim that was picked is one of them named."""
    figures, full = odds.figures, odds.figures["stand"]["loss"]
    known = every_way(facts.hit.dials.house)

    def account(way: str) -> str:
        saved = full - figures[way]["loss"]
        saves = f"saves {endurance(saved)}" if saved else "saves nothing"
        return f"{known[way].label} {saves}; it {costs(figures[way])}"

    ways = [option.name for option in odds.contenders if option.name != "stand"]
    if odds.calculator.picks_for(aim):
        found = contest(odds, aim)
        ways.sort(key=lambda way: way != found.best.name)
        headline = to_the_aim(odds, aim, the_play(known[found.best.name], facts.hit))
        told = said(headline, opening, *map(account, ways), closeness(found))
    elif any(figures[way]["loss"] < full for way in ways):
        told = said(f"{opening}, and saving any of it has a price", *map(account, ways))
    else:
        told = said(f"{opening}, and nothing can make it less", *map(account, ways))
    return told._replace(leads_to=QUESTIONS["one_ring.choice"])


def _tell(facts: OneHit, odds: Odds, aim: Aim) -> Verdict:
    return the_trade(facts, odds, aim, opening=f"Standing costs all {facts.impact.loss} Endurance")


FIGURES = (
    Chance("halved", "Halved"),
    Mean("loss", "Endurance lost", better="lower"),
    Chance("off_balance", "Lose a turn", better="lower"),
    Chance("armor_breaks", "Armor breaks", better="lower"),
)


AIMS = (
    Overview("weigh", "see the trade", ("loss",)),
    Aim("lose_least", "lose the least Endurance", ("loss", "off_balance", "armor_breaks")),
    Aim("keep_turn", "keep your turn", ("off_balance", "loss", "armor_breaks")),
    Aim("spare_armor", "spare your armor", ("armor_breaks", "loss", "off_balance")),
)
RESULTS = (
    Result("Halved, lose a turn", Tone.FAIR, ("halved", "off_balance")),
    Result("Saved, but armor breaks", Tone.POOR, ("halved", "armor_breaks")),
    Result("Halved", Tone.GOOD, ("halved",)),
    Result("Full loss, armor breaks", Tone.BAD, ("armor_breaks",)),
    Result("Full loss, lose a turn", Tone.POOR, ("off_balance",)),
    Result("Full loss", Tone.NEUTRAL),
)
SPENDS_HOPE = Chance("hope_spent", "Hope spent", better="lower")


CALCULATOR = Calculator[OneHit](
    "one_ring.hit",
    "I have been hit. How do I take it?",
    inputs=Form(OneHit).without("wounded"),
    main_inputs=("athletics", "armor", "weary", "loss", "attribute_level", "injury", "rules"),
    at_hand=("loss", "injury", "attribute_level", "weary"),
    options=an_option_for_each_way(take_hit),
    plays=lambda facts: played_under(facts.rule_set.name),
    option_for=for_an_added_way(take_hit),
    figures=(*FIGURES, SPENDS_HOPE),
    aims=AIMS,
    notes=(*ways.NOTES, ROLL_NOTE, *HOPE_NOTES),
    voice=Voice(_tell, saves_over="stand", relabeled=lambda facts: relabeled(facts.hit.dials)),
    pictures=Pictures(
        results=RESULTS,
        across="injury",
        formula_in=("armor", "injury"),
        down="armor",
        break_evens=(
            BreakEven(
                "Knockback works on more hits than absorbing",
                "knockback",
                "absorb",
                "halved",
                unknown="k",
                meaning="the chance that knockback works",
                input="athletics",
                cases={"without Hope": {"hope": 0, "great_keeps_balance": False}},
            ),
        ),
    ),
)
