"""What an expedition draws over the view: one line of purpose, the satchel, and the way to the companion."""

import math

import numpy as np

from game.controls.actions import Action
from game.creatures.creature import Mood
from game.expedition.meadow import MeadowTask
from game.expedition.regions import SIX
from game.expedition.run import ExpeditionRun
from game.render.palette import Colour
from game.space.frames import ANA, Pose
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, fill_in_keys
from game.ui.rect import Point, Rect
from game.world.blocks import Block
from modes.roam.building.hotbar import draw_block
from modes.roam.expedition.emblems import draw_emblem
from modes.roam.expedition.photos import Photos
from modes.roam.hud import layout
from modes.roam.hud.pointers import SLIDE_KEYS, Pointer, draw_pointer, side_name
from modes.roam.looks.labels import project
from modes.roam.looks.wildlife import COMPANION_COLOUR, SNAP_CELLS

SLOTS = 9
SLOT_SIDE = 44
EMBLEM_SIDE = 26
OUT_OF_SLICE_CELLS = 0.7
MARKED_CELLS = 6.5  # beyond which she is small enough to be missed
SLIDE_CELLS = 12.0  # beyond which it is better to turn to her
PHOTO_SIDE = 84
HEART = Colour.of("ff6f91")


def draw_purpose(ui: Ui, run: ExpeditionRun) -> list[Rect]:
    journey, canvas = run.journey, ui.canvas
    room = ui.area.inset(layout.EDGE)._replace(width=layout.gauge(ui.area).x - 2 * layout.EDGE)
    parts = fill_in_keys(ui, run.leader.objective).split(" · ")
    lines = [line for part in parts if part for line in canvas.wrap(part, room.width - 24, theme.BODY - 1)]
    emblems = EMBLEM_SIDE + 4 if journey.won else 0
    if not (lines or emblems):
        return []
    width = max([len(SIX) * emblems, *(canvas.width(line, theme.BODY - 1) for line in lines)]) + 24
    card = room.place(width, 22 * len(lines) + emblems + 12, 0, 0)
    canvas.box(card, theme.PANEL, theme.RADIUS)
    for number, line in enumerate(lines):
        colour = theme.ACCENT if len(parts) > 1 and line == parts[-1] else theme.TEXT
        canvas.text(line, (card.x + 12, card.y + 17 + 22 * number), theme.BODY - 1, colour)
    for number, region in enumerate(SIX if emblems else ()):
        cell = Rect(card.x + 12 + emblems * number, card.bottom - emblems - 3, EMBLEM_SIDE, EMBLEM_SIDE)
        draw_emblem(ui, cell, region, region.key in journey.won)
    return [card]


def shown_blocks(run: ExpeditionRun) -> list[Block]:
    """The page of the satchel that has the block in hand."""
    blocks, held = list(run.journey.satchel), run.journey.held
    first = blocks.index(held) // SLOTS * SLOTS if held in blocks else 0
    return blocks[first : first + SLOTS]


def draw_satchel(ui: Ui, run: ExpeditionRun) -> list[Rect]:
    """Draw the satchel down the right edge, since the prompts and the side views have the bottom."""
    if not (blocks := shown_blocks(run)):
        return []
    room = ui.area.inset(layout.EDGE)
    room = room._replace(height=layout.side_view(ui.area, 1).y - layout.GAP - room.y)
    side = min(SLOT_SIDE, (room.height - 8) / SLOTS)
    card = room.place(side + 8, len(blocks) * side + 8, 1, 1)
    widgets.panel(ui, card)
    for block, cell in zip(blocks, card.inset(4).rows(len(blocks), gap=0), strict=True):
        if block is run.journey.held:
            ui.canvas.box(cell, theme.ACCENT, 8, stroke=2)
        draw_block(ui, cell.inset(6), block)
        count = str(min(run.journey.satchel[block], 999))
        ui.canvas.text(count, (cell.right - 3, cell.bottom - 8), 13, theme.NIGHT, align=1, bold=True)
        ui.canvas.text(count, (cell.right - 4, cell.bottom - 9), 13, align=1, bold=True)
    return [card]


def draw_new_entry(ui: Ui, photos: Photos, key: str, title: str, note: str) -> Rect:
    card = ui.area.inset(layout.EDGE).place(PHOTO_SIDE + 140, PHOTO_SIDE + 12, 1, 0)
    widgets.panel(ui, card)
    picture, words = card.inset(6).split_left(PHOTO_SIDE)
    photos.draw(ui, picture, key)
    ui.canvas.text(note, (words.x, words.y + 14), 13, theme.ACCENT, fit=words.width)
    ui.canvas.paragraph(title[:40], words.split_top(24, 0)[1], theme.SMALL + 1)
    return card


def draw_companion(ui: Ui, run: ExpeditionRun, pose: Pose, lens: float, taken: list[Rect]) -> None:
    pip = run.expedition.companion
    head = np.add(pip.body.place(run.wildlife.shown_tick), (0, 1.45, 0, 0))
    seen = pose.to_view(head)
    if pip.in_slice and abs(seen[ANA]) < SNAP_CELLS:
        seen[ANA] = 0
    side = 0 if abs(seen[ANA]) < OUT_OF_SLICE_CELLS else 1 if seen[ANA] > 0 else -1
    if pip.body.mood is Mood.GLAD and not side and (at := project(ui, pose, lens, head)):
        _draw_heart(ui, at, 8 + 1.5 * math.sin(9 * run.seconds))
    out_of_view = (
        project(ui, pose, lens, head - seen[ANA] * pose.frame[:, ANA]) is None and math.hypot(*seen[:ANA]) > 2
    )
    if isinstance(task := run.leader.task, MeadowTask) and (task.stage == 0 or task.is_hiding):
        return
    if pip.goal and not side and math.hypot(*seen) > MARKED_CELLS and (at := project(ui, pose, lens, head)):
        _draw_chevron(ui, (at[0], at[1] - 8 + 3 * math.sin(5 * run.seconds)))
    if run.gesture.subject or pip.goal is None or not (out_of_view or (side and not run.journey.following)):
        return
    place = f"Pip, {abs(seen[ANA]):.0f} {side_name(side)}"
    if way := run.gesture.only_toward:
        seen = np.array([0, way * SLIDE_CELLS, 1, 0])  # its arrow points the way to look, and not at her
        hint = KeyHint((Action.LOOK_INTO_W,), f"Hold, and look {'up' if way > 0 else 'down'}")
    elif side and run.leader.task and abs(seen[ANA]) < SLIDE_CELLS:
        hint = KeyHint((SLIDE_KEYS[side],), place)
    else:
        hint = KeyHint((Action.CALL,), "Turn to Pip")
    draw_pointer(ui, Pointer(seen, hint, COMPANION_COLOUR, side), lens, taken)


def _draw_chevron(ui: Ui, at: Point) -> None:
    x, y = at
    corners = [(x - 8, y - 9), (x + 8, y - 9), (x, y + 2)]
    ui.canvas.polygon(corners, COMPANION_COLOUR)
    ui.canvas.path(corners, theme.TEXT, 1.5, closed=True)


def _draw_heart(ui: Ui, at: Point, size: float) -> None:
    x, y = at
    for side in (-1, 1):
        ui.canvas.circle((x + side * 0.48 * size, y - 0.3 * size), 0.56 * size, HEART)
    ui.canvas.polygon([(x - 0.95 * size, y), (x + 0.95 * size, y), (x, y + size)], HEART)
