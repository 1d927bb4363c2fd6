"""The inputs of Kloane War Knights. They are the final numbers on the sheet."""

from rules_explorer.question.inputs import Choice, DiceInput, Number, Side, Switch

FOE, SITUATION, TABLE = Side.FOE, Side.SITUATION, Side.TABLE

ATTACK_BONUS = Number("attack_bonus", "Attack bonus", 3, -5, 15, skill=True)
DAMAGE = DiceInput("damage", "Damage, with bonuses", "2d8+3")
AC = Number("ac", "Armor Class", 16, 5, 28, skill=True)
HP = Number("hp", "Hit points", 14, 1, 60, skill=True)
RAZOR_AC = Number("razor_ac", "Armor Class owed to the razor", 1, 0, 3)
MOVE_SMALL_OBJECTS = Switch("move_small_objects", "Talent: move small objects", False)
WEAPON = DiceInput("weapon", "Weapon's own dice", "2d8")
OFF_HAND = DiceInput("off_hand", "Off-hand weapon's dice", "same", or_word="same")
ARMS = Choice(
    "arms", "Armed with", "razors", {"razors": "Beamrazors", "ordinary": "Ordinary weapons"}
)
LEVEL = Number("level", "Level", 3, 1, 10, skill=True)
PHY = Number("phy", "PHY modifier", 1, -3, 3, skill=True)
STYLE_BONUS = Number("style_bonus", "To-hit bonus of a form or specialty", 0, 0, 4, skill=True)
STYLE_DAMAGE = Number("style_damage", "Damage bonus of a form or specialty", 0, 0, 6, skill=True)
WAY_OF_BALANCE = Switch("way_of_balance", "Using the Way of Balance", False)
MULTIPLE_ATTACKS = Switch("multiple_attacks", "Has multiple attacks", False)
SPECIALIST = Switch("specialist", "Soldier with a specialty weapon", False)

FOE_AC = Number("foe_ac", "Foe's Armor Class", 12, 5, 28, side=FOE)
FOE_BONUS = Number("foe_bonus", "Foe's attack bonus", 1, -5, 15, side=FOE)
FOE_DAMAGE = DiceInput("foe_damage", "Foe's damage", "1d6", side=FOE)
FOE_HP = Number("foe_hp", "Each foe's hit points", 5, 1, 30, side=FOE)
FOES = Number("foes", "Foes", 4, 1, 30, side=FOE)
FOES_PSYCHIC = Switch("foes_psychic", "The foes are psychics", False, side=FOE)
SAVE = Number("save", "Foe's AGI save needs", 13, 2, 20, side=FOE)
TARGET = Choice(
    "target",
    "The target is",
    "ordinary",
    {"ordinary": "Ordinary", "heroic": "A psychic or player character"},
    side=FOE,
)

FOES_ON_ALLY = Number("foes_on_ally", "Foes on your ally", 2, 0, 15, side=SITUATION)
ALLY_AC = Number("ally_ac", "Ally's Armor Class", 12, 5, 28, side=SITUATION)
FIRST = Choice("first", "First to strike", "foes", {"foes": "Foes", "hero": "You"}, side=SITUATION)

MOB_RULE = Switch("mob_rule", "The mob rule is in use", True, side=TABLE)
JOIN_MOB = Switch("join_mob", "Foes drawn off an ally join the mob on you", True, side=TABLE)

INCOMING = (AC, FOE_BONUS, FOE_DAMAGE)
OUTGOING = (ATTACK_BONUS, FOE_AC, DAMAGE)
