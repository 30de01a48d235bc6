"""What a page of the lab offers to export, and the offers that any shape being cut can make."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from game.lab import motions
from game.lab.measures import end_to_end, measures, series
from game.lab.models import USUAL_MM, Model, projection_model, section_model
from game.lab.specimens import Slice
from game.space.axes import Plane
from modes.lab.figures import (
    STRIP_COUNT,
    Figure,
    cut_figure,
    projection_panel,
    section_figure,
    strip_figure,
    wire_frame_figure,
)

SWEEP_SECONDS = 5
MIN_SET_MM = 150  # for all the sections of a strip together
ROTATION_SECONDS = 8  # for a full turn; a double rotation takes half as long again


@dataclass(frozen=True)
class _ExportBase:
    label: str
    file_stem: str
    figure: Callable[[], Figure]  # how it looks


@dataclass(frozen=True)
class PictureExport(_ExportBase):
    pass


@dataclass(frozen=True)
class FilmExport(_ExportBase):
    figure_at: Callable[[float], Figure]  # from 0 at the start to 1 at the end
    seconds: float
    loops: bool = False  # whether its end is its start again, and so is left out


@dataclass(frozen=True)
class ModelExport(_ExportBase):
    model: Callable[[float], Model]  # given its longest side in millimetres
    min_mm: int = 0  # the least at which its parts are worth printing


@dataclass(frozen=True)
class SeriesExport(_ExportBase):
    rows: Callable[[], list[dict[str, object]]]


@dataclass(frozen=True)
class MeasuresExport(_ExportBase):
    measures: Callable[[], dict[str, object]]


Export: TypeAlias = PictureExport | FilmExport | ModelExport | SeriesExport | MeasuresExport


def film_export(
    label: str, file_stem: str, figure_at: Callable[[float], Figure], seconds: float, loops: bool = False
) -> FilmExport:
    """A film that is previewed by a frame from near its middle."""
    return FilmExport(label, file_stem, partial(figure_at, 0.45), figure_at, seconds, loops)


def file_stem_of(title: str) -> str:
    return title.lower().replace(" ", "-")


def slice_exports(title: str, found: Slice) -> list[Export]:
    """All that can be made of a shape as it is turned and cut."""
    shape, pose = found.specimen, found.pose
    stem = file_stem_of(shape.title)
    both = partial(cut_figure, title, found)
    section = partial(section_figure, title, found)

    def strip_slices() -> list[Slice]:
        return [shape.placed_slice(pose, offset) for offset in end_to_end(shape, pose, STRIP_COUNT)]

    def strip(projections: bool = False) -> Figure:
        return strip_figure(title, strip_slices(), projections)

    def passing(progress: float) -> Figure:
        return cut_figure(title, motions.passing_through(found, progress))

    exports: list[Export] = [
        PictureExport("Shape and section", stem, both),
        PictureExport("Section", f"{stem}-section", section),
        PictureExport("Shape", f"{stem}-projection", lambda: Figure.of(title, projection_panel(found))),
        PictureExport("Strip of sections", f"{stem}-strip", strip),
        PictureExport("Strip, with the shape", f"{stem}-strip", partial(strip, projections=True)),
        film_export("Passing through", stem, passing, SWEEP_SECONDS),
        ModelExport("Section", stem, section, partial(section_model, [found])),
        ModelExport(
            "Set of sections",
            f"{stem}-sections",
            strip,
            lambda mm: section_model(strip_slices(), mm),
            MIN_SET_MM,
        ),
        SeriesExport("Series of sections", stem, strip, lambda: series(shape, pose, end_to_end(shape, pose))),
        MeasuresExport("Shape and section", stem, both, lambda: {**measures(found), "matrix": pose.tolist()}),
    ]
    if shape.dimension == 4:
        frame = partial(wire_frame_figure, title, found)
        exports += [
            PictureExport("Wire frame", f"{stem}-wire-frame", frame),
            ModelExport(
                "Wire frame", f"{stem}-wire-frame", frame, partial(projection_model, shape, pose), USUAL_MM
            ),
        ]
    return exports


def rotation_exports(found: Slice, plane: Plane, double: bool) -> list[Export]:
    """Films that loop: a full turn in the plane, or two while its fixed plane makes one."""
    shape = found.specimen
    angles = {plane: 2 * math.tau, plane.fixed: math.tau} if double else {plane: math.tau}
    planes = " and ".join(map(str, angles))
    seconds = 1.5 * ROTATION_SECONDS if double else ROTATION_SECONDS

    def film(label: str, stem: str, figure: Callable[[str, Slice], Figure]) -> FilmExport:
        def figure_at(progress: float) -> Figure:
            turned = shape.slice(motions.rotated(found.pose, angles.items(), progress), found.offset)
            return figure(f"{shape.title}, turning in {planes}", turned)

        return film_export(label, f"{file_stem_of(shape.title)}-{stem}", figure_at, seconds, loops=True)

    exports: list[Export] = [film(f"Turning in {planes}", "rotation", cut_figure)]
    if shape.dimension == 4:
        exports.append(film("Wire frame turning", "wire-frame", wire_frame_figure))
    return exports
