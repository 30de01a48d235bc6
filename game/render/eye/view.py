"""Showing the retina: its layers are panes of glass, which stand one behind another."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from panda3d.core import ColorBlendAttrib, SamplerState

from game.engine import entities, gpu
from game.engine.display import Display, Pixels
from game.engine.entities import EntityScene, Instances
from game.render.eye.kernels.picture import SOLID_OPACITY, Picture
from game.render.section.drivers import backend_for
from game.render.section.raycaster import FULLSCREEN_TRIANGLE
from game.space.axes import Matrix, Plane, Vector
from game.space.turns import compose_rotations

DISTANCE = 5.0  # from the camera to the solid's middle, in half widths of it
OVER = ColorBlendAttrib.make(
    ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one_minus_incoming_alpha
)
SQUARE = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
THING_STRENGTH = 0.75  # as they are drawn the second time


@dataclass(frozen=True, eq=False)
class RetinaCamera:
    """Looks at the solid from its kata side. Places in the solid run from -1 to 1: right, up and ana."""

    half_sizes: Vector
    yaw: float
    pitch: float
    centre: tuple[float, float]  # where its middle is shown, from -1 to 1 across the picture and up it
    zoom: tuple[float, float]  # how much of the picture a length of 1 takes there, likewise

    @cached_property
    def _turn(self) -> Matrix:
        return compose_rotations({Plane.XZ: self.yaw}, 3).T @ compose_rotations({Plane.YZ: self.pitch}, 3).T

    def clip_places(self, places: Matrix) -> Matrix:
        """Places in clip space, as `gl_Position` has them."""
        seen = places * self.half_sizes @ self._turn
        away = 1 + seen[..., 2:] / DISTANCE
        return np.concatenate([seen[..., :2] * self.zoom + away * self.centre, 0 * away, away], axis=-1)

    def project(self, places: Matrix) -> Matrix:
        """Places on the screen, from 0 to 1 across the picture and down it."""
        clipped = self.clip_places(places)
        shown: Matrix = 0.5 + clipped[..., :2] / clipped[..., 3:] * (0.5, -0.5)
        return shown


class RetinaView:
    """Things are drawn a second time, over all the panes, or the haze of the nearer ones would dim them."""

    def __init__(self, display: Display, sort: int) -> None:
        self._display = display
        self._picture: Picture | None = None
        self._texture = gpu.byte_image(1, 1, colour=True)
        self._texture.minfilter = self._texture.magfilter = SamplerState.FT_linear
        self._texture.wrap_u = self._texture.wrap_v = SamplerState.WM_clamp
        self._buffer = display.make_buffer((1, 1))
        self._scene = EntityScene(display, 0, False, self._buffer)
        self._scene.root.set_shader_input("retina", self._texture)
        backdrop = entities.load_shader(display, ["common/fullscreen.vert"], ["eye/backdrop.frag"], {})
        self._scene.add(entities.make_mesh(FULLSCREEN_TRIANGLE), backdrop)
        panes = entities.load_shader(display, ["eye/panes.vert"], ["eye/panes.frag"], {})
        self._panes = Instances(self._scene.add(entities.grid_mesh(), panes))
        self._panes.entity.set_attrib(OVER)
        self._on_surface = EntityScene(display, sort, False)
        stretch = entities.load_shader(display, ["common/fullscreen.vert"], ["common/stretch.frag"], {})
        copy = self._on_surface.add(entities.make_mesh(FULLSCREEN_TRIANGLE), stretch)
        copy.set_shader_input("picture", self._buffer.get_texture())
        self.hide()

    @property
    def has_picture(self) -> bool:
        return self._picture is not None

    @property
    def aspect(self) -> float:
        """The height of a layer, over its width."""
        assert self._picture
        _, columns, rows = self._picture.texels.shape
        return float(rows / columns)

    def show_picture(self, picture: Picture) -> None:
        self._picture = picture
        layers, columns, rows = picture.texels.shape
        self._texture.x_size, self._texture.y_size = rows, layers * columns
        gpu.texels(self._texture, np.uint32)[:] = picture.texels.ravel()

    def draw(self, area: Pixels, camera: RetinaCamera, spread: float) -> None:
        """As `spread` runs from 0 to 1, the other layers appear on each side of the middle one."""
        assert self._picture
        self._panes.fill(_pane_rows(self._picture, camera, spread))
        scale = min(1.0, backend_for(self._display).eye_rows / area.height)
        size = max(math.ceil(area.width * scale), 1), max(math.ceil(area.height * scale), 1)
        if tuple(self._buffer.size) != size:
            self._buffer.set_size(*size)
        self._display.request_draw(self._buffer)
        self._on_surface.place(area)
        self._on_surface.show(True)

    def hide(self) -> None:
        """Hide the view, which forgets its picture."""
        self._picture = None
        self._on_surface.show(False)

    def close(self) -> None:
        self._scene.close()
        self._on_surface.close()
        self._display.drop_buffer(self._buffer)
        self._texture.release_all()
        self._texture.clear()


def _pane_rows(picture: Picture, camera: RetinaCamera, spread: float) -> Matrix:
    """The rows that eye/panes.vert reads, from ana to kata, which is far to near.

    Each pane covers only what shows.
    """
    layers, columns, rows = picture.texels.shape
    first, end = picture.bounds[:, :, 0, None], picture.bounds[:, :, 1, None]
    corners = np.clip(np.where(SQUARE, end + 0.5, first - 0.5), 0.5, (columns - 0.5, rows - 0.5))
    numbers = np.arange(layers)[:, None]
    depths = 2 * numbers / (layers - 1) - 1
    table = np.empty((2, layers, len(SQUARE), 8))
    table[..., :2] = 2 * corners / (columns, rows) - 1
    table[..., 2] = depths
    table[..., :4] = camera.clip_places(table[..., :3])
    table[..., 4] = corners[..., 1] / rows
    table[..., 5] = (corners[..., 0] / columns + numbers) / layers
    table[..., 6] = np.clip(5 * spread - 4 * np.abs(depths), depths == 0, 1)
    table[0, ..., 7] = -1
    table[1, ..., 7] = SOLID_OPACITY
    table[1, ..., 6] *= THING_STRENGTH
    shown = (end - first).min(axis=(2, 3)) > 0
    return table[:, ::-1][shown[:, ::-1]].reshape(-1, 8 * len(SQUARE))
