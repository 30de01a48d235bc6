"""The camera that films a scene or the land: it passes through key poses, and may follow a body."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from game.errors import BadInputError
from game.space.axes import Plane
from game.space.frames import Pose
from game.world.rigid import RigidBody
from game.world.scene_keys import suggestion

Turns: TypeAlias = tuple[tuple[Plane, float], ...]  # degrees, each in the frame left by those before


class CameraKey(NamedTuple):
    """What a key leaves out is decided by the keys that give it."""

    seconds: float
    at: tuple[float, ...] | None = None
    facing: Turns | None = None
    distance: float | None = None  # from the followed body
    fov: float | None = None
    hour: float | None = None  # of the land's day


class Shot(NamedTuple):
    """The view in one frame of a film."""

    pose: Pose
    fov: float
    hour: float


@dataclass(frozen=True)
class FilmCamera:
    keys: tuple[CameraKey, ...] = ()  # in order of time
    follow: str | int | None = None  # a body's name, or its number from 1
    smoothing: float = 0.25  # seconds before and after, over which the followed body's path is averaged
    ease: bool = True  # whether each move starts and stops gently
    ghosts: bool = True  # whether a body that is outside the slice leaves an outline

    def followed(self, bodies: Sequence[RigidBody]) -> int | None:
        """The index of the body that it follows."""
        if self.follow is None:
            return None
        if isinstance(self.follow, int):
            if self.follow > len(bodies):
                raise BadInputError(
                    f"follow: there is no body {self.follow}, as the scene has {len(bodies)}."
                )
            return self.follow - 1
        names = [body.name.lower() for body in bodies]
        numbers = [number for number, name in enumerate(names, 1) if name == self.follow.lower()]
        if not numbers:
            known = sorted(set(filter(None, names)))
            advice = suggestion(self.follow.lower(), known) if known else "Give a [[body]] that name."
            raise BadInputError(f"follow: no body is named '{self.follow}'. {advice}")
        if len(numbers) > 1:
            raise BadInputError(
                f"follow: {len(numbers)} bodies are named '{self.follow}'. "
                f"Give the number of one instead, as in follow = {numbers[0]}."
            )
        return numbers[0] - 1
