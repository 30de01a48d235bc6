"""The screen on which a level is played."""

from functools import partial
from itertools import pairwise

from game.controls.actions import Action, Context
from game.engine.synth import Sound
from game.errors import BadInputError
from game.puzzle.level import write_level
from game.puzzle.moves import Move, Turn, write_moves
from game.puzzle.run import Help, PuzzleRun
from game.render.stage.slice_view import Dressing
from game.space.axes import Plane
from game.storage.puzzles import FileWatch, Results, stars_for
from game.storage.replays import PuzzleReplay, keep_replay
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint
from modes.dialogs import Pause
from modes.puzzle import hud
from modes.puzzle.board import Board
from modes.puzzle.entry import LevelEntry, entry_at
from modes.puzzle.keys import ACTION_TURNS, DIRECTIONS
from modes.puzzle.messages import message_for
from modes.puzzle.pointer import Pointer
from modes.puzzle.solved import Solved
from modes.puzzle.watch import Watching
from modes.screen import Choice, Go, Next, Over, Screen, Shell

REFUSAL_SECONDS = 2.5
CELEBRATION_SECONDS = 0.7
COMMANDS = {
    Action.UNDO: PuzzleRun.undo,
    Action.REDO: PuzzleRun.redo,
    Action.RESTART: PuzzleRun.restart,
    Action.PUZZLE_HINT: PuzzleRun.ask_for_help,
}


class Playing(Screen):
    contexts = (Context.PUZZLE,)

    def __init__(self, shell: Shell, entry: LevelEntry) -> None:
        self.entry = entry
        self._shell, self._results = shell, Results(shell.progress)
        self.puzzle = PuzzleRun(*self._results.attempt(entry.level))
        self._saved = (self.puzzle.history, self.puzzle.helped)
        self._pointer = Pointer()
        self._picked: Turn | None = None  # previewed from the keyboard or the gamepad
        self._spent: Turn | Plane | None = None  # what the pointer has rested on since the last move
        self._refused_for = 0.0
        self._file = entry.path and FileWatch(entry.path)
        self._mistake = ""

    def open(self) -> None:
        self.board = Board(self._shell, self.puzzle, self.entry.sky)
        if self.entry.bookmark:
            self._results.keep_bookmark(self.entry.bookmark)

    def close(self) -> None:
        self.board.close()

    def save(self) -> None:
        run = self.puzzle
        if self._saved[0] is run.history and self._saved[1] == run.helped:
            return
        self._saved = (run.history, run.helped)
        if run.stage.won:
            self._results.add_win(self.entry.level, run.history, self._stars())
        else:
            self._results.keep_attempt(self.entry.level, run.history, run.helped)

    def frame(self, ui: Ui) -> Next:
        run, layout = self.puzzle, self.board.layout(ui)
        before, refusal = run.history, run.refusal
        hinted = run.hint.turn if run.hint and run.help is Help.MOVE else None
        pointed, clicked = hud.turn_buttons(ui, layout.turns, run, self._picked or hinted)
        actions = ui.controls.pressed + hud.toolbar(ui, layout.toolbar, self._tools(ui))
        if pointed and clicked:
            run.make(pointed)
        self._use_pointer(ui, free=not any(rect.holds(ui.pointer) for rect in ui.widgets.values()))
        # A held key repeats only as fast as the player moves; every real press is kept.
        repeats = [] if run.animator.busy else ui.controls.repeated[len(ui.controls.pressed) :][:1]
        for action in actions + [
            action for action in repeats if action in (*DIRECTIONS, Action.UNDO, Action.REDO)
        ]:
            self._act(action)
        under = pointed or (self._pointer.ring.plane if self._pointer.ring else None)
        if run.history is not before:
            self._picked, self._pointer.drag, self._spent = None, None, under
        elif under != self._spent:
            self._spent = None
        self._time_refusal(ui, fresh=run.refusal is not refusal)
        self.board.advance(ui)
        self._draw(ui, pointed)
        self.save()
        self.still = ui.settings.reduced_motion and not run.thinking and not run.stage.won
        if Action.WATCH in actions:
            return self._watch()
        if Action.PAUSE in actions:  # from the toolbar as well as the key
            return self.back()
        return self._solved() if self.board.won_for > CELEBRATION_SECONDS else self._reloaded()

    def beneath(self, ui: Ui) -> None:
        if self.puzzle.stage.won:
            self.board.advance(ui)
        self.board.draw_as_backdrop(ui)

    def back(self) -> Next:
        choices = [Choice("Save as a replay", self._save_replay), Choice("All levels", lambda: Go.PUZZLES)]
        return Over(Pause(f"{self.entry.name}. Your attempt is kept.", choices))

    def _tools(self, ui: Ui) -> dict[KeyHint, bool]:
        run, directions = self.puzzle, tuple(DIRECTIONS)
        return {
            KeyHint(directions[:2] if run.stage.flat else directions, "Walk"): True,
            KeyHint((Action.PICK_TURN,), "Preview"): bool(run.options.turns),
            KeyHint((Action.UNDO,), "Undo"): run.history.can_undo,
            KeyHint((Action.REDO,), "Redo"): bool(run.history.future),
            KeyHint((Action.RESTART,), "Restart"): bool(run.history.moves),
            KeyHint((Action.PUZZLE_HINT,), "Hint"): not run.dead_end,
            KeyHint((Action.WATCH,), "Solution"): run.best is not None,
            KeyHint((Action.PAUSE,), "Menu"): True,
        }

    def _use_pointer(self, ui: Ui, free: bool) -> None:
        self._pointer.update(ui, self.board, free)
        if ui.clicked and self._pointer.cell:
            self.puzzle.walk_to(self._pointer.cell)

    def _act(self, action: Action) -> None:
        run = self.puzzle
        if run.stage.won:
            return
        move: Move | None = ACTION_TURNS.get(action)
        if action in DIRECTIONS:
            move = self.board.camera.step_toward(*DIRECTIONS[action])
        elif action is Action.MAKE_TURN:
            move = self._picked
        elif action is Action.PICK_TURN:
            cycle = [None, *sorted(run.options.turns, key=lambda turn: not turn.counts)]
            self._picked = dict(pairwise(cycle)).get(self._picked)
        elif action is Action.PUZZLE_HINT:
            self._picked = None
        if move:
            run.make(move)
        elif command := COMMANDS.get(action):
            command(run)

    def _time_refusal(self, ui: Ui, fresh: bool) -> None:
        self._refused_for += ui.dt
        if fresh and self.puzzle.refusal:
            self._refused_for = 0.0
            self._shell.audio.play(Sound.REFUSE)
        if self._refused_for > REFUSAL_SECONDS and not self._pointer.drag:
            self.puzzle.refusal = None

    def _draw(self, ui: Ui, pointed: Turn | None) -> None:
        run, ring, cell = self.puzzle, self._pointer.ring, self._pointer.cell
        hint, layout = run.hint, self.board.layout(ui)
        wanted = [self._picked]
        if self._spent is None:  # or a preview of the next turn would hide what the last one did
            wanted += [pointed, *(turn for turn in run.options.turns if ring and turn.plane is ring.plane)]
        if hint and run.help is Help.MOVE and len(hint.trail) == 1:
            wanted.append(hint.turn)
        preview = next((turn for turn in wanted if turn in run.options.turns), None)
        dressing = Dressing(
            preview=preview,
            blamed=run.refusal.cells if run.refusal else (),
            trail=hint.trail if hint else (),
            pointed=cell if cell and cell in run.options.walks else None,
        )
        self.board.draw(ui, dressing, ring.plane if ring else None)
        hud.draw_heading(ui, layout.heading, self.entry, run)
        mistake = hud.Message(self._mistake, theme.BAD) if self._mistake else None
        if message := mistake or message_for(ui, run, preview, self._picked is not None, pointed):
            hud.draw_message(ui, layout.message, message)

    def _stars(self) -> int:
        return stars_for(self.puzzle.history.score, self.puzzle.settled_par(), self.puzzle.helped)

    def _watch(self) -> Next:
        run = self.puzzle
        if run.best is None or run.stage.won:
            return None
        run.helped = True
        return Watching(self._shell, self.entry, run.best, then=self, title="The best solution")

    def _solved(self) -> Next:
        run, following = self.puzzle, self.entry.following
        choices = [
            Choice("Play again", partial(Playing, self._shell, self.entry)),
            Choice("Save replay", self._save_replay),
            Choice("All levels", lambda: Go.PUZZLES),
        ]
        if following:
            choices.insert(0, Choice("Next level", lambda: Playing(self._shell, entry_at(following))))
        return Over(Solved(self._stars(), run.history.score, run.settled_par(), choices, self._reloaded))

    def _save_replay(self) -> None:
        replay = PuzzleReplay(write_level(self.entry.level), write_moves(self.puzzle.history.moves))
        self._shell.tell(keep_replay(replay))

    def _reloaded(self) -> Next:
        if not (self._file and self.entry.bookmark and self._file.changed()):
            return None
        try:
            entry = entry_at(self.entry.bookmark)
        except BadInputError as error:
            self._mistake = str(error)
            return None
        self._shell.tell(f"Loaded {entry.heading} again.")
        return Playing(self._shell, entry)
