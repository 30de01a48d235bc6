"""The floor plan: the player's surroundings from above, in each nearby slice of w."""

import numpy as np

from game.space.axes import Axis, Cell, cell_at
from game.space.frames import FORWARD, Pose
from game.ui import theme
from game.ui.frame import Ui
from game.world.scene import Scene
from modes.roam.hud import layout
from modes.roam.hud.plans import Plan, PlanRow, Tops, shaded_plan, top_blocks

RADIUS_CELLS = 8
DEPTH_CELLS = 12  # below the eye
TITLE = "Seen from above and cut at your eye: walls are bright, floors dim. +x is right, +z up."


def tops_around(world: Scene, eye: Cell, slices_aside: int) -> Tops:
    """What is above the eye is cut away."""
    reach = np.array([RADIUS_CELLS, 0, RADIUS_CELLS, slices_aside])
    low, high = eye - reach, eye + reach + 1
    high[Axis.Y] = min(high[Axis.Y], world.extent()[1][Axis.Y] + 1)  # from far overhead, the ground shows
    low[Axis.Y] = high[Axis.Y] - 1 - DEPTH_CELLS
    return top_blocks(world, low, high)


def _plans(world: Scene, eye: Cell, slices_aside: int) -> list[Plan]:
    tops, depths = tops_around(world, eye, slices_aside)
    return [shaded_plan(tops[..., w], depths[..., w]) for w in range(tops.shape[-1])]


def draw_floor_plan(ui: Ui, world: Scene, version: object, pose: Pose) -> None:
    """`version` changes with the world's blocks."""
    band = layout.lower_band(ui.area)
    cell = cell_at(pose.eye)
    aside = 2 if band.width > 700 else 1
    labels = [f"w {away:+}".replace("-", "−") if away else "Your w" for away in range(-aside, aside + 1)]
    row = PlanRow.within(band, len(labels), band.height - 66, TITLE, down=1)
    ui.canvas.draw_cached(
        (row, world, version, cell, ui.palette), lambda: row.draw(ui, _plans(world, cell, aside), labels)
    )
    row.highlight(ui, aside)
    x, _, z, _ = (pose.eye - cell + RADIUS_CELLS) / (2 * RADIUS_CELLS + 1)
    dx, _, dz, _ = pose.frame[:, FORWARD]
    for index in range(len(labels)):
        at = row.point(index, x, z)
        if index == aside:
            for colour, rim in ((theme.NIGHT, 1.5), (theme.TEXT, 0)):
                ui.canvas.line(at, (at[0] + 13 * dx, at[1] - 13 * dz), colour, 2.5 + 2 * rim)
                ui.canvas.circle(at, 4 + rim, colour)
        else:  # where sliding would bring the player
            ui.canvas.circle(at, 5, theme.NIGHT, stroke=3.5)
            ui.canvas.circle(at, 4, theme.TEXT, stroke=1.5)
