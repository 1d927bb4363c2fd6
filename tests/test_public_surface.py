"""What was released keeps working. public_surface.json may gain entries, and never lose one."""

import inspect
import json
from pathlib import Path

import rules_explorer
from rules_explorer import rules
from rules_explorer.catalog.games import CALCULATORS, GAMES, listed_games
from rules_explorer.cli.arguments import parsers
from rules_explorer.lessons.catalog import LESSONS
from rules_explorer.page.tabs.catalog import settings_of, tabs_of, views_of
from rules_explorer.question.inputs import Choice, Number

RELEASED = json.loads(Path(__file__).with_name("public_surface.json").read_text("utf-8"))


def declared(each):
    told = {"default": each.default}
    if isinstance(each, Number):
        told |= {"low": each.low, "high": each.high}
    return told | ({"choices": list(each.choices)} if isinstance(each, Choice) else {})


def positional(thing):
    parameters = inspect.signature(thing).parameters.values()
    return " ".join(p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD)


def surface():
    functions = [rules_explorer.calculate, rules_explorer.explore, rules_explorer.lesson]
    functions.append(rules_explorer.sweep)
    functions += [
        getattr(rules_explorer.Answer, name)
        for name in ("verdict", "formula", "to_json", "chart", "distribution")
    ]
    functions += [rules_explorer.find_rule, rules_explorer.Dice]
    functions += [getattr(rules, name) for name in RELEASED["arguments"] if name in rules.__all__]
    answer = rules_explorer.calculate("one_ring.roll")
    return {
        "names": [*rules_explorer.__all__, *(f"rules.{name}" for name in rules.__all__)],
        "arguments": {function.__name__: positional(function) for function in functions},
        "answer": [name for name in dir(answer) if not name.startswith("_")],
        "dice": [name for name in dir(rules_explorer.Dice) if not name.startswith("_")],
        "json": list(json.loads(answer.to_json())),
        "flags": {
            name: list(parser._option_string_actions) for name, parser in parsers()[1].items()
        },
        "lessons": list(LESSONS),
        "presets": {name: [*game.heroes, *game.foes] for name, game in GAMES.items()},
        **{
            f"{name} inputs": {e.name: declared(e) for e in c.inputs}
            for name, c in CALCULATORS.items()
        },
        **{
            name: {
                "options": [option.name for option in c.options],
                "figures": [figure.name for figure in c.all_figures],
                "aims": [aim.name for aim in c.aims],
                "views": {
                    key: [e.name for e in settings_of(c, view)] for key, view in tabs_of(c).items()
                },
            }
            for name, c in CALCULATORS.items()
        },
    }


def breaks(released, now, path=""):
    if isinstance(released, dict):
        return [
            b
            for key in released
            for b in breaks(released[key], (now or {}).get(key), f"{path}/{key}")
        ]
    if isinstance(released, list):
        return [f"{path}/{name}" for name in released if name not in (now or ())]
    if now is not None and path.endswith(("/low", "/high")):
        return [path] * (now > released if path.endswith("/low") else now < released)
    return [path] * (now != released)


def test_nothing_that_was_released_is_gone_or_changed():
    assert breaks(RELEASED, surface()) == []


def test_nothing_is_public_by_accident():
    """`rules` also has what our games are written in, which is public once the manual shows it."""
    assert sorted(rules_explorer.__all__) == sorted(n for n in RELEASED["names"] if "." not in n)
    assert all(sorted(surface()[part]) == sorted(RELEASED[part]) for part in ("answer", "dice"))


def test_no_input_shares_its_name_with_a_part_of_a_link():
    for game in listed_games().values():
        views = [(c, view) for c in game.calculators for view in views_of(c).values()]
        reserved = {each.name for pair in views for each in settings_of(*pair)}
        assert not game.inputs.keys() & {
            *reserved,
            "v",
            "calculator",
            "view",
            "character",
            "foe",
            "pin",
            *("hero", "group"),
            "name",
        }
