"""Playing a chamber: its few words, its three hints, and what follows the win."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial

from game.controls.actions import Action
from game.errors import BadInputError
from game.render.things.drawables import Beam, Drawable, Solid
from game.roam.building.edits import Reset
from game.roam.chamber import ChamberRules
from game.roam.command import OneShot
from game.roam.entities.lock import Lock
from game.roam.entities.prize import Prize
from game.roam.limits import permits
from game.roam.performer import Performer
from game.roam.proof import Verdict, perform
from game.roam.run import Run
from game.space.axes import Axis
from game.storage import chambers
from game.storage.chambers import ChamberFile, ChamberPack
from game.storage.files import FileWatch
from game.storage.scenes import read_scene
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint
from game.ui.messages import Message
from game.ui.rect import Rect
from game.world.entity import of_type
from game.world.scene import Ability, Scene
from modes.roam.activity import Activity, Ending
from modes.roam.chambers.flat_page import FlatPage
from modes.roam.ending.look_back import LookBack, downsample, route_taken, route_to_prize
from modes.roam.hud.glass_notice import GlassNotice
from modes.roam.hud.key_hints import ALONG_W, FACE_W, MOVE, RISE
from modes.roam.looks.parts import shaped
from modes.screen import Choice, Go, Next, Over, Shell

HINT_LABELS = ("Hint: where to look", "Hint: mark the way", "Hint: play the solution")
NEEDED = {
    **dict.fromkeys((Action.KATA, Action.ANA), frozenset({Ability.SLIDE})),
    **dict.fromkeys(
        (Action.ZW_MINUS, Action.ZW_PLUS, Action.XW_MINUS, Action.XW_PLUS), frozenset({Ability.TILT})
    ),
    Action.UP: frozenset({Ability.JUMP, Ability.FLY}),
    Action.TURN_BODY: frozenset({Ability.TWIST}),
}
NEVER = (Action.BUILD_MODE, Action.SAVE, Action.MAP)
KEY_HINTS = (
    MOVE,
    KeyHint((Action.LOOK_LEFT, Action.LOOK_RIGHT), "look"),
    ALONG_W._replace(label="slide kata/ana"),
    FACE_W,
    KeyHint((Action.SWAP_KATA, Action.SWAP_ANA), "turn sideways"),
    RISE,
)
TILT_KEYS = (
    KeyHint((Action.ZW_MINUS, Action.ZW_PLUS), "tilt"),
    KeyHint((Action.XW_MINUS, Action.XW_PLUS), "tilt sideways"),
)
TILT_PAD = (KeyHint((Action.LOOK_INTO_W,), "hold, and look to tilt"),)
SQUARE_UP = KeyHint((Action.ALIGN,), "square up")
LEGEND = ("The bar above", "Each piece is a slice, coloured like the floor that you would stand on there.")
THE_END = "There is more of the fourth direction in the mazes, the toy box and the lab."


class ChamberActivity(Activity):
    has_shelf = keeps_bodies = False
    hints: tuple[KeyHint, ...] = KEY_HINTS
    w_speed = 0.45

    def __init__(
        self,
        shell: Shell,
        file: ChamberFile,
        pack: ChamberPack | None = None,
        open_list: Callable[[], Next] | None = None,
    ) -> None:
        super().__init__(file.name, self._read)
        self._shell, self._file, self._pack = shell, file, pack
        self._open_list = open_list
        self._watch = FileWatch(file.path)
        self._chamber: Scene
        self._run: Run
        self._hints_taken = 0
        self._was_won = self._hinting_extra = False
        self._route: Future[Verdict] | None = None
        self._marked: list[Drawable] = []
        self._noted = (False, False)
        self._showing = self._greeted = False  # the solution; the flat creature
        self._mistake = ""
        self._glass, self._carrying = GlassNotice(), False
        self._hint_key = Action.HINT
        self._owes_legend = any(file.key == each.key for each in chambers.game_chambers().files[:2])

    def begin(self, world: Scene) -> Run:
        self._run = Run(self._chamber, abilities=self._chamber.abilities)
        self.ambience = self._chamber.sound.value if self._chamber.sound else None
        turns = self._chamber.abilities & {Ability.TURN, Ability.TILT}
        self.withheld = () if turns else ("compass", "side_views")
        self._headline = Message(self.title, self._chamber.hint)
        return self._run

    @property
    def _rules(self) -> ChamberRules:
        assert self._run.chamber
        return self._run.chamber

    def allows(self, action: Action) -> bool:
        if action.name in OneShot.__members__ and action is not Action.HINT:
            return permits(self._chamber.abilities, OneShot[action.name])
        return action not in NEVER and (
            action not in NEEDED or bool(NEEDED[action] & self._chamber.abilities)
        )

    def greeting(self, ui: Ui, run: Run) -> Message:
        return self._headline

    def status(self, run: Run) -> Message | None:
        if self._mistake:
            return Message("The file has a mistake", self._mistake, literal=True)
        if self._showing:
            return Message(
                "The solution", f"Press {{{self._hint_key.name}}} to stop it, and try for yourself."
            )
        refusals = (lock.refusal for lock in of_type(Lock, run.entities) if lock.refusal)
        return next((Message(self.title, refusal) for refusal in refusals), None)

    def draw(self, ui: Ui) -> list[Rect]:
        mover = self._run.player.mover
        slid = abs(mover.eye[Axis.W] - self._rules.trail[0].eye[Axis.W])
        if self._owes_legend and ui.settings.gauge and slid > 1:
            self._owes_legend = False
            self._shell.messages.post(Message(*LEGEND))
        return self._glass.draw(ui, self._run.scene, mover)

    def drawables(self) -> Iterable[Drawable]:
        if self._route and self._route.done():
            way, self._route = downsample(route_taken(self._route.result().run, 0.3)), None
            beads = way[:: max(4, len(way) // 12)][1:]  # their ghosts show where the line leaves the slice
            self._marked = [Solid(shaped("ball", 0.4), at, colour=theme.GOOD, glow=0.8) for at in beads]
            self._marked.append(Beam(way, theme.GOOD, 0.05))
        return self._marked

    def advance(self, ui: Ui, run: Run) -> Ending | Activity | Over | None:
        run, file = self._run, self._file
        if self._watch.changed():
            if (file := ChamberFile(file.path)).chamber:
                return ChamberActivity(self._shell, file, self._pack, self._open_list)
            self._mistake = file.mistake.removeprefix(f"{file.path}: ")
        if ui.pressed(Action.GO_HOME) or ui.pressed(Action.RESET_BODIES):
            self._restart()
        asked = self._asks_for_a_hint(ui)
        if self._showing:
            if asked or run.script is None:
                self._restart()
            return None
        if asked:
            return self._hint(Go.BACK)
        carrying = any(prize.held and not prize.on for prize in of_type(Prize, run.entities))
        if carrying and not self._carrying:
            self._say("You have it", "Now bring it to its stand.")
        self._carrying = carrying
        if not self._greeted:
            self._greeted = True
            first = file.key == chambers.game_chambers().files[0].key
            if (
                first
                and self._chamber.walkthrough.flat
                and not chambers.result_of(self._shell.progress, file).won
            ):
                return Over(FlatPage(self._chamber.walkthrough.flat, "Your turn", lambda: Go.BACK))
        before, self._noted = self._noted, (self._rules.won, self._rules.has_extra)
        if self._noted == before:
            return None
        chambers.note_result(self._shell.progress, self._file, *self._noted)
        self._was_won |= self._rules.won
        if self._rules.has_extra and not self._rules.won:
            self._shell.tell("You have the harder prize.")
        return self._ending() if self._rules.won else None

    def others(self) -> dict[str, Activity]:
        return self._onward("Skip this chamber")

    def choices(self, run: Run) -> list[Choice]:
        self._shell.messages.interrupt(self._headline)
        self._aim_hints()
        hint = Choice(HINT_LABELS[min(self._hints_taken, 2)], lambda: self._hint(Go.RESUME) or Go.BACK)
        return [hint, Choice("Restart", self._restart), *self._to_the_list()]

    def _read(self) -> Scene:
        self._chamber = self._file.chamber or read_scene(self._file.path)
        return self._chamber

    def _say(self, title: str, text: str) -> None:
        self._headline = Message(title, text)
        self._shell.messages.interrupt(self._headline)

    def _restart(self) -> Next:
        self._run.do(Reset(restart=True))
        self._showing, self._noted = False, (False, False)
        self._say(self.title, self._chamber.hint)
        return Go.BACK

    def _asks_for_a_hint(self, ui: Ui) -> bool:
        """Among bodies the pad's hint button takes them. Its button for going down is then free, on foot."""
        run = self._run
        borrowed = ui.on_pad and bool(run.bodies.live) and run.player.mover.walking
        self._hint_key = Action.DOWN if borrowed else Action.HINT
        tilting = (*(TILT_PAD if ui.on_pad else TILT_KEYS), SQUARE_UP) * (
            Ability.TILT in self._chamber.abilities
        )
        self.hints = (*KEY_HINTS, *tilting, KeyHint((self._hint_key,), "hint"))
        busy = not self._showing and (run.hand.grip or run.player.mover.climbing)
        return ui.pressed(Action.HINT) or (borrowed and not busy and ui.pressed(Action.DOWN))

    def _aim_hints(self) -> None:
        """Once the gold gem is won they begin again, and are about the harder prize."""
        chamber, result = self._chamber, chambers.result_of(self._shell.progress, self._file)
        wanted = not self._rules.has_extra and (self._was_won or (result.won and not result.extra))
        extra = wanted and bool(chamber.walkthrough.extra_clue or chamber.walkthrough.extra_solution)
        if extra != self._hinting_extra and not self._showing:
            self._hinting_extra, self._hints_taken, self._route, self._marked = extra, 0, None, []

    def _hint(self, back: Go) -> Over | None:
        self._aim_hints()
        chamber, extra = self._chamber, self._hinting_extra
        clue = chamber.walkthrough.extra_clue if extra else chamber.walkthrough.clue
        solution = chamber.walkthrough.extra_solution if extra else chamber.walkthrough.solution
        if not solution and (self._hints_taken or not clue):
            raise BadInputError("This chamber's file has no more hints.")
        self._hints_taken += 1 + (not self._hints_taken and not clue)
        more = ("marks the way", "plays the solution")[self._hints_taken > 1]
        lines = (
            "" if extra else chamber.hint,
            clue,
            f"{{{self._hint_key.name}}} {more}." * bool(solution),
        )
        title = f"{'Blue gem: hint' if extra else 'Hint'} {min(self._hints_taken, 2)} of 3"
        self._say(title, "\n".join(filter(None, lines)))
        if self._hints_taken == 2:
            self._route = self._shell.jobs.submit(partial(perform, chamber, extra=extra))
            if chamber.walkthrough.flat and not extra:
                return Over(FlatPage(chamber.walkthrough.flat, "Mark my way too", lambda: back))
        if self._hints_taken > 2:
            self._restart()
            self._showing, self._run.script = True, Performer(self._run).play(solution, rest=2)
        return None

    def _onward(self, label: str) -> dict[str, Activity]:
        following = self._pack.after(self._file.path) if self._pack else None
        return (
            {label: ChamberActivity(self._shell, following, self._pack, self._open_list)} if following else {}
        )

    def _to_the_list(self) -> list[Choice]:
        return [Choice("All chambers", self._open_list)] if self._open_list else []

    def _ending(self) -> Ending:
        run, progress, pack = self._run, self._shell.progress, self._pack
        title, lines, onward = (
            f"You won: {self.title}",
            [self._chamber.walkthrough.moral],
            self._onward("Next chamber"),
        )
        if self._rules.has_extra:
            lines.append("You have the harder prize too.")
        elif (
            any(prize.extra for prize in of_type(Prize, self._chamber.entities))
            and not chambers.result_of(progress, self._file).extra
        ):
            lines.append("The blue gem is a harder prize, if you want it.")
        if pack and not onward:
            results = [chambers.result_of(progress, file) for file in pack.files]
            won, extras = sum(each.won for each in results), sum(each.extra for each in results)
            lines[1:] = [
                f"The end. Chambers won: {won} of {len(results)}. Harder prizes: {extras}.",
                THE_END * (pack is chambers.game_chambers()),
            ]
        look_back = LookBack(run.pose, route_to_prize(run, 0.8), run.scene)
        return Ending(
            title,
            "\n".join(filter(None, lines)),
            onward,
            replay=False,
            look_back=look_back,
            more=self._to_the_list(),
        )
