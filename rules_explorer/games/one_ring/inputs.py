"""The inputs of The One Ring."""

from rules_explorer.question.inputs import Choice, Number, Side, Switch

FOE, SITUATION, TABLE = Side.FOE, Side.SITUATION, Side.TABLE
EDGE_HELP = "The lowest Feat die that pierces. At 11 only the icon does."

DICE = Number("dice", "Skill dice", 2, 0, 8, skill=True)
BONUS = Number("bonus", "Bonus to the total", 0, -6, 12)
HOPE = Number("hope", "Attribute that Hope adds", 0, 0, 12, help="0 if you will not spend Hope.")
WEARY = Switch("weary", "Weary", False)
ATHLETICS = Number("athletics", "Athletics", 2, 0, 6, skill=True)
ARMOR = Number("armor", "Armor dice", 3, 0, 6, skill=True)
HELM = Number("helm", "Helm", 0, 0, 6, skill=True)
RECOVERING = Switch("recovering", "Recovering from knockback", False)
ARMOR_DAMAGED = Switch("armor_damaged", "Armor already damaged", False)
STANCE = Choice(
    "stance", "Stance", "open", {"forward": "Forward", "open": "Open", "defensive": "Defensive"}
)
PARRY = Number("parry", "Parry, with shield", 5, 0, 14, skill=True)
ENDURANCE = Number("endurance", "Endurance", 26, 1, 45, skill=True)
FATIGUE = Number("fatigue", "Fatigue", 16, 0, 45, help="You are Weary at this Endurance or less.")
SKILL = Number("skill", "Weapon skill", 3, 0, 6, skill=True)
WEAPON_DAMAGE = Number("weapon_damage", "Your weapon's Damage", 5, 1, 14)
WEAPON_EDGE = Number("weapon_edge", "Your weapon's Edge", 10, 6, 11, help=EDGE_HELP)
WEAPON_INJURY = Number("weapon_injury", "Your weapon's Injury", 16, 10, 24)
BODY = Number("body", "Body (damage bonus)", 5, 0, 12, skill=True)

LOSS = Number("loss", "Endurance that the blow costs", 7, 1, 40, side=FOE)
ATTRIBUTE_LEVEL = Number("attribute_level", "Attribute level", 4, 1, 12, side=FOE)
INJURY = Number("injury", "Weapon's Injury", 14, 10, 24, side=FOE)
FOE_SKILL = Number("foe_skill", "Foe's weapon skill", 3, 0, 6, side=FOE)
FOE_FAVORED = Switch("foe_favored", "Foe's skill is favored", False, side=FOE)
FOE_WEARY = Switch("foe_weary", "Foe is Weary", False, side=FOE)
DAMAGE = Number("damage", "Weapon's Damage", 5, 1, 14, side=FOE)
EDGE = Number("edge", "Weapon's Edge", 10, 6, 11, side=FOE, help=EDGE_HELP)
FOES = Number("foes", "Foes", 1, 1, 4, side=FOE)
FOE_ENDURANCE = Number("foe_endurance", "Each foe's Endurance", 16, 1, 90, side=FOE)
FOE_PARRY = Number("foe_parry", "Foe's Parry", 6, 0, 14, side=FOE)
FOE_ARMOR = Number("foe_armor", "Foe's armor dice", 2, 0, 6, side=FOE)

TN = Number("tn", "Target number", 14, 2, 30, side=SITUATION)
FEAT = Choice(
    "feat",
    "Feat die",
    "normal",
    {"normal": "One die", "best": "Best of two", "worst": "Worst of two"},
    side=SITUATION,
)
FIRST = Choice("first", "First to strike", "hero", {"hero": "You", "foes": "Foes"}, side=SITUATION)
HOLD_OUT = Number(
    "hold_out",
    "Rounds to hold out",
    0,
    0,
    10,
    side=SITUATION,
    help="You also win by lasting this many rounds. 0 is a fight to the finish.",
)

RULE_SETS = {"book": "The book", "v09": "House rule v0.9", "v10": "House rule v1.0"}
RULES = Choice("rules", "Rule set", "v10", RULE_SETS, side=TABLE)
GREAT_KEEPS_BALANCE = Switch(
    "great_keeps_balance", "v1.0: a great knockback keeps your balance", False, side=TABLE
)
BREAKS_BEFORE_WOUND = Switch(
    "breaks_before_wound", "Armor broken by a blow is damaged for its Wound test", True, side=TABLE
)
LOST_TURNS_STACK = Switch("lost_turns_stack", "Lost turns stack", False, side=TABLE)
