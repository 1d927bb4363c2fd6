"""The optional combat rules of Kloane War Knights."""

from rules_explorer.games.kloane import presets
from rules_explorer.games.kloane.damage import the_other_way
from rules_explorer.games.kloane.left_out import SCOPES
from rules_explorer.games.kloane.sheet import SHEET
from rules_explorer.games.kloane.topics import AT_THE_TABLE, TOPICS
from rules_explorer.rules import Former, Game, Questions

QUESTIONS = Questions(
    __name__,
    {
        "kloane.attack": "attack",
        "kloane.fumble": "fumble",
        "kloane.outnumbered": "outnumbered",
        "kloane.cleave": "cleave",
        "kloane.two_fisted": "two_fisted",
        "kloane.defend": "defend",
        "kloane.fight": "whole_fight",
    },
)
_TARGET = Former(
    "foes_psychic", {"ordinary": False, "heroic": True, "a_psychic_or_player_character": True}
)

GAME = Game(
    "kloane",
    "Kloane War Knights",
    "Kloane War Knights is © 2013 Jonathan Becker and Running Beagle Games, for X-Plorers,"
    " © 2009 Dave Bezio and Grey Area Games.",
    QUESTIONS,
    presets.HEROES,
    presets.FOES,
    sheet=SHEET,
    topics=TOPICS,
    scopes=SCOPES,
    implied=the_other_way,
    replaceable=("foes_attack", "your_attack"),
    at_the_table=AT_THE_TABLE,
    handout=presets.handout,
    as_foe={
        "hp": "foe_hp",
        "ac": "foe_ac",
        "attack_bonus": "foe_bonus",
        "damage": "foe_damage",
        "own_save": "save",
    },
    as_ally={"attack_bonus": "ally_bonus", "damage": "ally_damage"},
    once_notes=frozenset(
        (
            *("hands", "own_save", "foe_attacks", "disarming", "foes_disarm", "spare_weapons"),
            *("allies", "ally_bonus", "ally_damage", "ally_cleaves", "ally_hp"),
        )
    ),
    former=dict.fromkeys(("target", "the_target_is"), _TARGET),
)
