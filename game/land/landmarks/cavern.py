"""The cave system of the cave region: a mouth, and a tunnel that winds down through three chambers."""

import numpy as np

from game.land.landmarks.sketch import Place, Sketch, cell_at, curve
from game.space.axes import Cell
from game.world.blocks import Block

TUNNEL_RADIUS = 3.6
SPACING = 2.0  # cells between the blobs of the tunnel
DESCENT = 0.36  # cells down from one to the next
DEEPEST = 9
LAMP_EVERY = 7  # blobs
# How far along the tunnel each chamber is, its radius and height, and its lamps.
CHAMBERS = ((0.35, 12, 8, Block.GLOW_MOSS), (0.66, 14, 10, Block.GLOWSTONE), (1.0, 19, 15, Block.CRYSTAL))


def _lamp(sketch: Sketch, block: Block, place: Place, bottom: int, top: int) -> None:
    sketch.blob(block, np.rint(place), 0.5, (bottom, top), underground=True)


def dig_cavern(sketch: Sketch, corners: list[Place], ground: int) -> tuple[Cell, ...]:
    """Returns the way through: the cells in which a walker's feet are, from the mouth to the last chamber."""
    line = curve(corners, SPACING)
    chambers = [(round(share * (len(line) - 1)), *rest) for share, *rest in CHAMBERS]
    floors, level = [], float(ground)
    for n in range(len(line)):
        floors.append(int(level))
        if n > 5 and all(abs(n - at) * SPACING > radius + TUNNEL_RADIUS for at, radius, _, _ in chambers):
            level = max(level - DESCENT, DEEPEST)
    for n, (place, floor) in enumerate(zip(line, floors, strict=True)):
        flare = max(0.0, 2.5 - 0.25 * n)
        sketch.blob(
            Block.AIR,
            place,
            TUNNEL_RADIUS + flare,
            (floor, floor + 2),
            (0, 3.5 + flare),
            0.15,
            underground=True,
        )
    for share, radius, height, lamp in CHAMBERS:
        at = round(share * (len(line) - 1))
        middle, floor = line[at], floors[at]
        sketch.blob(Block.AIR, middle, radius, (floor, floor + 1), (0, height), 0.15, underground=True)
        for axis in np.vstack([np.eye(3), -np.eye(3)]):  # on the axes, so that aligned slices show four
            _lamp(
                sketch,
                lamp,
                middle + axis * (0.6 * radius),
                floor,
                floor + (2 if lamp is Block.CRYSTAL else 1),
            )
    for n in range(2 * LAMP_EVERY, len(line), LAMP_EVERY):
        _lamp(sketch, Block.GLOWSTONE, line[n], floors[n] - 1, floors[n])
    return tuple(cell_at(place, floor) for place, floor in zip(line, floors, strict=True))
