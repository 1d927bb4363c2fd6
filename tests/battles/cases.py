import json
from pathlib import Path

from rules_explorer.battles.request import game_named, requested
from rules_explorer.question.fights import Contender


def cases(name):
    with Path(__file__).with_name(f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def day_of(case, option=""):
    table = {**case["table"], "then": case.get("then", [])}
    scenario = requested(game_named(case["game"]), case["lineup"], table)
    return scenario.day(Contender("", option or case["option"]))
