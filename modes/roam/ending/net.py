"""The tesseract that the player was in unfolds into its net of eight cubes, with their way drawn on it."""

import math
from itertools import groupby, pairwise, product
from typing import NamedTuple

import numpy as np

from game.render.palette import Colour
from game.render.section.materials import PAINTS
from game.render.things.drawables import Beam, Drawable, Solid
from game.roam.detours import without_detours
from game.roam.run import Run
from game.space.axes import Axis, Face, Matrix, Plane, Vector
from game.space.frames import FORWARD, Pose, parse_turns
from game.space.rotations import ease, rotation
from game.ui import theme
from game.world.blocks import STOPS_LIGHT, Block, Blocks
from modes.roam.looks.colours import GOLD
from modes.roam.looks.look import shaped

STAGE = np.array([0.0, 0.0, 0.0, -40.0])  # in a slice that misses the scene, so only the sky is behind it
HALF_SIDE_CELLS = 2.0
FOLDED_SECONDS, UNFOLD_SECONDS, WALK_SECONDS = 3.5, 6.0, 12.0
SHOW_SECONDS = FOLDED_SECONDS + UNFOLD_SECONDS + 3.0  # before any words
LAMP_DISTANCE = 3.2  # half sides from the base cube, of the light that casts the 3D shadow
SWAY_RADIANS_PER_SECOND = 0.16
CUBE_STROKE = (0, 1, 3, 2, 0, 4, 5, 1, 5, 7, 3, 7, 6, 2, 6, 4)  # corners along a line through every edge
MIN_THREAD_CELLS = 0.2
POINTS_PER_LEG = 24
VIEW = parse_turns("yz=-10")


class Leg(NamedTuple):
    """The part of the way that was walked on one side. Points count from the centre, in half sides."""

    side: Face
    points: Matrix


def unfolded(side: Face, points: Matrix, amount: float) -> Matrix:
    """Where points of one side lie, from 0 for the tesseract to 1 for the net in the slice w = -1.

    The kata cube stays. Six swing out about the squares that they share with it, and the ana cube
    about the one that it shares with the -y cube.
    """
    angle = amount * math.pi / 2
    if side is Face.ANA:
        points = _hinged(points, Face.MINUS_Y, Face.ANA, angle)
        side = Face.MINUS_Y
    return points if side is Face.KATA else _hinged(points, side, Face.KATA, angle)


def _hinged(points: Matrix, side: Face, other: Face, angle: float) -> Matrix:
    hinge = side.normal + other.normal
    return (points - hinge) @ rotation(Plane((side.axis, Axis.W)), -side.sign * angle).T + hinge


def side_colour(blocks: Blocks, side: Face) -> Colour:
    """The colour of the commonest opaque block in the grid's outermost layer on a side, away from its rim."""
    layer = np.moveaxis(blocks, side.axis, 0)[-1 if side.sign > 0 else 0][2:-2, 2:-2, 2:-2]
    counts = np.bincount(layer[STOPS_LIGHT[layer]], minlength=1)
    return PAINTS.get(Block(int(counts.argmax())), theme.TEXT)


def legs_of(run: Run) -> list[Leg]:
    """The way, less its detours, pressed on to whichever side was the floor."""
    assert run.chamber
    now, bounds = run.context.orientation, run.scene.blocks.bounds
    half = np.array(bounds.size) / 2
    legs = []
    for orientation, stretch in groupby(run.chamber.trail, lambda point: point.orientation):
        eyes = now.point(orientation.point_before(np.array([point.pose.eye for point in stretch])))
        down = now.matrix @ orientation.matrix.T @ Face.MINUS_Y.normal
        side = Face.of(int(np.abs(down).argmax()), down.sum())
        eyes = eyes[without_detours(run.scene, eyes, ())]
        points = (
            eyes[np.linspace(0, len(eyes) - 1, min(len(eyes), POINTS_PER_LEG)).round().astype(int)] / half - 1
        )
        points[:, side.axis] = side.sign
        legs.append(Leg(side, points))
    for number in range(1, len(legs)):  # each meets the one before on the square between their sides
        before, after = legs[number - 1 : number + 1]
        crossing = before.points[-1].copy()
        crossing[after.side.axis] = after.side.sign
        legs[number - 1] = before._replace(points=np.vstack([before.points, crossing]))
        legs[number] = after._replace(points=np.vstack([crossing, after.points]))
    return legs


class Unfolding:
    def __init__(self, run: Run) -> None:
        self.seconds = 0.0
        self._legs = legs_of(run)
        blocks = run.scene.blocks.read(run.scene.blocks.bounds)
        self._colours = {side: side_colour(blocks, side) for side in Face}
        cube = np.array([*product((-1.0, 1.0), repeat=3)])[list(CUBE_STROKE)]
        self._edges = {side: np.insert(0.97 * cube, side.axis, side.sign, axis=1) for side in Face}

    @property
    def shown(self) -> bool:
        return self.seconds > SHOW_SECONDS

    def view(self, still: bool) -> tuple[Pose, list[Drawable]]:
        """With `still`, it is the finished net."""
        seconds = SHOW_SECONDS if still else self.seconds
        amount = ease((seconds - FOLDED_SECONDS) / UNFOLD_SECONDS)
        sway = rotation(Plane.XZ, SWAY_RADIANS_PER_SECOND * seconds + 0.4)
        centre = STAGE + HALF_SIDE_CELLS * amount * Face.PLUS_Y.normal

        def placed(side: Face, points: Matrix) -> Matrix:
            """A side's points, as the shadow that a light on the ana side casts on the base cube's slice."""
            points = unfolded(side, points, amount)
            shadow = points * (
                LAMP_DISTANCE / np.maximum(LAMP_DISTANCE - (1 - amount) * (points[:, 3:] + 1), 0.5)
            )
            return np.array(centre + HALF_SIDE_CELLS * (shadow * (1, 1, 1, 0)) @ sway.T)

        drawables: list[Drawable] = []
        solidity = ease((seconds - FOLDED_SECONDS - UNFOLD_SECONDS) / 1.5)
        for side, colour in self._colours.items():
            drawables.append(Beam(placed(side, self._edges[side]), colour, 0.07))
            if solidity:
                cube, at = shaped("box", 1.92 * HALF_SIDE_CELLS), placed(side, side.normal[None])[0]
                drawables.append(Solid(cube, at, sway, colour, 0.9, 0.32 * solidity, ghost=False))
        ways = [placed(*leg) for leg in self._legs]
        drawables += [Beam(way, GOLD, 0.09) for way in ways if len(way) > 1]
        # Where the net has been cut open, a thread leaps from one cube to the next.
        drawables += [
            _thread(a[-1], b[0]) for a, b in pairwise(ways) if math.dist(a[-1], b[0]) > MIN_THREAD_CELLS
        ]
        drawables.append(Solid(shaped("ball", 0.6), _bead(ways, seconds), colour=theme.TEXT, glow=1.0))
        distance = HALF_SIDE_CELLS * (1.5 + 9.5 * ease(seconds / FOLDED_SECONDS) - 1.6 * amount)
        return Pose(STAGE - distance * VIEW[:, FORWARD], VIEW), drawables


def _thread(start: Vector, end: Vector) -> Beam:
    shares = np.linspace(0, 1, 10)[:, None]
    outward = (start + end) / 2 - STAGE
    bulge = 0.25 * math.dist(start, end) * outward / max(float(np.linalg.norm(outward)), 1.0)
    return Beam(start + shares * (end - start) + 4 * shares * (1 - shares) * bulge, GOLD, 0.035)


def _bead(ways: list[Matrix], seconds: float) -> Vector:
    points = np.vstack(ways)
    return np.array(points[int(seconds / WALK_SECONDS % 1 * len(points))])
