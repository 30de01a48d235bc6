"""The one look: colours, type sizes and spacing, in layout units (pixels in a 1280x720 window)."""

from game.render.palette import GOAL, Colour

NIGHT = Colour.of("0b0d16")
PANEL = Colour.of("121524eb")
RAISED = Colour.of("262b45")
HOVER = Colour.of("3a4268")
SELECTION = Colour.of("3f63d6")
KEYCAP = Colour.of("b4c0ff42")
LINE = Colour.of("ffffff26")
TEXT = Colour.of("f3f1ec")
MUTED = Colour.of("aab0c8")
FAINT = Colour.of("6c7290")
ACCENT = GOAL
GOOD = Colour.of("8fe3b0")
BAD = Colour.of("ff8a80")

TITLE = 34
HEADING = 22
BODY = 17
SMALL = 14

GAP = 8
MARGIN = 20
ROW = 42
RADIUS = 10
LEADING = 1.4

# Every layout must hold in this many units, whatever the window and the UI scale.
MIN_WIDTH = 900
MIN_HEIGHT = 576
