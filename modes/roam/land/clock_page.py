"""Setting the land's time of day, low on the screen so that the sky can be watched."""

from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.scene import Scene
from modes.screen import Go, Next, Screen

HOURS = {"Sunrise": 6.5, "Noon": 12.0, "Sunset": 17.5, "Midnight": 0.0}
STEP_HOURS = 0.25


class ClockPage(Screen):
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def frame(self, ui: Ui) -> Next:
        card: Rect = ui.area.inset(20).place(640, 2 * theme.ROW + 44, 0.5, 1)
        widgets.panel(ui, card)
        slider, buttons = card.inset(16).rows(2, theme.ROW, 12)
        hour = self._scene.hour or 0.0
        shown = f"{int(hour)}:{int(hour % 1 * 60):02}"
        self._scene.hour = widgets.slider(
            ui, slider, "Time of day", hour, (0, 24 - STEP_HOURS, STEP_HOURS), shown
        )
        *cells, last = buttons.columns(len(HOURS) + 1)
        for (label, hour), cell in zip(HOURS.items(), cells, strict=True):
            if widgets.button(ui, cell, label):
                self._scene.hour = hour
        return Go.RESUME if widgets.button(ui, last, "Done") else None
