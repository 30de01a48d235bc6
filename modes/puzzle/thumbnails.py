"""Small pictures of levels, for the level list."""

from collections.abc import Sequence

from game.engine.display import Display
from game.puzzle.animation import pose
from game.puzzle.motion import Animator
from game.puzzle.stage import Stage
from game.render.palette import Palette
from game.render.stage.cards import Cards, CardTable
from game.render.stage.lens import Lens
from game.render.stage.slice_view import Dressing, draw_slice, extent
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.puzzle.skies import sky_for


class Thumbnails:
    def __init__(self, display: Display) -> None:
        self._table = CardTable(display)
        self._shown: object = None

    def show(self, ui: Ui, stages: Sequence[tuple[Stage, Rect]], look: str) -> None:
        """Call it every frame: it draws again only when something has changed."""
        wanted = (list(stages), look, ui.area, ui.canvas.scale, ui.palette)
        if wanted != self._shown:
            self._shown = wanted
            pictures = [_picture(stage, room, ui.palette) for stage, room in stages]
            self._table.show(pictures, ui.canvas.scale, sky_for(look))

    def close(self) -> None:
        self._table.close()


def _picture(stage: Stage, room: Rect, palette: Palette) -> Cards:
    moment = Animator(stage).moment
    lens = (Lens(0, 0) if stage.flat else Lens()).framing(extent(moment), room, 36)
    return draw_slice(lens, moment, pose(stage), Dressing(), palette)
