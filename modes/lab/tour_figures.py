"""The panels that each step of the tour shows."""

import math
from functools import lru_cache, partial

from game.lab.match import slice_at
from game.lab.rods import hand, knot
from game.lab.sliders import LIFT, PULL, STACK, UNFOLD, SliderValues, pose_of
from game.lab.specimens import Slice
from game.lab.tour import SNAP_FRACTION, Prop, TourStep
from game.render.lab.drawing import LabDrawing
from game.render.lab.props import capsules_drawing
from game.render.lab.retinas import retina_drawing
from game.space.axes import Axis, Plane
from game.space.turns import compose_rotations
from modes.lab.figures import Panel, net_panels, projection_panel, section_panel

NEARLY_FACE_ON = compose_rotations({Plane.YZ: math.radians(-10), Plane.XZ: math.radians(-12)}, 3)
FROM_THE_SIDE = compose_rotations({Plane.YZ: math.radians(-14), Plane.XZ: math.radians(-58)}, 3)
EYES = (
    ("A flat eye", "sees a line", "A tesseract and a ball"),
    ("Our eye", "sees a picture", "The line is its middle row"),
    ("A 4D eye", "sees a solid", "Our picture is its middle layer"),
)


@lru_cache(1)
def step_slice(shape: str, *values: tuple[str, float]) -> Slice:
    """The slice for these sliders: the same object while nothing moves, so that its pictures are kept."""
    return slice_at(shape, None, dict(values))


def step_panels(step: TourStep, values: SliderValues) -> list[Panel]:
    if isinstance(step.subject, str):
        found = step_slice(step.subject, *values.items())
        return [projection_panel(found), section_panel(found)]
    if step.subject is Prop.NETS:
        return net_panels(values[UNFOLD], pose_of(values, 3))
    if step.subject is Prop.RETINAS:
        return [_retina_panel(dimension, values[STACK]) for dimension in range(len(EYES))]
    key = (step.key, *values.items())
    if step.subject is Prop.KNOT:
        draw = partial(capsules_drawing, knot(values[LIFT], values[PULL]))
        return [
            Panel(
                "From the front", "", "What is ana of our space is tinted", partial(draw, NEARLY_FACE_ON), key
            ),
            Panel("From the side", "", "", partial(draw, FROM_THE_SIDE), key),
        ]
    flat = step.subject is Prop.FLAT_HAND
    turned = hand(flat).turned(pose_of(values, 4))
    yours = partial(capsules_drawing, turned, NEARLY_FACE_ON, hidden=Axis.Z if flat else Axis.W)
    goal = partial(capsules_drawing, hand(flat, right=True), NEARLY_FACE_ON)
    meaning = "a right hand" if step.error(values) <= SNAP_FRACTION else "a left hand"
    return [
        Panel(
            "Yours", meaning, f"What has left {'the plane' if flat else 'our space'} is tinted", yours, key
        ),
        Panel("The goal", "a right hand", "", goal, step.key),
    ]


def _retina_panel(dimension: int, stacked: float) -> Panel:
    """Each eye begins as the one before it, and grows as the slider passes through its own stretch."""
    if stacked < dimension - 1:
        return Panel("", "", "", lambda _: LabDrawing(), "not yet")
    grown = min(stacked, dimension)
    return Panel(
        *EYES[dimension], partial(retina_drawing, min(grown, 1), max(grown - 1, 0)), ("retina", grown)
    )
