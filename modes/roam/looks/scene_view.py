"""A world with its bodies and halls, drawn with no game round it: for pictures, benchmarks and films."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PIL.Image import Image

from game.engine.display import Display
from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.render.things.view import ThingsView
from game.roam.bodies import LiveBody, as_they_begin
from game.roam.context import placed_entities
from game.roam.routes.guide import Guide
from game.space.frames import Pose
from game.storage.films import write_film
from game.world.collider import starting_eye
from game.world.entity import Part, of_type
from game.world.scene import Scene
from modes.roam.looks.table import drawables_of


class SceneView:
    def __init__(self, display: Display, volume: Volume) -> None:
        scene = volume.packed.scene
        self.bodies: Sequence[LiveBody] = as_they_begin(scene)
        self._guide = Guide(scene, {}) if scene.halls else None
        self._placed = placed_entities(scene)
        has_things = bool(self.bodies or self._guide or of_type(Part, self._placed))
        self._section = SectionView(display, volume, depth=has_things)
        self._things = ThingsView(display, volume, self._section) if has_things else None

    def draw(self, state: ViewState) -> None:
        self._section.draw(state)
        if self._things:
            halls = self._guide.hall_entities(state.pose.eye, 0) if self._guide else ()
            self._things.draw(state, drawables_of([*self.bodies, *self._placed, *halls]))
        self._section.cast_in_bands()

    def close(self) -> None:
        if self._things:
            self._things.close()
        self._section.close()


def film_bodies(
    scene: Scene,
    moments: Sequence[Sequence[LiveBody]],
    path: Path,
    size: tuple[int, int],
    report: Callable[[float], None],
) -> None:
    """A frame for each moment, seen from the world's start."""
    display = Display(size, window=False)
    pose = Pose(starting_eye(scene), scene.facing)
    view = SceneView(display, Volume(display, PackedWorld(scene)))
    state = ViewState(pose, torch=scene.needs_torch, buried=scene.buries(pose.eye))

    def frames() -> Iterator[Image]:
        for number, bodies in enumerate(moments):
            view.bodies = bodies
            view.draw(state)
            display.draw()
            yield display.screenshot()
            report(number / len(moments))

    write_film(path, frames())
