"""What is stored of free roam: mazes in hand and last chosen, and best times with replays."""

import hashlib
import time
import uuid
from array import array
from contextlib import suppress
from datetime import date
from pathlib import Path

import msgspec
import numpy as np

from game.errors import BadInputError
from game.roam.entities.marker import Marker
from game.roam.log import Aid, RunLog
from game.roam.run import Run
from game.space.frames import Pose
from game.storage import wins
from game.storage.files import read_limited, read_or_error, unused_path
from game.storage.progress import Progress
from game.storage.replays import MAX_BYTES, Replay, replays_folder, write_replay
from game.world.entity import of_type
from game.world.maze import MazeRecipe, MazeStyle, parse_size
from game.world.scene import Scene

SAVED_RUN_PREFIX = "roam/in-hand"
BEST_PREFIX = "roam/best/"
CUSTOM_MAZE_KEY = "roam/custom"

Point = tuple[float, float, float, float]
Frame = tuple[Point, Point, Point, Point]


class SavedRunSummary(msgspec.Struct, frozen=True):
    """Enough of a maze in hand to list it."""

    recipe: MazeRecipe
    ticks: int
    saved: float = 0.0  # seconds since 1970


class SavedRun(msgspec.Struct, frozen=True):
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
    hints: int = 0
    moves: bytes = b""  # releases up to 1.1 recorded none

    @classmethod
    def of(cls, recipe: MazeRecipe, run: Run) -> "SavedRun":
        log = run.log
        (eye, frame) = run.player.body_pose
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
            log.hints,
            run.recorder.encoded() if run.recorder else b"",
        )

    def log(self) -> RunLog:
        path = array("f", np.frombuffer(self.path, "<f4").tolist())
        aids = set() if self.fair else set(self.aids or {Aid.OTHER})
        return RunLog(self.ticks, aids, [*self.trail], path, self.finds.copy(), self.hints)

    def resumed(self, scene: Scene) -> Run:
        left_places = [Pose(np.array(eye), np.array(frame)) for eye, frame in self.left_places]
        run = Run.resumed(scene, self.log(), Pose(np.array(self.eye), np.array(self.frame)), left_places)
        for at in self.markers:
            run.context.spawn(Marker(np.array(at)))
        if self.moves:
            with suppress(BadInputError):  # the maze is worth more than its proof
                run.record_moves(self.moves)
        return run


class BestTime(msgspec.Struct, frozen=True):
    seconds: float
    rooms: int
    day: date | None = None  # releases up to 1.1 did not record it


class ReplayFile(msgspec.Struct, frozen=True):
    name: str
    sha256: str

    @classmethod
    def of(cls, path: Path) -> "ReplayFile":
        return cls(path.name, hashlib.sha256(read_limited(path, MAX_BYTES)).hexdigest())


class CustomMaze(msgspec.Struct, frozen=True):
    recipe: MazeRecipe


def recipe_name(recipe: MazeRecipe) -> str:
    return f"{'x'.join(map(str, recipe.size))}-{recipe.seed}-{recipe.style}-{recipe.room}"


def named_recipe(name: str) -> MazeRecipe:
    size, seed, style, room = name.split("-")
    return MazeRecipe(parse_size(size), int(seed), MazeStyle(style), int(room))


def _best_key(recipe: MazeRecipe) -> str:
    return BEST_PREFIX + recipe_name(recipe)


def _best_replay_key(recipe: MazeRecipe) -> str:
    return f"roam/best-replay/{recipe_name(recipe)}"


def new_saved_run_key() -> str:
    return f"{SAVED_RUN_PREFIX}/{uuid.uuid4().hex[:12]}"


def saved_runs(progress: Progress) -> dict[str, SavedRunSummary]:
    """The unfinished mazes by key, the latest first. Release 1.0 kept its one under the bare prefix."""
    found = [
        (key, summary)
        for key in progress.keys(SAVED_RUN_PREFIX)
        if (summary := progress.get(key, SavedRunSummary))
    ]
    return dict(sorted(found, key=lambda item: -item[1].saved))


def best_time(progress: Progress, recipe: MazeRecipe) -> BestTime | None:
    return progress.get(_best_key(recipe), BestTime)


def best_win(progress: Progress, recipe: MazeRecipe) -> wins.Win | None:
    """It may be aided, or slower than a best time that an earlier release stored without moves."""
    return wins.read_win(progress, _best_key(recipe))


def save_win(progress: Progress, recipe: MazeRecipe, win: wins.Win) -> None:
    wins.save_win(progress, _best_key(recipe), win)


def won_mazes(progress: Progress) -> list[MazeRecipe]:
    """All that have a best time or a win."""
    prefixes = (BEST_PREFIX, wins.PREFIX + BEST_PREFIX)
    recipes = []
    for name in sorted({key.removeprefix(prefix) for prefix in prefixes for key in progress.keys(prefix)}):
        with suppress(ValueError, BadInputError):  # such as a style that a later release added
            recipes.append(named_recipe(name))
    return recipes


def save_result(progress: Progress, recipe: MazeRecipe, result: BestTime) -> None:
    def better(old: BestTime | None) -> BestTime:
        return result if old is None or result.seconds < old.seconds else old

    progress.update(_best_key(recipe), BestTime, better)


def best_replay_path(progress: Progress, recipe: MazeRecipe) -> Path:
    """Releases up to 1.1 kept no record of the file, and always gave it the default name."""
    record = progress.get(_best_replay_key(recipe), ReplayFile)
    return replays_folder() / record.name if record else _default_replay_path(recipe)


def is_best_replay(progress: Progress, recipe: MazeRecipe, path: Path) -> bool:
    """Whether the file is still the one that was written for the player's best run."""
    record = progress.get(_best_replay_key(recipe), ReplayFile)
    return record is not None and read_or_error(ReplayFile.of, path)[0] == record


def save_best_replay(progress: Progress, recipe: MazeRecipe, replay: Replay) -> None:
    """Replace the last best run's replay, but only while the file is still the one that was written.

    A friend's best run of the same maze has the same name, and may have been put in its place.
    """
    path = best_replay_path(progress, recipe)
    if not is_best_replay(progress, recipe, path):
        path = unused_path(_default_replay_path(recipe))
    write_replay(path, replay)
    progress.put(_best_replay_key(recipe), ReplayFile.of(path))


def _default_replay_path(recipe: MazeRecipe) -> Path:
    return replays_folder() / f"best-maze-{recipe_name(recipe)}.json"
