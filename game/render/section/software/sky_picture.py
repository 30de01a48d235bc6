"""The clouds, drawn small before a section, since they are too dear to work out for every pixel."""

import math
from typing import Any

from game.engine import entities
from game.engine.display import Display
from game.engine.entities import Entity, EntityScene
from game.render.section.raycaster import FULLSCREEN_TRIANGLE
from game.render.section.shaders import Program

PIXELS_PER_TEXEL = 4


def no_power_of_two(side: int) -> int:
    """llvmpipe compiles a shader anew when a side of a texture that it reads becomes one, or ceases to be."""
    return max(3, side + 1 if side.bit_count() == 1 else side)


class SkyPicture:
    def __init__(self, display: Display, inputs: dict[str, Any]) -> None:
        self._display = display
        self._buffer = display.make_buffer((3, 3), sort=-21)
        self.texture = self._buffer.get_texture()
        self._scene = EntityScene(display, 0, depth=False, output=self._buffer)
        self._scene.root.set_shader_inputs(**inputs, skyReflected=False)

    def add(self, program: Program) -> Entity:
        shader = entities.load_shader(self._display, *program)
        return self._scene.add(entities.make_mesh(FULLSCREEN_TRIANGLE), shader)

    def fit(self, size: tuple[int, int], reflected: bool) -> None:
        """`size` is the section's, and `reflected` says whether it has water."""
        sides = tuple(no_power_of_two(math.ceil(side / PIXELS_PER_TEXEL)) for side in size)
        if tuple(self._buffer.size) != sides:
            self._buffer.set_size(*sides)
        self._scene.root.set_shader_input("skyReflected", reflected)

    def request_draw(self) -> None:
        self._display.request_draw(self._buffer)

    def close(self) -> None:
        self._scene.close()
        self._display.drop_buffer(self._buffer)
