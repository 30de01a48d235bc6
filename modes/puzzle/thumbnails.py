"""Small pictures of levels, for the level list."""

from collections.abc import Sequence

from game.engine.display import Display
from game.puzzle.animation import pose
from game.puzzle.motion import AnimationFrame
from game.puzzle.stage import Stage
from game.render.stage.draw_options import DrawOptions
from game.render.stage.framing import Framing
from game.render.stage.scene import FIRST_SORT, StageScene
from game.render.stage.sky import StageSky
from game.render.stage.slice_view import draw_slice, extent
from game.render.stage.themes import theme_named
from game.ui.frame import Ui
from game.ui.rect import Rect

MAX_CELL_SIZE = 36


class Thumbnails:
    """The pictures on the tiles. Each has a scene of its own, whose viewport is its tile."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._sky = StageSky(display)
        self._scenes: list[StageScene] = []
        self._shown: object = None

    def show(self, ui: Ui, stages: Sequence[tuple[Stage, Rect]], look: str) -> None:
        """Call it every frame: it draws again only when something has changed."""
        options = DrawOptions(ui.palette, theme_named(look))
        self._sky.show(options.look, veil=0.7)
        wanted = (list(stages), look, ui.area, ui.canvas.scale, ui.palette)
        if wanted == self._shown:
            return
        self._shown = wanted
        while len(self._scenes) < len(stages):
            self._scenes.append(StageScene(self._display, FIRST_SORT, shadows=True))
        for scene, (stage, room) in zip(self._scenes, stages, strict=False):
            moment = AnimationFrame.still(stage)
            framing = (Framing(0, 0) if stage.flat else Framing()).fitting(
                extent(moment), room.inset(2), MAX_CELL_SIZE
            )
            drawing = draw_slice(framing, moment, pose(stage), options)
            scene.show(drawing, options.look, ui.canvas.pixels(room), ui.canvas.scale)
        for scene in self._scenes[len(stages) :]:
            scene.hide()

    def close(self) -> None:
        for scene in self._scenes:
            scene.close()
        self._sky.close()
