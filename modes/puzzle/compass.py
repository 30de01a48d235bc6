"""The four arrows in the corner, which say which key walks which way on the stage."""

import math
from collections.abc import Iterator

from game.controls.actions import Action
from game.render.palette import Colour
from game.space.axes import Face
from game.ui import icons, keycaps, theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.puzzle.camera import StageCamera
from modes.puzzle.keys import DIRECTIONS

CAP_SIZE = 22


def arrows(camera: StageCamera, flat: bool = False) -> dict[Face, Action]:
    """The action that steps in each direction."""
    steps = {
        action: camera.step_toward(*direction)
        for action, direction in DIRECTIONS.items()
        if not (flat and direction[1])
    }
    return {Face.of(step.axis, step.sign): action for action, step in steps.items()}


def step_buttons(ui: Ui, room: Rect, camera: StageCamera, flat: bool) -> list[Action]:
    """The steps whose arrows were clicked. Call it before `draw_compass`, which draws the arrows."""
    clicked = []
    for _, action, cap in _caps(room, camera, flat):
        touch = ui.interact(action.label, cap.inset(-3))
        if touch.lit:
            ui.canvas.box(cap.inset(-3), theme.TEXT, 14)
        if touch.chosen:
            clicked.append(action)
    return clicked


def draw_compass(ui: Ui, room: Rect, camera: StageCamera, colours: list[Colour], flat: bool) -> None:
    """The two directions that can be walked, lying as they do on the stage, with a key at each end."""

    def draw() -> None:
        for face, action, cap in _caps(room, camera, flat):
            ui.canvas.line(room.centre, cap.centre, colours[face.axis], 2.5)
            ui.canvas.circle(cap.centre, CAP_SIZE / 2, theme.RAISED)
            button = ui.button_for(action)
            if button and len(button) == 1:
                key = keycaps.button_name(ui, button)
                ui.canvas.text(key, cap.centre, theme.SMALL, colours[face.axis], align=0.5, bold=True)
            else:
                right, away = DIRECTIONS[action]
                icons.arrow(ui.canvas, cap.centre, (right, -away), 5, colours[face.axis])

    ui.canvas.draw_cached(
        ("compass", room, camera.framing.yaw, camera.framing.pitch, flat, *colours, ui.key_names), draw
    )


def _caps(room: Rect, camera: StageCamera, flat: bool) -> Iterator[tuple[Face, Action, Rect]]:
    reach = (room.width - CAP_SIZE) / 2 - 4
    for face, action in arrows(camera, flat).items():
        across, up = (camera.framing.axes[:2] @ face.normal[:3]).tolist()
        length = math.hypot(across, up)
        x = room.centre[0] + across / length * reach
        y = room.centre[1] - up / length * min(reach, (room.height - CAP_SIZE) / 2)
        yield face, action, Rect(x - CAP_SIZE / 2, y - CAP_SIZE / 2, CAP_SIZE, CAP_SIZE)
