"""What lost Hit Points and Fatigue Points do to a character."""

from rules_explorer.games.gurps.fighters import Dodger, Grit, Health, Strength
from rules_explorer.rules import NOTHING, Node, Note, Origin, Part, Score, success_roll, when


def fp_now(health: Health) -> int:
    return health.fp - health.fp_lost


def hp_now(health: Health) -> int:
    return health.hp - health.hp_lost + min(0, fp_now(health))


def is_hurt(health: Health) -> bool:
    return 3 * hp_now(health) < health.hp


def is_tired(health: Health) -> bool:
    return 3 * fp_now(health) < health.fp


def is_unconscious(health: Health) -> bool:
    return fp_now(health) <= -health.fp


TIRED_NOTE = Note(
    Origin.TEXT,
    "Tired",
    "With less than a third of your FP left, Dodge, Move and ST are halved, rounding up."
    " Each FP lost below 0 costs 1 HP, and at −1 × FP you fall unconscious.",
    when(Health, is_tired),
)
SLOWED_NOTES = (
    Note(
        Origin.TEXT,
        "Hurt",
        "With less than a third of your HP left, Dodge and Move are halved, rounding up.",
        when(Health, is_hurt),
    ),
    TIRED_NOTE,
    Note(
        Origin.RULING,
        "Hurt and tired",
        "Dodge and Move are halved twice.",
        when(Health, lambda health: is_hurt(health) and is_tired(health)),
    ),
)


def slowed(score: Score, health: Health) -> Score:
    """Dodge or Move, halved once for each pool that is under a third."""
    if is_hurt(health):
        score = score.halved("halved: hurt")
    return score.halved("halved: tired") if is_tired(health) else score


def move_now(you: Dodger) -> int:
    return slowed(Score("Move", you.move), you.health).value


def st_now(strength: Strength, health: Health) -> int:
    score = Score("ST", strength.st)
    return (score.halved("halved: tired") if is_tired(health) else score).value


DEATH_DEPTH = 5
DEATH_NOTE = Note(
    Origin.TEXT,
    "Death",
    f"Roll HT or die at −1 × HP, and at each further multiple. At −{DEATH_DEPTH} × HP there is no"
    " roll.",
)


def depth(health: Health) -> int:
    """Full multiples of HP below zero."""
    return max(0, -hp_now(health) // health.hp)


def is_dead(health: Health) -> bool:
    return depth(health) >= DEATH_DEPTH


def cheat_death(health: Health, grit: Grit, alive: Node) -> Node:
    return _every_time(depth(health), "HT roll to live", Score("HT", grit.ht), alive, "L")


PASSING_OUT_NOTE = Note(
    Origin.TEXT,
    "At 0 HP or less",
    "Each turn that you do anything, roll HT or pass out, at −1 for each full multiple of HP"
    " below 0.",
)
COLLAPSE_NOTES = (
    PASSING_OUT_NOTE,
    Note(Origin.TEXT, "At 0 FP or less", "Each turn that you do anything, roll Will or collapse."),
)


def may_pass_out(health: Health) -> bool:
    return hp_now(health) <= 0


def keep_going(health: Health, grit: Grit, turns: int, up: Node, down: Node = NOTHING) -> Node:
    if fp_now(health) <= 0:
        up = _every_time(turns, "Will roll to act", Score("Will", grit.will), up, "W", down)
    if may_pass_out(health):
        score = Score("HT", grit.ht).plus("multiples of HP below 0", -depth(health))
        up = _every_time(turns, "HT roll to stay up", score, up, "H", down)
    return up


def _every_time(
    times: int, name: str, score: Score, then: Node, symbol: str, failed: Node = NOTHING
) -> Node:
    for _ in range(times):
        then = success_roll(name, score, then, failed, symbol=symbol).as_part(Part.ATTACKERS_OWN)
    return then
