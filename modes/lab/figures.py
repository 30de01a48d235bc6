"""What the lab shows, as values: the screen lays panels out in its way, and an exported figure in another."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from game.lab.captions import format_signed, section_caption
from game.lab.specimens import Slice
from game.render.lab.drawing import VIEW, LabDrawing
from game.render.lab.projections import projection_drawing, wire_frame_drawing
from game.render.lab.props import net_drawing
from game.render.lab.sections import section_drawing
from game.render.palette import Colour, Palette
from game.space.axes import Matrix
from game.ui import theme

STRIP_COUNT = 9  # sections in the lab's strip, and the most in one row of any
STRIP_LINE_WIDTH = 1.8  # of the usual, as its pictures are small
NET_WORDS = {3: ("Cube", "six squares, hinged on edges"), 4: ("Tesseract", "eight cubes, hinged on squares")}


class Panel(NamedTuple):
    """One 3D picture, with words above and below it."""

    title: str
    meaning: str
    foot: str
    draw: Callable[[Palette], LabDrawing]
    key: Hashable = None  # on the screen, it is drawn anew only when this changes
    foot_colour: Colour = theme.MUTED


class Figure(NamedTuple):
    """Rows of panels under a title."""

    title: str
    rows: Sequence[Sequence[Panel]]

    @classmethod
    def of(cls, title: str, *panels: Panel) -> "Figure":
        return cls(title, [panels])


def projection_panel(found: Slice) -> Panel:
    """The shape with the cut through it."""
    solid = found.specimen.dimension == 4
    title, meaning = ("Projection", "all of it, flattened") if solid else (found.specimen.title, "cut open")
    foot = f"{'Our space' if solid else 'The plane'} cuts it at {_cut_place(found)}"
    return Panel(title, meaning, foot, partial(projection_drawing, found), found, theme.ACCENT)


def section_panel(found: Slice) -> Panel:
    meaning = "what we would see" if found.specimen.dimension == 4 else "what lies in the plane"
    draw = partial(section_drawing, found)
    return Panel("Section", meaning, section_caption(found), draw, (found, "section"), theme.TEXT)


def net_panels(opened: float, pose: Matrix, dimensions: Sequence[int] = (3, 4)) -> list[Panel]:
    """The nets of a cube and of a tesseract, turned by a 3D pose."""
    key = (opened, pose.tobytes())
    return [
        Panel(*NET_WORDS[size], "", partial(net_drawing, size, opened, VIEW @ pose), (size, key))
        for size in dimensions
    ]


def net_figure(opened: float, pose: Matrix, dimensions: Sequence[int] = (3, 4)) -> Figure:
    title = "Unfolding a cube and a tesseract" if len(dimensions) > 1 else ""
    return Figure.of(title, *net_panels(opened, pose, dimensions))


def cut_figure(title: str, found: Slice) -> Figure:
    return Figure.of(title, projection_panel(found), section_panel(found))


def section_figure(title: str, found: Slice) -> Figure:
    return Figure.of(title, section_panel(found)._replace(meaning=f"at {_cut_place(found)}"))


def wire_frame_figure(title: str, found: Slice) -> Figure:
    return Figure.of(title, Panel("", "", "", partial(wire_frame_drawing, found)))


def strip_figure(
    title: str, slices: Sequence[Slice], projections: bool = False, aspect: float | None = None
) -> Figure:
    """Sections at one scale, each under its projection if asked. The rows fill the aspect, if given."""
    count = len(slices)
    rows_each = 2 if projections else 1
    if aspect:
        columns = max(
            range(1, count + 1), key=lambda n: min(aspect / n, 0.8 / rows_each / math.ceil(count / n))
        )
    else:
        columns = math.ceil(count / math.ceil(count / STRIP_COUNT))
    reach = max(np.linalg.norm(found.section.points, axis=1).max(initial=0) for found in slices)
    radius = 1.08 * max(reach / slices[0].specimen.radius, 0.05)
    step = abs(slices[-1].offset - slices[0].offset) / max(count - 1, 1)
    decimals = min(-math.floor(math.log10(step) + 1e-9), 6) if 0 < step < 0.01 else 2

    rows = []
    for first in range(0, count, columns):
        above, sections = [], []
        for found in slices[first : first + columns]:
            place = _cut_place(found, decimals)
            whole = partial(projection_drawing, found)
            section = partial(_strip_tile, found, radius)
            above.append(Panel(place, "", "", whole))
            sections.append(Panel("" if projections else place, "", section_caption(found), section))
        rows += [above, sections] if projections else [sections]
    return Figure(title, rows)


def _strip_tile(found: Slice, radius: float, palette: Palette) -> LabDrawing:
    """The section framed to that radius, with bolder lines and no names on its sides."""
    drawing = section_drawing(found, palette)
    width = STRIP_LINE_WIDTH * radius * (2 if len(found.section.points) == 1 else 1)  # a point must show
    wires, hidden_wires = (
        tuple(part._replace(radii=width * part.radii) for part in parts)
        for parts in (drawing.wires, drawing.hidden_wires)
    )
    return replace(drawing, radius=radius, wires=wires, hidden_wires=hidden_wires, labels=())


def _cut_place(found: Slice, decimals: int = 2) -> str:
    return f"{found.specimen.hidden_axis} = {format_signed(found.placed_offset, decimals)}"
