"""The guided tour: each step has something to do, and a check that it was done."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from game.lab.knobs import LIFT, PULL, SLIDE, UNFOLD, Knob, Knobs, Values
from game.lab.rods import clearance, knot
from game.space.axes import Plane

SNAP = 0.07  # of a knob's range: this near to the answer counts, and the rest is done for the player
SHOWING_PACE = 0.45
THIRD = math.degrees(math.asin(3**-0.5))  # the tilt at which a cube stands on a corner


class Prop(Enum):
    NETS = auto()
    FLAT_HAND = auto()
    HAND = auto()
    KNOT = auto()


@dataclass(frozen=True)
class TourStep:
    title: str
    task: str
    moral: str
    subject: str | Prop  # a shape of the catalogue, which is cut, or something else
    knobs: tuple[Knob, ...]
    moves: tuple[Values, ...]  # the moves that do it, in order
    warmth: bool = False  # whether to show how near the answer is
    allows: Callable[[Values], bool] = lambda _: True

    @property
    def answer(self) -> Values:
        return {knob.name: knob.start for knob in self.knobs} | {
            name: value for move in self.moves for name, value in move.items()
        }

    def miss(self, values: Values) -> float:
        """How far the farthest knob is from the answer, as a share of its range."""
        return max(abs(values[knob.name] - self.answer[knob.name]) / knob.span for knob in self.knobs)


def _passage(reach: float, step: float = 0.05) -> tuple[tuple[Knob, ...], tuple[Values, ...]]:
    return (Knob(SLIDE, -reach, reach, step, -reach),), ({SLIDE: reach},)


STEPS = (
    TourStep(
        "A ball visits a flat world",
        "Flat creatures live in the gold plane, and see nothing outside it. "
        "Slide the plane right through the ball, and watch what they would see.",
        "A dot came from nowhere, swelled, shrank and vanished. The ball never changed: "
        "they met it one slice at a time.",
        "ball",
        *_passage(1.1),
    ),
    TourStep(
        "A hypersphere visits us",
        "Now we are the flat ones. There is a fourth direction, w, in which we cannot point. "
        "Slide our whole space along it, right through a 4D ball.",
        "A ball came from nowhere, swelled, shrank and vanished. It is the same story, one dimension up.",
        "hypersphere",
        *_passage(1.1),
    ),
    TourStep(
        "The hexagon in the cube",
        "Turning a shape changes its slices. Tilt the cube with both sliders until its slice is "
        "a regular hexagon, with six equal sides.",
        "Corner first, the plane meets all six faces alike. A flat creature would never guess "
        "that the square and the hexagon are one thing.",
        "cube",
        (Knob.turn(Plane.XZ), Knob.turn(Plane.YZ)),
        ({"yz": 45}, {"xz": THIRD}),
        warmth=True,
    ),
    TourStep(
        "Two cells that we cannot see",
        "A tesseract is walled in by eight cubes, its cells, but this slice cuts only six. "
        "Make a quarter turn in zw to bring the other two into our space.",
        "The z cells went out of our space as the w cells came in. The slice stretched on the way, "
        "though the tesseract is rigid.",
        "tesseract",
        (Knob.turn(Plane.ZW),),
        ({"zw": 90},),
    ),
    TourStep(
        "The octahedron in the tesseract",
        "The cube hid a hexagon. Tilt the tesseract with all three sliders until its slice is "
        "a regular octahedron, with eight equal triangles.",
        "Corner first, our space meets all eight cells alike: one triangle from each.",
        "tesseract",
        (Knob.turn(Plane.XW), Knob.turn(Plane.YW), Knob.turn(Plane.ZW)),
        ({"zw": 45}, {"yw": THIRD}, {"xw": 30}),
        warmth=True,
    ),
    TourStep(
        "Unfold them",
        "Cut along some edges, a cube opens into six squares that lie in a plane. "
        "Unfold it, and the tesseract beside it.",
        "The tesseract opens into eight cubes that lie in our space. They only looked bent because "
        "they were leaning into w.",
        Prop.NETS,
        (Knob(UNFOLD, 0, 1, 0.04),),
        ({UNFOLD: 1},),
    ),
    TourStep(
        "A flat hand",
        "No turn within the plane (xy) makes this flat left hand into a right one. Try it. "
        "Then find a turn that does.",
        "You lifted it out of its world and put it back turned over. To a flat creature, that is magic.",
        Prop.FLAT_HAND,
        (Knob.turn(Plane.XY, -180, 180), Knob.turn(Plane.XZ, 0, 180)),
        ({"xy": 0, "xz": 180},),
    ),
    TourStep(
        "Left into right",
        "Turn this left hand round (xz) and the thumb fits, but the nails are on the wrong side. "
        "Find a turn that makes it a true right hand.",
        "Half a turn through w made it its own mirror image. Half-way, only a thin slice of it "
        "was in our space: the rest was ana and kata.",
        Prop.HAND,
        (Knob.turn(Plane.XZ, 0, 180), Knob.turn(Plane.XW, 0, 180)),
        ({"xz": 0, "xw": 180},),
    ),
    TourStep(
        "Undo a knot",
        "This loop is knotted, and pulling only jams it. Lift one strand ana, out of our space, "
        "then pull, and put it back.",
        "Strands at different w pass without touching. In four dimensions no rope can stay knotted.",
        Prop.KNOT,
        (Knob(LIFT, 0, 1, 0.1), Knob(PULL, 0, 1, 0.04)),
        ({LIFT: 1}, {PULL: 1}, {LIFT: 0}),
        allows=lambda values: clearance(knot(values[LIFT], values[PULL])) > 0,
    ),
    TourStep(
        "A hundred and twenty cells",
        "The grandest regular shape is walled in by 120 dodecahedra. Pass it right through our space.",
        "It began and ended with one dodecahedron, and every side between was a slice of another. "
        "Now see whether you can match a section.",
        "120-cell",
        *_passage(3.7, 0.1),
    ),
)


class StepTry:
    """One go at a step."""

    def __init__(self, step: TourStep) -> None:
        self.step = step
        self.knobs = Knobs(step.knobs, step.allows)
        self.done = self._showing = False
        self._shown: list[Values] = []

    @property
    def moving(self) -> bool:
        return self.knobs.moving or bool(self._shown)

    def show(self) -> None:
        """Make the moves for the player."""
        self._shown, self._showing = list(self.step.moves), True

    def advance(self, dt: float, at_once: bool = False) -> bool:
        """Returns whether this is the moment at which it is done."""
        knobs = self.knobs
        if self._shown and not knobs.moving:
            knobs.wanted |= self._shown.pop(0)
        self._showing &= self.moving
        knobs.advance(dt * (SHOWING_PACE if self._showing else 1), at_once)
        # Only what is meant counts: sweeping past the answer does not.
        if self.done or max(self.step.miss(knobs.values), self.step.miss(knobs.wanted)) > SNAP:
            return False
        self.done = True
        knobs.wanted |= self.step.answer
        return True
