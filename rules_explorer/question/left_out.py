"""A question uses each fact of its game, or the fact has no bearing, or it is left out."""

from collections.abc import Callable, Collection, Mapping
from typing import Literal, NamedTuple

from rules_explorer.question.caveats import LeftOut
from rules_explorer.question.inputs import Given, Input


class Omission(NamedTuple):
    """Some facts that a question does not model. Each is named while it is off its default."""

    names: str
    """With spaces between them."""
    what: str
    reason: str
    when: Callable[[Given], object] = lambda _: True
    """Whether they bear on the answer, given all the facts of the game."""
    unless_given: str = ""
    """Inputs that say the same to this question, once one of them is off its default."""
    is_overruled: bool = False
    """Whether another input overrules them. Then a default that is asked for is named too."""
    favors: Literal["you", "the foe", ""] = ""
    """Whom they would favor if they were counted, where that is known."""

    def left_out(
        self, inputs: Mapping[str, Input], facts: Given, stated: Collection[str]
    ) -> list[LeftOut]:
        def off_default(names: str) -> list[str]:
            return [n for n in names.split() if n in inputs and facts[n] != inputs[n].default]

        asked_for = [name for name in self.names.split() if name in stated]
        found = asked_for if self.is_overruled else off_default(self.names)
        if not (found and self.when(facts)) or off_default(self.unless_given):
            return []
        what = f"{self.what} (which would favor {self.favors})" if self.favors else self.what
        return [LeftOut(name, what, self.reason) for name in found]
