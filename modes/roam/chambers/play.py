"""Playing a scene as a chamber: its few words, its hints, and the record of what is won."""

from game.controls.actions import Action
from game.render.things.drawables import Drawable
from game.roam.building.edits import Help, Reset
from game.roam.chamber import ChamberRules
from game.roam.entities.lock import Lock
from game.roam.entities.prize import Prize
from game.roam.performer import Performer
from game.roam.run import Run
from game.space.axes import Axis
from game.storage import chambers
from game.storage.chambers import ChamberFile, ChamberPack, ChamberResult
from game.storage.wins import Win
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.wording import format_time
from game.world.entity import of_type
from modes.roam.chambers.flat_page import FlatPage
from modes.roam.chambers.hints import HintLevel, Hints
from modes.screen import Choice, Go, Next, Over, Shell

FIND_THE_PRIZE = "Find the golden prize. {KATA} and {ANA} slide you along the fourth direction."
GAUGE_LEGEND = Message(
    "The bar above", "Each piece is a slice, coloured like the floor that you would stand on there."
)
THE_END = "There is more of the fourth direction in the expedition, the puzzles and the lab."


class ChamberPlay:
    def __init__(self, shell: Shell, run: Run, title: str, file: ChamberFile | None) -> None:
        """Wins are stored under `file`, if there is one."""
        self._shell, self._run, self._file = shell, run, file
        scene = self._scene = run.scene  # as it begins, before any gyro has turned it
        self._prizes = of_type(Prize, scene.entities)
        self.opening = Message(title, scene.hint or (FIND_THE_PRIZE if self._prizes else ""))
        self.hints = Hints(scene, shell.jobs, extra=False)
        self.hint_key = Action.HINT
        self._headline = self.opening
        self._result = ChamberResult()  # of this attempt
        self._was_won = self._carrying = self._showing_solution = False
        self._help: list[Help] = []  # given in this visit, which a restart does not make the player forget
        run.record_moves()
        first_two = [each.path for each in chambers.game_chambers().files[:2]]
        self._owes_legend = bool(file and file.path in first_two)

    def drawables(self) -> list[Drawable]:
        return self.hints.drawables(self._run.context.orientation)

    def status(self) -> Message | None:
        if self._showing_solution:
            return Message(
                "The solution", f"Press {{{self.hint_key.name}}} to stop it, and try for yourself."
            )
        refusals = (lock.refusal for lock in of_type(Lock, self._run.entities) if lock.refusal)
        return next((Message(self.opening.title, refusal) for refusal in refusals), None)

    def advance(self, ui: Ui) -> Over | None:
        """Answer this frame's keys, and say whatever is due."""
        if ui.pressed(Action.GO_HOME) or ui.pressed(Action.RESET_BODIES):
            self.restart()
        asked = self._asks_for_a_hint(ui)
        if self._showing_solution:
            if asked or self._run.script is None:
                self.restart()
            return None
        self._explain(ui)
        return self._give_hint(Go.BACK) if asked else None

    def save_result(self) -> bool:
        """Store any prize that has just been taken. Returns whether it is time for the ending."""
        result = ChamberResult(self._rules.won, self._rules.has_extra)
        if result == self._result or self._showing_solution:
            return False
        win = Win.of(self._run) if result.won and not self._result.won else None
        self._result = result
        self._was_won |= result.won
        if self._file:
            chambers.save_result(self._shell.progress, self._file, result.won, result.extra, win)
        if result.extra and not result.won:
            self._shell.tell("You have the harder prize.")
        return result.won

    def ending_text(self, finished_pack: ChamberPack | None) -> str:
        lines = [self._run.scene.walkthrough.moral or f"Time {format_time(self._run.seconds)}"]
        if finished_pack:
            results = [chambers.result_of(self._shell.progress, file) for file in finished_pack.files]
            won = sum(result.won for result in results)
            extras = sum(result.extra for result in results)
            lines.append(f"The end. Chambers won: {won} of {len(results)}. Harder prizes: {extras}.")
            if finished_pack is chambers.game_chambers():
                lines.append(THE_END)
        elif self._rules.has_extra:
            lines.append("You have the harder prize too.")
        elif any(prize.extra for prize in self._prizes) and not self._stored_result().extra:
            lines.append("The blue gem is a harder prize, if you want it.")
        return "\n".join(lines)

    def pause(self) -> list[Choice]:
        """Its choices for the pause menu. The latest headline shows again afterward."""
        self._say(self._headline)
        self._choose_hints()
        hint = Choice(self.hints.next_label, lambda: self._give_hint(Go.RESUME) or Go.BACK)
        return [hint, Choice("Restart", self.restart)]

    def restart(self) -> Next:
        self._run.do(Reset(restart=True))
        self._run.play_back(self._help)
        self._showing_solution = False
        self._result = ChamberResult()
        self._say(self.opening)
        return Go.BACK

    @property
    def _rules(self) -> ChamberRules:
        assert self._run.chamber
        return self._run.chamber

    def _stored_result(self) -> ChamberResult:
        return chambers.result_of(self._shell.progress, self._file) if self._file else ChamberResult()

    def _say(self, message: Message) -> None:
        self._headline = message
        self._shell.messages.interrupt(message)

    def _explain(self, ui: Ui) -> None:
        run = self._run
        carrying = any(prize.held and not prize.on for prize in of_type(Prize, run.entities))
        if carrying and not self._carrying:
            self._say(Message("You have it", "Now bring it to its stand."))
        self._carrying = carrying
        slid = abs(run.player.mover.eye[Axis.W] - self._rules.trail[0].pose.eye[Axis.W])
        if self._owes_legend and ui.settings.gauge and slid > 1:
            self._owes_legend = False
            self._shell.messages.post(GAUGE_LEGEND)

    def _asks_for_a_hint(self, ui: Ui) -> bool:
        """Among bodies the pad's hint button takes them. Its button for going down is then free, on foot."""
        run = self._run
        borrowed = ui.on_pad and bool(run.bodies.live) and run.player.mover.walking
        self.hint_key = Action.DOWN if borrowed else Action.HINT
        busy = not self._showing_solution and (run.hand.grip or run.player.mover.climbing)
        return ui.pressed(Action.HINT) or (borrowed and not busy and ui.pressed(Action.DOWN))

    def _choose_hints(self) -> None:
        """Once the gold gem is won they begin again, and are about the harder prize."""
        scene = self._scene
        stored = self._stored_result()
        wanted = not self._rules.has_extra and (self._was_won or (stored.won and not stored.extra))
        extra = wanted and bool(scene.walkthrough.extra_clue or scene.walkthrough.extra_solution)
        if extra != self.hints.extra and not self._showing_solution:
            self.hints = Hints(scene, self._shell.jobs, extra)

    def _give_hint(self, back: Go) -> Over | None:
        self._choose_hints()
        level = self.hints.take()
        given = Help(solution=level is HintLevel.SOLUTION)
        if self._help.count(given) < Help.MOST:
            self._help.append(given)
            self._run.do(given)
        if level is HintLevel.SOLUTION:
            self.restart()
            self._showing_solution = True
            self._run.script = Performer(self._run).play(self.hints.solution, rest=2)
            return None
        self._say(self.hints.message(self.hint_key))
        if level is HintLevel.ROUTE and not self.hints.extra and (flat := self._run.scene.walkthrough.flat):
            return Over(FlatPage(flat, "Mark my way too", lambda: back))
        return None
