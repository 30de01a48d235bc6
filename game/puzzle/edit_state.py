"""A level being edited: its history, the way it is turned for the moment, and the cursor."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from game.puzzle.editing import Brush, in_bounds, painted
from game.puzzle.level import Level
from game.puzzle.moves import Move, Turn
from game.puzzle.rules import fits_flatland, play_all
from game.puzzle.stage import Stage, turn_cells
from game.puzzle.timeline import Timeline
from game.space.axes import Axis, Cell, Face


@dataclass(frozen=True)
class EditState:
    """The editor's state. Turning changes only the view, and cells are those of the stage as seen."""

    timeline: Timeline[Level]
    cursor: Cell
    turns: tuple[Turn, ...] = ()

    @classmethod
    def begin(cls, level: Level) -> "EditState":
        return cls(Timeline((level,)), level.stage.player).cursor_moved(Face.MINUS_Y)

    @property
    def level(self) -> Level:
        return self.timeline.past[-1]

    @cached_property
    def stage(self) -> Stage:
        """The stage as it is seen. Nothing falls."""
        return reduce(Stage.turned, self.turns, self.level.stage)

    def seen(self, cells: Iterable[Cell]) -> list[Cell]:
        """Where the level's own cells now lie."""
        return _rotated_cells(cells, self.turns, self.level.stage.size)

    def edited(self, level: Level, since: Timeline[Level] | None = None) -> "EditState":
        """The state after an edit. With `since`, all that was done after it is undone as one."""
        if level == self.level:
            return self
        before = since or self.timeline
        return self._at(before if level == before.past[-1] else before.then(level))

    def painted(
        self, brush: Brush, cells: Iterable[Cell], since: Timeline[Level] | None = None
    ) -> "EditState":
        stage = self.level.stage
        stage = painted(stage, brush, _rotated_cells(cells, _inverse(self.turns), stage.size))
        return self.edited(replace(self.level, stage=stage), since)

    def undo(self) -> "EditState":
        return self._at(self.timeline.undo())

    def redo(self) -> "EditState":
        return self._at(self.timeline.redo())

    def cursor_at(self, cell: Cell) -> "EditState":
        return (
            replace(self, cursor=cell) if cell != self.cursor and in_bounds(self.level.stage, cell) else self
        )

    def cursor_along(self, axis: Axis, index: int) -> "EditState":
        return self.cursor_at((*self.cursor[:axis], index, *self.cursor[axis + 1 :]))

    def cursor_moved(self, face: Face) -> "EditState":
        return self.cursor_at(face.beyond(self.cursor))

    def can_turn(self, turn: Turn) -> bool:
        return fits_flatland(turn) or not self.level.stage.flat

    def turned(self, turn: Turn) -> "EditState":
        """The state with the view turned. The cursor keeps to its cell."""
        (cursor,) = _rotated_cells([self.cursor], [turn], self.level.stage.size)
        turns = self.turns[:-1] if _inverse(self.turns[-1:]) == [turn] else (*self.turns, turn)
        return replace(self, cursor=cursor, turns=turns)

    def turned_back(self) -> "EditState":
        return reduce(EditState.turned, _inverse(self.turns), self)

    def starting_as_seen(self) -> "EditState":
        return replace(self, turns=()).edited(replace(self.level, stage=self.stage))

    def _at(self, timeline: Timeline[Level]) -> "EditState":
        stage = timeline.past[-1].stage
        view = self.turned_back() if stage.flat and not self.level.stage.flat else self
        x, y, z, w = (min(index, stage.size - 1) for index in view.cursor)
        return EditState(timeline, (x, y, 0 if stage.flat else z, w), view.turns)


def route(stage: Stage, moves: tuple[Move, ...]) -> tuple[list[Cell], list[Cell]]:
    """The cells of `stage` in which these moves stop, and those in which they make a turn."""
    stops, turning = [stage.player], []
    turns: list[Turn] = []
    for move, after in zip(moves, play_all(stage, moves)[0][1:], strict=True):
        if isinstance(move, Turn):
            turns.append(move)
            if move.counts:
                turning.append(stops[-1])
        stops += _rotated_cells([after.player], _inverse(turns), stage.size)
    return stops, turning


def _inverse(turns: Iterable[Turn]) -> list[Turn]:
    return [Turn(turn.plane, -turn.sign) for turn in turns][::-1]


def _rotated_cells(cells: Iterable[Cell], turns: Iterable[Turn], size: int) -> list[Cell]:
    found = list(cells)
    for turn in turns if found else ():
        found = list(map(tuple, turn_cells(found, turn, size).tolist()))
    return found
