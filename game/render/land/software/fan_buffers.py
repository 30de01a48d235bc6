"""The arrays that the fans fill, and the textures through which the shaders read them."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine import gpu
from game.engine.display import Display
from game.engine.opengl import update_texture
from game.land import columns
from game.land.dimensions import HEIGHT
from game.render.land.shaders import VEIL_KINDS
from game.render.land.software.fan_records import (
    FADED,
    MAX_FACES,
    REFLECTED,
    TABLE_SIZE,
    VEIL,
    WATER,
    Camera,
    Land,
    Work,
)
from game.render.land.software.fan_tiles import place_corners, survey_tiles
from game.render.land.software.fans import cast_fans
from game.render.land.uniforms import HOME_PERIOD, LandView
from game.render.section.state import ViewState
from game.space.axes import GROUND_AXES, Axis, Matrix
from game.space.frames import ANA, FORWARD, RIGHT, UP
from game.world.blocks import BOTTOMS, REFLECTS, STOPS_LIGHT, SWIMMABLE, TOPS

TILE_PIXELS = 16
SAMPLES_PER_PIXEL = 1.7  # at the most; a steep view needs fans all round, and then they are spaced wider
MAX_SAMPLES = 1 << 24
FADE_START = 0.82  # as in land/shading.glsl
LAYER_NAMES = ("opaqueLayer", "waterLayer", "veilLayer", "reflectedLayer")


def is_upright(frame: Matrix) -> bool:
    return bool(np.abs(frame[Axis.Y, [RIGHT, ANA]]).max() < 1e-5 and frame[Axis.Y, UP] >= 0)


def load_kernels() -> None:
    """Compile them, or read them from the cache. Any thread may call it."""
    corners = np.zeros((2, 2, 2))
    place_corners(np.zeros(2), np.zeros(2), 1.0, 0.0, corners)
    work = _work(np.zeros((4, 2, 2), np.uint16), np.zeros(TABLE_SIZE, np.int64), _face_words())
    camera = Camera(np.zeros(4), np.eye(4)[0], np.eye(4)[2], np.zeros(3, np.int64), np.zeros(4), 1.0, 0, True)
    cast_fans(_land(columns.ColumnStore()), camera, work)
    survey_tiles(corners, work.spans, 1.0, np.zeros((1, 1), np.uint8))


class FanBuffers:
    def __init__(self, display: Display, store: columns.ColumnStore) -> None:
        self._display = display
        self._land = _land(store)
        self._table = np.zeros(TABLE_SIZE, np.int64)
        self._faces = _face_words()
        self._memory = np.zeros(0, np.uint16)
        self._layers = self._memory.reshape(4, 0, 0)
        self._used = [False] * 4  # whether each layer holds anything
        self.face_counts = np.zeros(2, np.int64)
        grid, self._grid = gpu.vec4_array(2)
        self._textures = [gpu.short_buffer_texture(2) for _ in LAYER_NAMES]
        self._face_texture = gpu.uint_texture(display, self._faces, buffered=True)
        self.inputs: dict[str, Any] = dict(zip(LAYER_NAMES, self._textures, strict=True))
        self.inputs |= {"fanGrid": grid, "faceWords": self._face_texture}

    def cast(self, state: ViewState, view: LandView, size: tuple[int, int]) -> NDArray[np.uint8]:
        """Fill the layers. Returns, for each tile from the bottom left, a bit for each thing it may show."""
        frame = state.pose.frame
        cosine, sine = float(frame[Axis.Y, UP]), float(frame[Axis.Y, FORWARD])
        focal_length = size[0] / 2 / math.tan(math.radians(state.fov) / 2)
        xs, ys = (
            (np.minimum(np.arange(0, side + TILE_PIXELS, TILE_PIXELS), side) - side / 2) / focal_length
            for side in size
        )
        corners = np.empty((len(ys), len(xs), 2))
        place_corners(xs, ys, cosine, sine, corners)

        # Between the corners, the view is steepest on its middle line, and may hold a pole.
        middle = np.empty((2, 1, 2))
        place_corners(np.zeros(1), ys[[0, -1]], cosine, sine, middle)
        widest, elevations = np.abs(corners[..., 0]).max(), np.append(corners[..., 1], middle[..., 1])
        if np.abs(middle[..., 0]).max() > 2:
            widest, elevations = 4.0, np.append(elevations, math.copysign(2, sine))
        room = min(int(SAMPLES_PER_PIXEL * size[0] * size[1]) + 4096, MAX_SAMPLES)
        density = min(focal_length, 0.97 * math.sqrt(room / (2 * widest * np.ptp(elevations))))
        while True:
            count, first_row = (
                2 * math.ceil(widest * density - 1e-6),
                math.floor(elevations.min() * density + 1e-6),
            )
            rows = max(math.ceil(elevations.max() * density - 1e-6) - first_row, 1)
            if count * rows <= room:
                break
            density *= 0.9
        self._clear(room, count, rows)

        camera = Camera(
            view.rows["view"][3].astype(float),
            frame[:, RIGHT].copy(),
            cosine * frame[:, FORWARD] - sine * frame[:, UP],
            view.home[GROUND_AXES] % HOME_PERIOD,
            np.array([*view.reach, FADE_START * max(view.reach) - 8]),
            density,
            first_row,
            not view.under_water,
        )
        work = _work(self._layers, self._table, self._faces)
        mirror_height = cast_fans(self._land, camera, work)
        self.face_counts = work.counts
        self._used = [
            True,
            *(work.spans[:, [WATER, VEIL], 1] > 0).any(axis=0).tolist(),
            mirror_height > 0,
        ]
        self._grid[:] = (cosine, sine, focal_length, mirror_height or -1), (density, first_row, count, rows)
        tiles = np.empty((len(ys) - 1, len(xs) - 1), np.uint8)
        survey_tiles(corners * density + (count / 2, -first_row), work.spans, 0.6 * density, tiles)
        return tiles

    def upload(self, everything: bool) -> None:
        """Unless `everything` may be read, the empty layers are left as they were."""
        start = np.zeros(1, np.int64)
        for texture, layer, used in zip(self._textures, self._layers, self._used, strict=True):
            if used or (everything and texture is not self._textures[REFLECTED]):
                words = layer.reshape(-1).view(np.uint32)
                update_texture(self._display, texture, words, start, words.size)
        update_texture(self._display, self._face_texture, self._faces, start, self._faces.size)

    def _clear(self, room: int, count: int, rows: int) -> None:
        if self._memory.size < 4 * room:
            self._memory = np.zeros(4 * room, np.uint16)
            for texture in self._textures:
                gpu.short_buffer_texture(room + room % 2, texture)
        else:
            for layer, used in zip(self._layers, self._used, strict=True):
                if used:
                    layer.fill(0)
        self._layers = self._memory[: 4 * count * rows].reshape(4, count, rows)
        self._table.fill(0)


def _face_words() -> NDArray[np.uint32]:
    return np.zeros((MAX_FACES, 2), np.uint32)


def _land(store: columns.ColumnStore) -> Land:
    bottoms = np.array([BOTTOMS, np.zeros_like(BOTTOMS), np.zeros_like(BOTTOMS)])
    tops = np.array([TOPS * STOPS_LIGHT, SWIMMABLE, columns.VEIL], float)
    return Land(store.pages, store.words, store.pool, store.traits, bottoms, tops, VEIL_KINDS, REFLECTS)


def _work(layers: NDArray[np.uint16], table: NDArray[np.int64], faces: NDArray[np.uint32]) -> Work:
    _, count, rows = layers.shape
    return Work(
        layers,
        np.empty((count, FADED + 1, 2), np.int32),
        np.empty((3, rows), np.int32),
        np.empty(rows),
        np.empty(3, np.int64),
        table,
        faces,
        np.zeros(2, np.int64),
        np.zeros(HEIGHT + 1, np.int64),
    )
