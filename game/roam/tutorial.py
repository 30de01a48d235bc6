"""The tutorial: one idea a room. In its texts, a name in braces stands for that action's key."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from game.roam.run import Run
from game.space.axes import Axis, Plane
from game.space.frames import ANA, FORWARD, parse_turns
from game.space.rotations import rotation
from game.world.blocks import Block, Blocks
from game.world.maze import MazeRecipe, make_maze
from game.world.shapes import Box
from game.world.world import World

WALL_ENDS = 6  # along w
HIDDEN_LAMP = (5, 3, 8, 5)


@dataclass(frozen=True)
class Task:
    text: str
    done: Callable[[Run], bool]


@dataclass(frozen=True)
class Lesson:
    title: str
    make_world: Callable[[], World]
    tasks: tuple[Task, ...]
    moral: str
    w_speed: float = 1.0


def hall(*sides: int) -> Blocks:
    """An empty room of this size, with walls all round it."""
    return np.pad(np.zeros(sides, np.uint8), 1, constant_values=Block.WALL)


def _corner() -> World:
    blocks = hall(13, 5, 13, 3)
    blocks[6:, :, :9] = Block.WALL
    blocks[12, 2, 11, 1:-1] = Block.GOAL
    blocks[3, 5, 5, 2] = blocks[3, 5, 12, 2] = Block.LAMP
    return World(blocks, np.array([3.5, 2.7, 2, 2.5]))


def _barred_wall() -> World:
    blocks = hall(7, 5, 15, 9)
    blocks[1:-1, 1:-1, 8, 1:WALL_ENDS] = Block.WALL
    blocks[3:6, 3:5, 8, 1:WALL_ENDS] = Block.AIR
    blocks[4, 3, 13, 1:-1] = Block.GOAL
    blocks[4, 5, 5, 2] = blocks[4, 5, 5, 8] = Block.LAMP
    # Bars, because from close up glass passes for open air.
    half = np.array([0.05, 1, 0.05, (WALL_ENDS - 1) / 2])
    bars = (
        Box(np.array([x, 4, 8.1, (WALL_ENDS + 1) / 2]), half, Block.WOOD) for x in np.arange(3.25, 6, 0.5)
    )
    return World(blocks, np.array([4.5, 3.6, 2, 2.5]), shapes=tuple(bars))


def _hidden_corridor() -> World:
    world = make_maze(MazeRecipe((1, 1, 1, 3), seed=2))
    world.start, world.facing = np.array([4.5, 4.5, 4.5, 3.5]), parse_turns("xz=-32")
    return world


def _unseen_lamp() -> World:
    blocks = hall(9, 5, 9, 5)  # the lamp is against the ana wall, so it cannot be overshot
    blocks[HIDDEN_LAMP] = Block.LAMP
    return World(blocks, np.array([5.5, 3.5, 1.8, 2.8]), rotation(Plane.YZ, 0.03), dark=True)


def _turned_into_w(run: Run) -> bool:
    return bool(abs(run.pose.frame[Axis.W, ANA]) < 0.4)


def _sees_lamp(run: Run) -> bool:
    seen = run.pose.sees(np.add(HIDDEN_LAMP, 0.5))
    return bool(abs(seen[ANA]) < 0.5 and seen[FORWARD] > 0.7 * math.hypot(*seen))


def _at_goal(run: Run) -> bool:
    return run.at_goal


LESSONS = (
    Lesson(
        "Move and look",
        _corner,
        (
            Task(
                "Hold {FORWARD} to fly to the end of the hall.",
                lambda run: run.player.mover.eye[Axis.Z] > 9 or run.at_goal,
            ),
            Task(
                "Now look to your right, with the mouse or {LOOK_RIGHT}, and fly to the golden block.",
                _at_goal,
            ),
        ),
        "So far, three dimensions. Each direction has walls of its own colour.",
    ),
    Lesson(
        "Step past a wall",
        _barred_wall,
        (
            Task(
                "The goal is behind bars. But there is a fourth direction, w. Its two ways are called "
                "ana and kata. Hold {ANA} to move ana, until the bars are gone.",
                lambda run: run.player.mover.eye[Axis.W] > WALL_ENDS + 0.3,
            ),
            Task(
                "You are beside the wall now, in a direction that you cannot point to. Fly to the goal.",
                _at_goal,
            ),
        ),
        "You see one 3D slice of a 4D world. Moving ana or kata shows the slice next to it. "
        "The two small views look along those ways, so that you need not step blind.",
    ),
    Lesson(
        "Turn into w",
        _hidden_corridor,
        (
            Task(
                "This room looks sealed, but has a door toward ana. Press {FACE_ANA} to face it.",
                _turned_into_w,
            ),
            Task("The corridor was there all along, outside your slice. Follow it to the goal.", _at_goal),
        ),
        "The turn swapped w with the way that you faced. Ana and kata always mean the hidden direction, "
        "and the triangles on the compass say which axis that is now.\n"
        "The wheel turns into the hidden direction by any angle, and {ALIGN} lines you up again.",
    ),
    Lesson(
        "Light from nowhere",
        _unseen_lamp,
        (
            Task(
                "Something lights this room, yet no lamp is in it. Hold {ANA} to find one.",
                _sees_lamp,
            ),
        ),
        "Light spreads in four dimensions, so a lamp that is outside your slice still shines into it.",
        w_speed=0.3,
    ),
    Lesson(
        "Eight rooms",
        lambda: make_maze(MazeRecipe((2, 1, 2, 2), seed=11)),
        (
            Task(
                "Find the goal. Triangles announce the hidden doors. {MAP} shows the map, {HINT} the way.",
                _at_goal,
            ),
        ),
        "That was a maze in four dimensions. Bigger ones wait on the ladder.\n"
        "There, {MARKER} leaves a marker, {FLOOR_PLAN} brings the hidden doors into view, "
        "and {AUTOPILOT} is the autopilot.",
    ),
)


class Coach:
    """Follows a run through the tasks of one lesson."""

    def __init__(self, lesson: Lesson) -> None:
        self._left = list(lesson.tasks)

    @property
    def task(self) -> Task | None:
        return self._left[0] if self._left else None

    def watch(self, run: Run) -> bool:
        """Say whether the player has just done a task."""
        done = bool(self._left) and self._left[0].done(run)
        del self._left[: int(done)]
        return done
