"""The screen on which a level is edited."""

from dataclasses import replace
from functools import partial

from game.controls.actions import Action, Context
from game.engine.synth import Sound
from game.puzzle.edit_state import EditState
from game.puzzle.editing import Brush
from game.puzzle.moves import Turn
from game.space.axes import Plane
from game.storage.drafts import Draft, list_drafts
from game.storage.level_documents import LevelDocument
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import key_name
from game.ui.rect import Rect
from modes.dialogs import Choices, Pause
from modes.puzzle import hud
from modes.puzzle.camera import StageCamera
from modes.puzzle.editor import panels
from modes.puzzle.editor.brush_tool import BrushTool
from modes.puzzle.editor.chooser import LevelChooser
from modes.puzzle.editor.details import Details
from modes.puzzle.editor.dioramas import Annotations
from modes.puzzle.editor.layout import EditorLayout, lay_out_editor
from modes.puzzle.editor.model import EditorModel
from modes.puzzle.editor.report import draw_report
from modes.puzzle.editor.trial import Trial
from modes.puzzle.editor.views import EditorViews
from modes.puzzle.entry import OWN, LevelEntry
from modes.puzzle.keys import ACTION_TURNS, TURN_ACTIONS, turn_label
from modes.puzzle.sharing import copy_code
from modes.puzzle.watch import Watching
from modes.screen import Choice, Go, Next, Over, Screen, Shell

TURNS = ACTION_TURNS | {Action.TIP_YZ_MINUS: Turn(Plane.YZ, -1), Action.TIP_YZ_PLUS: Turn(Plane.YZ, 1)}
COMMANDS = {Action.UNDO: EditState.undo, Action.REDO: EditState.redo, Action.RESTART: EditState.turned_back}
BRUSH_DESCRIPTIONS = {
    Brush.STONE: "Stone is for walking on.",
    Brush.DIAL: "On a dial, the player can turn into w.",
    Brush.GYRO: "On a gyro, the player can also change what is down.",
    Brush.CRATE: "A crate can be pushed, and needs a block under it.",
    Brush.LOOSE_DIAL: "A loose dial can be pushed, and turned on.",
    Brush.GEM: "Every gem must be taken before the goal opens.",
    Brush.START: "The start needs a block under it.",
    Brush.GOAL: "The goal may float, in any slice.",
    Brush.ERASE: "The start and the goal can only be moved.",
}


class Editor(Screen):
    """The level editor. With an `offer`, it opens by asking whether to take up that work instead."""

    contexts = panels.CONTEXTS
    key_tab = Context.EDITOR
    can_hide_panels = True

    def __init__(self, shell: Shell, source: LevelDocument | Draft, offer: Draft | None = None) -> None:
        self._shell = shell
        self._offer = offer
        self.model = EditorModel(shell, source)
        self.brush_tool = BrushTool()
        self._on_pad = False
        self._camera = StageCamera(flat=False)
        self._toolbar = hud.Toolbar()
        self._enlarged = False

    def open(self) -> None:
        self.views = EditorViews(self._shell.display, self._camera)

    def close(self) -> None:
        self.brush_tool.stroke = None  # it aims through these views
        self.views.close()

    def save(self) -> None:
        self.model.write_draft()
        self.model.draft.restore()

    def frame(self, ui: Ui) -> Next:
        model = self.model
        layout = lay_out_editor(ui.area, self._enlarged)
        self._camera.orbit(ui)
        self._on_pad = ui.on_pad
        actions = ui.controls.pressed + self._buttons(ui, layout)
        before = model.work.level
        model.work = self.brush_tool.update(ui, self.views, model.work)
        if model.work.level is not before:
            self._shell.audio.play(Sound.STEP)
        repeats = [action for action in ui.controls.repeated if action in (Action.UNDO, Action.REDO)]
        for action in dict.fromkeys(actions + repeats):
            self._edit(action)
        model.write_draft()
        model.watch_draft(ui.dt)
        if not self.brush_tool.stroke:
            self.views.make_room(model.work)
        model.report.advance_search(ui.dt)
        self._draw(ui, lay_out_editor(ui.area, self._enlarged))
        self.still = model.report.done and not self.views.busy
        model.follow_file()
        return self._next_screen(ui, actions)

    def beneath(self, ui: Ui) -> None:
        self.model.watch_draft(ui.dt)
        self.brush_tool.aim = self.brush_tool.stroke = None
        self.views.make_room(self.model.work)
        self.views.draw(ui, lay_out_editor(ui.area, self._enlarged), self.model.work, self._annotations())
        self.views.hide_brushes()

    def back(self) -> Next:
        model = self.model
        chooser = partial(LevelChooser, self._shell, model.draft.key, self._open_other)
        choices = [Choice("Save", model.save), Choice("Name, hint and size", lambda: Over(Details(model)))]
        choices.append(Choice("Copy its code", self._copy))
        if self._on_pad and model.report.solution:
            choices.append(Choice("Watch the solution", self._watch))
        if self._on_pad and model.work.turns:
            choices.append(Choice("Turn it back", self._turn_back))
        if model.work.turns:
            choices.append(Choice("Start the level turned like this", self._start_as_seen))
        if self._on_pad and not model.work.stage.flat:
            choices.append(Choice("Tip the stage", self._tips))
        choices.append(Choice("New level", lambda: self._open_other(LevelDocument())))
        choices.append(Choice("Open a level", lambda: Over(chooser())))
        return Over(Pause(f"Editing {model.name}.", choices, partial(model.leave, Go.HOME)))

    def _buttons(self, ui: Ui, layout: EditorLayout) -> list[Action]:
        model = self.model
        brush_tool = self.brush_tool
        brush_tool.brush, places = panels.brush_bar(ui, layout.brushes, brush_tool.brush)
        self.views.draw_brushes(ui, layout.brushes, places)
        model.work = panels.height_buttons(ui, layout.heights, model.work)
        model.work = panels.slice_buttons(ui, self.views.slice_buttons, model.work)
        tools = {
            Action.TRY_LEVEL: ("Play", True),
            Action.WATCH: ("Solution", model.report.solution is not None),
            Action.UNDO: ("Undo", model.work.timeline.can_undo),
            Action.REDO: ("Redo", bool(model.work.timeline.future)),
            Action.PUZZLE_MAP: ("Stage" if self._enlarged else "Map", True),
            Action.LEVEL_DETAILS: ("Name, size", True),
            Action.COPY_LEVEL: ("Copy", True),
            Action.SAVE_LEVEL: ("Save", True),
            Action.PAUSE: ("Menu", True),
        }
        turns = panels.turn_panel(ui, layout.turns, model.work) if layout.turns else []
        return turns + self._toolbar.draw(ui, layout.toolbar, tools)

    def _edit(self, action: Action) -> None:
        self._enlarged ^= action is Action.PUZZLE_MAP
        if action in COMMANDS:
            self.brush_tool.stroke = None
            self.model.work = COMMANDS[action](self.model.work)
        elif action in TURNS:
            self._turn(TURNS[action])

    def _turn(self, turn: Turn) -> None:
        """The slice that follows is the one through the cell that is aimed at, as for a player there."""
        work = self.model.work
        self.brush_tool.stroke = None
        if aim := self.brush_tool.aim:
            work = work.cursor_at((aim[0], work.cursor[1], *aim[2:]))
        self._shell.audio.play(Sound.TURN if work.can_turn(turn) else Sound.REFUSE)
        if work.can_turn(turn):
            self.views.show_turn(work, turn)
            self.model.work = work.turned(turn)

    def _annotations(self) -> Annotations:
        work = self.model.work
        report = self.model.report
        brush_tool = self.brush_tool
        marked = (report.wrong, report.analysis.unused or (), *report.route)
        brush = brush_tool.stroke.brush if brush_tool.stroke else brush_tool.brush
        return Annotations(work.cursor[1], brush, brush_tool.aim, *(tuple(work.seen(one)) for one in marked))

    def _draw(self, ui: Ui, layout: EditorLayout) -> None:
        self.views.draw(ui, layout, self.model.work, self._annotations())
        if ui.panels_hidden:
            self.views.hide_brushes()
        self._draw_title(ui, layout.title)
        if layout.report:
            draw_report(ui, layout.report, self.model.report.notes())
        hud.draw_message(ui, layout.message, self._message(ui))

    def _draw_title(self, ui: Ui, room: Rect) -> None:
        model = self.model
        canvas = ui.canvas
        y = room.centre[1]
        source = model.document
        verdict, colour = model.report.verdict()
        state = "unsaved changes" if model.changed else "saved" if source.written else "not saved yet"
        words = f"{state}  ·  {source.path.name}" if source.path else state
        taken = min(canvas.width(model.name, theme.HEADING, True), 0.36 * room.width)
        canvas.text(model.name, (room.x, y), theme.HEADING, bold=True, fit=taken + 1)
        tone = theme.ACCENT if model.changed else theme.MUTED
        rest = room.width - taken - 250
        canvas.text(words, (room.x + taken + 14, y + 2), theme.SMALL, tone, fit=rest)
        canvas.text(verdict, (room.right, y), theme.BODY + 1, colour, align=1, bold=True)

    def _message(self, ui: Ui) -> hud.Message:
        work = self.model.work
        brush_tool = self.brush_tool
        notice = self.model.notice
        error = self.model.report.error
        if notice or error:
            return hud.Message(notice or error, theme.BAD if error else theme.GOOD)
        if work.turns:
            way = panels.editor_key(ui, Action.RESTART) or "the menu"
            return hud.Message(
                f"You are painting it turned. It still starts as it did: {way} turns it back.", theme.ACCENT
            )
        verb = "erase" if brush_tool.brush is Brush.ERASE else "paint"
        if brush_tool.by_mouse:
            how = f"Click or drag to {verb}, on the stage or the map."
        else:
            paint, erase = (key_name(ui, action) for action in (Action.PAINT, Action.ERASE))
            how = f"{paint} to {verb} at the cursor, {erase} to clear it."
        return hud.Message(f"{BRUSH_DESCRIPTIONS[brush_tool.brush]} {how}")

    def _next_screen(self, ui: Ui, actions: list[Action]) -> Next:
        model = self.model
        if offer := self._offer:
            self._offer = None
            return Over(self._draft_dialog(offer))
        if Action.TRY_LEVEL in actions:
            if error := model.report.error:
                model.set_notice(f"It cannot be played yet. {error}")
                return None
            return Trial(self._shell, self._entry(), self, model)
        if Action.WATCH in actions:
            return self._watch()
        if Action.LEVEL_DETAILS in actions:
            return Over(Details(model))
        if Action.COPY_LEVEL in actions:
            return self._copy()
        if Action.SAVE_LEVEL in actions:
            return model.save()
        # The app hears the key itself; this is the toolbar's button.
        return self.back() if Action.PAUSE in actions and not ui.pressed(Action.PAUSE) else None

    def _copy(self) -> Next:
        model = self.model
        if error := model.report.error:
            model.set_notice(f"It cannot be shared yet. {error}")
        else:
            copy_code(self._shell, replace(model.work.level, par=model.report.analysis.par))
        return Go.RESUME

    def _entry(self) -> LevelEntry:
        return LevelEntry(self.model.work.level, "A trial, for no stars", OWN)

    def _watch(self) -> Next:
        solution = self.model.report.solution
        return Watching(self._shell, self._entry(), solution, self, "The best solution") if solution else None

    def _turn_back(self) -> Next:
        self._edit(Action.RESTART)
        return Go.RESUME

    def _tips(self) -> Next:
        """A menu of the tips, since a gamepad has no buttons left for them."""

        def tip(turn: Turn) -> Next:
            self._turn(turn)
            return Go.RESUME

        choices = [Choice(turn_label(turn), partial(tip, turn)) for turn in TURN_ACTIONS if turn.tips]
        return Over(Choices("Tip the stage", "", choices))

    def _start_as_seen(self) -> Next:
        self.model.work = self.model.work.starting_as_seen()
        return Go.RESUME

    def _open_other(self, source: LevelDocument | Draft) -> Next:
        if isinstance(source, Draft):
            return self.model.leave(Editor(self._shell, source))
        if source.shares_file(self.model.document):
            return Go.RESUME
        return self.model.leave(edit(self._shell, source))

    def _draft_dialog(self, work: Draft) -> Screen:
        def shelve() -> Next:
            work.shelve(self._shell.progress)
            return Go.BACK

        def discard() -> Next:
            work.discard(self._shell.progress)
            return Go.BACK

        choices = [
            Choice("Go on with it", partial(Editor, self._shell, work)),
            Choice("Not now", shelve),
            Choice("Discard it", discard),
        ]
        words = f"{work.level.name or 'A level'} has changes that were never saved."
        return Choices("Unsaved work", words, choices)


def edit(shell: Shell, document: LevelDocument) -> Editor:
    """The editor on a level. If there is unsaved work on its file, that is offered."""
    offers = (work for work in list_drafts(shell.progress) if work.document.shares_file(document))
    return Editor(shell, document, next(offers, None))
