"""From the keys for digging and placing to an expedition's orders."""

from game.controls.actions import ITEMS, Action
from game.engine.synth import Sound
from game.errors import BadInputError
from game.expedition import orders
from game.expedition.pasture import PastureTask, Stage
from game.expedition.run import ExpeditionRun
from game.expedition.satchel import aimed_block
from game.roam.building.edits import Order
from game.space.axes import Cell
from game.ui.frame import Ui
from game.ui.keycaps import fill_in_keys
from modes.roam.expedition.hud import shown_blocks
from modes.screen import Shell

BUSY_SECONDS = 7.0  # after they were last used
REPEAT_SECONDS = 0.3  # between two blocks, while the button is held
ORDERS: dict[Action, Order] = {Action.DIG: orders.Dig(), Action.PUT_BLOCK: orders.PutBlock()}


class Hands:
    def __init__(self, shell: Shell, run: ExpeditionRun) -> None:
        self._shell, self._run = shell, run
        self._idle_seconds = BUSY_SECONDS
        self._seconds_since_order = 0.0

    @property
    def busy(self) -> bool:
        """The satchel and the outline of the aimed block show only then."""
        task = self._run.leader.task
        mending = isinstance(task, PastureTask) and task.stage == Stage.MENDING
        return mending or self._idle_seconds < BUSY_SECONDS

    @property
    def aimed_cell(self) -> Cell | None:
        hit = aimed_block(self._run.player) if self.busy and not self._run.aims_at_companion else None
        return hit.cell if hit else None

    def wake(self) -> None:
        self._idle_seconds = 0.0

    def act(self, ui: Ui) -> None:
        self._idle_seconds += ui.dt
        self._seconds_since_order += ui.dt
        self._choose(ui)
        for action, order in ORDERS.items():
            repeats = action in ui.controls.held and self._seconds_since_order > REPEAT_SECONDS
            if not (ui.pressed(action) or (repeats and not self._run.aims_at_companion)):
                continue
            self.wake()
            self._seconds_since_order = 0.0
            try:
                self._run.do(order)
                self._shell.audio.play(Sound.PLACE)
            except BadInputError as refusal:
                if ui.pressed(action):
                    self._shell.audio.play(Sound.REFUSE)
                    self._shell.tell(fill_in_keys(ui, str(refusal)))

    def _choose(self, ui: Ui) -> None:
        journey, pressed = self._run.journey, ui.controls.pressed
        blocks = list(journey.satchel)
        chosen = [
            block for action, block in zip(ITEMS, shown_blocks(self._run), strict=False) if action in pressed
        ]
        turned = pressed.count(Action.NEXT_ITEM) - pressed.count(Action.PREVIOUS_ITEM)
        if turned and journey.held in blocks:
            chosen.append(blocks[(blocks.index(journey.held) + turned) % len(blocks)])
        if chosen:
            self.wake()
            self._run.do(orders.Hold(chosen[-1]))
