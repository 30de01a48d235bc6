"""Scene files and 4OFF files on disk."""

import tomllib
from importlib import resources
from pathlib import Path

from game.formats import scene_file
from game.formats.world_file import is_scene, read_world
from game.space import off_file
from game.space.polytopes import Polytope
from game.storage.files import read_limited, read_text
from game.world.scene import Scene


def read_polytope(path: Path) -> Polytope:
    # Only comments hold anything but ASCII, so their encoding does not matter.
    text = read_limited(path, off_file.MAX_BYTES).decode("utf-8-sig", errors="replace")
    return off_file.parse_off(text, path)


def read_scene(path: Path) -> Scene:
    """The paths in it are taken from its own folder."""
    text = read_text(path, scene_file.MAX_BYTES, "scene")
    return scene_file.parse_scene(text, path, lambda name: read_polytope(path.parent / name))


def read_any_scene(path: Path) -> Scene:
    """From a scene file or a world file."""
    return read_scene(path) if is_scene(path) else read_world(path)


def toy_box() -> list[Path]:
    return sorted(Path(str(resources.files("assets") / "scenes")).glob("*.toml"))


def scene_heading(path: Path) -> tuple[str, str]:
    """The name and hint of one of the game's own scenes, without the work of making it."""
    table = tomllib.loads(path.read_text("utf-8"))
    return table["name"], table["hint"]
