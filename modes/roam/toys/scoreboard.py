"""A challenge's card, with the task, the score and the record; and the scores that stand by the bodies."""

import math

from game.engine.synth import Sound
from game.roam.challenge import Challenge
from game.roam.entities.bullseye import Bullseye
from game.roam.entities.dice import Dice
from game.roam.movement import UPWARD
from game.roam.run import Run
from game.space.axes import Vector
from game.storage.toy_records import ToyRecord, save_toy_record, toy_record
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.entity import of_type
from modes.roam.hud.layout import EDGE, SCOREBOARD_WIDTH
from modes.roam.looks.labels import project
from modes.screen import Shell

TASK_SIZE = 14
SAVE_AFTER_SECONDS = 1.0  # for which a new record has not risen, so that a run of dominoes is saved once
CHEER_SECONDS = 5.0
SETTLING_SECONDS = 2.0  # in which a score comes from the scene itself, unless the player has acted


class Scoreboard:
    def __init__(self, shell: Shell, digest: str | None) -> None:
        """With no `digest`, as in a world file, a record lasts only for the visit."""
        self._shell = shell
        self._digest = digest
        self._record = self._saved = toy_record(shell.progress, digest) if digest else None
        self._seconds_since_record = math.inf
        self._unearned = 0.0

    def advance(self, run: Run, seconds: float) -> None:
        self._seconds_since_record += seconds
        for challenge in of_type(Challenge, run.entities)[:1]:
            if run.seconds < SETTLING_SECONDS and not run.bodies.version:
                self._unearned = challenge.best
            if challenge.best > max(self._unearned, self._record.score if self._record else 0):
                met_goal = 0 < challenge.goal <= challenge.best
                self._record = ToyRecord(challenge.best, challenge.format(challenge.best), met_goal)
                self._seconds_since_record = 0.0
        if self._record and self._record != self._saved and self._seconds_since_record > SAVE_AFTER_SECONDS:
            first_win = self._record.met_goal and not (self._saved and self._saved.met_goal)
            self._shell.audio.play(Sound.WIN if first_win else Sound.CHIME)
            if first_win:
                self._shell.tell(f"Challenge met: {self._record.text}. Can you beat it?")
            self.save()

    def save(self) -> None:
        if self._digest and self._record and self._record != self._saved:
            save_toy_record(self._shell.progress, self._digest, self._record)
        self._saved = self._record

    def draw(self, ui: Ui, run: Run, foot_height: float) -> Rect | None:
        """Returns the card, whose lowest `foot_height` is left free."""
        challenge = next(iter(of_type(Challenge, run.entities)), None)
        if challenge is None:
            return None
        canvas, record = ui.canvas, self._record
        lines = len(canvas.wrap(challenge.task, SCOREBOARD_WIDTH - 24, TASK_SIZE))
        card = ui.area.inset(EDGE).place(
            SCOREBOARD_WIDTH, 68 + lines * TASK_SIZE * theme.LEADING + foot_height, 0, 0
        )
        room = card.inset(12, 8)
        widgets.panel(ui, card)
        y = room.y + canvas.paragraph(challenge.task, room, TASK_SIZE) + 16
        canvas.text(challenge.format(challenge.score), (room.x, y), theme.HEADING, bold=True)
        if challenge.goal:
            goal = f"Goal {challenge.goal:g}"
            canvas.text(goal, (room.right - 22, y), theme.SMALL, theme.MUTED, align=1)
            icons.star(canvas, (room.right - 8, y), 9, theme.ACCENT, bool(record and record.met_goal))
        fresh = self._seconds_since_record < CHEER_SECONDS
        words = f"{'New record' if fresh else 'Record'}: {record.text}" if record else "No record yet"
        canvas.text(words, (room.x, y + 25), theme.SMALL, theme.ACCENT if fresh else theme.MUTED, bold=fresh)
        return card


def draw_body_scores(ui: Ui, run: Run, lens: float) -> None:
    """Each die's result, and the points of each body on a bullseye."""

    def badge(at: Vector, number: int, detail: str = "") -> None:
        if point := project(ui, run.pose, lens, at):
            big, small = ui.canvas.width(str(number), 20, True), ui.canvas.width(detail, 12)
            card = Rect(*point, 0, 0).place(big + small + 18, 28)
            ui.canvas.box(card, theme.PANEL, 14)
            ui.canvas.text(str(number), (card.x + 9, point[1]), 20, theme.ACCENT, bold=True)
            ui.canvas.text(detail, (card.x + 9 + big, point[1] + 3), 12, theme.MUTED)

    for dice in of_type(Dice, run.entities):
        for die, number, sides in dice.rolls:
            badge(die.at + (die.body.radius + 0.2) * UPWARD, number, f" of {sides}")
    for bullseye in of_type(Bullseye, run.entities):
        for live in run.context.loose(bullseye.body):
            if points := bullseye.points(live):
                badge(live.at + (live.body.radius + 0.3) * UPWARD, points)
