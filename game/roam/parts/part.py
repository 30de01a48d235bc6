"""What all parts share. A part that is `on` gives the signal of its name, which others may need."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from game.errors import BadInputError
from game.roam.bodies import Bodies, LiveBody
from game.roam.hand import Hand
from game.roam.movement import Mover
from game.space.axes import Matrix, Vector
from game.world import scene_keys as keys
from game.world.scene_bodies import PLACE
from game.world.scene_keys import SceneKey
from game.world.world import World

STILL = 0.15  # cells a second, below which a body is at rest


def names(value: object) -> tuple[str, ...]:
    """One name, or a list of them."""
    return tuple(keys.line(name).lower() for name in (value if isinstance(value, list) else [value]))


NAMES = SceneKey(names, ())
PLACED = {"at": SceneKey(PLACE), "name": SceneKey(lambda value: keys.line(value).lower(), "")}


def check_bodies(world: World, key: str, wanted: tuple[str, ...]) -> None:
    known = sorted({body.name.lower() for body in world.bodies if body.name})
    for name in wanted:
        if name not in known:
            advice = keys.suggestion(name, known) if known else "Give a [[body]] that name."
            raise BadInputError(f"{key}: no body is named '{name}'. {advice}")


@dataclass(frozen=True)
class Situation:
    """What a part may sense, and act on, in one tick."""

    world: World
    player: Mover
    view: Matrix
    hand: Hand
    bodies: Bodies
    parts: "tuple[Part, ...]"

    def signalled(self, needs: tuple[str, ...]) -> bool:
        """Where several parts share a name, all must be on."""
        return all(part.on for part in self.parts if part.name in needs)

    def loose(self, named: tuple[str, ...] = ()) -> list[LiveBody]:
        """The bodies that can move: those of these names, or else all."""
        bodies = (live for live in self.bodies.live.values() if not live.body.fixed)
        return [live for live in bodies if not named or live.body.name.lower() in named]

    def resting(self, live: LiveBody) -> bool:
        if live.carried or live.asleep:
            return not live.carried
        return bool(np.linalg.norm(self.bodies.simulation.body(live.number).velocity) < STILL)

    def gap(self, point: Vector) -> float:
        """From the player's body to a point."""
        return float(np.linalg.norm(point - point.clip(*self.player.body.bounds(self.player.eye))))


@dataclass(frozen=True, eq=False, kw_only=True)
class Part:
    at: Vector
    name: str = ""
    on: bool = False

    def stepped(self, world: World, player: Mover) -> Self:
        """Parts sense one another, so the chamber steps them all together, through `after`."""
        return self

    def after(self, now: Situation) -> Self:
        return self
