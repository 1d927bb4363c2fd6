"""One character on the page: his sheet with any unsaved edits, and over it his state."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rules_explorer.catalog.game import Game
from rules_explorer.catalog.sheet import Gaps
from rules_explorer.characters.character import FOE, HERO, Character
from rules_explorer.characters.roles import gaps_of, inputs_as, other_weapons
from rules_explorer.errors import BadInput
from rules_explorer.page.party import Party
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.fights import FightCalculator
from rules_explorer.question.inputs import Layer, Side, Value
from rules_explorer.question.odds import Weapons

Values = Mapping[str, Value]
ROLES = HERO, FOE
CUSTOM, NOBODY = "", ""


def owned_by(role: str, game: Game, values: Values) -> dict[str, Value]:
    """Those of this side's sheet and state. The blow's and the table's are NOBODY's."""

    def owner(name: str) -> str:
        if game.inputs[name].layer in (Layer.BLOW, Layer.TABLE):
            return NOBODY
        return FOE if game.inputs[name].side is Side.FOE else HERO

    return {name: value for name, value in values.items() if owner(name) == role}


@dataclass(frozen=True)
class SeatedFighter:
    game: Game = field(compare=False)
    role: str
    name: str = CUSTOM
    weapon: str = ""
    """The label of the one in hand. Nothing stands for the sheet's first."""
    sheet: Values = field(default_factory=dict)
    state: Values = field(default_factory=dict)
    other_weapons: Mapping[str, Values] = field(default_factory=dict)
    """Those with unsaved edits, by label."""

    @property
    def values(self) -> dict[str, Value]:
        return {**self.sheet, **self.state}

    @property
    def full(self) -> int:
        """A hero's full score in the game's pool."""
        pool = self.game.pool if self.role == HERO else ""
        return int(self.sheet.get(pool, self.game.inputs[pool].default)) if pool else 0

    def showing(self, values: Values, full: int = 0) -> SeatedFighter:
        """With his share of these flat values. A pool that is under `full` is what is left."""
        game, pool, own = self.game, self.game.pool, owned_by(self.role, self.game, values)
        sheet = {name: v for name, v in own.items() if game.inputs[name].layer is Layer.SHEET}
        state = game.off_default({name: v for name, v in own.items() if name not in sheet})
        # What his file says that he has is no gap, though it be the default.
        state |= {n: v for n, v in own.items() if v and n not in sheet and game.inputs[n].line}
        if full and (left := int(own.get(pool, game.inputs[pool].default))) < full:
            sheet[pool], state[pool] = full, left
        return replace(self, sheet=sheet, state=state)

    def character(self, party: Party) -> Character | None:
        return party.find(self.game, self.role, self.name)

    def saved_inputs(self, party: Party) -> Values:
        """Nothing for someone who is not known, or who cannot take this side."""
        character = self.character(party)
        if character and self.weapon in character.weapons:
            character = character.with_weapon(self.weapon)
        with suppress(BadInput):
            return inputs_as(self.role, character) if character else {}
        return {}

    def gaps(self, party: Party) -> Gaps | None:
        """What the user has changed is no gap. One who came in a link has only its numbers."""
        if (character := self.character(party)) is None:
            return Gaps(self.name, self.role == FOE) if self.name != CUSTOM else None
        if not (saved := self.saved_inputs(party)) and character.role != self.role:
            return None
        if self.weapon in character.weapons:
            character = character.with_weapon(self.weapon)
        gaps = gaps_of(self.role, character)
        return gaps and gaps.without(n for n, v in saved.items() if self.values.get(n) != v)

    def as_saved(self, party: Party) -> SeatedFighter:
        return self.showing(self.saved_inputs(party))

    def saved_full(self, party: Party) -> int:
        return self.as_saved(party).full if self.character(party) else 0

    def reverted(self, party: Party) -> SeatedFighter:
        """His state stays, but for more of a pool than the saved sheet has."""
        saved = self.as_saved(party)
        return replace(self.showing({**saved.sheet, **self.state}, saved.full), sheet=saved.sheet)

    def following(self, before: Party, party: Party) -> SeatedFighter:
        """As he is saved now. His edits and his state stay, but for the numbers that changed."""
        was, now = self.as_saved(before), self.as_saved(party)

        def own(values: Values) -> dict[str, Value]:
            return {n: v for n, v in values.items() if was.values.get(n) == now.values.get(n)}

        changed = {name: v for name, v in now.state.items() if was.state.get(name) != v}
        sheet, state = {**now.sheet, **own(self.sheet)}, own(self.state) | changed
        if (pool := self.game.pool) in self.state.keys() - state.keys():  # he stays as badly hurt
            state[pool] = max(1, now.full - self.full + int(self.state[pool]))
        return replace(self, sheet=sheet, state=state)

    def is_edited(self, party: Party) -> bool:
        ours, saved = map(self.game.off_default, (self.sheet, self.as_saved(party).sheet))
        return ours != saved or (self.name != CUSTOM and not self.character(party))

    def is_untouched(self, party: Party) -> bool:
        """Whether the party holds all that there is to know of him."""
        is_changed = self.is_edited(party) or self.state != self.as_saved(party).state
        return not (is_changed or self.weapon or self.other_weapons)

    def weapons(self, party: Party) -> dict[str, Values]:
        """What each one decides as it is saved, under the names that this side has for it."""
        labels = character.weapons if (character := self.character(party)) else {}
        names = set[str]().union(*labels.values())
        names |= {self.game.as_foe[name] for name in names if name in self.game.as_foe}
        sheets = {label: replace(self, weapon=label).as_saved(party).sheet for label in labels}
        return {label: {n: v for n, v in s.items() if n in names} for label, s in sheets.items()}

    def in_hand(self, party: Party) -> str:
        labels = character.weapons if (character := self.character(party)) else {}
        return self.weapon if self.weapon in labels else next(iter(labels), "")

    def at_hand(self, calculator: AnyCalculator, party: Party) -> Weapons:
        """A hero's other weapons, for a question that can weigh them."""
        hero = self.character(party) if isinstance(calculator, FightCalculator) else None
        return other_weapons(calculator, hero, self.in_hand(party))

    def holding(self, weapon: str, party: Party) -> SeatedFighter:
        """Edits to the old weapon wait with it, and edits to anything else stay."""
        saved, held, others = self.weapons(party), self.in_hand(party), dict(self.other_weapons)
        of_weapons = set[str]().union(*saved.values())
        put_away = {name: v for name, v in self.sheet.items() if name in of_weapons}
        if self.game.off_default(put_away) != self.game.off_default(saved[held]):
            others[held] = put_away
        sheet = {name: v for name, v in self.sheet.items() if name not in of_weapons}
        sheet |= others.pop(weapon, saved[weapon])
        return replace(self, weapon=weapon, sheet=sheet, other_weapons=others)

    def recognized(self, values: Values, party: Party) -> SeatedFighter:
        """From a link, which has his numbers but neither his weapon's name nor his full score."""
        shown = self.game.off_default(values).items()
        misfits = {
            label: len(dict(shown ^ self.game.off_default(inputs).items()))
            for label, inputs in self.weapons(party).items()
        }
        likeliest = min(misfits, key=misfits.__getitem__, default="")
        armed = self if likeliest == self.in_hand(party) else replace(self, weapon=likeliest)
        return armed.showing(values, self.saved_full(party))

    def as_character(self, name: str, party: Party) -> Character:
        """His sheet as it is shown, with all that the saved one says of others, and no state."""
        known = self.character(party)
        if known is None or known.role != self.role:
            return Character(name, self.game.name, self.sheet, role=self.role)
        own, weapons = owned_by(self.role, self.game, known.inputs), dict(known.weapons)
        others = {n: v for n, v in known.inputs.items() if n not in own}
        if weapons:  # the one in hand becomes the default, which comes first
            held, names = self.in_hand(party), set[str]().union(*weapons.values())
            del weapons[held]
            weapons = {held: {n: v for n, v in self.sheet.items() if n in names}, **weapons}
        gaps = self.gaps(party)
        filled_in = gaps.filled_in if gaps else frozenset()
        stated = {n: v for n, v in known.inputs.items() if n in filled_in}
        inputs = {n: v for n, v in self.sheet.items() if n not in filled_in} | stated | others
        # A link leaves out a number at its default, though that is not what his file's gap means.
        for gap, value in owned_by(self.role, self.game, known.lacks).items():
            if gap not in self.values and value != (default := self.game.inputs[gap].default):
                inputs[gap] = default
        lacks = {name: value for name, value in known.lacks.items() if name not in inputs}
        return replace(known, name=name, inputs=inputs, weapons=weapons, lacks=lacks)
