import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

BROWSER = Path(__file__).parent / "browser"
LATER_TIERS = ("slow", "release")


@pytest.hookimpl(tryfirst=True)  # before xdist reads the marks
def pytest_collection_modifyitems(items):
    """Which tests take turns on one worker. The other long ones go to whichever is free."""
    for item in items:
        tiers = [tier for tier in LATER_TIERS if item.get_closest_marker(tier)]
        if len(tiers) > 1:
            raise pytest.UsageError(f"{item.nodeid} is in two tiers.")
        if item.path.is_relative_to(BROWSER):  # two at once would starve each other
            item.add_marker(pytest.mark.xdist_group("browser"))
        elif not tiers:  # a file's tests share what is cached
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))


def pytest_sessionfinish(session):
    """In CI a skipped test is a failed one."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("RULES_EXPLORER_NO_SKIPS") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
