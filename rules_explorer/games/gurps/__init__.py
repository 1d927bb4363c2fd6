"""A GURPS campaign's Defense page."""

from rules_explorer.games.game import Game, Questions
from rules_explorer.games.gurps import presets
from rules_explorer.question.inputs import Input
from rules_explorer.question.records import inputs_of

QUESTIONS = Questions(
    {
        "gurps.defense": "defense",
        "gurps.attack": "attack",
        "gurps.round": "round",
        "gurps.protect": "protect",
        "gurps.riposte": "riposte",
        "gurps.survival": "survival",
    }
)
_WEAPON = {
    "weapon_divisor": "armor_divisor",
    "weapon_type": "damage_type",
    "weapon_damage": "damage",
}


def _own_damage() -> list[Input]:
    from rules_explorer.games.gurps.fighters import OwnDamage  # other games start without it

    return inputs_of(OwnDamage)


GURPS = Game(
    "gurps",
    "GURPS",
    "The Defense page is from a campaign wiki for GURPS, Steve Jackson Games' system."
    " Base rules come from public play aids; the fourth edition setting is not the whole rulebook.",
    QUESTIONS,
    presets.HEROES,
    presets.FOES,
    handout={
        "gurps.defense": presets.BLOWS,
        "gurps.attack": presets.FOES,
        "gurps.round": {f"{n} attackers of skill 14": {"attackers": n} for n in (2, 3, 4)},
        "gurps.protect": {f"Friend's defense {n}": {"friend_defense": n} for n in (6, 9, 12)},
    },
    as_foe={"weapon_skill": "attack_skill", **_WEAPON},
    own_in_a_heros_row={foe: own for own, foe in _WEAPON.items()},
    unasked=_own_damage,
)
