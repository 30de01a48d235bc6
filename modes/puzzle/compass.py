"""Which key walks which colour, which colour is hidden, and how to orbit."""

import math
from collections.abc import Iterator

import numpy as np

from game.controls.actions import Action
from game.render.palette import Colour
from game.space.axes import Axis, Face
from game.ui import icons, keycaps, theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint
from game.ui.rect import Point, Rect
from modes.puzzle.camera import StageCamera
from modes.puzzle.keys import DIRECTIONS
from modes.puzzle.labels import draw_side

ORBIT = KeyHint((Action.ORBIT_LEFT, Action.ORBIT_RIGHT, Action.ORBIT_UP, Action.ORBIT_DOWN), "")
ARM_LENGTH = 44


def on_screen(camera: StageCamera, face: Face) -> Point:
    """Where a cell's length in this direction goes on the screen, in cells."""
    across, up = camera.framing.axes[:2] @ face.normal[:3]
    return round(float(across), 3), round(-float(up), 3)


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
    for _, action, cap in _caps(_parts(room, flat)[0], camera, flat):
        touch = ui.interact(action.label, cap.inset(-3))
        if touch.lit:
            ui.canvas.box(cap.inset(-3), theme.TEXT, 9)
        if touch.chosen:
            clicked.append(action)
    return clicked


def draw_compass(ui: Ui, room: Rect, camera: StageCamera, colours: list[Colour], flat: bool) -> None:
    def draw() -> None:
        walked, hidden, orbit = _parts(room, flat)
        for part, words in ((walked, "You can walk"), (hidden, "Turn to walk")):
            ui.canvas.text(words, (part.centre[0], part.y + 8), theme.SMALL - 1, align=0.5, bold=True)
        _draw_cross(ui, walked, camera, colours, flat)
        _draw_arc(ui, _middle(hidden), colours[Axis.W], flat)
        if not flat:
            y = orbit.centre[1]
            keycaps.draw_hint(ui, ORBIT, (orbit.x, y))
            drag = "" if ui.on_pad else f" or {keycaps.key_name(ui, Action.ORBIT_DRAG).lower()}:"
            ui.canvas.text(
                f"{drag} orbit",
                (orbit.x + keycaps.hint_width(ui, ORBIT) + 3, y),
                theme.SMALL - 1,
                theme.MUTED,
            )

    ui.canvas.draw_cached(
        ("compass", room, camera.framing.yaw, camera.framing.pitch, *colours, ui.key_names), draw
    )


def _parts(room: Rect, flat: bool) -> tuple[Rect, Rect, Rect]:
    """For the walked colours, the hidden one, and the orbit's keys."""
    orbit, rest = room.split_bottom(0 if flat else 26, 2)
    return *rest.place(232, rest.height, 0.5 * flat).split_left(128, 6), orbit


def _middle(room: Rect) -> Point:
    return room.centre[0], room.centre[1] + 10


def _caps(room: Rect, camera: StageCamera, flat: bool) -> Iterator[tuple[Face, Action, Rect]]:
    x, y = _middle(room)
    for face, action in arrows(camera, flat).items():
        across, down = on_screen(camera, face)
        length = math.hypot(across, down)
        yield (
            face,
            action,
            Rect(
                x + across / length * (ARM_LENGTH + 6) - 11,
                y + down / length * (ARM_LENGTH - 10) - 11,
                22,
                22,
            ),
        )


def _draw_cross(ui: Ui, room: Rect, camera: StageCamera, colours: list[Colour], flat: bool) -> None:
    """The two colours that can be walked, lying as they do on the stage, with a key at each end."""
    for face, action, cap in _caps(room, camera, flat):
        ui.canvas.line(_middle(room), cap.centre, colours[face.axis], 4)
        ui.canvas.box(cap, colours[face.axis], 6)
        button = ui.button_for(action)
        if button and len(button) == 1:
            ui.canvas.text(
                keycaps.button_name(ui, button), cap.centre, theme.SMALL, theme.NIGHT, align=0.5, bold=True
            )
        else:
            right, away = DIRECTIONS[action]
            icons.arrow(ui.canvas, cap.centre, (right, -away), 6, theme.NIGHT)


def _draw_arc(ui: Ui, centre: Point, colour: Colour, flat: bool) -> None:
    """A step along w, as the map draws it."""
    x, y = centre
    rise = 0 if flat else 18
    ui.canvas.path([(x + 28 * t, y - 4 - rise * (1 - t * t)) for t in np.linspace(-1, 1, 11)], colour, 2.6)
    for away, name in ((-1, "kata"), (1, "ana")):
        ui.canvas.circle((x + 28 * away, y - 4), 3.5, colour)
        draw_side(ui, (x + 27 * away, y + 12), away, name, colour, theme.TEXT)
