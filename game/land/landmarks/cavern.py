"""The cave system of the cave region: a mouth, and a tunnel that winds down through three chambers."""

import math

import numpy as np

from game.land.landmarks.sketch import Place, Sketch, cell_at, curve, distance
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


def _chamber(
    sketch: Sketch, way: list[Place], middle: Place, floor: int, radius: int, height: int, lamp: Block
) -> None:
    """A dome with a pool, and with dripstones and lamps that keep out of the way."""
    sketch.blob(Block.AIR, middle, radius, (floor, floor + 1), (0, height), 0.2, underground=True)
    spots = [middle + np.array([sketch.between(-0.75, 0.75) for _ in range(3)]) * radius for _ in range(90)]
    # Some lie on the axes, so that every aligned slice through the middle has them.
    spots += [middle + axis * (0.55 * radius) for axis in np.vstack([np.eye(3), -np.eye(3)])]
    near = [place for place in way if distance(place, middle) < 2 * radius]
    aside = [
        spot
        for spot in reversed(spots)
        if distance(spot, middle) < 0.8 * radius and min(distance(spot, place) for place in near) > 5
    ][: 2 * radius]
    for spot in aside[::9]:
        sketch.blob(Block.CLEAR_WATER, spot, 4, (floor - 1, floor), (1, 0), underground=True)
    for n, spot in enumerate(aside):
        if n < 6 or n % 4 == 0:
            sketch.blob(Block.LIMESTONE, spot, 1.6, (floor - 2, floor + n % 2), underground=True)
            _lamp(sketch, lamp, spot, floor + n % 2, floor + n % 2 + (2 if lamp is Block.CRYSTAL else 1))
            continue
        out = distance(spot, middle) / radius
        roof = floor + 1 + height * math.sqrt(1 - out * out)
        for girth, length in ((2.4, 0.2), (1.3, sketch.between(0.3, 0.55))):
            span = (roof - floor) * length
            sketch.blob(Block.LIMESTONE, spot, girth, (floor - 1, floor), (0, span), underground=True)
            sketch.blob(Block.LIMESTONE, spot, girth, (roof - 1, roof + 2), (span, 0), underground=True)


def dig_cavern(sketch: Sketch, corners: list[Place], ground: int) -> tuple[Cell, ...]:
    """Returns the way through: the cells in which a walker's feet are, from the mouth to the last chamber."""
    line = curve(corners, SPACING)
    chambers = [
        (round(share * (len(line) - 1)), radius, height, lamp) for share, radius, height, lamp in CHAMBERS
    ]
    floors, level = [], float(ground)
    for n in range(len(line)):
        floors.append(int(level))
        if n > 5 and all(abs(n - at) * SPACING > radius + TUNNEL_RADIUS for at, radius, _, _ in chambers):
            level = max(level - DESCENT, DEEPEST)
    for place, girth, tall in zip(line[8:15:3], (11, 13, 12), (15, 21, 18), strict=True):  # a crag
        sketch.blob(Block.LIMESTONE, place, girth, (ground, ground + 2), (0, tall), 0.3)
    for at, radius, height, _ in chambers:  # pale walls, which catch the lamplight
        rim = (floors[at] - 3, floors[at] + 3)
        sketch.blob(Block.LIMESTONE, line[at], radius + 2, rim, (0, height), underground=True)
    for n, (place, floor) in enumerate(zip(line, floors, strict=True)):
        flare = max(0.0, 2.5 - 0.15 * n)
        width = TUNNEL_RADIUS + flare
        sketch.blob(Block.AIR, place, width, (floor, floor + 2), (0, 3.5 + flare), 0.15, underground=n > 12)
    for at, radius, height, lamp in chambers:
        _chamber(sketch, line, line[at], floors[at], radius, height, lamp)
    for n in range(2 * LAMP_EVERY, len(line), LAMP_EVERY):
        _lamp(sketch, Block.GLOWSTONE, line[n], floors[n] - 1, floors[n])
    return tuple(cell_at(place, floor) for place, floor in zip(line, floors, strict=True))
