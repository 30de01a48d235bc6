"""Scene files and 4OFF files on disk."""

import os
from importlib import resources
from pathlib import Path
from typing import Annotated

import msgspec

from game.errors import BadInputError
from game.formats import scene_file
from game.formats.scene_camera import parse_camera_file
from game.formats.scene_heading import SceneHeading, parse_heading
from game.formats.world_file import is_scene, read_world
from game.space import off_file
from game.space.polytopes import Polytope
from game.storage.files import read_limited, read_text, require_regular_file
from game.world.film_camera import FilmCamera
from game.world.scene import Scene


class SceneSource(msgspec.Struct, frozen=True, omit_defaults=True):
    """A scene file with the 4OFF files that it names, so that it can travel inside another file."""

    text: Annotated[str, msgspec.Meta(max_length=scene_file.MAX_BYTES)]
    polytopes: dict[str, Annotated[str, msgspec.Meta(max_length=off_file.MAX_BYTES)]] = {}

    def scene(self, source: str) -> Scene:
        """`source` names it in errors."""

        def polytope(name: str) -> Polytope:
            if name not in self.polytopes:
                raise BadInputError(f"{name} did not come with it.")
            return off_file.parse_off(self.polytopes[name], name)

        return scene_file.parse_scene(self.text, source, polytope)


def read_polytope(path: Path) -> Polytope:
    return off_file.parse_off(_polytope_text(path), path)


def _polytope_text(path: Path) -> str:
    # Only comments hold anything but ASCII, so their encoding does not matter.
    return read_limited(path, off_file.MAX_BYTES).decode("utf-8-sig", errors="replace")


def read_scene_source(path: Path) -> SceneSource:
    text = read_text(path, scene_file.MAX_BYTES, "scene")
    polytopes: dict[str, str] = {}

    def polytope(name: str) -> Polytope:
        polytopes[name] = _polytope_text(_file_in(path.parent, name))
        return off_file.parse_off(polytopes[name], name)

    scene_file.parse_scene(text, path, polytope)
    return SceneSource(text, polytopes)


def read_scene(path: Path) -> Scene:
    """The paths in it are taken from its own folder."""
    text = read_text(path, scene_file.MAX_BYTES, "scene")
    return scene_file.parse_scene(text, path, lambda name: read_polytope(_file_in(path.parent, name)))


def read_heading(path: Path) -> SceneHeading:
    return parse_heading(read_text(path, scene_file.MAX_BYTES, "scene"), path)


def read_camera_file(path: Path) -> FilmCamera:
    return parse_camera_file(read_text(path, scene_file.MAX_BYTES, "camera's file"), path)


def _file_in(folder: Path, name: str) -> Path:
    """The file that a scene names. Saving a world embeds it, so a friend's scene must not reach any other."""
    if "\0" in name:
        raise BadInputError(f"{name!r} cannot be a file's name, as it holds a NUL character.")
    real_folder = os.path.realpath(folder)
    path = Path(real_folder, name)
    # The text is checked before links are followed, since on Windows a path may name another computer.
    for resolve in (os.path.normpath, os.path.realpath):
        if not Path(resolve(path)).is_relative_to(real_folder):
            raise BadInputError(
                f"{name} is outside the scene's folder, or is a link that leads out of it. "
                "Copy the file into that folder or one below it."
            )
    require_regular_file(path)
    return path


def read_any_scene(path: Path) -> Scene:
    """From a scene file or a world file."""
    return read_scene(path) if is_scene(path) else read_world(path)


def toy_box() -> list[Path]:
    return sorted(Path(str(resources.files("assets") / "scenes")).glob("*.toml"))


def example_scenes() -> dict[str, Path]:
    """The scenes that are made to be filmed, and the toy box's, by name."""
    for_films = sorted(Path(str(resources.files("assets") / "films")).glob("*.toml"))
    return {path.stem.lstrip("0123456789-"): path for path in (*for_films, *toy_box())}
