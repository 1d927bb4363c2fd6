"""The inputs found on a sheet, and the report that grows with them."""

from dataclasses import dataclass, field
from math import floor

from rules_explorer.games.gurps.gcs.belongings import Belonging
from rules_explorer.rules import Number, Report, Value


@dataclass
class Findings:
    inputs: dict[str, Value] = field(default_factory=dict)
    read: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    used: list[Belonging] = field(default_factory=list)
    """Those whose bonus to a defense is in the inputs."""

    def set(self, declared: Number, value: float, high: int | None = None) -> None:
        self.inputs[declared.name] = self.nearest(declared, value, declared.label, high)

    def nearest(self, declared: Number, value: float, what: str, high: int | None = None) -> Value:
        """A legal value, with a line in the report if it is not the sheet's."""
        low, high = declared.low, declared.high if high is None else high
        legal = declared.check(floor(min(max(value, low), high) / declared.step) * declared.step)
        if legal != value:
            steps = f" in steps of {declared.step}" if low < value < high else ""
            self.assumed.append(
                f"{what} is {value:g} on the sheet, outside the range {low} to {high}{steps}:"
                f" {legal} is used."
            )
        return legal

    def report(self) -> Report:
        lists = (self.read, self.assumed, self.ignored)
        return Report(*(tuple(dict.fromkeys(lines)) for lines in lists))
