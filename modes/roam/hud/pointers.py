"""Small signs that stand at a place in the view: a maze's hidden doors, and the next point of a hint."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.controls.actions import Action
from game.render.palette import Colour
from game.roam.entities.hinted_route import HintedRoute
from game.roam.mazes.hidden_doors import HiddenDoor
from game.roam.snapshot import RoomView, Snapshot
from game.space.axes import Axis, Face, Vector
from game.space.frames import ANA, FORWARD, RIGHT, UP
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, buttons_for, draw_hint, hint_width
from game.ui.rect import Point, Rect
from game.world.entity import of_type
from game.world.halls.plan import TURN
from modes.roam.hud.maze_symbols import draw_lock

HEIGHT = 32
ARRIVED_CELLS = 1.3  # a sign nearer than this stands under the crosshair
MARGINS = (110, 130)  # from the sides and from the top and bottom, where a sign waits for what is out of view
SLIDE_KEYS = {-1: Action.KATA, 1: Action.ANA}


class Pointer(NamedTuple):
    seen: Vector  # right, up, forward and ana of the eye
    hint: KeyHint
    rim: Colour | None
    side: int  # toward ana or kata; 0 in the slice
    lock: int | None = None


def side_name(side: int) -> str:
    return "ana" if side > 0 else "kata"


def _door_pointer(ui: Ui, snapshot: Snapshot, maze: RoomView, door: HiddenDoor) -> Pointer:
    seen = snapshot.pose.to_view(door.at)
    lock = maze.map.rooms[maze.room].locks.get(door.face)
    name = "Door" if lock is None else "Gate"
    if door.face.axis == Axis.Y:
        name += " above" if door.face.sign > 0 else " below"
    place = f"{name}, {abs(seen[ANA]):.1f} {side_name(door.side)}"
    hint = KeyHint((SLIDE_KEYS[door.side],), place)
    if lock == TURN:
        turn = Action[door.reveal.name.removeprefix("STEP_")]
        hint = KeyHint((turn if buttons_for(ui, turn) else Action.LOOK_INTO_W,), "Turn, and walk through")
        if np.linalg.norm(seen[:ANA]) >= ARRIVED_CELLS:  # from farther, the turn would face a wall
            hint = KeyHint((), f"{place}: come here first")
    return Pointer(seen, hint, None if door.tried else theme.ACCENT, door.side, lock)


def _door_pointers(ui: Ui, snapshot: Snapshot, maze: RoomView) -> Iterator[Pointer]:
    if maze.goal is not None and abs(away := maze.goal[ANA]) > 0.5:
        side = 1 if away > 0 else -1
        hint = KeyHint((SLIDE_KEYS[side],), f"Goal, {abs(away):.1f} {side_name(side)}")
        yield Pointer(maze.goal, hint, theme.ACCENT, side)
    for door in sorted(maze.hidden_doors, key=lambda door: -door.side):
        yield _door_pointer(ui, snapshot, maze, door)


def draw_door_signs(ui: Ui, snapshot: Snapshot, lens: float, taken: list[Rect]) -> None:
    """Draw a sign where each hidden door will appear.

    One that is out of view shows only until it has been tried.
    """
    if snapshot.maze:
        for pointer in _door_pointers(ui, snapshot, snapshot.maze):
            if pointer.rim or not screen_place(ui.area, pointer.seen, lens)[1]:
                draw_pointer(ui, pointer, lens, taken)


def draw_hint_pointer(ui: Ui, snapshot: Snapshot, lens: float, taken: list[Rect]) -> bool:
    """Returns whether there is a hint."""
    routes = of_type(HintedRoute, snapshot.entities)
    for route in routes:
        seen = snapshot.pose.to_view(route.target)
        pointer = Pointer(seen, KeyHint((), "This way"), theme.GOOD, 0)
        if abs(seen[ANA]) > 0.5 * np.linalg.norm(seen[:ANA]):
            side = 1 if seen[ANA] > 0 else -1
            hint = KeyHint((SLIDE_KEYS[side],), f"Slide {abs(seen[ANA]):.1f} {side_name(side)}")
            pointer = Pointer(np.zeros(4), hint, theme.GOOD, side)
        elif abs(seen[UP]) > 2 * math.hypot(seen[RIGHT], seen[FORWARD]):
            hint = KeyHint((Action.UP,), "Go up") if seen[UP] > 0 else KeyHint((Action.DOWN,), "Go down")
            pointer = pointer._replace(hint=hint)
        else:
            pointer = pointer._replace(seen=seen * 2 * ARRIVED_CELLS / max(float(np.linalg.norm(seen)), 1e-6))
        draw_pointer(ui, pointer, lens, taken)
    return bool(routes)


def screen_place(area: Rect, seen: Vector, lens: float) -> tuple[Point, Point | None]:
    """Where a point shows once it is in the slice. If that is out of view: an edge, and the way to look."""
    x, y = area.centre
    if np.linalg.norm(seen[:ANA]) < ARRIVED_CELLS:
        return (x, y + 64), None
    zoom = area.width / 2 * lens / max(float(seen[FORWARD]), 1e-3)
    dx, dy = zoom * float(seen[RIGHT]), -zoom * float(seen[UP])
    if seen[FORWARD] < -abs(seen[UP]):  # behind: one turns round sideways
        dx, dy = math.copysign(area.width, seen[RIGHT]), 0
    excess = max(abs(dx) / (area.width / 2 - MARGINS[0]), abs(dy) / (area.height / 2 - MARGINS[1]))
    if excess <= 1:
        return (x + dx, y + dy), None
    length = math.hypot(dx, dy)
    return (x + dx / excess, y + dy / excess), (dx / length, dy / length)


def draw_pointer(ui: Ui, pointer: Pointer, lens: float, taken: list[Rect]) -> None:
    canvas = ui.canvas
    at, outward = screen_place(ui.area, pointer.seen, lens)
    card = Rect(*at, 0, 0).place(hint_width(ui, pointer.hint) + 42, HEIGHT)
    card = card._replace(x=min(max(card.x, 4), ui.area.right - card.width - 4))
    step = (HEIGHT + 4) * (1 if at[1] <= ui.area.centre[1] + 64 else -1)
    while any(map(card.overlaps, taken)):
        card = card._replace(y=card.y + step)
    taken.append(card)
    canvas.box(card, theme.NIGHT.faded(0.78), HEIGHT / 2)
    if pointer.rim:
        canvas.box(card, pointer.rim, HEIGHT / 2, stroke=1.5)
    icon = (card.x + 18, card.centre[1])
    if outward:
        icons.arrow(canvas, icon, outward, 8, pointer.rim or theme.TEXT)
    elif pointer.lock is not None:
        draw_lock(ui, icon, 7, pointer.lock)
    elif pointer.side:
        icons.ana_kata_mark(canvas, icon, pointer.side, 7, ui.palette.faces[Face.of(Axis.W, pointer.side)])
    else:
        canvas.circle(icon, 6, theme.GOOD)
    draw_hint(ui, pointer.hint, (card.x + 32, card.centre[1]))
