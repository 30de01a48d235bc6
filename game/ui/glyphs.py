"""The typeface, rasterised at exact pixel sizes into one texture, so that text is sharp at any scale."""

from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from PIL import ImageFont

from game.engine.gpu import byte_image, texels

SIDE = 2048
REGULAR, BOLD, OTHER_SCRIPTS = "Manrope-Medium.ttf", "Manrope-ExtraBold.ttf", "Unifont.otf"


class Glyph(NamedTuple):
    """Where a glyph's pixels lie from the pen on the baseline, and where they are in the atlas."""

    left: int
    top: int
    width: int
    height: int
    u: int
    v: int


@cache
def _font(name: str, pixels: int) -> ImageFont.FreeTypeFont:
    path = resources.files("assets") / "fonts" / name
    return ImageFont.truetype(str(path), pixels, layout_engine=ImageFont.Layout.BASIC)


@cache
def _in_typeface(character: str) -> bool:
    font = _font(REGULAR, 16)
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


def _font_for(character: str, pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    return _font((BOLD if bold else REGULAR) if _in_typeface(character) else OTHER_SCRIPTS, pixels)


@cache
def advance(character: str, pixels: int, bold: bool) -> float:
    if character == " ":  # the typeface's own is too narrow for small sizes
        return round(0.27 * pixels)
    return _font_for(character, pixels, bold).getlength(character)


class Atlas:
    """Glyphs packed in shelves. Once `full`, it must be cleared between two frames."""

    def __init__(self) -> None:
        self.texture = byte_image(SIDE, SIDE)
        self.clear()

    def clear(self) -> None:
        self._glyphs: dict[tuple[str, int, bool], Glyph] = {}
        self._u = self._v = self._shelf = 0
        self.full = False

    def glyph(self, character: str, pixels: int, bold: bool) -> Glyph:
        key = (character, pixels, bold)
        if key not in self._glyphs:
            self._glyphs[key] = self._add(*key)
        return self._glyphs[key]

    def _add(self, character: str, pixels: int, bold: bool) -> Glyph:
        mask, (left, top) = _font_for(character, pixels, bold).getmask2(character, "L", anchor="ls")
        width, height = mask.size
        if self._u + width > SIDE:
            self._u, self._v, self._shelf = 0, self._v + self._shelf, 0
        self.full |= self._v + height > SIDE
        if self.full:
            return Glyph(0, 0, 0, 0, 0, 0)
        glyph = Glyph(left, top, width, height, self._u, self._v)
        page = texels(self.texture, np.uint8).reshape(SIDE, SIDE)
        coverage = np.frombuffer(bytes(mask), np.uint8).reshape(height, width)
        page[self._v : self._v + height, self._u : self._u + width] = coverage
        self._u, self._shelf = self._u + width, max(self._shelf, height)
        return glyph
