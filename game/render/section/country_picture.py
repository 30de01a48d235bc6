"""The country's panorama on the GPU. It is rough while the slice turns, and fine once it rests."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState, Texture

from game.engine import gpu
from game.render.section.country import DRAFT, FULL, panorama
from game.render.section.state import ViewState
from game.space.axes import GROUND_AXES, Matrix, Vector
from game.space.frames import ANA, rotation_between
from game.world.sky import Sky

MIN_FINE_WIDTH = 400  # pixels across a view that is worth the fine painting
Hidden = tuple[float, ...]  # the level direction that a slice lacks

_painter = ThreadPoolExecutor(1, "country")


def slice_axes(hidden: Vector) -> Matrix:
    """Two level directions, as rows, that span the slice's ground. Unturned, they are x and z."""
    x, _, z, w = np.eye(4)
    return np.array([x, z]) @ rotation_between(w, hidden, x).T


@lru_cache(3)
def _fine(along: float, sky: Sky, hidden: Hidden) -> NDArray[np.uint8]:
    return panorama(along, sky, slice_axes(np.array(hidden))[:, GROUND_AXES], FULL)


class CountryPicture:
    def __init__(self, along: float, sky: Sky, waits: bool) -> None:
        """With `waits`, the fine painting holds up the frame that first needs it."""
        self.version = 0
        self._along, self._sky, self._waits = along, sky, waits
        self._texture = Texture("country")
        self._texture.minfilter = self._texture.magfilter = SamplerState.FT_nearest
        self._texture.wrap_u = self._texture.wrap_v = SamplerState.WM_clamp
        self._upload(np.zeros((3, 3, 4), np.uint8))
        axes, self._axes = gpu.vec4_array(2)
        self.inputs: dict[str, Any] = {"country": self._texture, "countryAxes": axes}
        self._hidden: Hidden | None = None
        self._is_fine = False
        self._job: Future[NDArray[np.uint8]] | None = None

    def follow(self, state: ViewState, width: int) -> None:
        ana = (
            state.pose.frame[:, ANA] if state.sky_turn is None else state.sky_turn @ state.pose.frame[:, ANA]
        )
        level = ana * (1, 0, 1, 1) + (0, 0, 0, 1e-6)
        hidden = tuple((level / np.linalg.norm(level)).round(3).tolist())
        turning = self._hidden not in (None, hidden)
        if hidden != self._hidden:
            self._hidden, self._is_fine, self._job = hidden, False, None
            self._axes[:] = slice_axes(np.array(hidden))
            self._upload(panorama(self._along, self._sky, self._axes[:, GROUND_AXES].astype(float), DRAFT))
        if self._is_fine or turning or width < MIN_FINE_WIDTH:
            return
        self._job = self._job or _painter.submit(_fine, self._along, self._sky, hidden)
        if self._waits or self._job.done():
            self._upload(self._job.result())
            self._is_fine = True

    def _upload(self, pixels: NDArray[np.uint8]) -> None:
        self._texture.setup_2d_texture(pixels.shape[1], len(pixels), Texture.T_unsigned_byte, Texture.F_rgba8)
        gpu.texels(self._texture, np.uint8)[:] = pixels.ravel()
        self.version += 1

    def close(self) -> None:
        self._texture.release_all()
        self._texture.clear()
