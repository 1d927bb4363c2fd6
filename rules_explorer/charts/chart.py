"""A chart: its spec, its data and its legend."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Spec = dict[str, Any]
Datum = Mapping[str, Any]


class Key(NamedTuple):
    """An entry of the legend. The page draws it, because Vega's legends do not wrap."""

    label: str
    color: str
    glyph: str = "■"


class Chart(NamedTuple):
    spec: Spec
    data: Mapping[str, Sequence[Datum]]
    legend: Sequence[Key]
    description: str
