"""The counts and volumes of a shape and its sections, for JSON and for tables."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from game.lab.specimens import LabShape, Slice
from game.space.axes import Matrix

SIZE_NAMES = {2: "area", 3: "volume", 4: "hypervolume"}
SERIES_COUNT = 101  # rows in a series from end to end, where no other count is asked for


def measures(found: Slice) -> dict[str, object]:
    return {**shape_measures(found.specimen), "section": section_measures(found)}


def shape_measures(shape: LabShape) -> dict[str, object]:
    """A curved shape has no counts, and a non-convex one no hypervolume."""
    counts = {name: None if shape.curved else count for name, count in shape.counts.items()}
    return {**counts, SIZE_NAMES[shape.dimension]: _rounded(shape.hypervolume)}


def section_measures(found: Slice) -> dict[str, object]:
    """The volume, or a flat section's area, is 0 where the cut leaves no solid."""
    shape = found.specimen
    counts: Mapping[str, object] = {"vertices": len(found.section.points), "faces": found.sides}
    if shape.dimension == 3:
        counts = {"sides": 0 if found.degenerate else found.sides}
    if shape.curved and not found.degenerate:
        counts = dict.fromkeys(counts)
    return {**counts, SIZE_NAMES[shape.dimension - 1]: _rounded(found.size), "name": found.name}


def series(shape: LabShape, pose: Matrix, offsets: Iterable[float]) -> list[dict[str, object]]:
    """A row of measures for the section at each offset. Its size comes second, ready to be plotted."""
    size = SIZE_NAMES[shape.dimension - 1]
    return [
        {"offset": _rounded(offset), size: None, **section_measures(shape.placed_slice(pose, offset))}
        for offset in offsets
    ]


def evenly_spaced(start: float, end: float, count: int) -> Sequence[float]:
    """Offsets with both ends included. Worked in fractions, they give 0.04 and not 0.04000000000000004."""
    first, last = Fraction(repr(start)), Fraction(repr(end))
    return [float(first + (last - first) * step / max(count - 1, 1)) for step in range(count)]


def end_to_end(shape: LabShape, pose: Matrix, count: int = SERIES_COUNT) -> Sequence[float]:
    """Offsets from the cut's first touch to its last."""
    return evenly_spaced(*shape.placed_range(pose), count)


def _rounded(number: float | None) -> float | None:
    """The number without its last digits, which are only rounding."""
    return number and float(f"{number:.12g}")
