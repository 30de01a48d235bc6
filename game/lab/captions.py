"""The words that tell a newcomer what they are looking at."""

from game.lab.slicer import ShapeSlicer, Topic
from game.lab.specimens import LabShape, Slice
from game.space.axes import Axis
from game.space.turns import is_double_rotation

# Each pair is for a 3D shape and for a 4D one.
START = (
    "A flat creature who lives in the gold plane never sees the whole cube, only the shape in which "
    "the plane cuts it: we would see a tesseract in just that way.",
    "We could see only its section, the gold solid where our space cuts it. New to this? Take the Tour.",
)
SLIDE = (
    "The cube keeps still while the plane slides through it along z, "
    "so the flat creature meets it one slice after another.",
    "The shape keeps still while our space slides through it along w, the fourth direction, "
    "so we meet it one solid slice after another.",
)
MISSED = (
    "The plane has slid past the cube, so to the flat creature it has vanished, though it is right there.",
    "Our space has slid past the shape, so to us it has vanished, though it is only a short step away.",
)
LEADS = {
    ("cube", "face"): "Face first, every slice of a cube is the same square: slide the cut, "
    "and it appears and vanishes all at once.",
    ("cube", "edge"): "Edge first, a cube begins as a line and widens into a rectangle: "
    "slide the cut to watch it pass.",
    ("cube", "vertex"): "Vertex first, a cube grows from a point into a triangle, and half-way through "
    "into a hexagon that touches all six faces: slide the cut to watch it pass.",
    ("tesseract", "cell"): "Cell first, leading with one whole cell, every slice of a tesseract is "
    "the same cube: slide the cut, and it appears and vanishes all at once.",
    ("tesseract", "face"): "Face first, a tesseract begins as a flat square and thickens into a box: "
    "slide the cut to watch it pass.",
    ("tesseract", "edge"): "Edge first, a tesseract grows from a line into a triangular prism, "
    "and half-way through into a hexagonal one: slide the cut to watch it pass.",
    ("tesseract", "vertex"): "Vertex first, a tesseract grows from a point into a tetrahedron, "
    "and half-way through into an octahedron that touches all eight cells: slide the cut to watch it pass.",
}


def format_signed(value: float, decimals: int = 2) -> str:
    """A number with a true minus sign, and never −0.00."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def format_size(size: float) -> str:
    return format(size, ",.3f" if 0.01 <= size < 1000 else ",.0f" if 1000 <= size < 1e6 else ".4g")


def facts(specimen: LabShape) -> list[str]:
    counts = [f"{count:,} {name}" for name, count in reversed(specimen.counts.items())]
    if specimen.dimension == 3:
        return counts
    size = specimen.hypervolume
    return [
        *(["curved"] if specimen.curved else counts),
        f"hypervolume {format_size(size)}" if size else "not convex",
    ]


def pose_title(specimen: LabShape, first_part: str | None) -> str:
    return f"{specimen.title}, {first_part} first" if first_part else specimen.title


def section_caption(found: Slice) -> str:
    kind = "volume" if found.specimen.dimension == 4 else "area"
    return found.name.capitalize() + (f", {kind} {format_size(found.size)}" if found.size else "")


def explain(slicer: ShapeSlicer, about: str) -> str:
    which = slicer.dimension - 3
    low, high = slicer.specimen.offset_range(slicer.pose)
    if slicer.topic is Topic.START:
        return f"{about} {START[which]}".strip()
    if slicer.topic is Topic.LEAD:
        part = slicer.lead.capitalize()
        usual = f"{part} first. The row of small sections shows it passing through from end to end."
        return LEADS.get((slicer.specimen.key, slicer.lead), usual)
    if not low - 1e-9 <= slicer.offset <= high + 1e-9 and not slicer.moving:
        return MISSED[which]
    if slicer.topic is Topic.SLIDE:
        return SLIDE[which]
    return _quarter(slicer) if slicer.topic is Topic.QUARTER else _turning(slicer)


def _quarter(slicer: ShapeSlicer) -> str:
    a, b = slicer.plane.value
    faces = "faces" if slicer.dimension == 3 else "cells"
    swap = f"A quarter turn in {slicer.plane} swaps the {faces} that looked along {a} with those along {b}"
    if b == slicer.dimension - 1:
        return f"{swap}, the hidden direction: watch the section’s colours."
    return f"{swap}, but brings nothing out of hiding: the section simply turns."


def _turning(slicer: ShapeSlicer) -> str:
    rates = slicer.rates
    plane = slicer.plane
    hidden = slicer.specimen.hidden_axis
    if is_double_rotation(rates):
        both = f"{plane} and {plane.fixed}" if set(rates) == {plane, plane.fixed} else "two planes"
        return (
            f"This is a double rotation, which needs four dimensions: {both} turn at once, "
            "each at its own speed, and only the centre keeps still."
        )
    if len(rates) > 1 and slicer.topic is Topic.TURN:
        return "Turns that share an axis add up to a single turn, in a plane that lies aslant between them."
    fixed = f"the {plane.fixed} plane" if hidden is Axis.W else f"the {plane.fixed.value[0]} axis"
    turn = f"In this turn {plane.value[0]} and {plane.value[1]} swing round while {fixed} keeps still"
    if hidden in plane.value:
        return f"{turn}: the shape is rigid, but new parts of it enter the cut, so the section changes."
    return f"{turn}: nothing enters or leaves the cut, so the section goes round and keeps its shape."
