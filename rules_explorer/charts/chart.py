"""A chart: its spec, its data and its legend."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from rules_explorer.charts import alt

Portable: TypeAlias = "alt.Chart | alt.LayerChart"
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
    portable: Callable[[], Portable]
    """The same as plain Altair on a tidy table, with its own legend, for a user's code."""
