"""A world with its bodies and halls, drawn with no game round it: for pictures, benchmarks and films."""

from collections.abc import Sequence

from game.engine.display import Display
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.render.things.view import ThingsView
from game.roam.bodies import LiveBody, as_they_begin
from game.roam.context import placed_entities
from game.roam.routes.guide import Guide
from game.world.entity import Part, of_type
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
