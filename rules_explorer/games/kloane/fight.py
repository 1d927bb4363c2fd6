"""The turns of a whole fight, made of the single-blow rules."""

from dataclasses import dataclass, replace

from rules_explorer.fight.model import Bands, Effect, Fight, Pool, Position, Turn, Turns
from rules_explorer.games.kloane.dials import MobDials
from rules_explorer.games.kloane.fighters import Arms, FoeAttack, Horde, Knight, Mark, Striker
from rules_explorer.games.kloane.rules.cleaving import pool_of, why_no_cleaving
from rules_explorer.games.kloane.rules.mob import foe_attacks
from rules_explorer.games.kloane.rules.strike import swing
from rules_explorer.question.records import choice, record
from rules_explorer.rolls.notes import Note, Origin
from rules_explorer.rolls.tree import NOTHING, Outcome

NOTE = Note(
    Origin.RULING,
    "The fight",
    "The sides take turns until one is out of hit points. You attack once a round, at the wounded"
    " foe first, and the mob is counted again each round. A foe's 1 is a plain miss, and nobody"
    " disarms.",
)


@dataclass(frozen=True)
class KloaneTurns(Turns[bool]):
    """The condition is whether the Knight has stumbled."""

    you: Striker
    ac: int
    mark: Mark
    foe: FoeAttack
    dials: MobDials

    shrink = "Use fewer foes, fewer hit points on either side, or simpler dice."

    def yours(self, stumbled: bool, bands: Bands) -> Turn[bool]:
        def effect(outcome: Outcome) -> Effect[bool]:
            return Effect(bool(outcome["stumble"]), dealt=outcome["damage"])

        if stumbled:
            return Turn("you stumble", NOTHING, effect)
        return Turn("you attack", swing(self.you, self.mark), effect)

    def theirs(self, stumbled: bool, bands: Bands) -> Turn[bool]:
        is_alone = bool(bands.foes)
        is_mob = self.dials.mob_rule and not is_alone
        return Turn(
            "the mob attacks" if is_mob else "a foe attacks",
            foe_attacks(self.foe, self.ac, mob=self.dials if is_mob else None),
            lambda outcome: Effect(stumbled, taken=outcome["damage"]),
        )

    def describe(self, fight: Fight[bool], now: Position[bool]) -> str:
        if now.is_over:
            return f"you win with {now.you} hp" if now.you else "you are out"
        standing = fight.foes.standing(now.foes)
        you = f"you have {now.you} hp{' and have stumbled' if now.condition else ''}"
        foes = f"{standing} foes have {now.foes}" if standing > 1 else f"the foe has {now.foes}"
        return f"{fight.whose_turn(now)} ({you}; {foes})"


@record()
class KloaneFight:
    knight: Knight
    you: Striker
    arms: Arms
    foes: Horde
    mark: Mark
    foe: FoeAttack
    dials: MobDials
    first: str = choice("First to strike", "foes", {"foes": "Foes", "hero": "You"})

    def under(self, *, mob_rule: bool, cleave_rule: bool) -> Fight[bool]:
        cleaving = cleave_rule and not why_no_cleaving(self.arms, self.mark)
        return Fight(
            KloaneTurns(
                self.you,
                self.knight.ac,
                self.mark,
                self.foe,
                replace(self.dials, mob_rule=mob_rule),
            ),
            False,
            you=Pool(self.knight.hp),
            foes=pool_of(self.foes, cleaving=cleaving),
            foes_first=self.first == "foes",
            foes_share_a_turn=mob_rule,
        )
