"""Choosing the backend. Nothing else in the game asks whether OpenGL is software."""

from typing import TYPE_CHECKING, TypeAlias

from game.engine.display import Display
from game.render.section.backend import Backend
from game.render.section.raycaster import Caster
from game.render.section.software.backend import SoftwareBackend
from game.render.section.volume import Volume

if TYPE_CHECKING:
    from game.render.land.volume import LandVolume

AnyVolume: TypeAlias = "Volume | LandVolume"


def caster_for(
    display: Display, volume: AnyVolume, depth: bool = False, hits: bool = False, warm: bool = False
) -> Caster:
    backend = backend_for(display)
    if isinstance(volume, Volume):
        return backend.raycaster(display, volume, depth, hits, warm)
    # The land needs numba, which is slow to import.
    from game.render.land.raycaster import LandRaycaster
    from game.render.land.software.tiled import FanRaycaster

    return (FanRaycaster if backend.casts_fans else LandRaycaster)(display, volume, depth, hits)


def backend_for(display: Display) -> Backend:
    return SoftwareBackend() if display.software else Backend()
