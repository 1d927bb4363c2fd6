"""The turns of a whole fight, made of the single-blow rules."""

from dataclasses import dataclass, replace
from functools import lru_cache

from rules_explorer.games.authoring import (
    FIRST_FOE, YOU, Change, Fight, Fighter, Note, Origin, Outcome, Rules, State, Turn, View, choice,
    passes, pool_of, record,
)  # fmt: skip
from rules_explorer.games.kloane.dials import MobDials
from rules_explorer.games.kloane.fighters import Arms, FoeAttack, Horde, Knight, Mark, Striker
from rules_explorer.games.kloane.rules.crowds import foe_attacks, why_no_cleaving
from rules_explorer.games.kloane.rules.strike import DAMAGE, STUMBLE, swing

NOTE = Note(
    Origin.RULING,
    "The fight",
    "The sides take turns until one is out of hit points. You attack once a round, at the wounded"
    " foe first, and the mob is counted again each round. A foe's 1 is a plain miss, and nobody"
    " disarms.",
)


@record()
class Foe:
    mark: Mark
    attack: FoeAttack


@dataclass(frozen=True)
class _Swung:
    cleaves: bool

    def __call__(self, outcome: Outcome) -> Change[bool]:
        return Change(bool(outcome[STUMBLE]), dealt=outcome[DAMAGE], spills=self.cleaves)


@dataclass(frozen=True)
class _Struck:
    stumbled: bool

    def __call__(self, outcome: Outcome) -> Change[bool]:
        return Change(self.stumbled, taken=outcome[DAMAGE])


_swing, _foe_attacks = lru_cache(maxsize=64)(swing), lru_cache(maxsize=64)(foe_attacks)


@dataclass(frozen=True)
class KloaneRules(Rules[bool]):
    """The condition is whether the Knight has stumbled."""

    you: Striker
    arms: Arms
    ac: int
    dials: MobDials
    cleave_rule: bool

    shrink = "Use fewer foes, fewer hit points on either side, or simpler dice."

    def yours(self, stumbled: bool, view: View) -> Turn[bool]:
        if stumbled:
            return passes("you stumble", False)
        return Turn("you attack", _swing(self.you, view.target.mark), _Swung(self.cleave_rule))

    def theirs(self, stumbled: bool, view: View) -> Turn[bool]:
        if self.dials.mob_rule and view.alike > 1:
            tree = _foe_attacks(view.actor.attack, self.ac, mob=self.dials)
            return Turn("the mob attacks", tree, _Struck(stumbled), covers=view.alike)
        return Turn("a foe attacks", _foe_attacks(view.actor.attack, self.ac), _Struck(stumbled))

    def describe(self, fight: Fight[bool], now: State[bool]) -> str:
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
        dials = replace(self.dials, mob_rule=mob_rule)
        return Fight(
            KloaneRules(self.you, self.arms, self.knight.ac, dials, cleaving),
            False,
            you=Fighter(self.knight.hp),
            foes=pool_of(
                Fighter(self.foes.hp, sheet=Foe(mark=self.mark, attack=self.foe)), self.foes.count
            ),
            first=FIRST_FOE if self.first == "foes" else YOU,
        )
