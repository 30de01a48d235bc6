"""Build mode: its keys, and its palette on the screen."""

from dataclasses import replace

import numpy as np

from game.controls.actions import Action
from game.engine.synth import Sound
from game.render.section.materials import PAINTS
from game.render.section.state import ViewState
from game.roam.builder import PALETTE, Builder, RefusedEditError
from game.space.axes import Axis, Vector
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, key_name
from game.ui.rect import Rect
from game.world.blocks import NATURES, Block, Finish
from game.world.picking import Pick
from modes.roam import layout
from modes.roam.aids import SIDES
from modes.roam.maze_marks import hue_colour
from modes.screen import Shell

HINTS = (
    KeyHint((Action.PLACE,), "place"),
    KeyHint((Action.REMOVE,), "remove"),
    KeyHint((Action.PREVIOUS_BLOCK, Action.NEXT_BLOCK), "kind"),
    KeyHint((Action.HIDDEN_FACE,), "face"),
    KeyHint((Action.FILL,), "fill"),
    KeyHint((Action.STEP_KATA, Action.STEP_ANA), "step w"),
    KeyHint((Action.UNDO_EDIT,), "undo"),
    KeyHint((Action.SHELF,), "toys"),
    KeyHint((Action.SAVE,), "save"),
    KeyHint((Action.SHOW_KEYS,), "keys"),
)
FACES = {0: "on the face you see", 1: "on the ana face, out of sight", -1: "on the kata face, out of sight"}
SLOT, PALETTE_HEIGHT = 23, 72


def build(ui: Ui, shell: Shell, builder: Builder) -> None:
    """Carry out this frame's building actions."""
    edits = {
        Action.PLACE: builder.place,
        Action.REMOVE: builder.remove if builder.corner is None else builder.clear_box,
        Action.FILL: builder.mark_corner,
        Action.SET_START: builder.set_start,
        Action.UNDO_EDIT: builder.undo,
        Action.REDO_EDIT: builder.redo,
    }
    for action in ui.controls.pressed:
        if action in edits:
            try:
                edits[action]()
            except RefusedEditError as refusal:
                shell.audio.play(Sound.REFUSE)
                shell.tell(str(refusal))
                continue
            shell.audio.play(Sound.PLACE)
            if builder.side and action in (Action.PLACE, Action.REMOVE):
                done = "Placed" if action is Action.PLACE else "Removed"
                shell.tell(f"{done} one cell {SIDES[builder.side][0]} of that block, outside your slice.")
            if action is Action.SET_START:
                shell.tell(f"This world now starts here. {key_name(ui, Action.GO_HOME)} brings you back.")
        elif action is Action.HIDDEN_FACE:
            builder.side = (builder.side + 2) % 3 - 1
        elif action in (Action.PREVIOUS_BLOCK, Action.NEXT_BLOCK):
            direction = 1 if action is Action.NEXT_BLOCK else -1
            builder.block = PALETTE[(PALETTE.index(builder.block) + direction) % len(PALETTE)]


def outlined(state: ViewState, builder: Builder, aim: Pick | None) -> ViewState:
    if aim is None:
        return replace(state, building=True)
    cells = [aim.cell] if builder.corner is None else [aim.cell, builder.corner]
    return replace(state, building=True, aim=(tuple(np.min(cells, axis=0)), tuple(np.max(cells, axis=0))))


def draw_palette(ui: Ui, builder: Builder, aim: Pick | None, eye: Vector, in_maze: bool) -> None:
    canvas = ui.canvas
    pitch = min(SLOT, (layout.middle(ui.area).width - 24) / len(PALETTE))
    card = layout.middle(ui.area).place(len(PALETTE) * pitch + 24, PALETTE_HEIGHT, 0.5, 0)
    line = f"{builder.block.label}, {FACES[builder.side]}"
    if builder.corner is not None:
        far = aim.face.beyond(aim.cell) if aim else builder.corner
        size = "×".join(str(abs(a - b) + 1) for a, b in zip(builder.corner, far, strict=True))
        fill, empty = key_name(ui, Action.FILL), key_name(ui, Action.REMOVE)
        line = f"Box of {size}. Press {fill} to fill it, or {empty} to empty it."
        if aim is None or far == builder.corner:
            line = "One corner is marked. Now aim at the opposite one."

    def draw() -> None:
        widgets.panel(ui, card)
        for number, block in enumerate(PALETTE):
            slot = Rect(card.x + 12 + number * pitch, card.y + 12, pitch, SLOT)
            _draw_swatch(ui, slot.inset(3 * pitch / SLOT, 3), block)
            if block is builder.block:
                canvas.box(slot.inset(-1), theme.ACCENT, 6, stroke=2)
        canvas.text(line, (card.centre[0], card.bottom - 19), theme.BODY - 2, align=0.5, fit=card.width - 16)

    canvas.remember((card, builder.block, line, ui.palette), draw)
    place = ui.area.inset(layout.EDGE).place(184, 30, 0, 0)._replace(y=layout.EDGE + 64 * in_maze)
    widgets.panel(ui, place)
    for axis, cell in zip(Axis, place.inset(8, 0).columns(4, 0), strict=True):
        canvas.text(
            f"{axis} {eye[axis] // 1:.0f}", cell.centre, 13, ui.palette.axis(axis), align=0.5, bold=True
        )


def _draw_swatch(ui: Ui, rect: Rect, block: Block) -> None:
    canvas, nature = ui.canvas, NATURES[block]
    colour = PAINTS.get(block, ui.palette.axis(Axis.Z))._replace(alpha=1)
    x, y = rect.centre
    if block is Block.GOAL:
        icons.star(canvas, rect.centre, 9, theme.ACCENT)
    elif nature.finish is Finish.GLOW:
        canvas.circle(rect.centre, 8, hue_colour(nature.hue))
    elif nature.finish is Finish.RUNGS:
        for ends in (
            ((x - 5, y - 8), (x - 5, y + 8)),
            ((x + 5, y - 8), (x + 5, y + 8)),
            *(((x - 5, y + d), (x + 5, y + d)) for d in (-4, 4)),
        ):
            canvas.line(*ends, colour)
    elif nature.finish is Finish.GLASS:
        canvas.box(rect, colour.faded(0.3), 3)
        canvas.box(rect, colour, 3, stroke=1.5)
    else:
        canvas.box(
            rect.place(rect.width, rect.height * (nature.top - nature.bottom), 0, nature.top < 1), colour, 3
        )
        if nature.finish is Finish.MIRROR:
            canvas.line((x - 4, y + 4), (x + 4, y - 4), theme.FAINT)
