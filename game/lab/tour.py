"""The guided tour: each step has something to do, and a check that it was done."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from game.lab.motions import with_pauses
from game.lab.rods import clearance, knot
from game.lab.sliders import LIFT, PULL, SLIDE, STACK, UNFOLD, Slider, SliderSet, SliderValues
from game.space.axes import Plane

SNAP_FRACTION = (
    0.07  # of a slider's range: this near to the answer counts, and the rest is done for the player
)
DEMO_SPEED = 0.45
CORNER_TILT_DEGREES = math.degrees(math.asin(3**-0.5))  # the tilt at which a cube stands on a corner


class Prop(Enum):
    NETS = auto()
    FLAT_HAND = auto()
    HAND = auto()
    KNOT = auto()
    RETINAS = auto()


@dataclass(frozen=True)
class TourStep:
    key: str  # its name in the player's progress, which never changes
    title: str
    task: str
    explanation: str
    subject: str | Prop  # a shape of the catalogue, which is cut, or something else
    sliders: tuple[Slider, ...]
    moves: tuple[SliderValues, ...]  # the moves that do it, in order
    closeness: bool = False  # whether to show how near the answer is
    allows: Callable[[SliderValues], bool] = lambda _: True

    @property
    def answer(self) -> SliderValues:
        return {slider.name: slider.start for slider in self.sliders} | {
            name: value for move in self.moves for name, value in move.items()
        }

    def values_at(self, progress: float) -> SliderValues:
        """The sliders while the moves are made in turn, from 0 before the first to 1 after the last."""
        values = {slider.name: slider.start for slider in self.sliders}
        for number, move in enumerate(self.moves):
            done = with_pauses(progress * len(self.moves) - number)
            values |= {name: values[name] + (end - values[name]) * done for name, end in move.items()}
        return values

    def error(self, values: SliderValues) -> float:
        """How far the farthest slider is from the answer, as a share of its range."""
        return max(
            abs(values[slider.name] - self.answer[slider.name]) / slider.span for slider in self.sliders
        )


def _sweep(reach: float, step: float = 0.05) -> tuple[tuple[Slider, ...], tuple[SliderValues, ...]]:
    return (Slider(SLIDE, -reach, reach, step, -reach),), ({SLIDE: reach},)


STEPS = (
    TourStep(
        "ball",
        "A ball visits a flat world",
        "Flat creatures live in the gold plane, and see nothing outside it. "
        "Slide the plane right through the ball, and watch what they would see.",
        "A dot came from nowhere, swelled, shrank and vanished. The ball never changed: "
        "they met it one slice at a time.",
        "ball",
        *_sweep(1.1),
    ),
    TourStep(
        "hypersphere",
        "A hypersphere visits us",
        "Now we are the flat ones. There is a fourth direction, w, in which we cannot point. "
        "Slide our whole space along it, right through a 4D ball.",
        "A ball came from nowhere, swelled, shrank and vanished. It is the same story, one dimension up.",
        "hypersphere",
        *_sweep(1.1),
    ),
    TourStep(
        "hexagon",
        "The hexagon in the cube",
        "Turning a shape changes its slices. Tilt the cube with both sliders until its slice is "
        "a regular hexagon, with six equal sides.",
        "Corner first, the plane meets all six faces alike. A flat creature would never guess "
        "that the square and the hexagon are one thing.",
        "cube",
        (Slider.turn(Plane.XZ), Slider.turn(Plane.YZ)),
        ({"yz": 45}, {"xz": CORNER_TILT_DEGREES}),
        closeness=True,
    ),
    TourStep(
        "hidden-cells",
        "Two cells that we cannot see",
        "A tesseract is walled in by eight cubes, its cells, but this slice cuts only six. "
        "Make a quarter turn in zw to bring the other two into our space.",
        "The z cells went out of our space as the w cells came in. The slice stretched on the way, "
        "though the tesseract is rigid.",
        "tesseract",
        (Slider.turn(Plane.ZW),),
        ({"zw": 90},),
    ),
    TourStep(
        "octahedron",
        "The octahedron in the tesseract",
        "The cube hid a hexagon. Tilt the tesseract with all three sliders until its slice is "
        "a regular octahedron, with eight equal triangles.",
        "Corner first, our space meets all eight cells alike: one triangle from each.",
        "tesseract",
        (Slider.turn(Plane.XW), Slider.turn(Plane.YW), Slider.turn(Plane.ZW)),
        ({"zw": 45}, {"yw": CORNER_TILT_DEGREES}, {"xw": 30}),
        closeness=True,
    ),
    TourStep(
        "nets",
        "Unfold them",
        "Cut along some edges, a cube opens into six squares that lie in a plane. "
        "Unfold it, and the tesseract beside it.",
        "The tesseract opens into eight cubes that lie in our space. They only looked bent because "
        "they were leaning into w.",
        Prop.NETS,
        (Slider(UNFOLD, 0, 1, 0.04),),
        ({UNFOLD: 1},),
    ),
    TourStep(
        "flat-hand",
        "A flat hand",
        "No turn within the plane (xy) makes this flat left hand into a right one. Try it. "
        "Then find a turn that does.",
        "You lifted it out of its world and put it back turned over. To a flat creature, that is magic.",
        Prop.FLAT_HAND,
        (Slider.turn(Plane.XY, -180, 180), Slider.turn(Plane.XZ, 0, 180)),
        ({"xy": 0, "xz": 180},),
    ),
    TourStep(
        "hand",
        "Left into right",
        "Turn this left hand round (xz) and the thumb fits, but the nails are on the wrong side. "
        "Find a turn that makes it a true right hand.",
        "Half a turn through w made it its own mirror image. Half-way, only a thin slice of it "
        "was in our space: the rest was ana and kata.",
        Prop.HAND,
        (Slider.turn(Plane.XZ, 0, 180), Slider.turn(Plane.XW, 0, 180)),
        ({"xz": 0, "xw": 180},),
    ),
    TourStep(
        "knot",
        "Undo a knot",
        "This loop is knotted, and pulling only jams it. Lift one strand ana, out of our space, "
        "then pull, and put it back.",
        "Strands at different w pass without touching. In four dimensions no rope can stay knotted.",
        Prop.KNOT,
        (Slider(LIFT, 0, 1, 0.1), Slider(PULL, 0, 1, 0.04)),
        ({LIFT: 1}, {PULL: 1}, {LIFT: 0}),
        allows=lambda values: clearance(knot(values[LIFT], values[PULL])) > 0,
    ),
    TourStep(
        "eye",
        "A line, a picture, a solid",
        "A flat creature sees only a line. Stack many such lines, and you have our flat picture. "
        "Then go on, and stack many pictures.",
        "A 4D eye sees the whole solid at once, inside and all, as you see a whole picture. "
        "Each new eye found one more ball. You can open such an eye in a maze.",
        Prop.RETINAS,
        (Slider(STACK, 0, 2, 0.1),),
        ({STACK: 2},),
    ),
    TourStep(
        "120-cell",
        "A hundred and twenty cells",
        "The grandest regular shape is walled in by 120 dodecahedra. Pass it right through our space.",
        "It began and ended with one dodecahedron, and every side between was a slice of another. "
        "Now see whether you can match a section.",
        "120-cell",
        *_sweep(3.7, 0.1),
    ),
)


class StepAttempt:
    """The player's attempt at one step of the tour."""

    def __init__(self, step: TourStep) -> None:
        self.step = step
        self.sliders = SliderSet(step.sliders, step.allows)
        self.done = self._demonstrating = False
        self._demo_moves: list[SliderValues] = []

    @property
    def moving(self) -> bool:
        return self.sliders.moving or bool(self._demo_moves)

    def show(self) -> None:
        """Make the moves for the player."""
        self._demo_moves = list(self.step.moves)
        self._demonstrating = True

    def advance(self, dt: float, instant: bool = False) -> bool:
        """Let time pass, and say whether the step has just been completed."""
        sliders = self.sliders
        if self._demo_moves and not sliders.moving:
            sliders.targets |= self._demo_moves.pop(0)
        self._demonstrating &= self.moving
        sliders.advance(dt * (DEMO_SPEED if self._demonstrating else 1), instant)
        # Only what is meant counts: sweeping past the answer does not.
        if (
            self.done
            or max(self.step.error(sliders.values), self.step.error(sliders.targets)) > SNAP_FRACTION
        ):
            return False
        self.done = True
        sliders.targets |= self.step.answer
        return True
