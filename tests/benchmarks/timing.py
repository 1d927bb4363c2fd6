import gc
import sys
import time
from statistics import median


def forget_everything():
    """Empty every cache of the package and of the peers, so that no run helps the next."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("rules_explorer", "tests.peers", "icepool")):
            for thing in list(vars(module).values()):
                if callable(thing) and hasattr(type(thing), "cache_clear"):
                    thing.cache_clear()
    gc.collect()


def timed(work, runs=5):
    """The median of cold runs, in seconds, and the result."""
    seconds = []
    for _ in range(runs):
        forget_everything()
        began = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - began)
    return median(seconds), result


def compared(what, ours, theirs, peer):
    return (
        f"{what}: {ours * 1000:,.1f} ms; {peer}: {theirs * 1000:,.1f} ms;"
        f" {theirs / ours:,.1f}× as fast"
    )
