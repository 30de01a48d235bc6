"""The choices that suit a driver which draws on the processor."""

from game.engine.display import Display
from game.render.section.backend import Backend
from game.render.section.packed import PackedWorld
from game.render.section.quality import Pacing, RenderLevel
from game.render.section.raycaster import Raycaster
from game.render.section.software.tiled import TiledRaycaster
from game.render.section.state import Quality, ViewState
from game.render.section.volume import Volume
from game.space.axes import cell_at
from game.world.blocks import HALF, STOPS_LIGHT
from game.world.scene import Scene

QUARTER_SCALE, HALF_SCALE, MIDDLE_SCALE = 0.25, 0.5, 0.67


class SoftwareBackend(Backend):
    # Stretching a picture costs much of what it saves, so there are few steps, and full size is kept longer.
    pacing = Pacing(
        (HALF_SCALE, MIDDLE_SCALE, 1.0), late_seconds=1 / 27, early_seconds=1 / 40, best=Quality.MEDIUM
    )
    frames_per_side_view = 4
    eye_rows = 432
    casts_fans = True
    overlaps_frames = True
    compiles_for_each_surface = True

    def raycaster(
        self, display: Display, volume: Volume, depth: bool = False, hits: bool = False, warm: bool = False
    ) -> Raycaster:
        """Tiles save most of llvmpipe's work. They have been tried on no other driver."""
        kind = TiledRaycaster if "llvmpipe" in display.renderer else Raycaster
        return kind(display, volume, depth, hits, warm)

    def smooths(self, scale: float) -> bool:
        """Blending four texels takes twice as long as reading one, and at half scale pixels stay even."""
        return scale not in (1, HALF_SCALE)

    def affordable(self, level: RenderLevel, state: ViewState, packed: PackedWorld) -> RenderLevel:
        high = level.quality is Quality.HIGH
        if packed.buries(state):  # every tile is mixed
            return RenderLevel(Quality.MEDIUM if high else level.quality, HALF_SCALE)
        if state.spotlights:  # each pixel casts a shadow's ray to a flare
            return level._replace(scale=min(level.scale, HALF_SCALE if high else MIDDLE_SCALE))
        return level

    def affordable_in_land(self, level: RenderLevel, state: ViewState, land: Scene) -> RenderLevel:
        """A tilted horizon or a buried eye needs the plain raycaster, which takes some 30 times as long."""
        from game.render.land.software.fan_buffers import is_upright  # it needs numba

        block = land.blocks.get(cell_at(state.pose.eye))
        fanned = is_upright(state.pose.frame) and not (STOPS_LIGHT[block] and not HALF[block])
        return level if fanned else level._replace(scale=QUARTER_SCALE)
