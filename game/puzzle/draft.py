"""A level being grown, one leg of its route at a time, in the stage's own frame."""

from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from game.puzzle.grid import VOID, SearchGrid, View, first_view, position, turn_view
from game.puzzle.moves import STEPS, Score, Turn
from game.puzzle.solver import Search
from game.puzzle.stage import Stage, StageBlock
from game.space.axes import Axis, Cell
from game.space.chance import Chance

RISES = (0, 0, 0, 0, 0, 0, 1, 1, -1, -2)  # a step's change of height, repeated by how often it is wanted


@cache
def _inside(size: int) -> frozenset[int]:
    solid = Stage(np.ones((size,) * 4, np.uint8), (0,) * 4, (0,) * 4)
    return frozenset(place for place, cell in enumerate(SearchGrid.of(solid).cells) if 0 < cell < VOID)


@cache
def _empty(size: int) -> bytes:
    return SearchGrid.of(Stage(np.zeros((size,) * 4, np.uint8), (0,) * 4, (0,) * 4)).cells


@dataclass
class Draft:
    """The methods that build return False when they cannot, and then leave the draft fit only to discard."""

    size: int
    paving: StageBlock
    start: int
    end: int
    view: View
    blocks: dict[int, StageBlock] = field(default_factory=dict)
    air: set[int] = field(default_factory=set)  # what the route passes through, and so must stay empty
    stops: list[tuple[int, View]] = field(default_factory=list)

    @classmethod
    def begin(cls, size: int, paving: StageBlock, start: Cell) -> "Draft":
        place = position(start, size)
        draft = cls(size, paving, place, place, first_view(size))
        draft._land(place, 0)
        return draft

    def copy(self) -> "Draft":
        return replace(self, blocks=dict(self.blocks), air=set(self.air), stops=list(self.stops))

    def grid(self) -> SearchGrid:
        cells = bytearray(_empty(self.size))
        for place, block in self.blocks.items():
            cells[place] = block
        return SearchGrid(bytes(cells), self.size, self.start, self.end)

    def best(self) -> Score | None:
        """The cost of the best way from the start to the route's end."""
        solution = Search(self.grid()).finish()
        return None if solution is None else Score.of(solution)

    def walk(self, steps: int, chance: Chance) -> bool:
        """Add up to `steps` steps, mostly straight on and never straight back; at least one must fit."""
        heading, made = chance.pick(STEPS), 0
        for _ in range(4 * steps):
            onward = [step for step in STEPS if not made or step.axis != heading.axis or step == heading]
            step = chance.pick([heading, *onward])
            if self._step(step.sign * self.view[step.axis], chance.pick(RISES)):
                heading, made = step, made + 1
            if made == steps:
                break
        return made > 0

    def turn(self, turn: Turn, block: StageBlock, drop: int) -> bool:
        """Put `block` underfoot and turn on it. After a tip, the new floor lies `drop` cells down."""
        floor = self.end - self.view[Axis.Y]
        self.blocks[floor] = max(block, self.blocks[floor])
        self.view = turn_view(self.view, turn)
        return self._land(self.end, drop if turn.tips else 0)

    def _step(self, ahead: int, rise: int) -> bool:
        up = self.view[Axis.Y]
        if rise <= 0:
            return self._land(self.end + ahead, -rise)
        head_room = self.end + up
        if head_room in self.blocks or not self._land(head_room + ahead, 0):
            return False
        self.air.add(head_room)
        return True

    def _land(self, place: int, drop: int) -> bool:
        """Enter `place` and fall `drop` cells onto a floor, which is laid if it is not there yet."""
        up = self.view[Axis.Y]
        passed = [place - up * depth for depth in range(drop + 1)]
        floor = passed[-1] - up
        fits = _inside(self.size).issuperset([*passed, floor])
        if not fits or floor in self.air or any(cell in self.blocks for cell in passed):
            return False
        self.blocks.setdefault(floor, self.paving)
        self.air.update(passed)
        self.end = passed[-1]
        self.stops.append((self.end, self.view))
        return True
