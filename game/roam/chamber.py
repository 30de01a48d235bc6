"""A chamber is a scene with parts, limits and a solution. A new part is a file and a row of PARTS."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial

from game.errors import BadInputError
from game.roam.flatland import Flatland, read_flatland
from game.roam.intents import Intent, Verb, read_intents
from game.roam.limits import Abilities, Ability
from game.roam.parts import door, light, lock, outline, pit, plate, prize, tally
from game.roam.parts.part import Part, check_bodies, names
from game.space.polytopes import Polytope
from game.world import scene_file
from game.world import scene_keys as keys
from game.world.scene import Scene
from game.world.scene_keys import SceneKey, Values, within
from game.world.world import World

MOST_OF_A_PART = 64


class Ambience(Enum):
    GARDEN = "garden"
    CLOISTER = "cloister"
    WORKSHOP = "workshop"
    OBSERVATORY = "observatory"


def _abilities(value: object) -> Abilities:
    return frozenset(map(keys.one_of({ability.value: ability for ability in Ability}), names(value)))


PARTS: dict[str, tuple[Mapping[str, SceneKey], Callable[[World, Values], Part]]] = {
    "prize": (prize.KEYS, prize.make),
    "plate": (plate.KEYS, plate.make),
    "tally": (tally.KEYS, tally.make),
    "door": (door.KEYS, door.make),
    "lock": (lock.KEYS, lock.make),
    "beam": (light.RAY_KEYS, light.make_ray),
    "target": (light.TARGET_KEYS, light.make_target),
    "pit": (pit.KEYS, pit.make),
    "ghost": (outline.KEYS, outline.make),
}
OWN_KEYS = {
    "act": SceneKey(keys.line, ""),
    "clue": SceneKey(keys.line, ""),
    "extra_clue": SceneKey(keys.line, ""),
    "moral": SceneKey(keys.line, ""),
    "flat": SceneKey(read_flatland, None),
    "sound": SceneKey(keys.one_of({ambience.value: ambience for ambience in Ambience}), None),
    "moves": SceneKey(_abilities, None),
    "idea": SceneKey(_abilities, frozenset()),
    "solution": SceneKey(read_intents, ()),
    "extra_solution": SceneKey(read_intents, ()),
}
KEYS = scene_file.KEYS | OWN_KEYS | dict.fromkeys(PARTS, keys.tables(MOST_OF_A_PART))
# What a world file keeps as it was typed.
FITTING_KEYS = {key: KEYS[key] for key in ("hint", "sign", *OWN_KEYS, *PARTS)}


@dataclass(frozen=True, eq=False)
class Chamber:
    scene: Scene
    parts: tuple[Part, ...]
    plain: bool  # whether it is only a scene, with neither parts nor limits
    act: str
    clue: str  # the first hint
    extra_clue: str  # the first hint for the harder prize
    moral: str  # said after the win
    flat: Flatland | None
    sound: Ambience | None
    moves: Abilities
    idea: Abilities  # without these it cannot be won
    solution: tuple[Intent, ...]
    extra_solution: tuple[Intent, ...]  # from the start to the harder prize

    @property
    def prizes(self) -> list[prize.Prize]:
        return [part for part in self.parts if isinstance(part, prize.Prize)]


def parse_chamber(text: str, source: object, read_polytope: Callable[[str], Polytope]) -> Chamber:
    values = scene_file.read_values(text, source, KEYS)
    with within(source):
        scene = scene_file.make_scene(values, read_polytope)
        typed = {key.lower(): value for key, value in values["typed"].items()}
        scene.world.fittings = {key: value for key, value in typed.items() if key in FITTING_KEYS}
        return make_chamber(scene, values)


def make_chamber(scene: Scene, values: Values) -> Chamber:
    """The leaves of its doors join the scene's bodies."""
    world = scene.world
    parts = tuple(
        part
        for name, (known, make) in PARTS.items()
        for part in keys.each(name, values[name], known, partial(make, world))
    )
    plain = not parts and values["moves"] is None
    if values["moves"] is None:
        values["moves"] = frozenset(Ability) - ({Ability.FLY} if world.walk else set())
    world.walk |= Ability.FLY not in values["moves"]
    chamber = Chamber(scene, parts, plain, **{key: values[key] for key in OWN_KEYS})
    _check_names(chamber)
    return chamber


def _check_names(chamber: Chamber) -> None:
    signals = sorted({part.name for part in chamber.parts if part.name})
    intents = (*chamber.solution, *chamber.extra_solution)
    wanted = [
        (key, name) for key in ("needs", "until") for part in chamber.parts for name in getattr(part, key, ())
    ]
    wanted += [
        (f"'{intent.text}'", intent.word) for intent in intents if intent.verb is Verb.WAIT and intent.word
    ]
    for place, name in wanted:
        if name not in signals:
            advice = keys.suggestion(name, signals) if signals else "Give a part that name."
            raise BadInputError(f"{place}: no part is named '{name}'. {advice}")
    for intent in intents:
        if intent.verb is Verb.TAKE:
            check_bodies(chamber.scene.world, f"'{intent.text}'", (intent.word,))
    if not chamber.idea <= chamber.moves:
        raise BadInputError("idea: it must be among the moves.")
