from concurrent.futures import ThreadPoolExecutor

from rules_explorer.lazy import lazy


def test_it_is_worked_out_once_and_holds_up_no_other_instance():
    class Chain:
        def __init__(self, before=None):
            self.before, self.times = before, 0

        @lazy
        def length(self):
            self.times += 1
            if self.before is None:
                return 1
            return 1 + other_thread.submit(lambda: self.before.length).result(timeout=30)

    with ThreadPoolExecutor(1) as other_thread:
        chain = Chain(Chain())
        assert (chain.length, chain.length, chain.times) == (2, 2, 1)
