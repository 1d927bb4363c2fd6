"""The inputs of GURPS."""

from rules_explorer.question.inputs import Choice, DiceInput, Number, Side, Switch

FOE, SITUATION, TABLE = Side.FOE, Side.SITUATION, Side.TABLE

SPEED = Number("speed", "Basic Speed", 5.5, 1, 14, step=0.25, skill=True)
WEAPON = Choice(
    "weapon",
    "Parrying with",
    "ordinary",
    {
        "ordinary": "An ordinary weapon",
        "knife": "A knife",
        "staff": "A quarterstaff",
        "fencing": "A fencing weapon",
        "karate": "Karate or Judo",
        "boxing": "Boxing",
        "none": "Nothing",
    },
)
WEAPON_SKILL = Number("weapon_skill", "Weapon skill", 14, 3, 30, skill=True)
SHIELD_SKILL = Number("shield_skill", "Shield skill", 12, 0, 30, skill=True, help="0: no shield.")
SHIELD_DB = Number("shield_db", "Shield's Defense Bonus", 0, 0, 3, help="Fourth edition only.")
ACROBATICS = Number("acrobatics", "Acrobatics", 0, 0, 25, skill=True, help="0: untrained.")
BONUS = Number("bonus", "Bonus to all defenses", 0, 0, 4, skill=True, help="Combat Reflexes is 1.")
ENHANCED_PARRY = Number("enhanced_parry", "Enhanced Parry", 0, 0, 3, skill=True)
ENCUMBRANCE = Number("encumbrance", "Encumbrance level", 0, 0, 4)
HEARING = Number("hearing", "Hearing", 10, 3, 25, skill=True)
HP = Number("hp", "Hit Points", 12, 1, 100, skill=True)
HP_LOST = Number("hp_lost", "HP lost", 0, 0, 600, at_most=(6, "hp"))
FP = Number("fp", "Fatigue Points", 10, 1, 100, skill=True)
FP_LOST = Number("fp_lost", "FP lost", 0, 0, 300, at_most=(3, "fp"))
RIDING = Number("riding", "Riding", 12, 3, 25, skill=True)
DR = Number("dr", "Damage Resistance", 2, 0, 20, skill=True, help="Add the DR of a shield.")
ST = Number("st", "ST", 10, 1, 40, skill=True)
DX = Number("dx", "Best of DX, Acrobatics, Judo", 10, 3, 25, skill=True)
HT = Number("ht", "HT", 11, 3, 25, skill=True)
WILL = Number("will", "Will", 10, 3, 25, skill=True)
MOVE = Number("move", "Move", 5, 0, 30)
PERK = Switch("perk", "Sacrificial perk, Shield Wall or Teamwork", False)
WEAPONS = Number("weapons", "Weapons to parry with", 1, 1, 2)

ATTACK = Choice(
    "attack",
    "Kind of attack",
    "melee",
    {
        "melee": "Melee weapon",
        "unarmed": "Unarmed",
        "flail": "Flail",
        "thrown": "Thrown weapon",
        "small_thrown": "Small thrown weapon",
        "missile": "Arrow or sling",
        "bullet": "Bullet",
    },
    side=FOE,
)
ATTACK_SKILL = Number("attack_skill", "Attacker's skill", 14, 3, 30, side=FOE)
DAMAGE = DiceInput("damage", "Damage", "2d+1", side=FOE)
DAMAGE_TYPE = Choice(
    "damage_type",
    "Damage type",
    "crushing",
    {"crushing": "Crushing", "cutting": "Cutting", "impaling": "Impaling"},
    side=FOE,
)
WEIGHT_RATIO = Number(
    "weight_ratio", "Its weight ÷ your weapon's", 1, 1, 10, step=0.5, between_steps=True, side=FOE
)
ATTACKERS = Number("attackers", "Attackers", 3, 1, 8, side=FOE)
FOE_DEFENSE = Number("foe_defense", "Foe's defense score", 10, 3, 25, side=FOE)
FOE_USES = Choice(
    "foe_uses",
    "Foe defends with",
    "same",
    {"same": "What you parried", "other": "Something else"},
    side=FOE,
)

DIRECTION = Choice(
    "direction",
    "Attacked from",
    "front",
    {
        "front": "The front",
        "shield_side": "Your shield side",
        "weapon_side": "Your weapon side",
        "back": "Behind, and you know it",
        "surprise": "Behind, by surprise",
    },
    side=SITUATION,
)
HEIGHT = Number("height", "Feet above the attacker", 0, -6, 6, side=SITUATION)
UNSEEN = Switch("unseen", "You cannot see the attacker", False, side=SITUATION)
CLOSE_COMBAT = Switch("close_combat", "Close combat", False, side=SITUATION)
READY = Switch("ready", "Your weapon is ready", True, side=SITUATION)
MOUNTED = Switch("mounted", "You are mounted", False, side=SITUATION)
MODIFIER = Number(
    "modifier", "Other modifier", 0, -10, 10, side=SITUATION, help="Bad footing, distraction…"
)
PARRIES = Number("parries", "Earlier parries this round", 0, 0, 4, side=SITUATION)
BLOCKS = Number("blocks", "Earlier blocks this round", 0, 0, 4, side=SITUATION)
FOOTWORK = Choice(
    "footwork",
    "Footwork",
    "none",
    {"none": "Stay", "retreat": "Retreat", "sideslip": "Sideslip", "slip": "Slip", "drop": "Drop"},
    side=SITUATION,
)
FRIEND_DEFENSE = Number("friend_defense", "Your friend's defense", 8, 0, 25, side=SITUATION)
TURNS = Number("turns", "Turns", 3, 1, 20, side=SITUATION)
CAN_RETREAT = Switch("can_retreat", "Room to retreat", True, side=SITUATION)

EDITION = Choice(
    "edition",
    "Base scores",
    "house",
    {"house": "As written, with no +3", "4e": "Fourth edition"},
    side=TABLE,
    help="Fourth edition: its base scores with the page's other rules, not the whole rulebook.",
)
HALVE_LAST = Switch("halve_last", "Halve a hurt Dodge after its modifiers", False, side=TABLE)
REPEAT_DEFENSES = Switch("repeat_defenses", "Allow repeat blocks and parries", True, side=TABLE)
BLOCK_STOPS = Switch("block_stops", "A Sacrificial Block stops the blow", False, side=TABLE)

CONDITION = (HP, HP_LOST, FP, FP_LOST)
DEFENDER = (
    *(SPEED, WEAPON, WEAPON_SKILL, SHIELD_SKILL, SHIELD_DB, ACROBATICS, BONUS, ENHANCED_PARRY),
    *(ENCUMBRANCE, HEARING, *CONDITION, RIDING, MOVE, EDITION, HALVE_LAST, REPEAT_DEFENSES),
)
SURROUNDINGS = (ATTACK, DIRECTION, HEIGHT, UNSEEN, CLOSE_COMBAT, READY, MOUNTED, MODIFIER)
THIS_BLOW = (PARRIES, BLOCKS, WEIGHT_RATIO)
SHARED = (*DEFENDER, *SURROUNDINGS, *THIS_BLOW, FOOTWORK)
