"""The journal's pictures. Each is cut from the player's own view, at the moment of the discovery."""

import io
from collections.abc import Mapping

from PIL import Image, ImageDraw

from game.expedition.context import Subject
from game.space.frames import FORWARD, Pose
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.roam.looks.labels import project

PIXELS = 384
MARGIN = 1.5  # round a subject, as a factor on its size
LEAST_SHARE = 0.2  # of the view's height
CORNER_SHARE = 0.06


class Photos:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = dict(files)  # JPEG

    def take(self, ui: Ui, subject: Subject, pose: Pose, lens: float, tick: float) -> None:
        at = subject.at + subject.creature.place(tick) if subject.creature else subject.at
        view = ui.canvas.picture_beneath()
        scale = view.width / ui.area.width
        x, y = (scale * part for part in project(ui, pose, lens, at) or ui.area.centre)
        side = MARGIN * view.width * lens * subject.radius / max(pose.to_view(at)[FORWARD], 0.1)
        side = min(max(side, LEAST_SHARE * view.height), *view.size)
        left = min(max(x - side / 2, 0), view.width - side)
        top = min(max(y - side / 2, 0), view.height - side)
        data = io.BytesIO()
        view.resize((PIXELS, PIXELS), box=(left, top, left + side, top + side)).save(data, "JPEG", quality=85)
        self.files[subject.key] = data.getvalue()

    def draw(self, ui: Ui, rect: Rect, key: str) -> bool:
        """Returns whether there is one."""
        if file := self.files.get(key):
            ui.canvas.sprite(rect, file, lambda side: _rounded(file, side))
        return bool(file)


def _rounded(file: bytes, side: int) -> Image.Image:
    try:
        picture = Image.open(io.BytesIO(file), formats=["JPEG"]).convert("RGB").resize((side, side))
    except (OSError, Image.DecompressionBombError):  # a friend's save may hold anything
        picture = Image.new("RGB", (side, side))
    mask = Image.new("L", (2 * side, 2 * side))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 2 * side - 1, 2 * side - 1), 2 * side * CORNER_SHARE, 255)
    picture.putalpha(mask.reduce(2))
    return picture
