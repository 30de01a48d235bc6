"""A level being grown, one leg of its route at a time, in the stage's own frame."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product

from game.puzzle import mechanics
from game.puzzle.grid import SearchGrid, View, empty_cells, first_view, place_of, turn_view
from game.puzzle.moves import STEPS, Score, Turn
from game.puzzle.solver import Search
from game.puzzle.stage import LOOSE, StageBlock
from game.space.axes import Axis, Cell
from game.space.rng import Rng

RISES = (0, 0, 0, 0, 0, 0, 1, 1, -1, -2)  # a step's change of height, repeated by how often it is wanted


@cache
def inside(size: int) -> frozenset[int]:
    return frozenset(place_of(cell, size) for cell in product(range(size), repeat=4))


@dataclass
class Draft:
    """A route under construction. A method that cannot build returns False, and spoils the draft."""

    size: int
    paving: StageBlock
    start: int
    end: int
    view: View
    on_search: Callable[[], None]
    blocks: dict[int, StageBlock] = field(default_factory=dict)
    air: set[int] = field(default_factory=set)  # what the route passes through, and so must stay empty
    stops: list[tuple[int, View]] = field(default_factory=list)

    @classmethod
    def begin(cls, size: int, paving: StageBlock, start: Cell, on_search: Callable[[], None]) -> "Draft":
        place = place_of(start, size)
        draft = cls(size, paving, place, place, first_view(size), on_search)
        draft._land(0, 0)
        return draft

    def copy(self) -> "Draft":
        return replace(self, blocks=dict(self.blocks), air=set(self.air), stops=list(self.stops))

    def grid(self) -> SearchGrid:
        cells = bytearray(empty_cells(self.size))
        for place, block in self.blocks.items():
            cells[place] = StageBlock.AIR if block in LOOSE else block
        loose = tuple(sorted(item for item in self.blocks.items() if item[1] in LOOSE))
        return SearchGrid(bytes(cells), self.size, (self.start, loose, ()), self.end)

    def best(self) -> Score | None:
        """The cost of the best way from the start to the route's end."""
        self.on_search()
        solution = Search(self.grid()).finish()
        return None if solution is None else Score.of(solution)

    def walk(self, steps: int, rng: Rng) -> bool:
        """Add up to `steps` steps, mostly straight on and never straight back; at least one must fit."""
        heading = rng.choice(STEPS)
        made = 0
        for _ in range(4 * steps):
            options = [step for step in STEPS if not made or step.axis != heading.axis or step == heading]
            step = rng.choice([heading, *options])
            if self._land(step.sign * self.view[step.axis], rng.choice(RISES)):
                heading = step
                made += 1
            if made == steps:
                break
        return made > 0

    def turn(self, turn: Turn, block: StageBlock, drop: int) -> bool:
        """Put `block` underfoot and turn on it. After a tip, the new floor lies `drop` cells down."""
        floor = self.end - self.view[Axis.Y]
        self.blocks[floor] = max(block, self.blocks[floor])
        self.view = turn_view(self.view, turn)
        return self._land(0, -drop if turn.tips else 0)

    def _land(self, ahead: int, rise: int) -> bool:
        """Lay a floor `rise` cells higher, if a step `ahead` (or with none, a fall) then ends on it."""
        up = self.view[Axis.Y]
        entered, end = self.end + ahead + up * max(rise, 0), self.end + ahead + up * rise
        floor = end - up
        if not inside(self.size).issuperset([entered, floor]) or floor in self.air:
            return False
        blocks = self.blocks | {floor: self.blocks.get(floor, self.paving)}
        grid = replace(self, blocks=blocks, end=end).grid()
        here = (self.end, (), ())
        if ahead:
            outcome = mechanics.step(grid, grid.cells, here, ahead, up)
        else:
            outcome = mechanics.tip(grid, grid.cells, here, up)
        if outcome != (end, (), ()):
            return False
        self.air.update(range(entered, floor, -up))
        if rise > 0:
            self.air.add(self.end + up)  # head room for the climb
        self.blocks, self.end = blocks, end
        self.stops.append((end, self.view))
        return True
