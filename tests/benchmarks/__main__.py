"""Measure every figure of docs/performance.md: python -m tests.benchmarks [PART ...]"""

import sys

from tests.benchmarks import arithmetic, battles, footprint, pages, rounded, site, sliders

PARTS = {
    "dice": arithmetic.dice,
    "fights": arithmetic.fights,
    "own_fight": arithmetic.own_fight,
    "sweeps": rounded.sweeps,
    "storm": rounded.model_checker,
    "battles": battles.battles,
    "search": rounded.search,
    "improve": rounded.improving,
    "tabs": rounded.tabs,
    "moves": rounded.moves,
    "scaling": rounded.scaling,
    "start": footprint.cold_start,
    "limit": footprint.fight_limit,
    "memory": footprint.memory,
    "sliders": sliders.sliders,
    "fight_sliders": sliders.fights,
    "opening": pages.opening,
    "players": pages.players,
    "site": site.site,
    "taps": site.taps,
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"Unknown part {min(unknown)!r}. Allowed: {', '.join(PARTS)}.")
for part in sys.argv[1:] or PARTS:
    for line in PARTS[part]():
        print(f"{part}: {line}", flush=True)
