"""The `scene` key of a world file: TOML for a scene's tables, and for the names of its bodies."""

from dataclasses import replace

from game.errors import BadInputError
from game.formats import scene_tables
from game.toml_advice import parse_toml
from game.world import scene_keys as keys
from game.world.scene import Scene


def scene_text(scene: Scene) -> str:
    names = [body.name for body in scene.bodies]
    table = ({"body_names": names} if any(names) else {}) | scene_tables.write_tables(scene)
    if not table:
        return ""
    import tomlkit

    return tomlkit.dumps(table)


def read_scene_text(scene: Scene, text: str) -> None:
    """A world may be saved half built, so what its parts name is checked only when it is played."""
    with keys.within("'scene'"):
        table = {key.lower(): value for key, value in parse_toml(text).items()}
        names = table.pop("body_names", [""] * len(scene.bodies))
        if not isinstance(names, list) or len(names) != len(scene.bodies):
            raise BadInputError(f"body_names must list one name for each of the {len(scene.bodies)} bodies.")
        named = zip(scene.bodies, names, strict=True)
        scene.bodies = tuple(replace(body, name=keys.line(name)) for body, name in named)
        scene_tables.read_tables(scene, keys.read_table(table, scene_tables.KEYS))
