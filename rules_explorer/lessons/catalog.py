"""Every lesson, in the order of the course: by game, from one roll to whole fights."""

from rules_explorer.errors import unknown
from rules_explorer.lessons import gurps, kloane, one_ring
from rules_explorer.lessons.lesson import Lesson

LESSONS = {
    "plus_one": gurps.PLUS_ONE,
    "parry": gurps.PARRY,
    "acrobatics": gurps.ACROBATICS,
    "retreat": gurps.RETREAT,
    "riposte": gurps.RIPOSTE,
    "absorb": one_ring.ABSORB,
    "piercing": one_ring.PIERCING,
    "saving_endurance": one_ring.SAVING_ENDURANCE,
    "knockback": one_ring.KNOCKBACK,
    "in_company": one_ring.IN_COMPANY,
    "heavy_armor": one_ring.HEAVY_ARMOR,
    "two_razors": kloane.TWO_RAZORS,
    "defending": kloane.DEFENDING,
    "mob_and_cleave": kloane.MOB_AND_CLEAVE,
}


def lesson_named(name: str) -> Lesson:
    if not isinstance(name, str) or name not in LESSONS:
        raise unknown("lesson", name, LESSONS)
    return LESSONS[name]
