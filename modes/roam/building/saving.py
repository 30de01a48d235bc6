"""Keeping what a builder makes: saving, saving as, autosaving, and asking before leaving."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from pathlib import Path

from game.controls.actions import Action
from game.roam.run import Run
from game.storage.last_played import Game, save_last_played
from game.storage.worlds import WorldDocument
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.world.scene import Scene
from modes.dialogs import Choices
from modes.roam.activity import Activity, Saver
from modes.screen import Choice, Go, Next, Over, Screen, Shell

AUTOSAVE_SECONDS = 5
RETRY_SECONDS = 30  # more, after an autosave has failed
MAX_NAME_LENGTH = 60
NAME_FIELD = "world name"

Version = tuple[int, int]  # of the blocks, and of the bodies


class WorldSaver(Saver):
    def __init__(self, shell: Shell, run: Run, activity: Activity) -> None:
        self._shell, self._run, self._world = shell, run, run.scene
        self._document = WorldDocument(activity.source)
        self._title = activity.title
        self._allowed = activity.allows(Action.SAVE)
        self._keeps_bodies = activity.keeps_bodies
        self._autosaved: Version | None
        self._saved = self._autosaved = self._version
        self._stored: Version | None = None  # the version that `autosave_now` last wrote
        self._waited = 0.0
        self._job: Future[None] | None = None

    @property
    def unsaved(self) -> bool:
        return self._version != self._saved

    @property
    def path(self) -> Path | None:
        return self._document.path

    @property
    def _version(self) -> Version:
        return self._run.builder.version, self._run.bodies.version if self._keeps_bodies else 0

    def advance(self, seconds: float) -> None:
        if self._job and self._job.done():
            if error := self._job.exception():
                self._shell.tell(str(error))
                self._autosaved = None
                self._waited = -RETRY_SECONDS
            self._job = None
        if self._version != self._autosaved and self._job is None:
            self._waited += seconds
            if self._waited > AUTOSAVE_SECONDS:
                self._autosaved = self._version
                self._waited = 0.0
                self._job = self._shell.jobs.submit(self._document.autosave, self._copy())

    def autosave_now(self) -> None:
        self._wait()
        if self.unsaved and self._stored != self._version:
            self._document.autosave(self._copy())
            self._stored = self._version
        elif not self.unsaved:  # what was autosaved may since have been undone
            self._document.drop_autosave()
            self._stored = None

    def save(self, then: Callable[[], Next]) -> Next:
        """`then` runs on top of the screen that asked, whether or not a name had to be asked for."""
        return self.save_as(then) if self._document.path is None else self._write(None, then)

    def save_as(self, then: Callable[[], Next]) -> Next:
        return ask_for_name(self._document, self._world.name or self._title, self._write, then)

    def choices(self, building: bool) -> list[Choice]:
        choices = [Choice("Save", lambda: self.save(lambda: None))] if building or self.unsaved else []
        if self._allowed:
            choices.append(Choice("Save as", lambda: self.save_as(lambda: None)))
        return choices

    def before_leaving(self, leave: Callable[[], Next]) -> Next:
        if not self.unsaved:
            return leave()

        def discard() -> Next:
            self._wait()
            self._saved = self._autosaved = self._version
            self._document.drop_autosave()
            return leave()

        choices = [
            Choice("Save", lambda: self.save(leave)),
            Choice("Leave without saving", discard),
            Choice("Stay", lambda: Go.BACK),
        ]
        return Over(Choices("Save what you built?", "This world has changes that are not saved.", choices))

    def _write(self, name: str | None, then: Callable[[], Next]) -> Next:
        self._wait()
        path = self._document.save(self._copy(), name)
        save_last_played(self._shell.progress, Game.SANDBOX, path, building=True)
        self._shell.tell(f"Saved {path}")
        self._world.name = name or self._world.name
        self._saved = self._autosaved = self._version
        return then()

    def _copy(self) -> Scene:
        world, here = self._world, self._run.player.body_pose
        name = world.name or self._title
        bodies = self._run.bodies.as_they_are()
        return replace(world, blocks=world.blocks.copy(), name=name, builder=here, bodies=bodies)

    def _wait(self) -> None:
        if self._job:
            wait([self._job])


def ask_for_name(
    document: WorldDocument,
    suggestion: str,
    write: Callable[[str, Callable[[], Next]], Next],
    then: Callable[[], Next],
) -> Next:
    """`write` is given a name that is free or may be replaced, and what to do afterward."""

    def named(name: str) -> Next:
        if not document.is_taken(name):
            return write(name, lambda: then() or Go.BACK)
        replacing = Choice("Replace it", lambda: write(name, lambda: then() or Go.RESUME))
        choices = [Choice("Choose another name", lambda: Go.BACK), replacing]
        return Over(Choices("That name is taken", f"There is already a world called “{name}”.", choices))

    return Over(NamePrompt(document.free_name(suggestion), named))


class NamePrompt(Screen):
    def __init__(
        self, name: str, then: Callable[[str], Next], verb: str = "Save", kind: str = "world"
    ) -> None:
        self._name, self._then, self._verb, self._kind = name, then, verb, kind

    def frame(self, ui: Ui) -> Next:
        field, buttons = widgets.dialog(ui, 560, 190, f"{self._verb} this {self._kind}").rows(
            2, theme.ROW, 12
        )
        self._name = widgets.text_field(ui, field, "Name", self._name, MAX_NAME_LENGTH, 0.84, NAME_FIELD)
        # Space also confirms, but here it is part of the name.
        confirming = {key for key in ui.bindings.buttons[Action.CONFIRM] if len(key) > 1} - {"space"}
        entered = ui.focus == NAME_FIELD and not confirming.isdisjoint(ui.controls.raw.presses)
        left, right = buttons.columns(2)
        named = bool(self._name.strip())
        if (widgets.button(ui, left, self._verb, enabled=named) or entered) and named:
            return self._then(self._name)
        return Go.BACK if widgets.button(ui, right, "Cancel") else None
