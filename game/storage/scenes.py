"""Scene files and 4OFF files on disk."""

import tomllib
from dataclasses import replace
from importlib import resources
from pathlib import Path

from game.roam.chamber import Chamber, parse_chamber
from game.roam.parts.door import Door
from game.roam.things import those
from game.space import off_file
from game.space.polytopes import Polytope
from game.storage.files import read_limited, read_text
from game.world import scene_file
from game.world.scene import Scene
from game.world.world import World
from game.world.world_file import is_scene, read_world


def read_polytope(path: Path) -> Polytope:
    # Only comments hold anything but ASCII, so their encoding does not matter.
    text = read_limited(path, off_file.MAX_BYTES).decode("utf-8-sig", errors="replace")
    return off_file.parse_off(text, path)


def read_scene(path: Path) -> Scene:
    return read_chamber(path).scene


def read_chamber(path: Path) -> Chamber:
    """The paths in it are taken from its own folder."""
    text = read_text(path, scene_file.MAX_BYTES, "scene")
    return parse_chamber(text, path, lambda name: read_polytope(path.parent / name))


def read_as_world(path: Path) -> World:
    """A world file, or a scene as a world file would hold it."""
    if not is_scene(path):
        return read_world(path)
    chamber = read_chamber(path)
    leaves, world = {door.number for door in those(Door, chamber.parts)}, chamber.scene.world
    return replace(world, bodies=tuple(body for row, body in enumerate(world.bodies) if row not in leaves))


def toy_box() -> list[Path]:
    return sorted(Path(str(resources.files("assets") / "scenes")).glob("*.toml"))


def scene_heading(path: Path) -> tuple[str, str]:
    """The name and hint of one of the game's own scenes, without the work of making it."""
    table = tomllib.loads(path.read_text("utf-8"))
    return table["name"], table["hint"]
