"""What a replay says of itself, in its list and while it is watched: where, who, and how it went."""

from pathlib import Path
from typing import NamedTuple

from game.puzzle.level import parse_level
from game.puzzle.moves import Score, counted, parse_moves
from game.storage.replay_mazes import recipe_of
from game.storage.replays import ChamberReplay, MazeReplay, PuzzleReplay, Replay, one_line, replay_scene
from game.ui.wording import aids_text, format_time
from game.world.rooms import room_counts

SEPARATOR = "  ·  "


class Caption(NamedTuple):
    place: str  # with its seed, if it has one
    player: str  # empty if they gave no name, or the release did not ask
    result: str

    @property
    def detail(self) -> str:
        return SEPARATOR.join(filter(None, (self.player, self.result)))


def caption_of(replay: Replay, path: Path) -> Caption:
    """A replay's caption.

    For an old replay of a maze this takes a moment, since it works out which maze that was.
    """
    player = one_line(replay.player)
    if isinstance(replay, PuzzleReplay):
        name = parse_level(replay.level, path).name or "Puzzle"  # a generated level's has its seed
        hints = "" if replay.hints is None else f", {counted(replay.hints, 'hint')}"
        place = SEPARATOR.join(filter(None, (name, one_line(replay.place))))
        return Caption(place, player, f"{Score.of(parse_moves(replay.moves))}{hints}")
    result = format_time(replay.length)
    if isinstance(replay, ChamberReplay):
        if replay.hints:
            result += f", {counted(replay.hints, 'hint')}"
        return Caption(f"Chamber: {one_line(replay.place) or 'untitled'}", player, result + _aided(replay))
    return Caption(_maze_place(replay, path), player, result + _aided(replay))


def _aided(replay: MazeReplay | ChamberReplay) -> str:
    return f", with {aids_text(replay.aids)}" if replay.aids else ""


def _maze_place(replay: MazeReplay, path: Path) -> str:
    if replay.recipe:
        return f"Maze {replay.recipe}"
    if place := one_line(replay.place):
        return place
    scene = replay_scene(replay, str(path))
    if recipe := recipe_of(replay, path, scene):
        return f"Maze {recipe}"
    if scene.name or not scene.room:
        return one_line(scene.name) or "A world"
    return f"Maze {'×'.join(map(str, room_counts(scene)))}, seed unknown{', halls' if scene.halls else ''}"
