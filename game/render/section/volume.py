"""A world on the GPU: the textures that every view of it shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import LVecBase4f, Texture

from game.engine import gpu
from game.engine.display import Display
from game.engine.opengl import update_texture
from game.errors import NoGraphicsError
from game.render.section.boxes import Runs, Words
from game.render.section.materials import MATERIAL_WORDS, TEXTURED, look_rows
from game.render.section.packed import HUE_SHIFT, PackedWorld
from game.render.textures import texture_inputs, textures_fit_buffer
from game.space.axes import Cell, strides
from game.world.blocks import HUES
from game.world.light import Indices
from game.world.rooms import room_looks
from game.world.shapes import Shape, Sphere

VISITED = 32


class Volume:
    """A world's textures.

    Unless it is `editable`, no shader is made ready for kinds of block that it does not yet hold.
    """

    def __init__(self, display: Display, source: PackedWorld, editable: bool = True) -> None:
        self._display, self.editable = display, editable
        self.version = 0  # counts the changes that show
        self.packed = source
        scene = source.scene
        self.initial_kinds = set(source.kinds)
        self.shape_materials = {shape.material for shape in scene.shapes}
        self.textured = not self.initial_kinds.isdisjoint(TEXTURED)
        self.open_air = source.lighting.sunny  # as it was loaded
        longest = max(source.words.size, source.shape_lists.size)
        self.buffered = longest <= gpu.buffer_limit(display) and textures_fit_buffer(display)
        self._cells = gpu.uint_texture(display, source.words, self.buffered)
        self._baked = gpu.uint_texture(display, source.lighting.words, self.buffered)
        # Panda3D need not keep a copy once the driver has them.
        self._cells.keep_ram_image = self._baked.keep_ram_image = False
        self.inputs: dict[str, Any] = {
            "cells": self._cells,
            "baked": self._baked,
            "looks": _float_table(look_rows()),
        }
        self.shared_inputs = texture_inputs(display, self.buffered)
        if scene.shapes:
            rows = np.concatenate([shape_rows(shape) for shape in scene.shapes])
            if len(rows) > gpu.buffer_limit(display):
                raise NoGraphicsError(f"This world has more shapes than {display.renderer} can hold.")
            self.inputs |= {"shapes": _float_table(rows), "shapeCount": len(scene.shapes)}
        if source.binned:
            self.inputs["shapeLists"] = gpu.uint_texture(display, source.shape_lists, self.buffered)
            self.inputs["listStarts"] = gpu.uint_texture(display, source.list_starts, self.buffered)
        if scene.room:
            looks = room_looks(scene)
            # One more room along each axis, for the outer walls seen from outside.
            self._rooms = np.pad(looks.hues | looks.friezes << 3, (0, 1), "edge").astype(np.uint32)
            self.inputs |= {
                "rooms": gpu.uint_texture(display, self._rooms, self.buffered),
                "roomStrides": LVecBase4f(*strides(self._rooms.shape)),
            }

    def upload_cells(self, changed: Runs) -> None:
        self._upload(self._cells, self.packed.words, changed)

    def upload_light(self, changed: Indices | None) -> None:
        """`changed` is None if any cell may have."""
        self._upload(self._baked, self.packed.lighting.words, None if changed is None else Runs(changed))

    def _upload(self, table: Texture, words: Words, changed: Runs | None) -> None:
        if changed is None:
            gpu.texels(table, np.uint32)[: words.size] = words.ravel()
        else:
            update_texture(self._display, table, words, *changed)
        self.version += 1

    def mark_visited(self, room: Cell) -> None:
        gpu.texels(self.inputs["rooms"], np.uint32)[np.ravel_multi_index(room, self._rooms.shape)] |= VISITED
        self.version += 1

    def close(self) -> None:
        """Panda3D's caches of render states would hold on to the textures, so empty them."""
        for value in self.inputs.values():
            if isinstance(value, Texture):
                value.release_all()
                value.clear()


def _float_table(rows: NDArray[Any]) -> Texture:
    table = gpu.float_buffer_texture(len(rows))
    gpu.texels(table, np.float32)[:] = rows.ravel()
    return table


def shape_rows(shape: Shape) -> NDArray[np.float64]:
    """The seven rows that shapes.glsl reads. A ball's radius is followed by -1, which no box's size is."""
    word = int(MATERIAL_WORDS[shape.material]) | int(HUES[shape.material]) << HUE_SHIFT
    material = (*divmod(word, 1 << 16), 0, 0)  # in two halves that a float holds exactly
    if isinstance(shape, Sphere):
        return np.array([shape.centre, (shape.radius, -1, 0, 0), material, *np.eye(4)])
    return np.array([shape.centre, shape.half, material, *shape.axes.T])
