"""All the choices that differ from one driver to another, with those of a GPU as the defaults."""

from game.engine.display import Display
from game.render.section.packed import PackedWorld
from game.render.section.quality import Pacing, RenderLevel
from game.render.section.raycaster import Raycaster
from game.render.section.state import Quality, ViewState
from game.render.section.volume import Volume
from game.world.scene import Scene


class Backend:
    """`drivers.backend_for` gives the one that suits a display."""

    pacing = Pacing(
        (0.5, 0.58, 0.67, 0.78, 1.0), late_seconds=1 / 48, early_seconds=1 / 57, best=Quality.HIGH
    )
    frames_per_side_view = 1
    eye_rows = 1440  # the most in the picture of the 4D eye, which is stretched beyond that
    casts_fans = False  # whether the processor finds the land's faces: see game/render/land/software
    overlaps_frames = False  # whether a frame of play should be left to finish while the next is worked out
    compiles_for_each_surface = False  # whether a shader must be drawn to every kind of surface to be ready

    def raycaster(
        self, display: Display, volume: Volume, depth: bool = False, hits: bool = False, warm: bool = False
    ) -> Raycaster:
        return Raycaster(display, volume, depth, hits, warm)

    def smooths(self, scale: float) -> bool:
        """Whether a picture of this scale is filtered as it is stretched."""
        return scale != 1

    def affordable(self, level: RenderLevel, state: ViewState, packed: PackedWorld) -> RenderLevel:
        """`level`, or a cheaper one if this picture is known to take several times as long as most."""
        return level

    def affordable_in_land(self, level: RenderLevel, state: ViewState, land: Scene) -> RenderLevel:
        return level
