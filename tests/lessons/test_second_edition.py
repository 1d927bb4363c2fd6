"""The notebook's conclusions follow from its own table."""

import re

import nbformat
import pytest

from rules_explorer.rules import adopt
from rules_explorer.server.working_copy import shipped


@pytest.mark.slow
def test_what_it_says_of_alternative_knockback(monkeypatch):
    cells, names = nbformat.read(shipped() / "second-edition.ipynb", 4).cells, {}
    code, prose = (
        "\n".join(c.source for c in cells if c.cell_type == k) for k in ("code", "markdown")
    )
    monkeypatch.syspath_prepend(shipped())
    try:
        exec(re.sub(r"^explore\(.*", "", code, flags=re.MULTILINE), names)
        agile = names["chance"]("Burglar", "Orc", athletics=5)
    finally:
        adopt()
    written, rolled, whole = (names["wins"][rule] for rule in names["RULES"])
    dwarf, burglar = ("Dwarf", "Troll"), ("Burglar", "Orc")
    figures = written[dwarf], rolled[dwarf], whole[dwarf], written[burglar], whole[burglar]
    assert re.findall(r"\d+\.\d%", prose) == [f"{each}%" for each in figures]
    assert len(written) == 9 and (rolled < written).all() and (whole < written + 0.5).all()
    assert (whole - rolled)["Burglar"].max() < 0.5
    assert abs(agile - written[burglar]) < 1
