"""The form for a level's name, hint and size."""

from dataclasses import replace

from game.puzzle.editing import flattened, min_size, resized
from game.puzzle.stage import SIZES, Stage
from game.ui import theme, widgets
from game.ui.frame import Ui
from modes.puzzle.editor.model import EditorModel
from modes.screen import Go, Next, Screen

MAX_NAME_LENGTH = 60
MAX_HINT_LENGTH = 240
ADVICE = "The hint always shows, and the clue when help is asked for. One undo takes back all changes here."


class Details(Screen):
    def __init__(self, model: EditorModel) -> None:
        self._model = model
        self._since = model.work.timeline
        self._name, self._hint = model.work.level.name, model.work.level.hint  # as typed, with any last space
        self._clue = model.work.level.clue
        self._refusal = ""

    def back(self) -> Next:
        return Go.RESUME

    def frame(self, ui: Ui) -> Next:
        level = self._model.work.level
        bottom, body = widgets.dialog(ui, 720, 430, "Name, hint and size").split_bottom(theme.ROW)
        name, hint, clue, shape = body.rows(4, theme.ROW)
        # A longer one that was typed in the file is left whole.
        self._name = widgets.text_field(
            ui, name, "Name", self._name, max(MAX_NAME_LENGTH, len(self._name)), 0.88
        )
        self._hint = widgets.text_field(
            ui, hint, "Hint", self._hint, max(MAX_HINT_LENGTH, len(self._hint)), 0.88
        )
        self._clue = widgets.text_field(
            ui, clue, "Clue", self._clue, max(MAX_HINT_LENGTH, len(self._clue)), 0.88
        )
        stage = level.stage
        size_cell, flat_cell = shape.columns(2)
        sizes = [f"{size} cells a side" for size in SIZES]
        index = widgets.stepper(ui, size_cell, "Size", sizes, SIZES.index(stage.size), 0.72)
        stage = self._resized(stage, SIZES[index])
        stage = self._flattened(
            stage, widgets.toggle(ui, flat_cell, "Flat: only x steps and xw turns", stage.flat)
        )
        edited = replace(
            level,
            stage=stage,
            name=" ".join(self._name.split()),
            hint=" ".join(self._hint.split()),
            clue=" ".join(self._clue.split()),
        )
        self._model.work = self._model.work.edited(edited, self._since)
        self._model.write_draft()
        whole_hint = ui.canvas.wrap(edited.hint, body.width, theme.SMALL)[:4]
        if ui.canvas.width(edited.hint) > 0.8 * hint.width:  # the field shows only its end
            ui.canvas.paragraph("\n".join(whole_hint), body._replace(y=shape.bottom + 12), theme.SMALL)
        note, colour = (self._refusal, theme.BAD) if self._refusal else (ADVICE, theme.MUTED)
        ui.canvas.paragraph(note, bottom._replace(width=bottom.width - 156), theme.SMALL, colour)
        entered = "enter" in ui.controls.raw.presses and ui.focus in ("Name", "Hint", "Clue")
        return Go.RESUME if widgets.button(ui, bottom.place(140, theme.ROW, 1), "Done") or entered else None

    def _resized(self, stage: Stage, size: int) -> Stage:
        if abs(size - stage.size) != 1:  # the stepper goes round, and a size should not
            return stage
        fits = size >= min_size(stage)
        self._refusal = "" if fits else f"The level spans {stage.size} cells. Erase some to make it smaller."
        return resized(stage, size) if fits else stage

    def _flattened(self, stage: Stage, flat: bool) -> Stage:
        if flat == stage.flat:
            return stage
        found = flattened(stage) if flat else replace(stage, flat=False)
        self._refusal = "" if found else "A flat level is one row deep. Erase all rows but one first."
        return found or stage
