"""What can be taken away from a slice: its measures, and a surface to print."""

from game.errors import BadInputError
from game.lab.specimens import Slice
from game.space.surfaces import Surface, surface


def measures(found: Slice) -> dict[str, object]:
    """The counts and volumes for JSON. A curved shape has no counts, and a non-convex one no volumes."""
    specimen = found.specimen
    counts = {name: None if specimen.curved else count for name, count in specimen.counts.items()}
    section = {"vertices": len(found.section.points), "faces": found.sides}
    return {
        **counts,
        "hypervolume": _rounded(specimen.hypervolume),
        "section": {
            **(dict.fromkeys(section) if specimen.curved and not found.degenerate else section),
            "volume": _rounded(found.size),
            "name": found.name,
        },
    }


def printable(found: Slice) -> Surface:
    """The section as a closed mesh, placed where the shape's file would have it."""
    shift = found.pose @ found.specimen.middle
    mesh = surface(found.section)
    if found.degenerate or not len(mesh.triangles):
        low, high = found.specimen.offset_range(found.pose) + shift[3]
        raise BadInputError(
            f"The cut at w = {found.offset + shift[3]:zg} leaves no solid. "
            f"Turned this way, the shape lies between {low:zg} and {high:zg}."
        )
    return mesh._replace(points=mesh.points + shift[:3])


def _rounded(volume: float | None) -> float | None:
    """The volume without its last digits, which are only rounding."""
    return volume and float(f"{volume:.12g}")
