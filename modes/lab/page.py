"""What the lab's screen asks of each of its pages."""

from enum import Enum, auto

from game.ui.frame import Ui
from modes.lab.exports import Export
from modes.lab.layout import LabLayout
from modes.lab.viewports import Viewports
from modes.screen import Next


class Tab(Enum):
    SHAPES = auto()
    TOUR = auto()
    MATCH = auto()
    CUBE = auto()
    NET = auto()
    RAYS = auto()
    GALLERY = auto()  # it has no place in the row of tabs, and opens from SHAPES


TAB_LABELS = {
    Tab.SHAPES: "Shapes",
    Tab.TOUR: "Tour",
    Tab.MATCH: "Match",
    Tab.CUBE: "Cube",
    Tab.NET: "Net",
    Tab.RAYS: "Rays",
    Tab.GALLERY: "Other shapes",
}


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

    def exports(self) -> list[Export]:
        """What can be taken away from the page as it is now. The first of each kind is offered first."""
        raise NotImplementedError

    def control(self, ui: Ui, layout: LabLayout) -> "Next | LabPage | Tab":
        """Draw the widgets and act on them. It may lead to a screen, to a page, or to a tab."""
        raise NotImplementedError

    def draw(self, ui: Ui, layout: LabLayout, viewports: Viewports) -> None:
        raise NotImplementedError
