"""The changes that a hero can make between games: one at a time, whole kits, and purchases."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count, product
from typing import NamedTuple

from rules_explorer.catalog.games import game_of
from rules_explorer.errors import BadInput
from rules_explorer.question.calculator import AnyCalculator
from rules_explorer.question.checking import check_caps
from rules_explorer.question.inputs import Given, Number, Side, Value
from rules_explorer.question.odds import Weapons
from rules_explorer.question.outfit import Gear, Outfit, Upgrade
from rules_explorer.words import listed, sentence_start


class Improvement(NamedTuple):
    name: str
    """Within a sentence."""
    inputs: Mapping[str, Value]
    """Only those that it changes."""
    cost: int | None = 0
    """None where the game has no prices."""
    weapon: str = ""
    """The label of another on his sheet, if that is the change."""

    @property
    def told(self) -> str:
        return sentence_start(self.name)


def outfit_of(calculator: AnyCalculator) -> Outfit:
    outfit = game_of(calculator).outfit
    skills = [
        Upgrade(each.label, {each.name: each.step})
        for each in calculator.inputs
        if isinstance(each, Number) and each.skill and each.side not in (Side.FOE, Side.TABLE)
    ]
    return outfit._replace(upgrades=outfit.upgrades or skills)


def with_its_weight(
    calculator: AnyCalculator, hero: Given, changes: Mapping[str, Value]
) -> dict[str, Value]:
    """A load beyond its range counts as its highest."""
    outfit = game_of(calculator).outfit
    found = outfit.carrying(hero, changes)
    if outfit.load in found and isinstance(load := calculator.input(outfit.load), Number):
        found[load.name] = min(int(found[load.name]), load.high)
    return found


def single_changes(calculator: AnyCalculator, hero: Given, weapons: Weapons) -> list[Improvement]:
    outfit = outfit_of(calculator)
    held, found = {slot.name: slot.held(hero) for slot in outfit.slots}, list[Improvement]()
    empty = {slot.name: slot.gear[0] for slot in outfit.slots}
    for slot in outfit.slots:
        for gear in slot.gear:
            freed = {gear.takes_up: empty[gear.takes_up]} if gear.takes_up else {}
            kit = held | {slot.name: gear} | freed
            new = [each for each in (gear, *freed.values()) if each not in held.values()]
            if gear != held[slot.name] and _goes_together(outfit, kit):
                found.append(_taking(calculator, hero, new))
    for label, inputs in weapons:
        changes = {name: value for name, value in vars(inputs).items() if value != hero[name]}
        found.append(Improvement(label, changes, weapon=label))
    for upgrade in outfit.upgrades:
        found += (_buying(hero, [steps]) for steps in _steps(calculator, hero, upgrade)[:1])
    return [each for each in found if each.inputs and _is_legal(calculator, hero, each.inputs)]


def kits(calculator: AnyCalculator, hero: Given) -> list[Improvement]:
    """With the fewest changes first, so that his own wins a tie."""
    outfit = outfit_of(calculator)
    held, names = [slot.held(hero) for slot in outfit.slots], [slot.name for slot in outfit.slots]
    choices = (
        [own, *(each for each in slot.gear if each != own)]
        for own, slot in zip(held, outfit.slots, strict=True)
    )
    found = (
        _taking(calculator, hero, kit)
        for kit in sorted(product(*choices), key=lambda kit: sum(e not in held for e in kit))
        if _goes_together(outfit, dict(zip(names, kit, strict=True)))
    )
    return [each for each in found if _is_legal(calculator, hero, each.inputs)]


def purchases(calculator: AnyCalculator, hero: Given, budget: int) -> Iterator[Improvement]:
    """Every way to spend no more than this. The first is to buy nothing."""
    offers = [_steps(calculator, hero, each) for each in outfit_of(calculator).upgrades]

    def baskets(offers: Sequence[list[_Steps]], left: int) -> Iterator[list[_Steps]]:
        if not offers:
            yield []
            return
        yield from baskets(offers[1:], left)
        for steps in offers[0]:
            if steps.cost is not None and steps.cost <= left:
                yield from ([steps, *rest] for rest in baskets(offers[1:], left - steps.cost))

    found = (_buying(hero, each) for each in baskets(offers, budget))
    return (each for each in found if _is_legal(calculator, hero, each.inputs))


def _goes_together(outfit: Outfit, kit: Mapping[str, Gear]) -> bool:
    empty = {slot.name: slot.gear[0] for slot in outfit.slots}
    return all(kit[e.takes_up] == empty[e.takes_up] for e in kit.values() if e.takes_up)


def _taking(calculator: AnyCalculator, hero: Given, gear: Sequence[Gear]) -> Improvement:
    sets = {name: value for each in gear for name, value in each.sets.items()}
    return Improvement(listed(each.name for each in gear), with_its_weight(calculator, hero, sets))


class _Steps(NamedTuple):
    upgrade: Upgrade
    many: int
    cost: int | None


def _steps(calculator: AnyCalculator, hero: Given, upgrade: Upgrade) -> list[_Steps]:
    """One, two and so on, for as long as he can take another."""
    found, cost, price = list[_Steps](), 0, upgrade.price
    name, step = next(iter(upgrade.adds.items()))
    for many in count(1) if not upgrade.needs or hero[upgrade.needs] else ():
        reached = hero[name] + many * step
        of_the_step = price.get(reached) if isinstance(price, Mapping) else price or 0
        if of_the_step is None or (upgrade.most is not None and reached > upgrade.most):
            break
        cost += of_the_step
        steps = _Steps(upgrade, many, None if price is None else cost)
        if not _is_legal(calculator, hero, _buying(hero, [steps]).inputs):
            break
        found.append(steps)
        if isinstance(step, bool):
            break
    return found


def _buying(hero: Given, basket: Sequence[_Steps]) -> Improvement:
    inputs, told = dict[str, Value](), []
    for upgrade, many, _ in basket:
        for name, step in upgrade.adds.items():
            raised = float(inputs.get(name, hero[name])) + many * step
            inputs[name] = step if isinstance(step, bool) else _tidied(raised)
        step = next(iter(upgrade.adds.values()))
        is_a_trait = isinstance(step, bool) or upgrade.most == step
        told.append(upgrade.name if is_a_trait else f"{upgrade.name} {many * step:+g}")
    costs = [each.cost for each in basket]
    cost = None if None in costs else sum(filter(None, costs))
    return Improvement(listed(told) if told else "nothing", inputs, cost)


def _tidied(value: float) -> Value:
    return int(value) if value == int(value) else round(value, 9)


def _is_legal(calculator: AnyCalculator, hero: Given, inputs: Mapping[str, Value]) -> bool:
    with suppress(BadInput):
        for name, value in inputs.items():
            calculator.input(name).check(value)
        check_caps(calculator.inputs, hero | inputs)
        return True
    return False
