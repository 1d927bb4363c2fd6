import gc
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

from rules_explorer import explore
from rules_explorer.catalog.games import CALCULATORS
from rules_explorer.fight.size import size_of
from rules_explorer.fight.space import StateSpace
from rules_explorer.question.checking import check_all
from rules_explorer.question.inputs import as_text
from rules_explorer.question.odds import problems_of
from tests.benchmarks.timing import compared, timed
from tests.widgets.driven import Driven

COMMAND = Path(sys.executable).with_name("rules-explorer")


def cold_start():
    def run(*words):
        return timed(lambda: subprocess.run(words, check=True, capture_output=True), 9)[0]

    ours, theirs = run(COMMAND, "odds", "gurps.defense"), run(sys.executable, "-c", "import altair")
    yield compared("rules-explorer odds gurps.defense", ours, theirs, "import altair")


def fight_limit():
    for name, inputs in (
        ("one_ring.fight", {"foe_endurance": 90, "attribute_level": 9, "damage": 8}),
        ("one_ring.fight", {"foes": 4}),
        ("one_ring.fight", {"foes": 4, "endurance": 35, "foe_endurance": 20, "body": 4}),
        ("kloane.fight", {"foes": 20, "hp": 40, "foe_hp": 8}),
        ("kloane.fight", {"foes": 10, "hp": 60, "foe_hp": 30, "damage": "1d3", "foe_damage": "1"}),
    ):
        calculator = CALCULATORS[name]
        facts = calculator.facts(check_all(calculator.inputs, inputs))
        size = size_of(
            [StateSpace(each) for each in problems_of(calculator.options, facts)], exact=True
        )
        words = [f"{key}={as_text(value)}" for key, value in inputs.items()]
        began, peak = time.perf_counter(), 0
        process = psutil.Popen([COMMAND, "odds", name, *words], stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
        assert process.returncode == 0
        yield (
            f"{name} {' '.join(words)}: {time.perf_counter() - began:.1f} s"
            f" and {peak / 1e6:.0f} MB;"
            f" estimated {size.seconds:.1f} s and"
            f" {size.memory / 1e6:.0f} MB"
        )


def memory():
    def after(work, times):
        for _ in range(times):
            work()
        gc.collect()
        return psutil.Process().memory_info().rss / 1e6

    page, dice = Driven(explore("one_ring.attack")), Random(1)
    page.ask("view", "sweep")
    sliders = {
        "parry": (0, 14),
        "armor": (0, 6),
        "damage": (1, 14),
        "athletics": (0, 6),
        "foe_skill": (0, 6),
    }

    def move():
        name = dice.choice(list(sliders))
        page[name] = dice.randint(*sliders[name])

    start, full, later = after(move, 1), after(move, 1000), after(move, 1000)
    yield (
        f"slider moves: {start:.0f} MB at the start, {full:.0f} after"
        f" 1,000, {later:.0f} after 2,000"
    )
    start, later = (after(lambda: explore("gurps.attack").close(), times) for times in (5, 50))
    yield f"opening and closing 50 explorers: {start:.0f} MB before, {later:.0f} after"
