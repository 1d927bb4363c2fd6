"""The errors that a user can cause, each with a message of one line."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_SHOWN = 60


class BadInput(ValueError):
    """A name or a value that is not allowed. `name` is the input at fault, if there is one."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


class TooLarge(BadInput):
    """The inputs are legal, but the exact answer would take too much time or memory."""


class RuleError(ValueError):
    """A mistake in how a rule or a calculator is written."""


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
    return did_you_mean(typed[:_LONGEST_SHOWN].lower(), names)


def did_you_mean(word: str, names: Iterable[str], likeness: float = 0.6) -> str:
    close = get_close_matches(word, list(names), n=1, cutoff=likeness)
    return f" Did you mean {close[0]!r}?" if close else ""


def unknown(kind: str, typed: object, names: Iterable[str], detail: str = "") -> BadInput:
    """The error for a name that is not among `names`."""
    names = list(names)
    return BadInput(
        f"Unknown {kind} {shown(typed)}{detail}.{nearest(typed, names)}"
        f" Allowed: {', '.join(names) or 'none'}.",
        name=typed if isinstance(typed, str) else "",
    )
