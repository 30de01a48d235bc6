"""What is stored of free roam: mazes in hand and last chosen, and best times with replays."""

import time
import uuid
from array import array
from pathlib import Path

import msgspec
import numpy as np

from game.formats.world_file import encode_world
from game.roam.entities.marker import Marker
from game.roam.log import PATH_RATE, Aid, RunLog
from game.roam.run import Run
from game.space.frames import Pose
from game.storage.files import home
from game.storage.progress import Progress
from game.storage.replays import MazeReplay
from game.world.entity import of_type
from game.world.maze import MazeRecipe
from game.world.scene import Scene

IN_HAND = "roam/in-hand"
CUSTOM = "roam/custom"

Point = tuple[float, float, float, float]
Frame = tuple[Point, Point, Point, Point]


class InHandSummary(msgspec.Struct, frozen=True):
    """Enough of a maze in hand to list it."""

    recipe: MazeRecipe
    ticks: int
    saved: float = 0.0  # seconds since 1970


class InHand(msgspec.Struct, frozen=True):
    recipe: MazeRecipe
    eye: Point
    frame: Frame
    ticks: int
    fair: bool
    trail: list[tuple[int, int, int, int]]
    markers: list[Point]
    path: bytes  # little-endian 32-bit floats
    saved: float = 0.0
    left_places: list[tuple[Point, Frame]] = []
    finds: dict[str, int] = {}
    aids: frozenset[str] = frozenset()

    @classmethod
    def of(cls, recipe: MazeRecipe, run: Run) -> "InHand":
        log, (eye, frame) = run.log, run.player.body_pose
        return cls(
            recipe,
            eye.tolist(),
            frame.tolist(),
            log.ticks,
            log.fair,
            log.trail.copy(),  # type: ignore[arg-type]
            [marker.at.tolist() for marker in of_type(Marker, run.entities)],
            np.array(log.path, "<f4").tobytes(),
            time.time(),
            [(eye.tolist(), frame.tolist()) for eye, frame in run.player.left_places],
            log.finds.copy(),
            frozenset(log.aids),
        )

    def log(self) -> RunLog:
        path = array("f", np.frombuffer(self.path, "<f4").tolist())
        aids = set() if self.fair else set(self.aids or {Aid.OTHER})
        return RunLog(self.ticks, aids, [*self.trail], path, self.finds.copy())

    def resumed(self, world: Scene) -> Run:
        run = Run(world, self.log(), Pose(np.array(self.eye), np.array(self.frame)))
        for at in self.markers:
            run.context.spawn(Marker(np.array(at)))
        run.player.left_places = [Pose(np.array(eye), np.array(frame)) for eye, frame in self.left_places]
        return run


class Best(msgspec.Struct, frozen=True):
    seconds: float
    rooms: int


class Custom(msgspec.Struct, frozen=True):
    recipe: MazeRecipe


def _name(recipe: MazeRecipe) -> str:
    return f"{'x'.join(map(str, recipe.size))}-{recipe.seed}-{recipe.style}-{recipe.room}"


def new_in_hand_key() -> str:
    return f"{IN_HAND}/{uuid.uuid4().hex[:12]}"


def mazes_in_hand(progress: Progress) -> dict[str, InHandSummary]:
    """By key, the latest first. The first release kept its one under the bare prefix."""
    found = [(key, kept) for key in progress.keys(IN_HAND) if (kept := progress.get(key, InHandSummary))]
    return dict(sorted(found, key=lambda item: -item[1].saved))


def best_of(progress: Progress, recipe: MazeRecipe) -> Best | None:
    return progress.get(f"roam/best/{_name(recipe)}", Best)


def note_result(progress: Progress, recipe: MazeRecipe, result: Best) -> None:
    def better(old: Best | None) -> Best:
        return result if old is None or result.seconds < old.seconds else old

    progress.update(f"roam/best/{_name(recipe)}", Best, better)


def best_replay_path(recipe: MazeRecipe) -> Path:
    return home() / "replays" / f"best-maze-{_name(recipe)}.json"


def replay_of(run: Run) -> MazeReplay:
    return MazeReplay(
        encode_world(run.scene),
        PATH_RATE,
        run.log.samples(),
        finds=run.log.finds.copy(),
        aids=sorted(run.log.aids),
    )
