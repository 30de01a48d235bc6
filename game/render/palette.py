"""Colour is direction: each axis has one hue, in a dark shade for minus and a light one for plus."""

from dataclasses import dataclass
from typing import NamedTuple

from game.space.axes import Face


class Colour(NamedTuple):
    """sRGB and opacity, each from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @classmethod
    def of(cls, code: str) -> "Colour":
        return cls(*(byte / 255 for byte in bytes.fromhex(code)))

    def faded(self, opacity: float) -> "Colour":
        return Colour(self.red, self.green, self.blue, self.alpha * opacity)

    def toward(self, other: "Colour", amount: float) -> "Colour":
        return Colour(*(a + (b - a) * amount for a, b in zip(self, other, strict=True)))

    @property
    def levels(self) -> tuple[int, ...]:
        """Each of the four from 0 to 255, as Pillow takes them."""
        return tuple(round(255 * part) for part in self)

    @property
    def linear(self) -> tuple[float, float, float]:
        return self.red**2.2, self.green**2.2, self.blue**2.2


@dataclass(frozen=True)
class Palette:
    faces: tuple[Colour, ...]  # indexed by Face

    def axis(self, axis: int) -> Colour:
        return self.faces[Face.of(axis, 1)]


def _palette(codes: str) -> Palette:
    return Palette(tuple(Colour.of(code) for code in codes.split()))


STANDARD = _palette("d45e49 fc9c62 4ba383 a9d2a0 436eb2 72d1ff 8263e3 d287c4")
# Orange, grey, blue and reddish purple, after Okabe and Ito's palette. Yellow is left to the goal.
COLOUR_BLIND = _palette("b8500f ec873b 8b8580 e3e3e6 2a66c4 71b9fa 8e3263 e392c1")
GOAL = Colour.of("ffd25e")


def palette_for(colour_blind: bool) -> Palette:
    return COLOUR_BLIND if colour_blind else STANDARD
