"""The screen on which a level is edited."""

from dataclasses import replace
from functools import partial

from game.controls.actions import Action, Context
from game.engine.synth import Sound
from game.puzzle.editing import Brush
from game.puzzle.moves import Turn
from game.puzzle.workshop import Workshop
from game.storage.manuscripts import Manuscript, UnsavedWork, unsaved_work
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import key_name
from game.ui.rect import Rect
from modes.dialogs import Choices, Pause
from modes.puzzle import hud
from modes.puzzle.camera import StageCamera
from modes.puzzle.editor import panels
from modes.puzzle.editor.brushwork import Brushwork
from modes.puzzle.editor.desk import Desk
from modes.puzzle.editor.details import Details
from modes.puzzle.editor.dioramas import Annotations
from modes.puzzle.editor.easel import Easel
from modes.puzzle.editor.findings import draw_findings
from modes.puzzle.editor.layout import EditorLayout, lay_out_editor
from modes.puzzle.editor.shelf import LevelShelf
from modes.puzzle.editor.trial import Trial
from modes.puzzle.entry import OWN, LevelEntry
from modes.puzzle.keys import ACTION_TURNS, spoken
from modes.puzzle.watch import Watching
from modes.screen import Choice, Go, Next, Over, Screen, Shell

TURNS = ACTION_TURNS | {action: turn for turn, action in panels.TURN_KEYS.items()}
COMMANDS = {Action.UNDO: Workshop.undo, Action.REDO: Workshop.redo, Action.RESTART: Workshop.turned_back}
USES = {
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
    """With an `offer`, it opens by asking whether to take up that work instead."""

    contexts = panels.CONTEXTS
    key_tab = Context.EDITOR

    def __init__(
        self, shell: Shell, source: Manuscript | UnsavedWork, offer: UnsavedWork | None = None
    ) -> None:
        self._shell, self._offer = shell, offer
        self.desk = Desk(shell, source)
        self.brushwork, self._on_pad = Brushwork(), False
        self._camera, self._toolbar, self._enlarged = StageCamera(flat=False), hud.Toolbar(), False

    def open(self) -> None:
        self.easel = Easel(self._shell.display, self._camera)

    def close(self) -> None:
        self.easel.close()

    def save(self) -> None:
        self.desk.keep()

    def frame(self, ui: Ui) -> Next:
        desk, layout = self.desk, lay_out_editor(ui.area, self._enlarged)
        self._camera.orbit(ui)
        self._on_pad = ui.on_pad
        actions = ui.controls.pressed + self._buttons(ui, layout)
        before = desk.work.level
        desk.work = self.brushwork.update(ui, self.easel, desk.work)
        if desk.work.level is not before:
            self._shell.audio.play(Sound.STEP)
        repeats = [action for action in ui.controls.repeated if action in (Action.UNDO, Action.REDO)]
        for action in dict.fromkeys(actions + repeats):
            self._edit(action)
        desk.keep()
        if not self.brushwork.stroke:
            self.easel.make_room(desk.work)
        desk.findings.think(ui.dt)
        self._draw(ui, lay_out_editor(ui.area, self._enlarged))
        self.still = desk.findings.done and not self.easel.busy
        desk.follow_file()
        return self._where_next(ui, actions)

    def beneath(self, ui: Ui) -> None:
        self.brushwork.aim = self.brushwork.stroke = None
        self.easel.make_room(self.desk.work)
        self.easel.draw(ui, lay_out_editor(ui.area, self._enlarged), self.desk.work, self._annotations())
        self.easel.hide_brushes()

    def back(self) -> Next:
        desk = self.desk
        shelf = partial(LevelShelf, self._shell, desk.manuscript.key, self._open_other)
        choices = [
            Choice("Save", desk.save),
            Choice("Name, hint and size", lambda: Over(Details(desk))),
            *[Choice("Start the level turned like this", self._start_as_seen)] * bool(desk.work.turns),
            *[Choice("Tip the stage", self._tips)] * (self._on_pad and not desk.work.stage.flat),
            Choice("New level", lambda: self._open_other(Manuscript())),
            Choice("Open a level", lambda: Over(shelf())),
        ]
        return Over(Pause(f"Editing {desk.name}.", choices, partial(desk.leave, Go.HOME)))

    def _buttons(self, ui: Ui, layout: EditorLayout) -> list[Action]:
        desk, brushwork = self.desk, self.brushwork
        brushwork.brush, places = panels.brush_bar(ui, layout.brushes, brushwork.brush)
        self.easel.draw_brushes(ui, layout.brushes, places)
        desk.work = panels.height_buttons(ui, layout.heights, desk.work)
        desk.work = panels.slice_buttons(ui, self.easel.slice_buttons, desk.work)
        tools = {
            Action.TRY_LEVEL: ("Play", True),
            Action.WATCH: ("Solution", desk.findings.solution is not None),
            Action.UNDO: ("Undo", desk.work.timeline.can_undo),
            Action.REDO: ("Redo", bool(desk.work.timeline.future)),
            Action.PUZZLE_MAP: ("Stage" if self._enlarged else "Map", True),
            Action.LEVEL_DETAILS: ("Name, size", True),
            Action.SAVE_LEVEL: ("Save", True),
            Action.PAUSE: ("Menu", True),
        }
        if ui.on_pad:
            tools = {action: tool for action, tool in tools.items() if panels.editor_key(ui, action)}
        turns = panels.turn_panel(ui, layout.turns, desk.work) if layout.turns else []
        return turns + self._toolbar.draw(ui, layout.toolbar, tools)

    def _edit(self, action: Action) -> None:
        self._enlarged ^= action is Action.PUZZLE_MAP
        if action in COMMANDS:
            self.brushwork.stroke = None
            self.desk.work = COMMANDS[action](self.desk.work)
        elif action in TURNS:
            self._turn(TURNS[action])

    def _turn(self, turn: Turn) -> None:
        """The slice that follows is the one through the cell that is aimed at, as for a player there."""
        work, self.brushwork.stroke = self.desk.work, None
        if aim := self.brushwork.aim:
            work = work.cursor_at((aim[0], work.cursor[1], *aim[2:]))
        self._shell.audio.play(Sound.TURN if work.can_turn(turn) else Sound.REFUSE)
        if work.can_turn(turn):
            self.easel.show_turn(work, turn)
            self.desk.work = work.turned(turn)

    def _annotations(self) -> Annotations:
        work, findings, brushwork = self.desk.work, self.desk.findings, self.brushwork
        marked = (findings.wrong, findings.appraisal.unused or (), *findings.route)
        brush = brushwork.stroke.brush if brushwork.stroke else brushwork.brush
        return Annotations(work.cursor[1], brush, brushwork.aim, *(tuple(work.seen(one)) for one in marked))

    def _draw(self, ui: Ui, layout: EditorLayout) -> None:
        self.easel.draw(ui, layout, self.desk.work, self._annotations())
        self._draw_title(ui, layout.title)
        if layout.report:
            draw_findings(ui, layout.report, self.desk.findings.notes())
        hud.draw_message(ui, layout.message, self._message(ui))

    def _draw_title(self, ui: Ui, room: Rect) -> None:
        desk, canvas, y = self.desk, ui.canvas, room.centre[1]
        source, (verdict, colour) = desk.manuscript, desk.findings.verdict()
        state = "unsaved changes" if desk.changed else "saved" if source.written else "not saved yet"
        words = f"{state}  ·  {source.path.name}" if source.path else state
        taken = min(canvas.width(desk.name, theme.HEADING, True), 0.36 * room.width)
        canvas.text(desk.name, (room.x, y), theme.HEADING, bold=True, fit=taken + 1)
        tone, rest = theme.ACCENT if desk.changed else theme.MUTED, room.width - taken - 250
        canvas.text(words, (room.x + taken + 14, y + 2), theme.SMALL, tone, fit=rest)
        canvas.text(verdict, (room.right, y), theme.BODY + 1, colour, align=1, bold=True)

    def _message(self, ui: Ui) -> hud.Message:
        work, brushwork = self.desk.work, self.brushwork
        notice, mistake = self.desk.notice, self.desk.findings.mistake
        if notice or mistake:
            return hud.Message(notice or mistake, theme.BAD if mistake else theme.GOOD)
        if work.turns:
            return hud.Message(
                f"You are painting it turned. It still starts as it did: {key_name(ui, Action.RESTART)} "
                "turns it back.",
                theme.ACCENT,
            )
        verb = "erase" if brushwork.brush is Brush.ERASE else "paint"
        if brushwork.by_mouse:
            how = f"Click or drag to {verb}, on the stage or the map."
        else:
            paint, erase = (key_name(ui, action) for action in (Action.PAINT, Action.ERASE))
            how = f"{paint} to {verb} at the cursor, {erase} to clear it."
        return hud.Message(f"{USES[brushwork.brush]} {how}")

    def _where_next(self, ui: Ui, actions: list[Action]) -> Next:
        desk = self.desk
        if offer := self._offer:
            self._offer = None
            return Over(self._offering(offer))
        if Action.TRY_LEVEL in actions:
            if mistake := desk.findings.mistake:
                desk.say(f"It cannot be played yet. {mistake}")
                return None
            return Trial(self._shell, self._entry(), self)
        if Action.WATCH in actions and (solution := desk.findings.solution):
            return Watching(self._shell, self._entry(), solution, self, "The best solution")
        if Action.LEVEL_DETAILS in actions:
            return Over(Details(desk))
        if Action.SAVE_LEVEL in actions:
            return desk.save()
        # The app hears the key itself; this is the toolbar's button.
        return self.back() if Action.PAUSE in actions and not ui.pressed(Action.PAUSE) else None

    def _entry(self) -> LevelEntry:
        return LevelEntry(self.desk.work.level, "A trial, for no stars", OWN)

    def _tips(self) -> Next:
        """A gamepad has no buttons left for them."""

        def tip(turn: Turn) -> Next:
            self._turn(turn)
            return Go.RESUME

        choices = [Choice(spoken(turn), partial(tip, turn)) for turn in panels.TURN_KEYS if turn.tips]
        return Over(Choices("Tip the stage", "", choices))

    def _start_as_seen(self) -> Next:
        self.desk.work = self.desk.work.starting_as_seen()
        return Go.RESUME

    def _open_other(self, source: Manuscript | UnsavedWork) -> Next:
        if isinstance(source, UnsavedWork):
            return self.desk.leave(Editor(self._shell, source))
        if source.shares_file(self.desk.manuscript):
            return Go.RESUME
        return self.desk.leave(edit(self._shell, source))

    def _offering(self, work: UnsavedWork) -> Screen:
        def shelve() -> Next:
            replace(work, shelved=True).keep(self._shell.progress)
            return Go.BACK

        def discard() -> Next:
            self._shell.progress.delete(work.manuscript.key)
            return Go.BACK

        choices = [
            Choice("Go on with it", partial(Editor, self._shell, work)),
            Choice("Not now", shelve),
            Choice("Discard it", discard),
        ]
        words = f"{work.level.name or 'A level'} has changes that were never saved."
        return Choices("Unsaved work", words, choices)


def edit(shell: Shell, manuscript: Manuscript) -> Editor:
    """The editor on a level. If there is unsaved work on its file, that is offered."""
    offers = (work for work in unsaved_work(shell.progress) if work.manuscript.shares_file(manuscript))
    return Editor(shell, manuscript, next(offers, None))
