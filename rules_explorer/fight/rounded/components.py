"""The order in which to solve a cell's nodes: by strongly connected components, in stages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Component(NamedTuple):
    """Several that do not lead to each other, or else one stage of nodes that are in no cycle."""

    stages: list[list[int]]
    cut_nodes: list[int]
    """How many each has. They are the last stage, one component's after another's."""


def in_order(leads: Sequence[set[int]], cuts: Sequence[set[int]]) -> list[Component]:
    """Each after all that it leads to. Every cycle must have a node in each of the `cuts`."""
    heights = [0] * len(leads)
    plain, cyclic = defaultdict[int, list[int]](list), defaultdict[int, list[list[int]]](list)
    for nodes in _components(leads):
        inside = set(nodes)
        height = max([heights[to] + 1 for node in nodes for to in leads[node] - inside], default=0)
        for node in nodes:
            heights[node] = height
        if len(nodes) > 1:
            cyclic[height].append(nodes)
        else:
            plain[height] += nodes
    steps = []
    for height in range(max(heights) + 1):
        if plain[height]:
            steps.append(Component([plain[height]], []))
        if cyclic[height]:
            steps.append(_cut_open(cyclic[height], leads, cuts))
    return steps


def _cut_open(
    components: list[list[int]], leads: Sequence[set[int]], cuts: Sequence[set[int]]
) -> Component:
    cut_nodes = [
        min((sorted(cut.intersection(nodes)) for cut in cuts), key=len) for nodes in components
    ]
    every_cut_node = [node for nodes in cut_nodes for node in nodes]
    waiting, stages = {node for nodes in components for node in nodes} - set(every_cut_node), []
    while waiting:
        stages.append([node for node in waiting if waiting.isdisjoint(leads[node])])
        waiting.difference_update(stages[-1])
    return Component([*stages, every_cut_node], [len(nodes) for nodes in cut_nodes])


def _components(leads: Sequence[set[int]]) -> Iterator[list[int]]:
    """Tarjan's algorithm, with no recursion. Each comes after all that it leads to."""
    done = len(leads)
    lowest: dict[int, int] = {}
    stack: list[int] = []
    for root in range(len(leads)):
        path = [] if root in lowest else [(root, 0, iter(leads[root]))]
        while path:
            node, depth, onward = path[-1]
            if node not in lowest:
                lowest[node] = depth
                stack.append(node)
            for to in onward:
                if to not in lowest:
                    path.append((to, len(stack), iter(leads[to])))
                    break
                lowest[node] = min(lowest[node], lowest[to])
            else:
                path.pop()
                if lowest[node] == depth:
                    yield stack[depth:]
                    lowest.update(dict.fromkeys(stack[depth:], done))
                    del stack[depth:]
                else:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[node])
