"""One layer of the retina: its rays, and what they have met."""

from typing import NamedTuple

from game.jit import Array, inlined

NOTHING = 1e9  # the depth of the sky
SIDES = 8  # a block's tones are its number times this, plus the side


class Lens(NamedTuple):
    """A ray goes 1 along the level forward, while it goes its own amounts to the right, up and ana."""

    pitch: float  # the amount between two columns, or two rows
    rise: float  # that of the middle row, upward
    layer_pitch: float  # between two layers, toward ana


class Layer(NamedTuple):
    """What a layer's rays have met. Each array is indexed [column, row], from the bottom left."""

    depths: Array  # how far forward the ray went
    tones: Array  # a row of the table of colours
    surfaces: Array  # a number that differs across a crease
    shades: Array


@inlined
def from_middle(index: int, count: int) -> float:
    return index + 0.5 - count / 2
