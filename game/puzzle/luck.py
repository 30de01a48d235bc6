"""Luck: how often a player who walks perfectly, but picks each turn at random, wins at par.

The pick is even among all pairs of a cell that can be walked to and a counted turn that is legal there.
Pushes are steps, so where several walks lead to the picked cell, this player took the best of them.
The functions here are generators that yield after each small piece of work.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from game.puzzle.grid import SearchGrid
from game.puzzle.states import State, first_state, state_bound, successors, wins

VISITS_PER_STATE = 10  # states are walked over again from each place that a turn can land


@dataclass
class _Graph:
    """Every state within par turns of the start. `layers[k]` holds those that take exactly k."""

    layers: list[set[State]] = field(default_factory=list)
    steps: dict[State, list[State]] = field(default_factory=dict)
    turns: dict[State, list[State]] = field(default_factory=dict)


def compute_luck(grid: SearchGrid, par: int) -> Generator[None, None, Fraction | None]:
    """The exact luck, or None if that takes more states than the search's bound."""
    graph = yield from _explore(grid, par)
    if graph is None:
        return None
    on_course = yield from _states_that_make_par(grid, graph)
    start = first_state(grid)[0]
    visits = VISITS_PER_STATE * state_bound(grid)
    chances = dict.fromkeys(on_course[par], Fraction(1))
    for made in reversed(range(par)):
        landings = {there for here in on_course[made - 1] for there in graph.turns[here]} if made else {start}
        later = chances
        chances = {}
        for landing in landings & on_course[made]:
            picks: dict[tuple[int, int, int], Fraction | int] = {}
            for here in _reachable([landing], graph.steps):
                for there in graph.turns[here]:
                    pick = (here[0][0], *there[1:])
                    picks[pick] = max(picks.get(pick, 0), later.get(there, 0))
                if (visits := visits - 1) < 0:
                    return None
                yield
            # A dial turn, which keeps the way up, stands for its opposite too.
            weights = {pick: 2 if pick[1] == landing[1] else 1 for pick in picks}
            chances[landing] = Fraction(sum(picks[p] * weights[p] for p in picks), sum(weights.values()))
    return chances[start]


def _explore(grid: SearchGrid, par: int) -> Generator[None, None, _Graph | None]:
    start, view = first_state(grid)
    graph = _Graph()
    bound = state_bound(grid)
    views = {start[1:]: view}
    stack = [start]
    for made in range(par + 1):
        layer = set()
        while stack:
            if (here := stack.pop()) in graph.steps:
                continue
            layer.add(here)
            graph.steps[here], graph.turns[here] = [], []
            for option, there in () if wins(grid, here) else successors(grid, here, views[here[1:]]):
                if option.ahead:
                    graph.steps[here].append(there)
                elif made < par:
                    graph.turns[here].append(there)
                    views.setdefault(there[1:], option.view)
            stack += graph.steps[here]
            if len(graph.steps) > bound:
                return None
            yield
        graph.layers.append(layer)
        stack = [there for here in layer for there in graph.turns[here]]
    return graph


def _states_that_make_par(grid: SearchGrid, graph: _Graph) -> Generator[None, None, list[set[State]]]:
    """For each layer, the states from which par can still be made."""
    found: list[set[State]] = []
    for layer in reversed(graph.layers):
        back = defaultdict(list)
        exits = []
        for here in layer:
            for there in graph.steps[here]:
                back[there].append(here)
            if wins(grid, here) or (found and not found[0].isdisjoint(graph.turns[here])):
                exits.append(here)
            yield
        found.insert(0, set(_reachable(exits, back)))
    return found


def _reachable(starts: Iterable[State], links: Mapping[State, list[State]]) -> Iterator[State]:
    stack = list(starts)
    seen = set(stack)
    while stack:
        yield (here := stack.pop())
        for there in links[here]:
            if there not in seen:
                seen.add(there)
                stack.append(there)
