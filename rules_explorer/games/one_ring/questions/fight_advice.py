"""How to take each hit in a whole fight: the map, and the rule of thumb."""

from dataclasses import replace

from rules_explorer.games.one_ring.fight import (
    CLOSE_STANCES, HOW_TO_TAKE_IT, WHICH_STANCE, Engagement, Footing, OneRingFight, best_play,
)  # fmt: skip
from rules_explorer.games.one_ring.fighters import HeroState
from rules_explorer.games.one_ring.rules.blow import BLOW, HIT, PIERCED, FoesAttack, foes_attack
from rules_explorer.games.one_ring.rules.hit import ARMOR_BREAKS
from rules_explorer.games.one_ring.rules.protection import WOUNDED
from rules_explorer.games.one_ring.rules.ways import every_way
from rules_explorer.rules import (
    HALVED, Advice, Advisor, Cue, DecisionState, Fight, Form, Given, House, Input, Outcome, Play,
    Side, State, Whose, chance_in, coach_for, mirror, number, read, record,
)  # fmt: skip
from rules_explorer.rules.rolls import KEEP_HOPE, SPEND_HOPE, WHETHER_TO_HOPE, at_stake

_ON_THE_MAP = {"recovering": "Recovering", "armor_damaged": "Armor damaged", "wounded": "Wounded"}


def _on_the_map(own: Input) -> Input | None:
    label = _ON_THE_MAP.get(own.name)
    return replace(own, name=f"now_{own.name}", label=label, side=Side.SITUATION) if label else None


@record()
class MappedBlow:
    """The point in the fight that the map is drawn for."""

    hero: HeroState = mirror(HeroState, _on_the_map)
    foes_down: int = number("Foes down", 0, 0, 3, name="now_foes_down")
    foe_lost: int = number("Nearest foe has lost", 0, 0, 89, name="now_foe_lost")
    attacks_after: int = number("Attacks to come this round", 0, 0, 3, name="now_attacks_after")
    rounds_held: int = number("Rounds held so far", 0, 0, 9, name="now_rounds_held")


def labels_of(facts: Engagement) -> dict[str, tuple[str, int]]:
    ways = every_way(facts.rules.hit_dials.house).values()
    return {way.name: (way.label, hue) for hue, way in enumerate(ways)}


def rule_of_thumb(facts: OneRingFight) -> str:
    thumb = coach_for(_best_play(facts)).rule_of_thumb(_cues(facts))
    dials = facts.rules.hit_dials
    orders = {
        **{stance: f"attack in {stance} stance" for stance in CLOSE_STANCES},
        SPEND_HOPE: SPEND_HOPE,
        KEEP_HOPE: "spend no Hope",
        **{
            name: way.order + way.price_under(dials).order
            for name, way in every_way(dials.house).items()
        },
    }
    # That he has a point left goes without saying.
    habits = (
        h._replace(always_allowed=h.always_allowed | {SPEND_HOPE}) for h in thumb.habits.values()
    )
    told = " ".join(filter(None, [*(habit.in_words(orders) for habit in habits), thumb.shortfall]))
    return told.replace("Spend Hope every time", "Spend Hope whenever it changes a roll")


def _best_play(facts: OneRingFight) -> Fight[Footing]:
    return facts.played(best_play(facts.rule_set.name))


def advise(facts: OneRingFight, settings: Given) -> Advice:
    fight, moment = _best_play(facts), read(MappedBlow, settings)
    states = [_state(fight, moment, left) for left in range(1, facts.stamina.endurance + 1)]
    coach = coach_for(fight.knowing(states))
    thumb = coach.rule_of_thumb(_cues(facts))
    standing = chance_in(facts.played(Play(always=("stand",))))
    tips = {
        (str(state.you), _blow_label(blow)): coach.tip(now)
        for blow in blows_of(facts)
        for state in states
        if coach.point(now := DecisionState(state, HOW_TO_TAKE_IT, blow))
    }
    worth = coach.worth_of(thumb, standing, "always standing")
    return Advice("Your Endurance", "Size of the blow", tips, labels_of(facts), worth)


def blows_of(facts: Engagement) -> list[Outcome]:
    attack = FoesAttack(weapon=facts.foe.weapon, threat=facts.foe.threat, hero=facts.hero.posture)
    house = facts.rules.hit_dials.house if facts.rule_set.name == "v10" else House()
    outcomes = foes_attack(attack, house).outcomes()
    hits = [outcome for outcome in outcomes if outcome[HIT]]
    return sorted(hits, key=lambda blow: (blow[BLOW], blow[PIERCED]))


def _blow_label(blow: Outcome) -> str:
    return f"{blow[BLOW]} / piercing" if blow[PIERCED] else str(blow[BLOW])


def _state(fight: Fight[Footing], moment: MappedBlow, endurance: int) -> State[Footing]:
    """A moment beyond this fight's limits is read as the last one within them."""
    foes, start, hero = fight.foes.fighters, fight.condition, moment.hero
    down = min(moment.foes_down, len(foes) - 1)
    attacker = max(down, len(foes) - 1 - moment.attacks_after)
    hero = replace(
        start,
        wounded=hero.wounded or start.wounded,
        armor_damaged=hero.armor_damaged or start.armor_damaged,
        recovering=hero.recovering,
        # A recovering hero has spent the lost turn, unless an earlier blow of this round cost it.
        turns_owed=int(hero.recovering and attacker > down),
    )
    return fight.state(
        condition=hero,
        you=endurance,
        foes=(len(foes) - down) * foes[0].points - min(moment.foe_lost, foes[0].points - 1),
        whose=Whose(True, attacker),
        rounds=max(1, fight.hold_out - moment.rounds_held),
    )


def _cues(facts: OneRingFight) -> dict[str, list[Cue]]:
    return {
        WHICH_STANCE: _stance_cues(facts),
        WHETHER_TO_HOPE: _hope_cues(facts),
        HOW_TO_TAKE_IT: _hit_cues(facts),
    }


def _stance_cues(facts: OneRingFight) -> list[Cue]:
    def with_at_most(left: int) -> Cue:
        return Cue(f"at {left} Endurance or less", lambda now: now.state.you <= left)

    fatigue, each = facts.stamina.fatigue, facts.foes.endurance
    return [
        Cue("while you are Weary", lambda now: now.state.you <= fatigue),
        Cue("once you are Wounded", lambda now: now.state.condition.wounded),
        Cue("while several foes stand", lambda now: now.state.foes > each),
        Cue("against the last foe", lambda now: now.state.foes <= each),
        Cue("while you have Hope", lambda now: sum(now.state.counters) > 0),
        *map(with_at_most, range(4, facts.stamina.endurance, 4)),
    ]


def _hope_cues(facts: OneRingFight) -> list[Cue]:
    def saves(now: DecisionState[Footing]) -> bool:
        return now.seen[at_stake(HALVED)] > 0

    def spares_a_wound(now: DecisionState[Footing]) -> bool:
        return now.seen[at_stake(WOUNDED)] < 0

    damage = facts.hero.weapon.damage
    last_fight = Cue("in the day's last fight", lambda now: now.state.ahead.later_fights == 0)
    return [
        Cue("when it would turn a miss into a hit", lambda now: now.seen[at_stake(HIT)]),
        Cue("when it would land a great hit", lambda now: now.seen[at_stake(BLOW)] > damage),
        Cue("when it would land a piercing blow", lambda now: now.seen[at_stake(PIERCED)]),
        Cue("when it would avoid a Wound", spares_a_wound),
        Cue(
            "when it would avoid a second Wound",
            lambda now: spares_a_wound(now) & now.state.condition.wounded,
        ),
        Cue("when it would lessen a blow", saves),
        Cue(
            "when it would lessen a blow that puts you out",
            lambda now: saves(now) & (now.state.you <= now.seen[BLOW]),
        ),
        Cue("when it would save your armor", lambda now: now.seen[at_stake(ARMOR_BREAKS)] < 0),
        *([last_fight] if facts.day.fights > 1 else []),
    ]


def _hit_cues(facts: OneRingFight) -> list[Cue]:
    def leaves_at_most(left: int, words: str) -> Cue:
        return Cue(words, lambda now: now.state.you - now.seen[BLOW] <= left)

    def at_least(size: int) -> Cue:
        return Cue(f"on a blow of {size} or more", lambda now: now.seen[BLOW] >= size)

    fatigue = facts.stamina.fatigue
    last_round = Cue("in the last round to hold out", lambda now: now.state.ahead.rounds == 1)
    return [
        leaves_at_most(0, "when the full blow would put you out"),
        Cue(
            "when the full blow would make you Weary",
            lambda now: (now.state.you > fatigue) & (now.state.you - now.seen[BLOW] <= fatigue),
        ),
        Cue("when the blow pierces", lambda now: now.seen[PIERCED]),
        Cue("when your next turn is already lost", lambda now: now.state.condition.turns_owed > 0),
        Cue("while you are not recovering", lambda now: not now.state.condition.recovering),
        *([last_round] if facts.hold_out else []),
        *map(at_least, sorted({blow[BLOW] for blow in blows_of(facts)})[1:]),
        *(
            leaves_at_most(left, f"when the full blow would leave you {left} or less")
            for left in range(3, facts.stamina.endurance, 4)
        ),
    ]


ADVISOR = Advisor(advise, Form(MappedBlow))
