"""Other kinds of number as Python's own, without importing NumPy."""

from typing import Any


class StandsForAnInt:
    def __int__(self) -> int:
        raise NotImplementedError


def plain(value: Any) -> Any:
    """NumPy's integers overflow in silence, and its booleans are no `bool`."""
    is_numpy_scalar = type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0
    if is_numpy_scalar:
        return value.item()
    return int(value) if isinstance(value, StandsForAnInt) else value
