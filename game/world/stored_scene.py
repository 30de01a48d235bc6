"""The `scene` key of a world file: TOML for its fittings, its sky and the names of its bodies."""

from dataclasses import replace

from game.errors import BadInputError
from game.world import scene_keys as keys
from game.world.sky import DAY, SKIES
from game.world.world import World


def scene_text(world: World) -> str:
    table = {"sky": world.sky.name} if world.sky != DAY else {}
    names = [body.name for body in world.bodies]
    if not (whole := table | ({"body_names": names} if any(names) else {}) | world.fittings):
        return ""
    import tomlkit

    return tomlkit.dumps(whole)


def read_scene_text(world: World, text: str) -> None:
    """The fittings are checked by whoever plays them."""
    with keys.within("'scene'"):
        table = {key.lower(): value for key, value in keys.parse_toml(text).items()}
        with keys.within("sky"):
            world.sky = keys.one_of({sky.name: sky for sky in SKIES})(table.pop("sky", DAY.name))
        names = table.pop("body_names", [""] * len(world.bodies))
        if not isinstance(names, list) or len(names) != len(world.bodies):
            raise BadInputError(f"body_names must list one name for each of the {len(world.bodies)} bodies.")
        named = zip(world.bodies, names, strict=True)
        world.bodies, world.fittings = (
            tuple(replace(body, name=keys.line(name)) for body, name in named),
            table,
        )
