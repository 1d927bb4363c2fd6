"""The errors that a user can cause, each with a message of one line."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from traceback import FrameSummary, walk_stack, walk_tb
from types import FrameType

_LONGEST_SHOWN = 60
_MOST_LISTED, _LIKEST_LISTED = 20, 5


class BadInput(ValueError):
    """A name or a value that is not allowed. `name` is the input at fault, if there is one."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


class TooLarge(BadInput):
    """The inputs are legal, but the exact answer would take too much time or memory."""


class RuleError(ValueError):
    """A mistake in how a rule or a calculator is written, with the user's line where it is."""

    def __init__(self, message: str, line: FrameSummary | None = None) -> None:
        super().__init__(message)
        self.line = line or users_line()

    def __str__(self) -> str:
        if self.line is None:
            return str(self.args[0])
        path = Path(self.line.filename)
        is_a_cell = path.stem.isdigit() or not path.suffix
        place = "Line" if is_a_cell else f"{path.name}, line"
        source = f": {self.line.line}" if self.line.line else "."
        return f"{self.args[0]} {place} {self.line.lineno}{source}"

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of our own frames."""
        return [f"RuleError: {self}"]


def users_line(*, within: int | None = None) -> FrameSummary | None:
    """The innermost line that is running and is not ours, among so many frames."""
    return _first_of_the_users(islice(walk_stack(sys._getframe(1)), within))


def users_line_in(error: BaseException) -> FrameSummary | None:
    return _first_of_the_users(reversed(list(walk_tb(error.__traceback__))))


def _first_of_the_users(frames: Iterable[tuple[FrameType, int]]) -> FrameSummary | None:
    for frame, number in frames:
        module, path = frame.f_globals.get("__name__", ""), frame.f_code.co_filename
        if module == f"{__package__}.cli.main":  # beyond it is only the script that started us
            return None
        is_ours = module.partition(".")[0] in (__package__, *sys.stdlib_module_names)
        if not is_ours:
            return None if "site-packages" in path else FrameSummary(path, number, "")
    return None


class Forbidden(Exception):
    """Raised by an option's rule when the rules do not allow it. The message is the reason."""


def forbid_if(forbidden: object, reason: str) -> None:
    if forbidden:
        raise Forbidden(reason)


def shown(value: object) -> str:
    """A user's value, short enough and safe to quote in one line."""
    try:
        text = " ".join(repr(value).splitlines())
    except (ValueError, RecursionError):
        return "a huge value"
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"


def nearest(typed: object, names: Iterable[str]) -> str:
    """' Did you mean …?' for a typo, else nothing."""
    if not isinstance(typed, str):
        return ""
    word, names = typed[:_LONGEST_SHOWN].lower(), list(names)
    # As Lily Took holds Lily.
    holders = [name for name in names if word in name.lower().replace("_", " ").split()]
    return did_you_mean(word, holders, 0) if len(holders) == 1 else did_you_mean(word, names)


def did_you_mean(word: str, names: Iterable[str], likeness: float = 0.6) -> str:
    close = get_close_matches(word, list(names), n=1, cutoff=likeness)
    return f" Did you mean {close[0]!r}?" if close else ""


def unknown(kind: str, typed: object, names: Iterable[str], detail: str = "") -> BadInput:
    """The error for a name that is not among `names`."""
    names = list(names)
    allowed = f"Allowed: {', '.join(names) or 'none'}."
    if len(names) > _MOST_LISTED:
        likest = get_close_matches(shown(typed).lower(), names, n=_LIKEST_LISTED, cutoff=0)
        allowed = f"Allowed: {', '.join(likest)} and {len(names) - len(likest)} more."
        allowed += " `rules-explorer list NAME` shows them all." * (kind == "input")
    return BadInput(
        f"Unknown {kind} {shown(typed)}{detail}.{nearest(typed, names)} {allowed}",
        name=typed if isinstance(typed, str) else "",
    )
