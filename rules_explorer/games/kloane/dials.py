"""What a table decides: which optional rules it uses, and how it reads them."""

from rules_explorer.question.inputs import Side
from rules_explorer.question.records import record, switch


@record(Side.TABLE)
class MobDials:
    mob_rule: bool = switch("The mob rule is in use", True)


@record(Side.TABLE)
class DefendDials(MobDials):
    join_mob: bool = switch("Foes drawn off an ally join the mob on you", True)
