"""The One Ring, first edition, with the Alternative Knockback house rules."""

from rules_explorer.games.one_ring import presets
from rules_explorer.games.one_ring.left_out import SCOPES
from rules_explorer.games.one_ring.sheet import SHEET
from rules_explorer.games.one_ring.topics import AT_THE_TABLE, TOPICS
from rules_explorer.rules import Game, Questions

QUESTIONS = Questions(
    __name__,
    {
        "one_ring.choice": "choice",
        "one_ring.hit": "hit",
        "one_ring.attack": "attack",
        "one_ring.fight": "whole_fight",
        "one_ring.roll": "roll",
    },
)
_WEAPON = {"weapon_damage": "damage", "weapon_edge": "edge", "weapon_injury": "injury"}
_AS_ALLY = {
    name: f"ally_{name.removeprefix('weapon_')}" for name in ("skill", "body", "stance", *_WEAPON)
}

GAME = Game(
    "one_ring",
    "The One Ring",
    "Alternative Knockback is by Michebugio (Cubicle 7 forum, 2014), who credits zedturtle,"
    " tomfish and Woodclaw. The base rules are those of the first edition, from public play aids.",
    QUESTIONS,
    presets.HEROES,
    presets.FOES,
    sheet=SHEET,
    topics=TOPICS,
    scopes=SCOPES,
    replaceable=("knockback", "absorb", "foes_attack", "your_attack"),
    at_the_table=AT_THE_TABLE,
    handout=presets.handout,
    as_foe={
        "endurance": "foe_endurance",
        "armor": "foe_armor",
        "parry": "foe_parry",
        "skill": "foe_skill",
        "weary": "foe_weary",
        "body": "attribute_level",
        **_WEAPON,
    },
    as_ally=_AS_ALLY,
    once_notes=frozenset(
        (
            *("pierces", "wounded", "turn_owed", "attacks_left", "foe_endurance_lost"),
            *("hope_points", "change_stance", "fights", "rest", "allies", *_AS_ALLY.values()),
        )
    ),
    own_in_a_heros_row={foe: own for own, foe in _WEAPON.items()},
)
