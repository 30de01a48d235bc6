"""The typeface, rasterised at exact pixel sizes into one texture, so that text is sharp at any scale."""

from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from game.engine.gpu import byte_image, texels
from game.ui.shelves import ShelfPacker

ATLAS_PIXELS = 2048
SUBPIXEL_PHASES = 3
REGULAR = "Manrope-Medium.ttf"
BOLD = "Manrope-ExtraBold.ttf"
OTHER_SCRIPTS = "Unifont.otf"


class Glyph(NamedTuple):
    """Where a glyph's pixels lie from the pen on the baseline, and where they are in the atlas."""

    left: int
    top: int
    width: int
    height: int
    u: int
    v: int


@lru_cache(maxsize=48)
def _font(name: str, pixels: int) -> ImageFont.FreeTypeFont:
    path = resources.files("assets") / "fonts" / name
    return ImageFont.truetype(str(path), pixels, layout_engine=ImageFont.Layout.BASIC)


@cache
def _in_typeface(character: str) -> bool:
    font = _font(REGULAR, 16)
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


def font_for(character: str, pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    return _font((BOLD if bold else REGULAR) if _in_typeface(character) else OTHER_SCRIPTS, pixels)


@lru_cache(maxsize=4096)
def advance(character: str, pixels: int, bold: bool) -> float:
    """Measured at a large size, as advances that are rounded to pixels space small text unevenly."""
    if character == " ":  # the typeface's own is too narrow
        return 0.26 * pixels
    return font_for(character, 1000, bold).getlength(character) * pixels / 1000


@lru_cache(maxsize=8192)
def _rasterise(character: str, pixels: int, bold: bool, phase: int) -> tuple[int, int, NDArray[np.uint8]]:
    """A glyph's left and top from the pen, and its pixels.

    Drawn several times too large and then reduced, it can start between two pixels.
    """
    font = font_for(character, SUBPIXEL_PHASES * pixels, bold)
    left, top, right, bottom = (int(edge) // SUBPIXEL_PHASES for edge in font.getbbox(character, anchor="ls"))
    large = Image.new("L", (SUBPIXEL_PHASES * (right - left + 2), SUBPIXEL_PHASES * (bottom - top + 1)))
    ImageDraw.Draw(large).text(
        (phase - SUBPIXEL_PHASES * left, -SUBPIXEL_PHASES * top), character, 255, font, "ls"
    )
    return left, top, np.asarray(large.reduce(SUBPIXEL_PHASES))


class Atlas:
    """Glyphs packed in shelves. Once `full`, it must be cleared between two frames."""

    def __init__(self) -> None:
        self.texture = byte_image(ATLAS_PIXELS, ATLAS_PIXELS)
        self.clear()

    @property
    def full(self) -> bool:
        return self._packer.full

    def clear(self) -> None:
        self._glyphs: dict[tuple[str, int, bool, int], Glyph] = {}
        self._packer = ShelfPacker(ATLAS_PIXELS)

    def glyph(self, character: str, pixels: int, bold: bool, phase: int) -> Glyph:
        key = (character, pixels, bold, phase)
        if key not in self._glyphs:
            self._glyphs[key] = self._add(*key)
        return self._glyphs[key]

    def _add(self, character: str, pixels: int, bold: bool, phase: int) -> Glyph:
        left, top, coverage = _rasterise(character, pixels, bold, phase)
        height, width = coverage.shape
        if (corner := self._packer.place(width, height)) is None:
            return Glyph(0, 0, 0, 0, 0, 0)
        u, v = corner
        page = texels(self.texture, np.uint8).reshape(ATLAS_PIXELS, ATLAS_PIXELS)
        page[v : v + height, u : u + width] = coverage
        return Glyph(left, top, width, height, u, v)
