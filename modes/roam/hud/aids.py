"""The aids on the free-roam screen. Each draws one snapshot, and returns the panels that it drew."""

import math
from collections.abc import Callable
from itertools import combinations

import numpy as np

from game.controls.actions import Action
from game.roam.mazes.halls import Halls
from game.roam.snapshot import Snapshot
from game.space.axes import Axis, Face, Vector
from game.space.frames import ANA, FORWARD, RIGHT, UP, tilt
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, draw_hint, hint_width
from game.ui.rect import Rect
from game.ui.wording import format_time
from game.world.scene import Ability
from modes.roam.hud import layout
from modes.roam.hud.gauge import draw_gauge
from modes.roam.hud.maze_map import draw_minimap
from modes.roam.hud.maze_symbols import draw_gem, draw_key, room_colour
from modes.roam.looks.colours import KEY_COLOURS

SIDES = {-1: ("kata", Face.KATA, Action.KATA), 1: ("ana", Face.ANA, Action.ANA)}
SPOKE_LENGTH = 43
TIP_RADIUS = 11.5
MIN_NAMED_SHARE = 0.02


def separate_tips(tips: list[complex]) -> list[complex]:
    """Push the compass's labels apart where they would hide one another."""
    tips = tips.copy()
    for _ in range(3):
        for a, b in combinations(range(len(tips)), 2):
            if abs(apart := tips[a] - tips[b] or 0.01) < 2 * TIP_RADIUS:
                push = apart * (TIP_RADIUS / abs(apart) - 0.5)
                tips[a], tips[b] = tips[a] + push, tips[b] - push
    return tips


def ana_text(ana: Vector) -> str:
    """The one or two directions of the world in which ana now leads."""
    axes = [axis for axis in np.argsort(-np.abs(ana))[:2].tolist() if abs(ana[axis]) > MIN_NAMED_SHARE]
    return "ana is " + " and ".join(str(Face.of(axis, ana[axis])) for axis in axes)


def draw_compass(ui: Ui, snapshot: Snapshot) -> list[Rect]:
    """The world's directions as the player has them. A spoke shortens as its direction leaves the section."""
    canvas = ui.canvas
    frame = snapshot.pose.frame.tolist()
    card = layout.compass(ui.area)
    x, y = card.centre[0], card.y + 66
    widgets.panel(ui, card)
    directions = {face: [face.sign * part for part in frame[face.axis]] for face in Face}
    # Forward is drawn up and to the right, as in a sketch of a box.
    spokes = {
        face: SPOKE_LENGTH
        * complex(direction[RIGHT] + 0.5 * direction[FORWARD], -direction[UP] - 0.55 * direction[FORWARD])
        for face, direction in directions.items()
        if abs(direction[ANA]) < 0.97
    }
    tips = {
        face: (x + tip.real, y + tip.imag)
        for face, tip in zip(spokes, separate_tips([*spokes.values()]), strict=True)
    }
    for face, tip in tips.items():
        canvas.line((x, y), tip, ui.palette.faces[face], 2)
    for face in sorted(tips, key=lambda face: -directions[face][FORWARD]):
        canvas.circle(tip := tips[face], TIP_RADIUS, ui.palette.faces[face])
        canvas.text(
            str(face),
            (round(tip[0]), round(tip[1]) - 1),
            12,
            theme.NIGHT if face.sign > 0 else theme.TEXT,
            align=0.5,
            bold=True,
        )
    hidden = Axis(int(np.abs(snapshot.pose.frame[:, ANA]).argmax()))
    line = ana_text(snapshot.pose.frame[:, ANA])
    canvas.text(line, (x, card.bottom - 35), theme.SMALL, ui.palette.axis(hidden), align=0.5, bold=True)
    degrees = round(math.degrees(tilt(snapshot.pose.frame)))
    state, colour = (f"tilted {degrees}°", theme.ACCENT) if degrees else ("aligned", theme.MUTED)
    canvas.text(state, (x, card.bottom - 15), 13, colour, align=0.5)
    return [card]


def side_keys(snapshot: Snapshot) -> tuple[Action, Action]:
    """The keys that lead to each view, kata first. A chamber shows the views only if it turns or tilts."""
    if snapshot.abilities is not None:
        if Ability.TURN in snapshot.abilities:
            return Action.FACE_KATA, Action.FACE_ANA
        return Action.ZW_MINUS, Action.ZW_PLUS
    return Action.KATA, Action.ANA


def draw_side_views(ui: Ui, snapshot: Snapshot) -> list[Rect]:
    """The frames and labels. The pictures within them are drawn by `Picture`."""
    actions = side_keys(snapshot)

    def draw() -> None:
        for (sign, (name, face, _)), action in zip(SIDES.items(), actions, strict=True):
            view = layout.side_view(ui.area, sign)
            colour = ui.palette.faces[face]
            label = view.place(view.width, 28, 0, 1)
            ui.canvas.box(label, theme.PANEL)
            ui.canvas.box(view.inset(-2), colour, 5, stroke=3)
            icons.ana_kata_mark(ui.canvas, (label.x + 15, label.centre[1]), sign, 6, colour)
            ui.canvas.text(f"Toward {name}", (label.x + 28, label.centre[1]), theme.SMALL, bold=True)
            if hint_width(ui, hint := KeyHint((action,), "")) < 60:
                draw_hint(ui, hint, (label.right - 4, label.centre[1]), align=1)

    ui.canvas.draw_cached(("side views", actions, ui.area, ui.palette, ui.key_names), draw)
    return [layout.side_view(ui.area, sign) for sign in SIDES]


def draw_bump(ui: Ui, snapshot: Snapshot) -> list[Rect]:
    """The world's end is no fault of the player's, so the gauge tells of it quietly."""
    if snapshot.bump and not (snapshot.at_edge and ui.settings.gauge):
        sign = 1 if snapshot.bump > 0 else -1
        strength = abs(snapshot.bump)
        name, face, _ = SIDES[sign]
        colour = ui.palette.faces[face]
        text = f"The world ends here, toward {name}" if snapshot.at_edge else f"Blocked toward {name}"
        if not snapshot.at_edge:
            glow = ui.area.place(110, ui.area.height, sign > 0)
            ui.canvas.fade(glow, colour.faded(0.6 * strength), (-sign, 0))
        card = layout.notice(ui.area).place(ui.canvas.width(text, theme.BODY - 2) + 56, 36)
        widgets.panel(ui, card)
        icons.ana_kata_mark(ui.canvas, (card.x + 22, card.centre[1]), sign, 8, colour)
        ui.canvas.text(text, (card.x + 40, card.centre[1]), theme.BODY - 2)
    return [layout.notice(ui.area)]  # even while it is empty, so that labels do not jump about


def draw_room_name(ui: Ui, snapshot: Snapshot) -> list[Rect]:
    if (maze := snapshot.maze) is None:
        return []
    here = maze.map.rooms[maze.room]
    card = layout.room_name(ui.area, bool(snapshot.halls))
    widgets.panel(ui, card)
    ui.canvas.circle((card.x + 20, card.y + 19), 6, room_colour(here))
    ui.canvas.text(here.name, (card.x + 34, card.y + 19), theme.BODY - 1, bold=True)
    seen = f"{len(maze.map.rooms)} of {math.prod(maze.map.counts)} rooms"
    ui.canvas.text(seen, (card.x + 14, card.y + 41), 13, theme.MUTED)
    ui.canvas.text(format_time(snapshot.seconds), (card.right - 14, card.y + 41), 13, theme.MUTED, align=1)
    if snapshot.halls:
        _draw_inventory(ui, snapshot.halls, card.split_bottom(32)[0])
    return [card]


def _draw_inventory(ui: Ui, halls: Halls, rect: Rect) -> None:
    """A place for each of the maze's keys and gems, filled once it is found."""
    plan, held, gems = (halls.plan, halls.held, halls.gems_taken)

    def draw() -> None:
        for key in range(len(plan.keys)):
            draw_key(
                ui,
                (rect.x + 19 + 23 * key, rect.centre[1]),
                8,
                KEY_COLOURS[key] if key in held else theme.FAINT,
            )
        for gem in range(len(plan.gems)):
            draw_gem(ui, (rect.right - 2 - 13 * (len(plan.gems) - gem), rect.centre[1]), 6.5, gem < gems)

    if len(plan.keys) or len(plan.gems):
        ui.canvas.draw_cached((plan, held, gems, rect), draw)


# By the name of the setting that turns each off.
AIDS: dict[str, Callable[[Ui, Snapshot], list[Rect]]] = {
    "bumps": draw_bump,
    "compass": draw_compass,
    "gauge": draw_gauge,
    "side_views": draw_side_views,
    "room_names": draw_room_name,
    "minimap": draw_minimap,
}
