"""What the lab's screen asks of each of its pages."""

from game.ui.frame import Ui
from modes.lab.layout import LabLayout
from modes.lab.viewports import Viewports
from modes.screen import Next


class LabPage:
    first_focus = ""
    refocus = False  # whether `first_focus` is to take the focus in the next frame, when its widget is there

    @property
    def moving(self) -> bool:
        raise NotImplementedError

    @property
    def sentence(self) -> str:
        raise NotImplementedError

    def reset(self) -> None:
        raise NotImplementedError

    def control(self, ui: Ui, layout: LabLayout) -> "Next | LabPage | str":
        """Draw the widgets and act on them. It may lead to a screen, to a page, or to a tab by its name."""
        raise NotImplementedError

    def draw(self, ui: Ui, layout: LabLayout, viewports: Viewports) -> None:
        raise NotImplementedError
