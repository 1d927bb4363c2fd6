"""Putting some of a test's cases in a later tier. docs/architecture.md says when each is run."""

import pytest
from hypothesis import given, settings


def slow(*values, together="", **how):
    """Cases with the same `together` run in a row on one worker, and share what it has solved."""
    group = [pytest.mark.xdist_group(together)] if together else []
    return pytest.param(*values, marks=[pytest.mark.slow, *group], **how)


def release(*values, **how):
    return pytest.param(*values, marks=pytest.mark.release, **how)


def tiered(cases, rest, **tiers):
    """The cases named under `quick`, `slow` or `release` are in that tier, and others in `rest`."""
    named = {case: tier for tier, some in tiers.items() for case in some}
    assert named.keys() <= set(cases), "a tier names a case that is not there"
    marked = {"quick": pytest.param, "slow": slow, "release": release}
    return [marked[named.get(case, rest)](case) for case in cases]


def fuzzed(examples, *strategies):
    """Like `given`, with a tenth of the examples in the quick tier and all in the slow one."""

    def in_two_tiers(check):
        @pytest.mark.parametrize("count", [examples // 10, slow(examples)])
        def test(count):
            settings(max_examples=count)(given(*strategies)(check))()

        return test

    return in_two_tiers
