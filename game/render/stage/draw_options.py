"""What a puzzle's views are told besides the stage, and what they work out from it once."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.puzzle.animation import TurnPose, pose
from game.puzzle.effects import Shift, effects
from game.puzzle.motion import AnimationFrame
from game.puzzle.moves import Turn
from game.puzzle.paths import paths
from game.puzzle.rules import play, required_block
from game.puzzle.stage import Stage, turn_cells
from game.render.palette import Colour, Palette
from game.render.stage.themes import StageTheme
from game.space.axes import Axis, Cell, Matrix, Vector
from game.space.rotations import quarter_turn

ALARM = Colour.of("ff5a52")
WHITE = Colour.of("ffffff")
INK = Colour.of("241c47")

Rest = ParamSpec("Rest")
Result = TypeVar("Result")


@dataclass(frozen=True)
class DrawOptions:
    """What a view draws besides the stage. Cells are those of the moment's stage."""

    palette: Palette
    look: StageTheme
    frame: Matrix = field(default_factory=lambda: np.eye(4))  # the rotation from the level to that stage
    with_player: bool = True  # without, `stage.player` only says which slice is shown
    with_neighbours: bool = False  # whether the slices on each side stand beside the stage
    facing: tuple[float, ...] = (0.0, 0.0, 0.0)
    clock: float | None = None  # None for a small, still picture
    won_for: float = 0.0  # seconds
    preview: Turn | None = None
    blamed: tuple[Cell, ...] = ()
    trail: tuple[Cell, ...] = ()
    pointed: Cell | None = None
    marks: tuple[tuple[Cell, int], ...] = ()  # the cells that the player has marked, and their numbers
    all_paths: bool = False  # or else only the steps from what is pointed at

    @cached_property
    def colours(self) -> list[Colour]:
        """The colours of x, y, z and w as the stage now lies. A path keeps its colour through a turn."""
        return [self.palette.axis(int(axis)) for axis in np.abs(self.frame).argmax(axis=1)]

    def at_nearest_still(self, moment: AnimationFrame) -> "DrawOptions":
        """The options for `nearest_still(moment)`."""
        return self.after(moment.turn, moment.stage.size) if moment.turn and moment.progress > 0.5 else self

    def after(self, turn: Turn, size: int) -> "DrawOptions":
        """The options for the stage as a turn would leave it."""
        frame = quarter_turn(turn.plane, turn.sign) @ self.frame
        marks = tuple((tuple(turn_cells(cell, turn, size).tolist()), number) for cell, number in self.marks)
        return DrawOptions(
            self.palette, self.look, frame, self.with_player, marks=marks, all_paths=self.all_paths
        )


@dataclass(frozen=True)
class _Keyed:
    key: Hashable
    stage: Stage = field(compare=False)


def cached_per_stage(
    work: Callable[Concatenate[Stage, Rest], Result],
) -> Callable[Concatenate[Stage, Rest], Result]:
    """Remember the latest results. A stage holds an array, so it cannot be a cache's key itself."""
    cached: Callable[..., Result] = lru_cache(16)(
        lambda keyed, *rest, **named: work(keyed.stage, *rest, **named)
    )

    @wraps(work)
    def remembered(stage: Stage, /, *rest: Rest.args, **named: Rest.kwargs) -> Result:
        key = stage.blocks.tobytes(), stage.player, stage.goal, stage.gems, stage.flat
        return cached(_Keyed(key, stage), *rest, **named)

    return remembered


@dataclass(frozen=True)
class TurnPreview:
    """What a turn would do."""

    turned: Stage  # before anything falls
    settled: Stage | None  # None if the turn is refused
    fallen: tuple[Shift, ...]


@cached_per_stage
def preview_turn(stage: Stage, turn: Turn) -> TurnPreview:
    outcome = play(stage, turn)
    if isinstance(outcome, Stage):
        return TurnPreview(stage.turned(turn), outcome, effects(stage, turn, outcome).fallen)
    return TurnPreview(stage.turned(turn), None, ())


paths_of = cached_per_stage(paths)


@cached_per_stage
def nearest_turn_spot(stage: Stage, turn: Turn) -> Stage:
    """The stage with the player on the nearest block that allows `turn`, or as it is if there is none."""
    for cell in paths_of(stage).reached:
        there = replace(stage, player=cell)
        if there.underfoot.fixed >= required_block(turn) and isinstance(play(there, turn), Stage):
            return there
    return stage


def pose_at(moment: AnimationFrame) -> TurnPose:
    """The stage's pose, with loose blocks where their motion has them."""
    now = pose(moment.stage, moment.turn, moment.progress)
    if not moment.loose:
        return now
    offsets = now.offsets.copy()
    for cell, shift in moment.loose.items():
        offsets[(now.cells == cell).all(axis=1), :3] += shift
    return replace(now, offsets=offsets)


def falling_scale(moment: AnimationFrame, now: TurnPose) -> Vector | float:
    """Sizes that shrink a lost block away once it has fallen out of the stage."""
    if not moment.loose:
        return 1.0
    return np.clip(1 + (now.offsets[:, Axis.Y] + moment.stage.player[Axis.Y]) / 5, 0, 1)


def nearest_still(moment: AnimationFrame) -> Stage:
    """The stage at the nearer end of the turn in progress, if there is one."""
    if moment.turn and moment.progress > 0.5:
        return preview_turn(moment.stage, moment.turn).turned
    return moment.stage


def mid_turn_weight(moment: AnimationFrame) -> float:
    """1 for most of a turn. It is 0 at either end, so the first and last frames are the still pictures."""
    return min(1.0, 9 * min(moment.progress, 1 - moment.progress))


def tilt(moment: AnimationFrame, now: TurnPose) -> Matrix:
    """The blocks' own axes, taken from the nearer end of the turn, where they must stand upright."""
    turn = moment.turn
    if turn is None or Axis.W in turn.plane.value:
        return np.eye(3)
    undone = quarter_turn(turn.plane, turn.sign).T if moment.progress > 0.5 else np.eye(4)
    return (now.rotation @ undone)[:3, :3]


def tints(cells: NDArray[np.int64], options: DrawOptions) -> Matrix:
    """Lightens the block that is pointed at, which keeps its hue, and reddens those to blame."""
    found = np.zeros((len(cells), 4))
    if options.pointed:
        found[(cells == options.pointed).all(axis=1)] = WHITE.faded(0.2)
    for cell in options.blamed:
        found[(cells == cell).all(axis=1)] = ALARM.faded(0.6)
    return found
