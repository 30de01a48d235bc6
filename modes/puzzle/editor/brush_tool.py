"""Turns keys, clicks and drags into edits, and knows which cell the brush is over."""

from dataclasses import dataclass, replace

from game.controls.actions import Action
from game.puzzle.edit_state import EditState
from game.puzzle.editing import Brush, in_bounds, line
from game.puzzle.level import Level
from game.puzzle.timeline import Timeline
from game.space.axes import Axis, Cell, Face
from game.ui.frame import Ui
from modes.puzzle.editor.dioramas import Aim
from modes.puzzle.editor.views import EditorViews
from modes.puzzle.keys import DIRECTIONS

BRUSH_ACTIONS = {brush: Action[f"BRUSH_{brush.name}"] for brush in Brush}
CURSOR_FACES = {
    Action.CURSOR_UP: Face.PLUS_Y,
    Action.CURSOR_DOWN: Face.MINUS_Y,
    Action.CURSOR_KATA: Face.KATA,
    Action.CURSOR_ANA: Face.ANA,
}
CLICK_SLOP = 6  # layout units that the pointer may slip in a click


@dataclass
class Stroke:
    """All that is painted while a button stays down, which is undone as one."""

    brush: Brush
    since: Timeline[Level]
    aim: Aim | None  # None when it is the cursor that paints
    slipped: float = 0.0


class BrushTool:
    def __init__(self) -> None:
        self.brush = Brush.STONE
        self.aim: Cell | None = None
        self.stroke: Stroke | None = None
        self.by_mouse = True

    def update(self, ui: Ui, views: EditorViews, work: EditState) -> EditState:
        self._choose_brush(ui)
        self.by_mouse = (self.by_mouse and not ui.on_pad) or any(ui.motion) or ui.clicked
        for action in ui.controls.repeated:
            if action in DIRECTIONS:
                step = views.camera.step_toward(*DIRECTIONS[action])
                work = work.cursor_moved(Face.of(step.axis, step.sign))
                self.by_mouse = False
            elif action in CURSOR_FACES:
                work = work.cursor_moved(CURSOR_FACES[action])
        held = ui.controls.held
        pressing = ui.clicked or ui.mouse_down or Action.PAINT in held or Action.ERASE in held
        if not pressing or views.busy:
            self.stroke = None
        brush = Brush.ERASE if Action.ERASE in held else self.brush
        aim = self._pointed(ui, views, work, brush) if self.by_mouse else None
        keyed = ui.pressed(Action.PAINT) or ui.pressed(Action.ERASE)
        if keyed and not aim and not any(button.startswith("mouse") for button in ui.controls.raw.presses):
            self.by_mouse = False
        self.aim = aim.cell if aim else None if self.by_mouse else work.cursor
        if (ui.clicked or keyed) and self.aim and not views.busy:
            self.stroke = Stroke(brush, work.timeline, aim)
            x, _, z, w = self.aim
            work = work.painted(brush, [self.aim]).cursor_at((x, work.cursor[Axis.Y], z, w))
        return self._continue_stroke(ui, work, self.stroke) if self.stroke else work

    def _choose_brush(self, ui: Ui) -> None:
        brushes = list(Brush)
        self.brush = brushes[(brushes.index(self.brush) + ui.pressed(Action.NEXT_BRUSH)) % len(brushes)]
        self.brush = next((brush for brush, key in BRUSH_ACTIONS.items() if ui.pressed(key)), self.brush)

    def _pointed(self, ui: Ui, views: EditorViews, work: EditState, brush: Brush) -> Aim | None:
        if ui.pointer is None or any(rect.contains(ui.pointer) for rect in ui.widgets.values()):
            return None
        height = work.cursor[Axis.Y]
        aims = (one.aim(work.stage, brush, height, ui.pointer) for one in views.dioramas_at(ui.pointer))
        return next((aim for aim in aims if aim and in_bounds(work.stage, aim.cell)), None)

    def _continue_stroke(self, ui: Ui, work: EditState, stroke: Stroke) -> EditState:
        """A drag keeps to the layer and the slice in which it began, so it never builds toward the eye."""
        if (aim := stroke.aim) is None:
            self.aim = work.cursor
            return work.painted(stroke.brush, [work.cursor], stroke.since)
        stroke.slipped += 0 if ui.clicked else abs(complex(*ui.motion))
        cell = aim.cell
        if ui.pointer and stroke.slipped > CLICK_SLOP:
            cell = aim.diorama.on_level(ui.pointer, cell[Axis.Y], aim.lift)
        self.aim = cell if in_bounds(work.stage, cell) else None
        if cell == aim.cell:
            return work
        stroke.aim = replace(aim, cell=cell)
        return work.painted(stroke.brush, line(aim.cell, cell), stroke.since)
