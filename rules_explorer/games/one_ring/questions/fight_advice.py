"""How to take each hit in a whole fight: the map, and the rule of thumb."""

from collections.abc import Callable

from rules_explorer import progress
from rules_explorer.fight.advice import Advice, Coach
from rules_explorer.fight.engine import solve_all
from rules_explorer.fight.habit import Cues
from rules_explorer.fight.model import NO_LIMIT, Fight, Play, Position
from rules_explorer.fight.solution import Dilemma
from rules_explorer.games.one_ring.fight import Battle, HeroCondition, OneRingFight
from rules_explorer.games.one_ring.rules.blow import attack_roll, foes_swing
from rules_explorer.games.one_ring.rules.ways import WAYS, order_of, ways_of
from rules_explorer.question.fights import Advisor
from rules_explorer.question.inputs import Given
from rules_explorer.question.records import Form, number, read, record, switch
from rules_explorer.rolls.tree import Outcome


@record()
class Moment:
    """The point in the fight that the map is drawn for."""

    recovering: bool = switch("Recovering", False, name="now_recovering")
    armor_damaged: bool = switch("Armor damaged", False, name="now_armor_damaged")
    wounded: bool = switch("Wounded", False, name="now_wounded")
    foes_down: int = number("Foes down", 0, 0, 3, name="now_foes_down")
    foe_lost: int = number("Nearest foe has lost", 0, 0, 89, name="now_foe_lost")
    attacks_after: int = number("Attacks to come this round", 0, 0, 3, name="now_attacks_after")
    rounds_held: int = number("Rounds held so far", 0, 0, 9, name="now_rounds_held")


LABELS = {name: (way.label, hue) for hue, (name, way) in enumerate(WAYS.items())}


def rule_of_thumb(facts: OneRingFight) -> str:
    habit = Coach(_best_play(facts)).habit(_cues(facts))
    orders = {way: order_of(way, facts.turns.hit_dials) for way in WAYS}
    return habit.in_words(orders, simplest="stand")


def _best_play(facts: OneRingFight) -> Fight[HeroCondition]:
    return facts.played(Play(ways_of(facts.rule_set.name)))


def advise(facts: OneRingFight, settings: Given) -> Advice:
    blows, moment = blows_of(facts), read(Moment, settings)
    positions = [_position(facts, moment, left) for left in range(1, facts.stamina.endurance + 1)]
    with progress.stage(0, 0.7):
        coach = Coach(_best_play(facts).knowing(positions))
    habit = coach.habit(_cues(facts))
    with progress.stage(0.7, 0.8):
        (standing,) = solve_all([facts.played(Play(("stand",)))], exact=False)
    with progress.stage(0.8, 1):
        worth = coach.worth_of(habit, standing.chance("win"), "always standing")
    tips = {
        (str(position.you), _blow_label(blow)): coach.tip(Dilemma(position, blow))
        for blow in blows
        for position in positions
    }
    return Advice("Your Endurance", "Size of the blow", tips, LABELS, worth)


def blows_of(facts: Battle) -> list[Outcome]:
    turns = facts.turns
    outcomes = attack_roll(foes_swing(turns.foe_weapon, turns.threat, turns.footing)).outcomes()
    hits = [outcome for outcome in outcomes if outcome["hit"]]
    return sorted(hits, key=lambda blow: (blow["blow"], blow["pierced"]))


def _blow_label(blow: Outcome) -> str:
    return f"{blow['blow']} / piercing" if blow["pierced"] else str(blow["blow"])


def _position(facts: OneRingFight, moment: Moment, endurance: int) -> Position[HeroCondition]:
    """A moment beyond this fight's limits is read as the last one within them."""
    standing = max(1, facts.foes.count - moment.foes_down)
    nearest = max(1, facts.foes.endurance - moment.foe_lost)
    turn = max(1, standing - moment.attacks_after)
    # A recovering hero has spent the lost turn, unless an earlier blow of this round cost it.
    owed = 1 if moment.recovering and turn > 1 else 0
    return Position(
        HeroCondition(moment.wounded, moment.armor_damaged, owed, moment.recovering),
        you=endurance,
        foes=(standing - 1) * facts.foes.endurance + nearest,
        turn=turn,
        rounds_left=max(1, facts.hold_out - moment.rounds_held) if facts.hold_out else NO_LIMIT,
    )


def _cues(facts: OneRingFight) -> Cues:
    def leaves_at_most(left: int) -> Callable[[Dilemma], bool]:
        return lambda now: now.position.you - now.seen["blow"] <= left

    def at_least(size: int) -> Callable[[Dilemma], bool]:
        return lambda now: now.seen["blow"] >= size

    def tires(now: Dilemma) -> bool:
        return now.position.you > facts.stamina.fatigue >= now.position.you - now.seen["blow"]

    def hero(now: Dilemma) -> HeroCondition:
        condition: HeroCondition = now.position.condition
        return condition

    larger_sizes = sorted({blow["blow"] for blow in blows_of(facts)})[1:]
    return {
        "when the full blow would put you out": leaves_at_most(0),
        "when the full blow would make you Weary": tires,
        "when the blow pierces": lambda now: bool(now.seen["pierced"]),
        "when your next turn is already lost": lambda now: hero(now).turns_owed > 0,
        "while you are not recovering": lambda now: not hero(now).recovering,
        "in the last round to hold out": lambda now: now.position.rounds_left == 1,
        **{f"on a blow of {size} or more": at_least(size) for size in larger_sizes},
        **{
            f"when the full blow would leave you {left} or less": leaves_at_most(left)
            for left in range(3, facts.stamina.endurance, 4)
        },
    }


ADVISOR = Advisor(advise, Form(Moment))
