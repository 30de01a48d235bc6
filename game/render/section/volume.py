"""A world on the GPU: the textures that every view of it shares, and the constants that read them."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from panda3d.core import LVecBase4f, Texture

from game.engine import gpu
from game.engine.display import Display
from game.errors import NoGraphicsError
from game.render.section import bake, bins, boxes
from game.render.section.materials import PAINTS, face_textures
from game.render.section.packed import HUE_SHIFT, LIST_SHIFT, OUTSIDE, PackedWorld
from game.space.axes import Cell, strides
from game.world import light
from game.world.blocks import HUES, NATURES, Block, Finish, Nature
from game.world.rooms import Frieze, room_looks
from game.world.shapes import Shape, Sphere

VISITED = 32


def _kinds(test: Callable[[Nature], bool]) -> str:
    return f"{sum(1 << block for block in Block if test(NATURES[block]))}u"


def vec4s(rows: Iterable[Iterable[float]]) -> list[LVecBase4f]:
    return [LVecBase4f(*row) for row in rows]


CONSTANTS: dict[str, object] = {
    **{block.name: f"{block:d}u" for block in (Block.AIR, Block.WALL, Block.GOAL, Block.LOWER_HALF)},
    **{frieze.name: f"{frieze:d}u" for frieze in Frieze},
    **{f"{f.name}_KINDS": _kinds(lambda nature, f=f: nature.finish is f) for f in Finish},  # type: ignore[misc]
    "HALF_KINDS": _kinds(lambda nature: nature.half),
    "WHOLE_KINDS": _kinds(lambda nature: nature.solid and not nature.half),
    "OCCUPIED": f"{boxes.OCCUPIED}u",
    "OUTSIDE": f"{OUTSIDE}u",
    "LAST_IN_LIST": f"{bins.LAST_IN_LIST}u",
    "VISITED": f"{VISITED}u",
    "HUE_SHIFT": HUE_SHIFT,
    "LIST_SHIFT": LIST_SHIFT,
    "MAX_IN_CELL": bins.MAX_IN_CELL,
    "ROW_BITS": gpu.ROW_BITS,
    # For each of red, green and blue, a nibble for each hue.
    "SPECTRA": "uvec3({}u, {}u, {}u)".format(*16 ** np.arange(8) @ np.rint(15 * light.SPECTRA).astype(int)),
    "BRIGHTEST": bake.BRIGHTEST,
    "TO_SUN": f"vec4{tuple((light.TO_SUN / np.linalg.norm(light.TO_SUN)).tolist())}",
}


class Volume:
    def __init__(self, display: Display, source: PackedWorld) -> None:
        self.packed, world = source, source.world
        longest = max(source.words.size, source.shape_lists.size)
        self.buffered = longest <= gpu.buffer_limit(display)
        self._cells = gpu.word_table(display, source.words, self.buffered)
        self._baked = gpu.word_table(display, source.lighting.words, self.buffered)
        # Both are always written whole, so Panda3D need not keep a copy once the driver has them.
        self._cells.keep_ram_image = self._baked.keep_ram_image = False
        self.inputs: dict[str, Any] = {
            "cells": self._cells,
            "baked": self._baked,
            "patterns": gpu.word_table(display, face_textures(), self.buffered),
        }
        if source.binned:
            rows = np.concatenate([_shape_rows(shape) for shape in world.shapes])
            if len(rows) > gpu.buffer_limit(display):
                raise NoGraphicsError(f"This world has more shapes than {display.renderer} can hold.")
            table = gpu.float_table(len(rows))
            gpu.texels(table, np.float32)[:] = rows.ravel()
            self.inputs |= {
                "shapes": table,
                "shapeLists": gpu.word_table(display, source.shape_lists, self.buffered),
            }
        if world.room:
            looks = room_looks(world)
            # One more room along each axis, for the outer walls seen from outside.
            self._rooms = np.pad(looks.hues | looks.friezes << 3, (0, 1), "edge").astype(np.uint32)
            self.inputs |= {
                "rooms": gpu.word_table(display, self._rooms, self.buffered),
                "roomStrides": LVecBase4f(*strides(self._rooms.shape)),
            }
        self.features = self._features(source.kinds)
        self.every_feature = self._features(set(Block))  # for building, where any block may come next

    def upload_cells(self) -> None:
        gpu.texels(self._cells, np.uint32)[: self.packed.words.size] = self.packed.words.ravel()
        self.features = self._features(self.packed.kinds)

    def upload_light(self) -> None:
        gpu.texels(self._baked, np.uint32)[: self.packed.words.size] = self.packed.lighting.words.ravel()

    def mark_visited(self, room: Cell) -> None:
        gpu.texels(self.inputs["rooms"], np.uint32)[np.ravel_multi_index(room, self._rooms.shape)] |= VISITED

    def close(self) -> None:
        """Panda3D's caches of render states would hold on to the textures, so empty them."""
        for value in self.inputs.values():
            if isinstance(value, Texture):
                value.release_all()
                value.clear()

    def _features(self, blocks: set[Block]) -> dict[str, object]:
        """The parts of the shader that this world needs. Software OpenGL pays for every part compiled in."""
        shapes = self.packed.world.shapes
        kinds = blocks | {shape.material for shape in shapes}
        natures = [NATURES[kind] for kind in kinds]
        finishes = {nature.finish for nature in natures}
        optics = {
            "GLASS": Finish.GLASS in finishes,
            "MIRRORS": Finish.MIRROR in finishes,
            "LADDERS": Finish.RUNGS in finishes,
            "HALVES": any(nature.half for nature in natures),
            "SHAPES": bool(shapes),
            "SPHERES": any(isinstance(shape, Sphere) for shape in shapes),
            "BOXES": not all(isinstance(shape, Sphere) for shape in shapes),
        }
        few = () if self.packed.binned else shapes
        paints = [
            (kind, (*PAINTS[kind].linear, PAINTS[kind].alpha)) for kind in sorted(kinds & PAINTS.keys())
        ]
        return {
            **optics,
            "OPTICS": any(optics.values()),
            "BUFFERED": self.buffered,
            "BINNED": self.packed.binned,
            "PAINTS": "".join(f"kind == {kind:d}u ? vec4{paint} : " for kind, paint in paints) + "vec4(0)",
            "SHAPE_ROWS": ", ".join(
                f"vec4{tuple(row)}" for shape in few for row in _shape_rows(shape).tolist()
            ),
            "EACH_SHAPE(DO)": " ".join(f"DO({index})" for index in range(len(few))),
        }


def _shape_rows(shape: Shape) -> np.ndarray:
    material = (shape.material | int(HUES[shape.material]) << HUE_SHIFT, 0, 0, 0)
    if isinstance(shape, Sphere):
        return np.array([shape.centre, (shape.radius, -1, 0, 0), material, *np.eye(4)])
    return np.array([shape.centre, shape.half, material, *shape.axes.T])
