"""Flat, anti-aliased drawing. Everything drawn in a frame goes out in order, in one call."""

import math
import struct
import unicodedata
from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from itertools import pairwise

import numpy as np
from panda3d.core import TransparencyAttrib
from PIL import Image

from game.engine import gpu
from game.engine.display import Display, Pixels
from game.render.palette import Colour
from game.ui import theme
from game.ui.glyphs import SUBPIXEL_PHASES, Atlas, advance
from game.ui.rect import Point, Rect
from game.ui.sprites import SpriteSheet

# Two points, four more numbers, a colour, then the kind, a radius and a stroke: see canvas.vert.
MARK = struct.Struct("15f4x")
MAX_MARKS = 16384  # four texels each: the least buffer texture that OpenGL promises
MIN_TABLE_MARKS = 1024  # a table goes to the driver whole, so it is no larger than the frame needs
MAX_CACHE_ENTRIES = 2000
MIN_HOLLOW_PIXELS = 40  # pixels across the inside of a rim, from which it pays to leave that out


class MarkKind(IntEnum):
    BOX = 0
    LINE = 1
    GLYPH = 2
    TRIANGLE = 3
    FADE = 4
    SPRITE = 5


class Canvas:
    """Takes layout units from the top left. Text is only ever text: there is no markup."""

    def __init__(self, display: Display) -> None:
        self.scale = 1.0
        self.area = Rect(0, 0, *display.size)
        self._display = display
        self._marks: list[bytes] = []
        self._shown = b""
        self._cache: dict[Hashable, bytes] = {}
        self._widths: dict[tuple[str, float, bool], float] = {}
        self._wrapped: dict[tuple[str, float, float], list[str]] = {}
        self._atlas = Atlas()
        self._sprites = SpriteSheet()
        self._table = gpu.float_buffer_texture(4 * MIN_TABLE_MARKS)
        self._viewport = display.viewport(100)
        self._batch = gpu.triangles(2 * MAX_MARKS)
        self._batch.reparent_to(self._viewport.scene)
        kinds = {kind.name: int(kind) for kind in MarkKind}
        self._batch.set_shader(gpu.compile_shader(display, ["ui/canvas.vert"], ["ui/canvas.frag"], kinds))
        self._batch.set_shader_inputs(
            marks=self._table, atlas=self._atlas.texture, sprites=self._sprites.texture
        )
        self._batch.set_transparency(TransparencyAttrib.M_alpha)

    def begin(self, ui_scale: float) -> None:
        width, height = self._display.size
        wanted = min(width / 960, height / 720) * ui_scale
        scale = min(wanted, width / theme.MIN_WIDTH, height / theme.MIN_HEIGHT)
        if scale != self.scale or self._atlas.full or self._sprites.full:
            self._atlas.clear()
            self._sprites.clear()
            self._cache.clear()
        if (
            scale != self.scale
            or len(self._cache) + len(self._widths) + len(self._wrapped) > MAX_CACHE_ENTRIES
        ):
            self._cache.clear()
            self._widths.clear()
            self._wrapped.clear()
        self.scale = scale
        self.area = Rect(0, 0, width / scale, height / scale)
        self._batch.set_shader_input("screen", (width, height))
        self._marks.clear()

    def end(self, blank: bool = False) -> bool:
        """Hand the frame, or a `blank` one, to the GPU, and say whether it differs from the last one."""
        data = b"" if blank else b"".join(self._marks)[: MAX_MARKS * MARK.size]
        if data == self._shown:
            return False
        self._shown = data
        texels = 4 * max(MIN_TABLE_MARKS, 1 << (len(data) // MARK.size - 1).bit_length())
        if texels != self._table.x_size:
            self._table = gpu.float_buffer_texture(texels)
            self._batch.set_shader_input("marks", self._table)
        gpu.texels(self._table, np.uint8)[: len(data)] = np.frombuffer(data, np.uint8)
        gpu.set_draw_count(self._batch, 2 * len(data) // MARK.size)
        return True

    def picture_beneath(self) -> Image.Image:
        """The surface as it would be drawn now, with nothing of the canvas on it."""
        self._batch.hide()
        picture = self._display.screenshot(redraw=True)
        self._batch.show()
        return picture

    def close(self) -> None:
        self._viewport.close()

    def pixels(self, rect: Rect) -> Pixels:
        x, y = round(rect.x * self.scale), round(rect.y * self.scale)
        return Pixels(x, y, round(rect.right * self.scale) - x, round(rect.bottom * self.scale) - y)

    def draw_cached(self, key: Hashable, draw: Callable[[], object]) -> None:
        """Repeat what `draw` drew when last called with this key, which must cover all that it shows."""
        if key not in self._cache:
            start = len(self._marks)
            draw()
            self._cache[key] = b"".join(self._marks[start:])
            del self._marks[start:]
        self._marks.append(self._cache[key])

    def box(self, rect: Rect, colour: Colour, radius: float = 0, stroke: float = 0) -> None:
        """A filled rectangle, or with `stroke` only its rim."""
        x, y, width, height = self.pixels(rect)
        k = self.scale
        rim = stroke and max(1, round(stroke * k))
        corners = (x, y, x + width, y + height)
        band = math.ceil(max(radius * k, rim)) + 2
        trims: list[tuple[int, ...]] = [(0, 0, 0, 0)]
        if rim and min(width, height) > 2 * band + MIN_HOLLOW_PIXELS:
            wide, high = width + 2 - band, height + 2 - band
            trims = [(0, 0, 0, high), (0, high, 0, 0), (0, band, wide, band), (wide, band, 0, band)]
        self._marks += [MARK.pack(*corners, *trim, *colour, MarkKind.BOX, radius * k, rim) for trim in trims]

    def circle(self, centre: Point, radius: float, colour: Colour, stroke: float = 0) -> None:
        k = self.scale
        x, y, r = centre[0] * k, centre[1] * k, radius * k
        corners = (x - r, y - r, x + r, y + r)
        self._marks.append(MARK.pack(*corners, 0, 0, 0, 0, *colour, MarkKind.BOX, r, stroke * k))

    def line(self, a: Point, b: Point, colour: Colour, width: float = 2) -> None:
        k = self.scale
        ends = (a[0] * k, a[1] * k, b[0] * k, b[1] * k)
        self._marks.append(MARK.pack(*ends, 0, 0, 0, 0, *colour, MarkKind.LINE, width * k / 2, 0))

    def path(self, points: Sequence[Point], colour: Colour, width: float = 2, closed: bool = False) -> None:
        for a, b in pairwise([*points, points[0]] if closed else points):
            self.line(a, b, colour, width)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        """Fill a shape that can be seen whole from its first point. A `path` round it smooths its edge."""
        k = self.scale
        a = points[0]
        for b, c in pairwise(points[1:]):
            corners = (a[0] * k, a[1] * k, b[0] * k, b[1] * k, c[0] * k, c[1] * k)
            self._marks.append(MARK.pack(*corners, 0, 0, *colour, MarkKind.TRIANGLE, 0, 0))

    def fade(self, rect: Rect, colour: Colour, toward: Point) -> None:
        """A wash that thins to nothing in a direction, such as (1, 0) for rightward."""
        x, y, width, height = self.pixels(rect)
        self._marks.append(
            MARK.pack(x, y, x + width, y + height, *toward, 0, 0, *colour, MarkKind.FADE, 0, 0)
        )

    def sprite(self, rect: Rect, key: Hashable, make: Callable[[int], Image.Image]) -> None:
        """A square picture. `make` is asked for it once, with its side in pixels."""
        side = max(1, round(min(rect.width, rect.height) * self.scale))
        x, y = (round(middle * self.scale - side / 2) for middle in rect.centre)
        if place := self._sprites.place(key, side, make):
            self._marks.append(
                MARK.pack(x, y, x + side, y + side, *place, 0, 0, 1, 1, 1, 1, MarkKind.SPRITE, 0, 0)
            )

    def text(
        self,
        text: str,
        at: Point,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        *,
        align: float = 0,
        bold: bool = False,
        fit: float | None = None,
        mirrored: bool = False,
    ) -> None:
        """One line, centred on `at` in height. `align` is 0 for left, 0.5 for centre and 1 for right.

        Text that is wider than `fit` ends in an ellipsis.
        """

        def draw() -> None:
            shown = _composed(text) if fit is None else self._shortened(_composed(text), size, bold, fit)
            pixels = self._pixel_size(size)
            pen = (at[0] - align * self.width(shown, size, bold)) * self.scale
            baseline = round(at[1] * self.scale + 0.36 * pixels)
            for character in shown:
                if character != " ":
                    whole, phase = divmod(round(pen * SUBPIXEL_PHASES), SUBPIXEL_PHASES)
                    left, top, width, height, u, v = self._atlas.glyph(character, pixels, bold, phase)
                    x, y = whole + left, baseline + top
                    if mirrored:
                        x = round(2 * at[0] * self.scale) - x - width
                    corners = x, y, x + width, y + height
                    self._marks.append(MARK.pack(*corners, u, v, 0, 0, *colour, MarkKind.GLYPH, mirrored, 0))
                pen += advance(character, pixels, bold)

        self.draw_cached((text, at, size, colour, align, bold, fit, mirrored), draw)

    def paragraph(
        self, text: str, rect: Rect, size: float = theme.BODY, colour: Colour = theme.TEXT, align: float = 0
    ) -> float:
        """Wrapped text from the top of `rect`. Returns the height that it took."""
        lines = self.wrap(text, rect.width, size)
        for number, line in enumerate(lines):
            at = (rect.x + align * rect.width, rect.y + (number + 0.5) * size * theme.LEADING)
            self.text(line, at, size, colour, align=align)
        return len(lines) * size * theme.LEADING

    def wrap(self, text: str, width: float, size: float = theme.BODY) -> list[str]:
        key = (text, width, size)
        if key not in self._wrapped:
            self._wrapped[key] = self._lines(*key)
        return self._wrapped[key].copy()

    def _lines(self, text: str, width: float, size: float) -> list[str]:
        lines = []
        for rest in _composed(text).splitlines():
            while len(rest) > 1 and self.width(rest, size) > width:
                fits = max(1, self._fitting(rest, size, False, width))
                space = max(rest.rfind(" ", 0, fits + 1), 0)
                after_mark = max(rest.rfind(mark, 1, fits) for mark in "/\\-") + 1  # in a long path
                cut = space or after_mark or fits
                lines.append(rest[:cut])
                rest = rest[cut:].lstrip()
            lines.append(rest)
        return lines

    def width(self, text: str, size: float = theme.BODY, bold: bool = False) -> float:
        key = (text, size, bold)
        if key not in self._widths:
            pixels = self._pixel_size(size)
            self._widths[key] = sum(advance(each, pixels, bold) for each in _composed(text)) / self.scale
        return self._widths[key]

    def _pixel_size(self, size: float) -> int:
        return max(1, round(size * self.scale))

    def _fitting(self, text: str, size: float, bold: bool, width: float) -> int:
        """How many of the first characters fit in `width`."""
        room = width * self.scale
        pixels = self._pixel_size(size)
        for count, character in enumerate(text):
            room -= advance(character, pixels, bold)
            if room < 0:
                return count
        return len(text)

    def _shortened(self, text: str, size: float, bold: bool, width: float) -> str:
        if self.width(text, size, bold) <= width:
            return text
        return text[: self._fitting(text, size, bold, width - size)].rstrip() + "…"


def _composed(text: str) -> str:
    """A Mac writes an accent apart from its letter in file names, and glyphs are drawn one by one."""
    return unicodedata.normalize("NFC", text)
