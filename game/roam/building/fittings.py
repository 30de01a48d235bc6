"""A world's fittings: its hint, signs and a chamber's parts, kept as the tables of a scene file."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from game.errors import BadInputError
from game.roam.chamber import FITTING_KEYS, PARTS, Chamber, make_chamber
from game.roam.parts.door import Door
from game.roam.things import Thing
from game.space.axes import Vector
from game.world import scene_keys as keys
from game.world.rigid import RigidBody
from game.world.scene import Scene, Sign
from game.world.scene_file import SIGN_KEYS
from game.world.scene_keys import Values, within
from game.world.world import World


@dataclass(frozen=True, eq=False)
class ShutDoor:
    """A door as its builder sees it. Only in play is its leaf a body."""

    at: Vector
    leaf: RigidBody

    def stepped(self, world: World, player: object) -> Self:
        return self


class Fitting(NamedTuple):
    kind: str  # the name of its table
    number: int  # among those of its kind
    thing: Thing


def chamber_of(world: World) -> Chamber:
    """To be played. Its world is a copy, which shares the blocks."""
    with within("'scene'"):
        values = keys.read_table(world.fittings, FITTING_KEYS)
        signs = keys.each("sign", values["sign"], SIGN_KEYS, lambda sign: Sign(**sign))
        return make_chamber(Scene(replace(world), signs, values["hint"]), values)


def standing(world: World) -> Iterator[Fitting]:
    """The signs and parts, at rest. A part that has lost its body stands as a sign that says so."""
    with within("'scene'"):
        tables = keys.read_table(world.fittings, FITTING_KEYS)
        for kind, (known, _) in {"sign": (SIGN_KEYS, None), **PARTS}.items():
            for number, values in enumerate(keys.each(kind, tables[kind], known, dict)):
                yield Fitting(kind, number, _at_rest(world, kind, values))


def _at_rest(world: World, kind: str, values: Values) -> Thing:
    if kind == "sign":
        return Sign(**values)
    try:
        part = PARTS[kind][1](own := replace(world), values)
    except BadInputError as error:
        return Sign(values["at"], f"{kind}: {error}")
    return ShutDoor(part.at, own.bodies[part.number]) if isinstance(part, Door) else part


def with_fitting(world: World, kind: str, table: Values) -> Values:
    return _checked(world, kind, [*_tables(world, kind), table])


def without_fitting(world: World, fitting: Fitting) -> Values:
    tables = _tables(world, fitting.kind)
    return _checked(world, fitting.kind, tables[: fitting.number] + tables[fitting.number + 1 :])


def _tables(world: World, kind: str) -> list[Any]:
    found = world.fittings.get(kind, [])
    return found if isinstance(found, list) else [found]


def _checked(world: World, kind: str, tables: list[Any]) -> Values:
    """The world's fittings with these in place of its own of that kind. Every door must have its signal."""
    fittings = {key: value for key, value in {**world.fittings, kind: tables}.items() if value != []}
    values = keys.read_table(fittings, FITTING_KEYS)
    parts = [
        part for name, (known, _) in PARTS.items() for part in keys.each(name, values[name], known, dict)
    ]
    given = {part.get("name") for part in parts}
    for signal in (signal for part in parts for signal in part.get("needs", ()) if signal not in given):
        raise BadInputError(
            f"A door on the {signal} wire needs a plate or a target on that wire. "
            "Place that first, and take it away last."
        )
    return fittings
