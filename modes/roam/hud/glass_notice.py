"""The sheen and the words that tell the player that glass has stopped them."""

from game.render.section.materials import GLASSES, PAINTS
from game.roam.movement import Mover
from game.space.axes import Axis
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.collider import touches
from game.world.scene import Scene

GLASS_SECONDS = 1.2
PROBE_CELLS = 0.08


class GlassNotice:
    """Says that glass has stopped the player, since from close by a pane has no edges in view."""

    def __init__(self) -> None:
        self._seconds_left = 0.0
        self._kind = GLASSES[0]

    def draw(self, ui: Ui, scene: Scene, mover: Mover) -> list[Rect]:
        self._seconds_left -= ui.dt
        for ahead in (mover.eye + PROBE_CELLS * face.normal for face in mover.stopped if face.axis != Axis.Y):
            for kind in (kind for kind in GLASSES if touches(scene, mover.collider, ahead, kind)):
                self._seconds_left, self._kind = GLASS_SECONDS, kind
        if self._seconds_left <= 0:
            return []
        sheen = PAINTS[self._kind].faded(0.3 * self._seconds_left / GLASS_SECONDS)
        area = ui.area
        ui.canvas.box(area, sheen.faded(0.5))
        for across, width in ((0.2, 70), (0.28, 18), (0.75, 40)):
            x = area.width * across
            ui.canvas.line((x + 0.3 * area.height, -width), (x, area.height + width), sheen, width)
        widgets.panel(ui, card := area.place(196, 36, 0.5, 0.68))
        ui.canvas.text("Glass is in the way", card.centre, theme.BODY - 2, align=0.5)
        return [card]
