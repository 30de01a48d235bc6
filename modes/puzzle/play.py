"""The screen on which a level is played."""

from dataclasses import replace
from functools import partial

from game.controls.actions import Action, Context
from game.engine.synth import Sound
from game.errors import BadInputError
from game.puzzle.level import write_level
from game.puzzle.moves import counted, write_moves
from game.puzzle.rules import Refusal, stuck
from game.puzzle.run import PuzzleRun
from game.puzzle.stars import Record
from game.storage.bookmarks import Bookmark
from game.storage.files import FileWatch
from game.storage.last_played import Game, save_last_played
from game.storage.packs import Kind, PackFile
from game.storage.puzzles import Results
from game.storage.replays import PuzzleReplay, save_replay
from game.ui import theme
from game.ui.frame import Ui
from modes.dialogs import Loading, Pause
from modes.puzzle import hud
from modes.puzzle.board import Board
from modes.puzzle.compass import step_buttons
from modes.puzzle.ending import Tesseract
from modes.puzzle.entry import LevelEntry, entry_at, is_finished
from modes.puzzle.handles import draw_handle
from modes.puzzle.layout import Enlarged, Panels
from modes.puzzle.messages import message_for, star_cost_warning
from modes.puzzle.move_input import MoveInput
from modes.puzzle.scoring import Scoring
from modes.puzzle.sharing import copy_code, copy_daily_result
from modes.puzzle.solved import Solved
from modes.puzzle.watch import Watching
from modes.screen import Choice, Go, InPack, Next, Over, Screen, Shell

REFUSAL_SECONDS = 2.5
CELEBRATION_SECONDS = 0.7


def open_level(shell: Shell, bookmark: Bookmark) -> Next:
    """A level that has to be generated comes after a progress bar. A pack may also lead to another kind."""
    if bookmark.recipe or bookmark.day:
        work = partial(entry_at, bookmark)
        return Over(Loading(shell, "Making a level", work, partial(Playing, shell)))
    if bookmark.in_pack and (path := bookmark.path) and PackFile(path).kind is not Kind.PUZZLE:
        return InPack(path.parent, path)
    return Playing(shell, entry_at(bookmark))


class Playing(Screen):
    contexts = (Context.PUZZLE,)
    can_hide_panels = True

    def __init__(self, shell: Shell, entry: LevelEntry, results: Results | None = None) -> None:
        self.entry = entry
        self._shell = shell
        self._results = results or Results(shell.progress)
        self.puzzle = PuzzleRun(*self._results.attempt(entry.level), entry.level.clue)
        self._move_input = MoveInput(self.puzzle)
        self._day = entry.bookmark.day if entry.bookmark else None
        self._scoring = Scoring(self._results, entry.level, self.puzzle, self._day)
        self._chapter_was_finished = self._chapter_is_finished()
        self._refusal: Refusal | None = None  # the last that was heard
        self._refused_for = 0.0
        self._file = entry.path and FileWatch(entry.path)
        self._error = ""
        self._toolbar = hud.Toolbar(align=1)
        self._on_pad = False

    def open(self) -> None:
        look = replace(self.entry.theme, lanterns=self._chapter_was_finished)
        self.board = Board(self._shell, self.puzzle, look, self.entry.panels)
        save_last_played(self._shell.progress, Game.PUZZLES)
        if self.entry.bookmark:
            self._results.save_bookmark(self.entry.bookmark)

    def close(self) -> None:
        self.board.close()

    def save(self) -> None:
        self._scoring.save_attempt()

    def frame(self, ui: Ui) -> Next:
        actions = self._take_input(ui)
        self._on_pad = ui.on_pad
        self._time_refusal(ui)
        self.board.advance(ui)
        self.save()
        self._scoring.update_result()
        self._draw(ui)
        self.still = ui.settings.reduced_motion and not self.puzzle.searching and not self.puzzle.stage.won
        return self._next_screen(ui, actions)

    def beneath(self, ui: Ui) -> None:
        if self.puzzle.stage.won:
            self.board.advance(ui)
        self.board.draw_as_backdrop(ui)

    def back(self) -> Next:
        if self.board.enlarged is not Enlarged.NOTHING:
            self.board.enlarged = Enlarged.NOTHING
            return None
        watch = "Watch the solution" + ("" if self.puzzle.hints else " (costs a star)")
        choices = []
        if self.puzzle.best is not None:
            choices.append(Choice(watch, self._watch))
        if not self.puzzle.stage.flat:
            choices.append(Choice("Enlarge the globe", self._enlarge_globe))
        if self._on_pad:
            choices.append(Choice("Mark the block underfoot", self._mark_underfoot))
        choices += [
            Choice("Save as a replay", self._save_replay),
            Choice("Copy its code", partial(copy_code, self._shell, self.entry.level)),
            Choice("Edit this level" if self.entry.path else "Edit a copy", lambda: Go.EDIT_PLAYED),
            Choice("All levels", lambda: Go.PUZZLES),
        ]
        return Over(Pause(f"{self.entry.name}. Your attempt is kept.", choices))

    def _enlarge_globe(self) -> Next:
        self.board.enlarged = Enlarged.GLOBE
        return Go.BACK

    def _mark_underfoot(self) -> Next:
        """A gamepad has no button left for it."""
        self.puzzle.mark(self.puzzle.stage.player)
        return Go.BACK

    def _take_input(self, ui: Ui) -> list[Action]:
        layout = self.board.layout(ui)
        tools = self._toolbar.draw(ui, layout.toolbar, self._tools())
        tools += step_buttons(ui, layout.compass, self.board.camera, self.puzzle.stage.flat)
        actions = self._move_input.update(ui, self.board, tools)
        self.board.enlarge_for(actions)
        return actions

    def _tools(self) -> dict[Action, tuple[str, bool]]:
        """Redo comes and goes at the far end, so that no other tool moves."""
        run = self.puzzle
        tools = {Action.REDO: ("Redo", True)} if run.history.future else {}
        tools[Action.UNDO] = "Undo", run.history.can_undo
        tools[Action.RESTART] = "Restart", bool(run.history.moves)
        if self.entry.panels >= Panels.MAP and not run.stage.flat:
            tools[Action.PICK_TURN] = "Preview", True
            tools[Action.PUZZLE_MAP] = "Shrink" if self.board.enlarged is Enlarged.MAP else "Map", True
        return tools | {Action.PUZZLE_HINT: ("Hint", True), Action.PAUSE: ("Menu", True)}

    def _time_refusal(self, ui: Ui) -> None:
        self._refused_for += ui.dt
        if self.puzzle.refusal and self.puzzle.refusal is not self._refusal:
            self._refusal = self.puzzle.refusal
            self._refused_for = 0.0
            self._shell.audio.play(Sound.REFUSE)
        if self._refused_for > REFUSAL_SECONDS and not self._move_input.pointer.drag:
            self.puzzle.refusal = None

    def _draw(self, ui: Ui) -> None:
        run = self.puzzle
        move_input = self._move_input
        layout = self.board.layout(ui)
        hint = run.hint
        options = replace(
            self.board.options(ui),
            preview=move_input.preview,
            blamed=move_input.blamed,
            trail=hint.trail if hint else (),
            pointed=move_input.pointer.block,
        )
        self.board.draw(ui, options, move_input.ring, holds_still=move_input.pointed is not None)
        for handle in self.board.handles:
            lit = handle.turn in (move_input.pointed, move_input.marked)
            draw_handle(ui, handle, lit, handle.turn in run.options.turns)
        hud.draw_heading(ui, layout, self.entry, run)
        if message := self._message(ui):
            hud.draw_message(ui, layout.message, message)

    def _message(self, ui: Ui) -> hud.Message | None:
        move_input = self._move_input
        if move_input.offered:
            return star_cost_warning(ui, move_input.offered)
        if self._error:
            return hud.Message(self._error, theme.BAD)
        if (push := move_input.pointer.push) and not (ui.on_pad or self.puzzle.refusal or self.puzzle.hint):
            return hud.Message(f"Click to {'climb' if stuck(self.puzzle.stage, push) else 'push'} it.")
        return message_for(ui, self.board, move_input)

    def _next_screen(self, ui: Ui, actions: list[Action]) -> Next:
        if Action.WATCH in actions:
            return self._watch()
        # The app handles the key itself; this is the toolbar's button.
        if Action.PAUSE in actions and not ui.pressed(Action.PAUSE):
            return self.back()
        if self._scoring.win and self.board.won_for > CELEBRATION_SECONDS:
            return self._solved(self._scoring.win)
        return self._reloaded()

    def _watch(self) -> Next:
        run = self.puzzle
        if run.best is None or run.stage.won:
            return None
        run.hints += 1
        return Watching(self._shell, self.entry, run.best, then=self, title="The best solution")

    def _solved(self, win: Record) -> Next:
        choices = [
            Choice("Play again", partial(Playing, self._shell, self.entry)),
            Choice("Save replay", self._save_replay),
            Choice("All levels", lambda: Go.PUZZLES),
        ]
        remark = ""
        if self._day:
            remark = f"Streak: {counted(self._results.daily_streak(self._day), 'day')}."
            choices.insert(0, Choice("Copy result", partial(copy_daily_result, self._shell, self._day)))
        return Over(Solved(win, self._scoring.par, [*self._way_on(), *choices], self._reloaded, remark))

    def _way_on(self) -> list[Choice]:
        """The next level, by way of the tesseract if this win has finished a chapter or the course."""
        entry = self.entry
        onward = []
        if entry.following:
            onward.append(Choice("Next level", partial(open_level, self._shell, entry.following)))
        finished = entry.chapter if self._chapter_is_finished() and not self._chapter_was_finished else None
        if not (finished or entry.ends_course):
            return onward
        tesseract = partial(Tesseract, self._shell, onward, finished, entry.ends_course)
        return [Choice("The end" if entry.ends_course else "Chapter done", tesseract)]

    def _chapter_is_finished(self) -> bool:
        return self.entry.chapter is not None and is_finished(self.entry.chapter, self._results)

    def _save_replay(self) -> None:
        level = write_level(self.entry.level)
        moves = write_moves(self.puzzle.history.moves)
        player = self._shell.settings.values.player
        place = self.entry.heading if self.entry.source else ""
        replay = PuzzleReplay(level, moves, hints=self.puzzle.hints, player=player, place=place)
        self._shell.tell(save_replay(replay))

    def _reloaded(self) -> Next:
        if not (self._file and self.entry.bookmark and self._file.changed()):
            return None
        try:
            entry = entry_at(self.entry.bookmark)
        except BadInputError as error:
            self._error = str(error)
            return None
        self._shell.tell(f"Loaded {entry.name} again.")
        return Playing(self._shell, entry)
