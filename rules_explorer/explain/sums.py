"""The arithmetic that ends in a figure: one line for each roll, from the last to the first."""

from collections import defaultdict
from fractions import Fraction

from rules_explorer.explain.steps import Layout
from rules_explorer.question.figures import Chance, Figure
from rules_explorer.rolls.tree import Both, Node, Repeat, Roll
from rules_explorer.words import brief


def sum_lines(layout: Layout, figure: Figure) -> list[str]:
    lines = [
        _line(
            f"From roll {layout.number(roll)} on",
            _roll_sum(layout, roll, figure),
            layout.written(value),
        )
        for roll in sorted(layout.rolls, key=lambda roll: sum(1 for _ in roll.walk()))
        if roll.source.thrown and (value := figure.of(roll))
    ]
    value, whole = figure.of(layout.tree), _term(layout, layout.tree, figure)
    return [*lines, _line(figure.label, whole, layout.in_full(value), figure.show(value))]


def _line(title: str, *equals: str) -> str:
    return f"{title}: {' = '.join(dict.fromkeys(equals))}"


def _roll_sum(layout: Layout, roll: Roll, figure: Figure) -> str:
    times, after = layout.streak(roll)
    if times > 1:
        every_time = f"({Fraction(roll.branches[0].ways, roll.total)})^{times}"
        weights = {every_time: after, f"(1 − {every_time})": roll.children[1]}
        return " + ".join(
            f"{w} × {_term(layout, n, figure)}" for w, n in weights.items() if figure.of(n)
        )
    ways: dict[str, list[int]] = defaultdict(list)
    for branch in roll.branches:
        if figure.of(branch.then):
            ways[_term(layout, branch.then, figure)].append(branch.ways)
    return " + ".join(
        _chance_of(counts, roll) + ("" if term == "1" else f" × {term}")
        for term, counts in ways.items()
    )


def _chance_of(counts: list[int], roll: Roll) -> str:
    if len(counts) == 1 or roll.source.labels is None:
        return brief(Fraction(sum(counts), roll.total))
    return f"({' + '.join(brief(Fraction(count, roll.total)) for count in counts)})"


def _term(layout: Layout, node: Node, figure: Figure) -> str:
    at_least_once = isinstance(figure, Chance)
    if isinstance(node, Repeat) and figure.of(node):
        one = _term(layout, node.part, figure)
        return f"(1 − (1 − {one})^{node.count})" if at_least_once else f"{node.count} × {one}"
    if isinstance(node, Both):
        terms = [_term(layout, part, figure) for part in node.children if figure.of(part)]
        if len(terms) < 2:
            return terms[0] if terms else "0"
        first, second = terms
        return f"(1 − (1 − {first}) × (1 − {second}))" if at_least_once else f"({first} + {second})"
    return layout.written(figure.of(node))
