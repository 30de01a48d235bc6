"""A flat creature does a chamber's trick. It sees one slice at a time, while we see them all."""

from collections.abc import Callable

import numpy as np

from game.render.palette import GOAL, Colour
from game.space.axes import Face
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from game.world.flatland import GAP, GLASS, WALL, Flatland, height
from game.world.flatland import GOAL as WANTED
from modes.screen import Next, Screen

STEP_SECONDS = 0.4
SLIDE_SECONDS = 1.1
REST_SECONDS = 1.3
SKY, BRICK, PANE, WATER, CREATURE = map(Colour.of, ("8fbdf0", "b85a45", "d5f4fa", "3f9fd0", "fff6e8"))
FLOORS = tuple(map(Colour.of, ("6fae4e", "e3cd96", "9c86d6", "d98552", "52bdb0", "f2a6c2", "8d8f9c")))
EXPLANATION = (
    "This creature is flat, and sees one flat slice of its world. Yet it can slide to the slice beside it.\n"
    "You see one 3D slice of a 4D world, and can slide too. The two ways are called ana and kata."
)


class FlatPage(Screen):
    still = False

    def __init__(self, flat: Flatland, label: str, then: Callable[[], Next]) -> None:
        self._flat, self._label, self._then = flat, label, then
        self._route = np.array(flat.route, float)
        self._times = REST_SECONDS + np.cumsum(
            [0, *np.where(np.diff(self._route[:, 0]), SLIDE_SECONDS, STEP_SECONDS)]
        )
        self._heights = [[height(line, place) for place in range(len(line))] for line in flat.slices]
        self._highest = max(map(max, self._heights)) + 3  # with room to stand there
        self._seconds = 0.0

    def back(self) -> Next:
        return self._then()

    def frame(self, ui: Ui) -> Next:
        self._seconds = (self._seconds + ui.dt) % (self._times[-1] + REST_SECONDS)
        row, place = (float(np.interp(self._seconds, self._times, each)) for each in self._route.T)
        if ui.settings.reduced_motion:
            row, place = round(row), round(place)
        bottom, rest = widgets.dialog(ui, 860, 500, "With one dimension less", EXPLANATION).split_bottom(
            42, 14
        )
        left, right = rest.columns(2, 20)
        self._draw_its_view(ui, widgets.heading(ui, left, "What it sees"), round(row), place)
        self._draw_our_view(ui, widgets.heading(ui, right, "What we see"), row, place)
        return self._then() if widgets.button(ui, bottom.place(260, 42, 1), self._label) else None

    def _draw_its_view(self, ui: Ui, rect: Rect, row: int, place: float) -> None:
        cell = rect.width / len(self._flat.slices[0])
        ui.canvas.box(rect, SKY)
        ground = (rect.x, rect.bottom - 0.25 * rect.height)
        self._draw_slice(ui, row, ground, cell, 0.25 * rect.height, 0.5 * rect.height, 1.0)
        lift = self._ground_height(row, place) * 0.5 * rect.height
        _draw_creature(ui, (rect.x + (place + 0.5) * cell, ground[1] - lift), 0.33 * cell)

    def _draw_our_view(self, ui: Ui, rect: Rect, row: float, place: float) -> None:
        """The slices stand one behind another, with ana farther away."""
        count = len(self._flat.slices)
        length = len(self._flat.slices[0])
        cell = (rect.width - 40) / (length + 0.6 * (count - 1))
        rise = (rect.height - 14) / count

        def corner(depth: float) -> Point:
            return rect.x + 0.6 * cell * depth, rect.bottom - 12 - rise * depth

        for each in reversed(range(count)):
            x, y = corner(each)
            here = each == round(row)
            ui.canvas.box(Rect(x, y - rise + 14, cell * length, rise - 14), SKY.faded(0.85 if here else 0.2))
            self._draw_slice(ui, each, (x, y), cell, 10, rise - 20, 1.0 if here else 0.65)
        feet = [
            (x + (along + 0.5) * cell, y - 5 - self._ground_height(depth, along) * (rise - 20))
            for depth, along in self._flat.route
            for x, y in [corner(depth)]
        ]
        ui.canvas.path(feet, theme.ACCENT.faded(0.8), 2)
        x, y = corner(row)
        y -= self._ground_height(round(row), place) * (rise - 20)
        _draw_creature(ui, (x + (place + 0.5) * cell, y), min(0.33 * cell, rise / 4))
        for sign, face, y in ((1, Face.ANA, rect.y + 14), (-1, Face.KATA, rect.bottom - 34)):
            icons.ana_kata_mark(ui.canvas, (rect.right - 16, y), sign, 7, ui.palette.faces[face])
            ui.canvas.text(face.name.lower(), (rect.right - 16, y + 20), theme.SMALL, align=0.5)

    def _ground_height(self, row: int, place: float) -> float:
        """The height of the ground, as a part of a wall's."""
        heights = self._heights[row]
        return float(np.interp(place, range(len(heights)), heights)) / self._highest

    def _draw_slice(
        self, ui: Ui, row: int, at: Point, cell: float, deep: float, tall: float, opacity: float
    ) -> None:
        canvas = ui.canvas
        y = at[1]
        for place, mark in enumerate(self._flat.slices[row]):
            x = at[0] + place * cell
            lift = self._ground_height(row, place) * tall
            if mark == GAP:
                canvas.box(Rect(x, y + 0.7 * deep, cell, 0.3 * deep), WATER.faded(opacity))
            else:
                canvas.box(Rect(x, y - lift, cell, deep + lift), FLOORS[row].faded(opacity))
            if mark in (WALL, GLASS):
                canvas.box(
                    Rect(x, y - tall, cell, tall),
                    BRICK.faded(opacity) if mark == WALL else PANE.faded(0.8 * opacity),
                )
            elif mark == WANTED:
                size = min(0.36 * cell, tall / 3)
                icons.star(canvas, (x + cell / 2, y - lift - 1.3 * size), size, GOAL)


def _draw_creature(ui: Ui, feet: Point, size: float) -> None:
    x, y = feet[0], feet[1] - size
    ui.canvas.circle((x, y), size + 1.5, theme.NIGHT)
    ui.canvas.circle((x, y), size, CREATURE)
    ui.canvas.circle((x + 0.4 * size, y - 0.25 * size), 0.2 * size, theme.NIGHT)
