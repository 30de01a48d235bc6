"""Redrawing for a white page. The lab's lines glow against the dark, and on paper they must be ink."""

from dataclasses import replace

import numpy as np

from game.render.lab.drawing import FACE_ON, GOLD, Facets, LabDrawing, Wires
from game.space.axes import Matrix

LUMA = np.array([0.3, 0.59, 0.11])
# The lightest that each kind of thing may be, from 0 for black to 1 for white.
OUTLINE_LUMA = 0.2  # the edges of a solid
WIRE_LUMA = 0.36
FLAT_LINE_LUMA = 0.64  # the lines of a flat figure, which are broad enough to show without being dark
SURFACE_LUMA = 0.8
GOLD_INK = np.array([0.86, 0.45, 0.0])  # darkened in its own hue, gold would be mud
INK_WIDTH = 1.25  # a dark line on white looks thinner than a light one on black


def for_paper(drawing: LabDrawing) -> LabDrawing:
    """The same drawing, with whatever would be lost on white made darker in its own hue."""
    wire_luma = OUTLINE_LUMA if drawing.solids and not drawing.glass else WIRE_LUMA
    if drawing.view is FACE_ON:
        wire_luma = FLAT_LINE_LUMA
    return replace(
        drawing,
        glass=tuple(map(_tinted, drawing.glass)),
        tubes=tuple(part._replace(colours=_darkened(part.colours, SURFACE_LUMA)) for part in drawing.tubes),
        wires=tuple(_inked(part, wire_luma) for part in drawing.wires),
        hidden_wires=tuple(_inked(part, WIRE_LUMA) for part in drawing.hidden_wires),
        labels=tuple(
            label if label.colour is None else label._replace(colour=_darkened(label.colour, WIRE_LUMA))
            for label in drawing.labels
        ),
    )


def _tinted(glass: Facets) -> Facets:
    return glass._replace(colours=_darkened(glass.colours, SURFACE_LUMA))


def _inked(wires: Wires, luma: float) -> Wires:
    colours = _darkened(wires.colours, luma)
    colours[np.isclose(wires.colours[..., :3], GOLD).all(axis=-1), :3] = GOLD_INK
    colours[..., 3] **= 0.75
    return Wires(wires.ends, colours, INK_WIDTH * wires.radii)


def _darkened(colours: Matrix, max_luma: float) -> Matrix:
    """Half of the excess is taken from all channels alike, which keeps a pale tint from going grey."""
    rgb = colours[..., :3]
    excess = np.maximum(rgb @ LUMA[:, None] - max_luma, 0)
    deeper = np.maximum(rgb - 0.5 * excess, 0)
    scale = np.minimum(max_luma / np.maximum(deeper @ LUMA[:, None], 1e-9), 1)
    return np.concatenate([deeper * scale, colours[..., 3:]], axis=-1)
