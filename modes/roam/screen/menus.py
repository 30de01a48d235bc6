"""The pause menu and the card at the end. Whatever leaves the world first offers to save it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.roam.command import OneShot
from game.roam.run import Run
from game.storage.replays import save_replay
from game.ui.messages import Message
from modes.dialogs import Choices, Pause
from modes.roam.activity import Activity, Ending, Link, Saver
from modes.roam.ending.look_back import EndCard
from modes.roam.ending.passage import Passage
from modes.roam.scene_activity import SceneActivity
from modes.screen import Choice, Go, InPack, Next, Screen, Shell


@dataclass(frozen=True)
class RoamMenus:
    shell: Shell
    activity: Activity
    run: Run
    saver: Saver
    load: Callable[[Activity], Screen]

    def pause(self, building: bool, shelf: list[Choice], last: Choice) -> Screen:
        activity, run, saver = self.activity, self.run, self.saver
        choices = [*activity.choices(run), *self._choices_for(activity.links()), *shelf]
        if run.player.left_places:
            choices.append(Choice("Back to where you were", self._go_back))
        if run.timeline or (run.room and not building):
            choices.append(Choice("Save as a replay", self._save_replay))
        choices += saver.choices(building)
        return Pause(run.scene.name or activity.title, [*choices, last], self._leave)

    def ending(self, ending: Ending, shows_route: bool) -> Screen:
        """`shows_route` is whether the player's route shows behind the card."""
        if ending.passage and ending.look_back:
            onward, *_ = *self._choices_for(ending.links), *ending.choices, Choice("Main menu", self._leave)
            message = Message(ending.title, ending.text)
            # A class stops for questions between the files of its pack.
            goes_on = any(isinstance(link.activity, Activity) for link in ending.links)
            return Passage(message, ending.look_back, onward, goes_on, self._save_replay)
        choices = [*self._choices_for(ending.links), Choice("Keep exploring", lambda: Go.BACK)]
        if ending.offers_replay:
            choices.append(Choice("Save the replay", self._save_replay))
        choices += [*ending.choices, Choice("Main menu", self._leave)]
        if shows_route:
            return EndCard(ending.title, ending.text, choices)
        # Low on the screen, the card leaves in sight what the player has found.
        return Choices(ending.title, ending.text, choices, down=1)

    def play(self) -> Next:
        """Save the world, and play it from its start."""

        def saved() -> Next:
            path = self.saver.path
            return self._leave_for(SceneActivity(self.shell, path, self.run.scene.name)) if path else None

        return self.saver.save(saved)

    def _save_replay(self) -> None:
        self.shell.tell(save_replay(self.activity.replay(self.run, self.shell.settings.values.player)))

    def _go_back(self) -> Next:
        self.run.do(OneShot.GO_BACK)
        return Go.BACK

    def _leave(self) -> Next:
        return self.saver.before_leaving(lambda: Go.HOME)

    def _leave_for(self, where: Activity | InPack) -> Next:
        return self.saver.before_leaving(lambda: self.load(where) if isinstance(where, Activity) else where)

    def _choices_for(self, links: list[Link]) -> list[Choice]:
        return [Choice(label, partial(self._leave_for, activity)) for label, activity in links]
