"""Saving a land as it is played, and a selected box of it as a world to give away."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path

from game.errors import CannotSaveError
from game.formats.land_file import LandSave, Stance, Things, Visit
from game.land.edits import Edits
from game.roam.building.export import selection_as_world
from game.roam.run import Run
from game.space.frames import Pose
from game.storage.lands import LandDocument
from game.storage.last_played import Game, save_last_played
from game.storage.worlds import WorldDocument
from game.world.collider import starting_eye
from modes.dialogs import Choices
from modes.roam.activity import Saver
from modes.roam.building.saving import ask_for_name
from modes.screen import Choice, Go, Next, Over, Shell

SAVE_SECONDS = 1.5
WARNING_SECONDS = 30  # between two messages that saving fails


class LandSaver(Saver):
    def __init__(self, shell: Shell, run: Run, edits: Edits, document: LandDocument, building: bool) -> None:
        self._shell, self._run, self._edits, self._document = shell, run, edits, document
        self._building = building
        self._things = document.saved.things
        self._things_key: object = None
        self._job: Future[None] | None = None
        self._waited: float = WARNING_SECONDS
        self._since_warning: float = WARNING_SECONDS
        self._offered = document.path  # what the main menu would continue with

    @property
    def path(self) -> Path | None:
        return self._document.path

    def advance(self, seconds: float) -> None:
        self._waited += seconds
        self._since_warning += seconds
        if self._job and self._job.done():
            if (error := self._job.exception()) and self._since_warning > WARNING_SECONDS:
                self._since_warning = 0.0
                self._shell.tell(str(error))
            self._job = None
            self._offer_to_continue()
        if self._job is None and self._waited > SAVE_SECONDS:
            self._waited = 0.0
            if now := self._changes():
                self._job = self._shell.jobs.submit(self._document.save, now)

    def autosave_now(self) -> None:
        if self._job:
            wait([self._job])
        if now := self._changes():
            self._document.save(now)
        self._offer_to_continue()

    def save(self, then: Callable[[], Next]) -> Next:
        self.autosave_now()
        self._shell.tell(f"A land saves as you play, in {self._document.path}")
        return then()

    def before_leaving(self, leave: Callable[[], Next]) -> Next:
        try:
            self.autosave_now()
        except CannotSaveError as error:
            choices = [Choice("Stay", lambda: Go.BACK), Choice("Leave without saving", leave)]
            return Over(Choices("This land is not saved", str(error), choices))
        return leave()

    def choices(self, building: bool) -> list[Choice]:
        return self.tool_choices() if self._run.builder.selection else []

    def tool_choices(self) -> list[Choice]:
        return [Choice("Save the box", self._ask_to_export)]

    def _ask_to_export(self) -> Next:
        world, document = selection_as_world(self._run), WorldDocument()

        def write(name: str, then: Callable[[], Next]) -> Next:
            self._shell.tell(f"Saved {document.save(world, name)}")
            return then()

        return ask_for_name(document, f"From {self._run.scene.name}", write, lambda: None)

    def _changes(self) -> LandSave | None:
        """The land as it is, unless that is saved already."""
        run, saved = self._run, self._document.saved
        scene, mover = run.scene, run.player.mover
        key = (
            scene.entities,
            [(live.id, live.at.tobytes(), live.frame.tobytes()) for live in run.bodies.live.values()],
        )
        if key != self._things_key:
            self._things_key = key
            self._things = Things(run.bodies.as_they_are(), scene.entities)
        visit = Visit(
            Stance.of(run.player.body_pose, mover.walking, mover.noclip),
            Stance.of(Pose(starting_eye(scene), scene.facing), scene.walk),
            scene.hour or 0.0,
        )
        same_blocks = self._edits.keys() == saved.edits.keys() and all(
            edits is saved.edits[key] for key, edits in self._edits.items()
        )
        now = self._with_more(LandSave(saved.heading, visit, self._things, dict(self._edits)))
        same_journey = (now.journey, len(now.pictures)) == (saved.journey, len(saved.pictures))
        return (
            None
            if same_blocks and same_journey and visit == saved.visit and self._things is saved.things
            else now
        )

    def _with_more(self, save: LandSave) -> LandSave:
        """An expedition adds its journey."""
        return save

    def _offer_to_continue(self) -> None:
        if self._offered != self._document.path:
            self._offered = self._document.path
            save_last_played(self._shell.progress, Game.SANDBOX, self._offered, self._building)
