"""A GURPS campaign's Defense page."""

from rules_explorer.games.gurps import presets
from rules_explorer.games.gurps.left_out import ASKS, SCOPES
from rules_explorer.games.gurps.sheet import SHEET
from rules_explorer.games.gurps.topics import AT_THE_TABLE, EXTRA_DR, TOPICS
from rules_explorer.rules import Game, Questions

QUESTIONS = Questions(
    __name__,
    {
        "gurps.defense": "defense",
        "gurps.attack": "attack",
        "gurps.round": "round",
        "gurps.duel": "whole_duel",
        "gurps.protect": "protect",
        "gurps.riposte": "riposte",
        "gurps.survival": "survival",
    },
)
_WEAPON = {
    "weapon_divisor": "armor_divisor",
    "weapon_type": "damage_type",
    "weapon_damage": "damage",
}
_WITH_FOE_IN_FRONT = (
    *("speed", "weapon", "shield_skill", "shield_db", "shield_dr", "acrobatics", "bonus"),
    *("enhanced_parry", "enhanced_dodge", "enhanced_block", "encumbrance", "hp", "ht", "dr"),
    *("high_pain_threshold", "weapon_weight", "unbalanced"),
    *EXTRA_DR,
)
AS_FOE = {
    "weapon_skill": "attack_skill",
    "weapon_attack": "attack",
    **_WEAPON,
    **{name: f"foe_{name}" for name in _WITH_FOE_IN_FRONT},
}
_AS_ALLY = {name: name.replace("weapon", "ally") for name in ("weapon_skill", *_WEAPON)}

GAME = Game(
    "gurps",
    "GURPS",
    "The Defense page is from a campaign wiki for GURPS, Steve Jackson Games' system."
    " Base rules come from public play aids; the fourth edition setting is not the whole rulebook.",
    QUESTIONS,
    presets.HEROES,
    presets.FOES,
    sheet=SHEET,
    topics=TOPICS,
    scopes=SCOPES,
    asks=ASKS,
    replaceable=("dodge", "block", "parry"),
    at_the_table=AT_THE_TABLE,
    handout=presets.handout,
    as_foe=AS_FOE,
    own_in_a_heros_row={foe: own for own, foe in _WEAPON.items()},
    as_ally=_AS_ALLY,
    either_side=True,
    once_notes=frozenset(("first", "deceptive", "knockdown_ends", "foe_can_retreat")).union(
        (f"foe_{name}" for name in _WITH_FOE_IN_FRONT),
        ("high_pain_threshold", "weapon_weight", "foes", "allies", *_AS_ALLY.values()),
        ("unbalanced", "has_attacked", "weapon_attack"),
    ),
)
