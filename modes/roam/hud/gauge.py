"""The gauge: your place along the hidden direction, and where things of interest lie along it."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from game.controls.actions import Action
from game.render.palette import Colour
from game.render.section.materials import PAINTS
from game.roam.bodies import LiveBody
from game.roam.entities.goal import Goal
from game.roam.entities.hinted_route import HintedRoute
from game.roam.movement import UPWARD
from game.roam.snapshot import Snapshot
from game.space.axes import Axis, Face, Vector
from game.space.frames import ANA
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, draw_hint, hint_width
from game.ui.rect import Rect
from game.world.blocks import Block
from game.world.collider import WALKER
from game.world.entity import of_type
from game.world.scene import Ability, Scene
from game.world.shapes import Box, Shape
from modes.roam.hud import layout
from modes.roam.looks.look import GaugeMark
from modes.roam.looks.table import by_look

SPAN_CELLS = 6.0  # either way, in a world whose extent is not shown
MAX_LABEL_WIDTH = 130
LABEL_SIZE = 13
LABEL_GAP = 8
SAME_DOT_WIDTH = 5  # dots that are nearer than this are one, and share a label
MAX_SHARED_NAMES = 2
SOLE_POINTS = WALKER.radius * np.array([(0, 0, 0, 0), *product((-1, 1), (0,), (-1, 1), (-1, 1))])
PROBE_OFFSETS = np.outer(WALKER.below + np.arange(0.05, 6, 0.5), UPWARD)
PROBE_HEIGHT_CELLS = 0.2  # shapes are sought from above, so that the nearest is the one on top
REFRESH_CELLS = 0.2  # that the player moves before the floors are sought again


class GaugeLabel(NamedTuple):
    text: str
    colour: Colour
    x: float


def gauge_marks(snapshot: Snapshot, with_bodies: bool = True) -> Iterator[GaugeMark]:
    """The most important come first. A maze's goal is among them only in its own room."""
    entities = snapshot.entities
    if snapshot.maze and snapshot.maze.goal is None:
        entities = tuple(entity for entity in entities if not isinstance(entity, Goal))
    if not with_bodies:
        entities = tuple(entity for entity in entities if not isinstance(entity, LiveBody))
    for look, alike in by_look(entities):
        marks = (mark for entity in alike for mark in look.gauge_marks(entity))
        yield from sorted(islice(marks, look.max_gauge_marks), key=lambda mark: mark.optional)


def _way_marks(snapshot: Snapshot) -> Iterator[GaugeMark]:
    """Where a hint leads next; without one, the doors of this room that lie outside the slice."""
    if routes := of_type(HintedRoute, snapshot.entities):
        yield GaugeMark(routes[0].target, theme.GOOD, "Hint")
    elif snapshot.maze:
        for door in sorted(snapshot.maze.hidden_doors, key=lambda door: door.tried):
            yield GaugeMark(door.at, theme.MUTED if door.tried else theme.ACCENT, "Door")


def place_labels(wanted: Sequence[GaugeLabel], width: Callable[[str], float]) -> list[GaugeLabel]:
    """Put each label over its own dot, or leave it out if one before it is in the way."""
    placed: list[GaugeLabel] = []
    for label in wanted:
        names = dict.fromkeys(each.text for each in wanted if abs(each.x - label.x) < SAME_DOT_WIDTH)
        for text in (" + ".join([*names][:MAX_SHARED_NAMES]), label.text):
            gaps = (abs(each.x - label.x) - (width(each.text) + width(text)) / 2 for each in placed)
            if all(gap >= LABEL_GAP for gap in gaps):
                placed.append(label._replace(text=text))
                break
    return placed


def has_gauge(snapshot: Snapshot) -> bool:
    return any(gauge_marks(snapshot)) or any(_way_marks(snapshot)) or snapshot.abilities is not None


def _shapes_near(scene: Scene, low: Vector, high: Vector) -> list[Shape]:
    centres, reaches = scene.shape_bounds
    near = (centres + reaches >= low - WALKER.radius) & (centres - reaches <= high + WALKER.radius)
    return [scene.shapes[index] for index in np.flatnonzero(near.all(axis=1))]


def _sliding(scene: Scene, eye: Vector, ana: Vector) -> Vector:
    """The eye's motion for each cell of a slide. A ramp underfoot lifts or lowers it."""
    sole = eye - WALKER.below * UPWARD
    under = min(_shapes_near(scene, sole, sole), key=lambda shape: float(shape.distance(sole)), default=None)
    if isinstance(under, Box) and under.distance(sole) < WALKER.radius:
        top = under.axes[:, np.abs(under.axes[Axis.Y]).argmax()]
        return ana - float(top @ ana / top[Axis.Y]) * UPWARD
    return ana


def floors_along(scene: Scene, eye: Vector, ana: Vector, cells: range) -> dict[int, Block]:
    """In each cell of the hidden direction, what the player would stand on, or fall to, on sliding there."""
    here = float(eye @ ana)
    places = [here if cell == math.floor(here) else cell + 0.5 for cell in cells]
    columns = (eye + np.outer(np.subtract(places, here), _sliding(scene, eye, ana)))[:, None] - PROBE_OFFSETS
    blocks = scene.blocks.at(columns[:, :, None] + SOLE_POINTS)
    if columns.size:
        above = columns + PROBE_HEIGHT_CELLS * UPWARD
        nearest = np.full(above.shape[:2], WALKER.radius + 0.01)
        for shape in _shapes_near(scene, above.min(axis=(0, 1)), above.max(axis=(0, 1))):
            gaps = shape.distance(above)
            blocks[gaps < nearest, 0] = shape.material
            nearest = np.minimum(nearest, gaps)
    # The highest comes first, and at one height any ground under the sole comes before water.
    order = np.where(
        blocks == Block.AIR, np.inf, 2 * np.arange(len(PROBE_OFFSETS))[:, None] + (blocks == Block.WATER)
    )
    return {cell: Block(int(blocks[row].flat[order[row].argmin()])) for row, cell in enumerate(cells)}


def _draw_ends(ui: Ui, snapshot: Snapshot, card: Rect) -> None:
    """Kata and ana, each with its key where the player may slide."""
    slides = snapshot.abilities is None or Ability.SLIDE in snapshot.abilities
    for face, action in ((Face.KATA, Action.KATA), (Face.ANA, Action.ANA)):
        x = card.centre[0] + face.sign * (card.width / 2 - 44)
        y = card.y + 34
        at_the_end = snapshot.at_edge and snapshot.bump * face.sign > 0
        word = "end" if at_the_end else face.name.lower()
        hint = KeyHint((action,), word)
        if not slides or hint_width(ui, hint) > 76:
            hint = KeyHint((), word)
        draw_hint(ui, hint, (x, y), align=0.5)
        icons.ana_kata_mark(
            ui.canvas, (x + face.sign * 24, card.y + 12), face.sign, 5, ui.palette.faces[face]
        )


def draw_gauge(ui: Ui, snapshot: Snapshot) -> list[Rect]:
    canvas, (eye, frame) = ui.canvas, snapshot.pose
    marks = [*_way_marks(snapshot), *gauge_marks(snapshot)]
    extent = None if snapshot.abilities is None else snapshot.scene.blocks.bounds.size
    ana = frame[:, ANA]
    here = float(eye @ ana)
    low, high = here - SPAN_CELLS, here + SPAN_CELLS
    if extent:
        low, high = float(np.minimum(extent * ana, 0).sum()), float(np.maximum(extent * ana, 0).sum())
    card = layout.gauge(ui.area)
    track = Rect(card.x + 84, card.y + 29, card.width - 168, 10)

    def across(place: float) -> float:
        return track.x + track.width * min(max((place - low) / (high - low), 0), 1)

    widgets.panel(ui, card)
    _draw_ends(ui, snapshot, card)
    cells = range(math.floor(low), math.ceil(high)) if high - low < 100 else range(0)

    def draw_floors() -> None:
        floors = floors_along(snapshot.scene, eye, snapshot.level_frame[:, ANA], cells) if extent else {}
        for cell in cells:
            floor = floors.get(cell)
            colour = (
                PAINTS.get(floor, ui.palette.faces[Face.PLUS_Y]) if floor else theme.HOVER._replace(alpha=1)
            )
            left, right = across(cell) + 1, across(cell + 1) - 1
            if right > left:
                canvas.box(Rect(left, track.y, right - left, track.height), colour, 3)

    if extent:
        place = (*(eye // REFRESH_CELLS).tolist(), *ana.round(2).tolist())
        canvas.draw_cached((snapshot.scene, place, track, ui.palette), draw_floors)
    else:
        draw_floors()

    dots = [(across(float(mark.at @ ana)), mark) for mark in marks]
    labels = [GaugeLabel(mark.label, mark.colour, x) for x, mark in dots if mark.label]
    for text, colour, x in place_labels(
        labels, lambda text: min(canvas.width(text, LABEL_SIZE), MAX_LABEL_WIDTH)
    ):
        ink = colour.toward(theme.TEXT, 0.4)
        canvas.text(text, (x, card.y + 11), LABEL_SIZE, ink, align=0.5, fit=MAX_LABEL_WIDTH)
    for number, (x, mark) in reversed([*enumerate(dots)]):
        covered = any(abs(x - other) < 3 and over.colour != mark.colour for other, over in dots[:number])
        radius = 8.5 if covered else 5  # it shows as a ring round the one on top
        canvas.circle((x, track.y - 1), radius + 1.5, theme.NIGHT)
        canvas.circle((x, track.y - 1), radius, mark.colour)
    x = across(here)
    canvas.polygon([(x, track.bottom - 3), (x + 7, track.bottom + 8), (x - 7, track.bottom + 8)], theme.TEXT)
    canvas.text("you", (x + 10, track.bottom + 6), 12)
    return [card]
