"""The kinds of array that the rounded pass uses."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.intp]
Mask = NDArray[np.bool_]

TIE = 1e-13
"""Two worths are a tie when they differ by no more than this share: rounding could do that."""


class Wave(NamedTuple):
    """Cells of one block that do not lead to each other, by their places among its levels."""

    rows: Places
    columns: Places
    rounds_left: int
