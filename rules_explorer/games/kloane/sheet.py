"""What a Kloane sheet calls things, and what its words say."""

from rules_explorer.rules import NUMBER, Given, Line, Sheet, Value


def _weapon(text: str) -> dict[str, Value]:
    if not any(map(str.isalpha, text)):
        return {}
    return {"arms": "razors" if "razor" in text.lower() else "ordinary"}


def _gear(text: str) -> dict[str, Value]:
    return {"arms": "razors"} if "razor" in text.lower() else {}


def _class(text: str) -> dict[str, Value]:
    """A Star Knight is a psychic, and carries a beamrazor."""
    if "star knight" in text.lower() or text.lower() == "knight":
        return {"arms": "razors", "foes_psychic": True}
    return {"foes_psychic": True} if text.lower().startswith("psychic") else {}


def _builds_his_damage(question: str, facts: Given) -> bool:
    return question == "kloane.two_fisted" or facts.hands == "two"


def _may_disarm(question: str, facts: Given) -> bool:
    return question == "kloane.attack" or facts.disarming


def _has_razors(_: str, facts: Given) -> bool:
    return bool(facts.arms == "razors")


SHEET = Sheet(
    (
        NUMBER,
        Line(
            "level",
            "level",
            also="lvl, lv",
            matters=lambda q, f: _builds_his_damage(q, f) and _has_razors(q, f),
        ),
        Line("HP", "hp", "foe_hp", "hits"),
        Line("AC", "ac", "foe_ac"),
        Line("attack bonus", "attack_bonus", "foe_bonus", "to hit, to hit bonus, bhb, attack, atk"),
        Line("attacks", foe="foe_attacks", also="no of attacks", matters=lambda *_: False),
        Line(
            "armed with",
            "arms",
            lacking="ordinary",
            told={"ordinary": "no beamrazor", "razors": "a beamrazor"},
        ),
        Line("damage", "damage", "foe_damage", "dmg, dam", lambda q, f: f.hands != "two"),
        Line("weapon dice", "weapon", matters=_builds_his_damage),
        Line(
            "PHY modifier",
            "phy",
            also="phy mod, phy bonus",
            matters=_builds_his_damage,
        ),
        Line("AC from the razor", "razor_ac", matters=_has_razors),
        Line("AGI save", "own_save", matters=lambda _, f: f.foes_disarm),
        Line("save", foe="save", also="agi save", matters=_may_disarm),
        Line("psychic", foe="foes_psychic", also="is psychic"),
    ),
    clues={
        "attack, gear, equipment": _gear,
        "weapon, weapons, main weapon": _weapon,
        "class, class level": _class,
    },
    shown_by={"arms": ("razor_ac", "way_of_balance")},
)
