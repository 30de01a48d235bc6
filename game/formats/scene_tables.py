"""The keys that both formats hold as TOML: the sky, the words, the moves, the camera and the entities."""

import pkgutil
from dataclasses import fields
from enum import Enum
from importlib import import_module

import numpy as np

from game.formats.scene_camera import read_camera, write_camera
from game.roam import entities
from game.space.frames import format_turns
from game.world import scene_keys as keys
from game.world.entity import PlacedEntity
from game.world.film_camera import FilmCamera
from game.world.flatland import Flatland, read_flatland
from game.world.intents import Intent, read_intents
from game.world.scene import Abilities, Ability, Ambience, Scene, Walkthrough
from game.world.scene_keys import Keys, SceneKey, Values
from game.world.sky import DAY, SKIES, Sky


def _placed_kinds() -> dict[str, type[PlacedEntity]]:
    """A file in `game.roam.entities` is all that a new kind needs."""
    for module in pkgutil.iter_modules(entities.__path__, f"{entities.__name__}."):
        import_module(module.name)
    return {kind.TABLE: kind for kind in sorted(PlacedEntity.KINDS, key=lambda kind: kind.TABLE)}


def _abilities(value: object) -> Abilities:
    return frozenset(map(keys.one_of({ability.value: ability for ability in Ability}), keys.names(value)))


KINDS = _placed_kinds()
SCENE_KEYS = {
    "sky": SceneKey(keys.one_of({sky.name: sky for sky in SKIES}), DAY),
    "country": SceneKey(keys.number(0, 1), None),
    "unfolds": SceneKey(keys.flag, False),
    "sound": SceneKey(keys.one_of({ambience.value: ambience for ambience in Ambience}), None),
    "act": SceneKey(keys.line, ""),
    "hint": SceneKey(keys.line, ""),
    "cursor": SceneKey(keys.flag, False),
    "wade": SceneKey(keys.flag, False),
    "moves": SceneKey(_abilities, None),
    "camera": SceneKey(read_camera, None),
}
WALKTHROUGH_KEYS = {
    "clue": SceneKey(keys.lines, ()),
    "extra_clue": SceneKey(keys.lines, ()),
    "discover": SceneKey(keys.flag, False),
    "moral": SceneKey(keys.line, ""),
    "flat": SceneKey(read_flatland, None),
    "idea": SceneKey(_abilities, frozenset()),
    "solution": SceneKey(read_intents, ()),
    "extra_solution": SceneKey(read_intents, ()),
    "false_start": SceneKey(read_intents, ()),
}
KEYS = SCENE_KEYS | WALKTHROUGH_KEYS | {table: keys.tables(kind.MOST) for table, kind in KINDS.items()}


def read_tables(scene: Scene, values: Values) -> None:
    """Give a scene what was read by `KEYS`."""
    for key in SCENE_KEYS:
        setattr(scene, key, values[key])
    scene.walk |= scene.moves is not None and Ability.FLY not in scene.moves
    scene.walkthrough = Walkthrough(**{key.name: values[key.name] for key in fields(Walkthrough)})
    scene.entities = tuple(
        entity
        for table, kind in KINDS.items()
        for entity in keys.each(table, values[table], kind.KEYS, kind.of)
    )


def write_tables(scene: Scene) -> Values:
    """The inverse of `read_tables`, as TOML's values. Defaults are left out."""
    table = _table(scene, SCENE_KEYS) | _table(scene.walkthrough, WALKTHROUGH_KEYS)
    for entity in scene.entities:
        table.setdefault(entity.TABLE, []).append(_table(entity, entity.KEYS))
    return table


def _table(source: object, known: Keys) -> Values:
    written = {name: _written(getattr(source, name)) for name in known}
    return {name: value for name, value in written.items() if value != _written(known[name].default)}


def _written(value: object) -> object:
    """A value as a person would type it."""
    match value:
        case np.ndarray():
            return format_turns(value) if value.ndim == 2 else value.tolist()
        case FilmCamera():
            return write_camera(value)
        case Sky():
            return value.name
        case Enum():
            return value.value
        case Intent():
            return value.text
        case Flatland():
            return "\n".join(value.slices)
        case frozenset():
            return sorted(each.value for each in value)
        case (float(), float(), float()):
            return "#" + bytes(round(255 * channel) for channel in value).hex()
        case tuple():
            return [_written(each) for each in value]
    return value
