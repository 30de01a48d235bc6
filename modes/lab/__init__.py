"""The lab: shapes to turn and cut, a guided tour, a game, and how the picture is made."""

from game.lab.catalogue import specimen
from game.lab.specimens import LabShape
from game.storage.lab_record import record_visit
from modes.lab.page import Tab
from modes.lab.screen import Lab
from modes.screen import Screen, Shell


def lab(shell: Shell, shown: LabShape | None = None) -> Screen:
    """The lab, on the shape that was asked for. With none, the first visit opens on the tour."""
    first_visit = record_visit(shell.progress)
    return Lab(shell, shown or specimen("tesseract"), Tab.TOUR if first_visit and not shown else Tab.SHAPES)
