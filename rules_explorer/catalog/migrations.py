"""What stored files, links and browsers may still hold, as it is named now. No game knows of it."""

from collections.abc import Mapping
from typing import NamedTuple

from rules_explorer.catalog.game import Game
from rules_explorer.dice.notation import as_a_difference
from rules_explorer.question.inputs import DiceInput, Value, plain_name


class Former(NamedTuple):
    """An input that is gone: the one that took its place, and what each old value comes to."""

    successor: str
    meanings: Mapping[str, Value]


_TARGET = Former(
    "foes_psychic", {"ordinary": False, "heroic": True, "a_psychic_or_player_character": True}
)
_FORMER = {"kloane": {"target": _TARGET, "the_target_is": _TARGET}}
"""Of party file 1 and share link 1, by the name or the label that they had."""

_RENAMED_IN_A_FIGHT = {"foes_shock": "foe_shock"}
"""Corrections by hand, in the fights that were stored beside party file 3."""

_NEWER_THAN_PARTY_FILE_1 = {
    "one_ring": """
        pierces wounded turn_owed attacks_left foe_endurance_lost hope_points change_stance fights
        rest allies ally_skill ally_body ally_stance ally_damage ally_edge ally_injury great_size
        """,
    "gurps": """
        first deceptive knockdown_ends high_pain_threshold weapon_weight unbalanced has_attacked
        weapon_attack foes allies ally_skill ally_damage ally_type ally_divisor foe_can_retreat
        foe_speed foe_weapon foe_shield_skill foe_shield_db foe_shield_dr foe_acrobatics foe_bonus
        foe_enhanced_parry foe_enhanced_dodge foe_enhanced_block foe_encumbrance foe_hp foe_ht
        foe_dr foe_high_pain_threshold foe_weapon_weight foe_unbalanced foe_extra_dr_crushing
        foe_extra_dr_cutting foe_extra_dr_impaling foe_extra_dr_piercing foe_extra_dr_burning
        """,
    "kloane": """
        hands own_save foe_attacks disarming foes_disarm spare_weapons allies ally_bonus ally_damage
        ally_cleaves ally_hp
        """,
}


def may_have_been_a_note(game: Game, name: str) -> bool:
    """Whether a file may be older than this input, and use its heading for something else."""
    return name in _NEWER_THAN_PARTY_FILE_1.get(game.name, "").split()


def former_input(game: Game, name: str) -> Former | None:
    return _FORMER.get(game.name, {}).get(plain_name(name))


def upgraded(game: Game, name: str, value: Value) -> tuple[str, Value]:
    """A stored input and its value, as they are now."""
    former, meant = former_input(game, name), plain_name(str(value))
    if former and meant in former.meanings:
        return former.successor, former.meanings[meant]
    if isinstance(game.inputs.get(name), DiceInput) and isinstance(value, str):
        return name, as_a_difference(value)
    return name, value


def all_upgraded(game: Game, values: Mapping[str, Value]) -> dict[str, Value]:
    return dict(upgraded(game, name, value) for name, value in values.items())


def upgraded_in_a_fight(name: str) -> str:
    return _RENAMED_IN_A_FIGHT.get(name, name)
