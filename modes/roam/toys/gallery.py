"""Visiting a room of the gallery."""

from game.controls.actions import Action
from game.roam.gallery import EXHIBITS
from game.roam.run import Run
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint
from game.ui.messages import Message
from modes.roam.activity import Activity
from modes.roam.hud.key_hints import ALONG_W, FACE_W, MOVE


class GalleryActivity(Activity):
    has_shelf = False
    w_speed = 0.2  # slow enough to watch things change
    hints = (MOVE, ALONG_W, FACE_W, KeyHint((Action.HINT,), "next room"), KeyHint((Action.FLARE,), "flare"))

    def __init__(self, number: int) -> None:
        self._number, self._exhibit = number, EXHIBITS[number]
        super().__init__(f"{number + 1} of {len(EXHIBITS)} · {self._exhibit.title}", self._exhibit.make_world)

    def status(self, run: Run) -> Message:
        return Message(self.title, self._exhibit.says(run.pose))

    def advance(self, ui: Ui, run: Run) -> Activity | None:
        return self.others()["Next room"] if ui.pressed(Action.HINT) else None

    def others(self) -> dict[str, Activity]:
        directions = {"Next room": 1, "Previous room": -1}
        return {
            label: GalleryActivity((self._number + direction) % len(EXHIBITS))
            for label, direction in directions.items()
        }
