"""What the screen says about bodies: how to turn one, and where a throw went."""

import math

import numpy as np

from game.roam.entities.flight import Aim, Flight
from game.roam.run import Run
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, FORWARD
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from game.world.entity import of_type
from modes.roam.hud import layout
from modes.roam.hud.aids import SIDES
from modes.roam.looks.colours import INACTIVE_ORANGE, TRAIL

TURNING_TEXT = (
    "Look round to turn it, or move to turn it by quarters. {ALIGN} squares it up, and {TURN_BODY} stops."
)
CHART_CELLS = 15.0  # that it shows ahead of the thrower
CHART_RANGE_CELLS = 7.0  # from the place of a throw, at which its chart goes away


def draw_last_throw(ui: Ui, run: Run) -> list[Rect]:
    """The thrower sees a path end on. This shows its way along w, laid out as the aim's dial is."""
    flights = of_type(Flight, run.entities)
    if not flights or math.dist(flights[0].thrower.eye, run.pose.eye) > CHART_RANGE_CELLS:
        return []
    flight = flights[0]
    canvas = ui.canvas
    card = layout.throw_chart(ui.area)
    head, plan = card.inset(10, 8).split_top(22, 4)
    foot = (plan.centre[0], plan.bottom - 8)
    targets = flight.targets_ahead()
    hits = [target for target in targets if target.hit]

    def spans(target: Aim) -> Vector:
        return target.size @ np.abs(flight.thrower.frame[:, [ANA, FORWARD]])

    reach = np.array([plan.width / 2, plan.height - 12])
    scale = reach[1] / CHART_CELLS
    for target in hits:  # the chart draws back until it shows them
        scale = min(scale, *reach / (np.abs(flight.charted(target.at)) + spans(target) / 2))

    def on_chart(points: Matrix) -> list[Point]:
        """Without those that fall outside it."""
        places = foot + flight.charted(points) * (scale, -scale)
        return [(x, y) for x, y in places.tolist() if plan.contains((x, y))]

    widgets.panel(ui, card)
    canvas.text(
        "Your last throw hit" if hits else "Your last throw", head.centre, theme.SMALL, align=0.5, bold=True
    )
    canvas.line(foot, (foot[0], plan.y), theme.FAINT, 1.5)
    for sign, (name, face, _) in SIDES.items():
        colour = ui.palette.faces[face].toward(theme.TEXT, 0.25)
        canvas.text(name, (foot[0] + sign * (plan.width / 2 - 18), foot[1]), theme.SMALL, colour, align=0.5)
    for target in targets:
        for x, y in on_chart(target.at[None]):
            width, height = np.clip(scale * spans(target), 8, plan.width / 2).tolist()
            canvas.box(
                Rect(x, y, 0, 0).place(width, height), theme.GOOD if target.hit else INACTIVE_ORANGE, 4
            )
    canvas.path([foot, *on_chart(flight.points)], TRAIL, 2.5)
    canvas.circle(foot, 4, theme.TEXT)
    return [card]
