"""What the workshop's views share: who is in the lineup, and the buttons that change that."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from markupsafe import Markup

from rules_explorer.analysis.lineup import Fights, Pairings, under
from rules_explorer.catalog.games import game_of
from rules_explorer.catalog.sheet import COUNT
from rules_explorer.characters.character import FOE, HERO
from rules_explorer.page.html import render
from rules_explorer.page.tabs.tab import Bench, Pressed, Scene, as_fight
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.caveats import Caveats
from rules_explorer.question.fights import FIRST, Circumstance, FightCalculator, Trial
from rules_explorer.question.inputs import Given, Input, Switch, Value, as_text
from rules_explorer.question.naming import numbered
from rules_explorer.words import listed

MOST_PICKED = 12


@dataclass(frozen=True, eq=False)
class Names(Pressed):
    @property
    def allowed(self) -> str:
        return "a list of names"

    def check(self, value: object) -> Value:
        with suppress(ValueError, TypeError, RecursionError):
            names = json.loads(str(value))
            if isinstance(names, list) and all(isinstance(name, str) for name in names):
                return str(value)
        raise self.refusal(value)


@dataclass(frozen=True, eq=False)
class _Toggled(Pressed, Switch):
    pass


LINEUP = {HERO: Names("heroes", "Heroes", "[]"), FOE: Names("against", "Against", "[]")}


class BenchChip(NamedTuple):
    name: str
    is_picked: bool
    request: str
    """What pressing it sets; nothing if it cannot be pressed."""


def trial_of(calculator: AnyCalculator) -> Trial | None:
    fight = as_fight(calculator)
    return fight.trial if fight else None


def on_trial(scene: Scene) -> tuple[FightCalculator[Any], Trial]:
    fight = as_fight(scene.calculator.as_written)
    assert fight and fight.trial
    return fight, fight.trial


def picked(benches: Mapping[str, Bench], settings: Given) -> dict[str, list[str]]:
    """By role. A link may name characters that this party does not have."""
    lineup = {}
    for role, setting in LINEUP.items():
        names = [n for n in json.loads(settings[setting.name]) if n in benches[role].fighters]
        lineup[role] = list(dict.fromkeys(names))[:MOST_PICKED] or list(benches[role].usual)
    return lineup


def benched(scene: Scene) -> str:
    """Those of the party who are not in the lineup, and what is assumed of those who are."""
    lineup = picked(scene.benches, scene.settings)
    names = [n for role in lineup for n in scene.benches[role].party if n not in lineup[role]]
    in_order = ((scene.benches[role], name) for role in lineup for name in lineup[role])
    gaps = (each for bench, name in in_order for each in bench.assumed if each.who == name)
    absent = f"Not in these figures: {listed(names)}." if names else ""
    firsts = (each for each in scene.calculator.inputs if each.name == FIRST)
    first = "".join(f"{e.label}: {e.show(scene.odds.given[FIRST])}. " for e in firsts)
    absent = first + absent
    return f"{absent.strip()} {Caveats(tuple(gaps)).what_is_assumed(of_a_party=True)}".strip()


def lineup_settings(calculator: AnyCalculator) -> list[Input]:
    trial = trial_of(calculator)
    if trial is None:
        return []
    return [*LINEUP.values(), *(_Toggled(c.name, c.label, False) for c in trial.circumstances)]


def played_with(scene: Scene) -> list[Circumstance]:
    return [each for each in on_trial(scene)[1].circumstances if scene.settings[each.name]]


def fights_in(scene: Scene, circumstances: Sequence[Circumstance] | None = None) -> Fights:
    """By default under the circumstances that are switched on."""
    heroes, foes = (
        {name: scene.benches[role].fighters[name] for name in names}
        for role, names in picked(scene.benches, scene.settings).items()
    )
    fights = Pairings(heroes, foes).fights(scene.calculator, scene.odds.given)
    named = {
        pair._replace(foe=_as_met(scene, pair.foe, given)): given for pair, given in fights.items()
    }
    return under(named, played_with(scene) if circumstances is None else circumstances)


def _as_met(scene: Scene, foe: str, given: Given) -> str:
    """With how many there are, unless that is in an example's name."""
    is_an_example = foe in game_of(scene.calculator).nouns and foe not in scene.benches[FOE].party
    return foe if is_an_example else numbered(foe, int(vars(given).get(COUNT, 1)))


def lineup_html(scene: Scene) -> Markup:
    sides = {}
    for role, now in picked(scene.benches, scene.settings).items():
        setting, chips = LINEUP[role], []
        for name in scene.benches[role].fighters:
            after = [each for each in now if each != name] if name in now else [*now, name]
            request = f"{setting.name}={json.dumps(after)}" if 0 < len(after) <= MOST_PICKED else ""
            chips.append(BenchChip(name, name in now, request))
        sides[setting.label] = chips
    sides["Played"] = [
        BenchChip(each.label, is_on, f"{each.name}={as_text(not is_on)}")
        for each in on_trial(scene)[1].circumstances
        for is_on in [scene.settings[each.name]]
    ]
    return render("lineup", sides={label: chips for label, chips in sides.items() if chips})
