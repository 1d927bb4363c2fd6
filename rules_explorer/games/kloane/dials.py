"""What a table decides: which optional rules it uses, and how it reads them."""

from rules_explorer.rules import Side, dial, record, switch


@record(Side.TABLE)
class MobDials:
    mob_rule: bool = switch("The mob rule is in use", True)
    mob_bonus: int = dial("A mob's bonus to hit", 2, 0, 8)


@record(Side.TABLE)
class DefendDials(MobDials):
    join_mob: bool = switch("Foes drawn off an ally join the mob on you", True)


@record(Side.TABLE)
class HandDials:
    two_fisted_penalty: int = dial("Penalty for fighting two-fisted", 2, 0, 6)
