"""NumPy's numbers as Python's own, without importing NumPy."""

from typing import Any


def plain(value: Any) -> Any:
    """NumPy's integers overflow in silence, and its booleans are no `bool`."""
    is_numpy_scalar = type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0
    return value.item() if is_numpy_scalar else value
