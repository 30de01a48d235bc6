"""The game's window on the desktop: its size, its title, and fullscreen."""

import sys
import tempfile
from pathlib import Path

from panda3d.core import Filename, WindowProperties
from PIL import Image

from game.engine.display import Display
from game.engine.fullscreen import fullscreen_for

DEFAULT_SIZE = (1280, 720)
MIN_SIZE = (320, 240)
SCREEN_FRACTION = 2 / 3  # of a large screen, which makes the usual size on one of 1920x1080
DESKTOP_BARS_PIXELS = 88  # pixels of height for a title bar and a task bar
CENTRED = (-2, -2)  # Panda3D's code for it

Size = tuple[int, int]


def fitting_size(screen: Size, remembered: Size | None, zoom: float = 1) -> Size:
    """The remembered size, or else one that suits the screen and its zoom; shrunk if there is no room."""
    width, height = remembered or DEFAULT_SIZE
    if not all(screen):  # unknown
        return width, height
    wanted = 1 if remembered else max(zoom, SCREEN_FRACTION * min(screen[0] / width, screen[1] / height))
    scale = min(wanted, screen[0] / width, (screen[1] - zoom * DESKTOP_BARS_PIXELS) / height)
    return max(round(scale * width), MIN_SIZE[0]), max(round(scale * height), MIN_SIZE[1])


class DesktopWindow:
    def __init__(self, display: Display, remembered: Size | None) -> None:
        self._display, self._window = display, display.surface
        self._fullscreen = fullscreen_for(self._window)
        screen = self._window.pipe.get_display_width(), self._window.pipe.get_display_height()
        # Sizes are in physical pixels, except on macOS, which does its own zooming.
        zoom = 1 if sys.platform == "darwin" else max(1, self._window.pipe.get_display_zoom())
        self._size = self._first_size = fitting_size(screen, remembered, zoom)
        self._origin: Size = CENTRED
        if self._size != display.size:
            self._window.request_properties(WindowProperties(size=self._size, origin=CENTRED))

    @property
    def chosen_size(self) -> Size | None:
        """The size that the player has given the window since it opened, if any. Fullscreen is not one."""
        size = self._size if self._fullscreen.active else self._display.size
        return None if size == self._first_size else size

    def set_fullscreen(self, fullscreen: bool) -> None:
        if fullscreen == self._fullscreen.active:
            return
        if fullscreen:
            self._size = self._display.size
            self._origin = tuple(self._window.get_properties().origin)
            self._fullscreen.enter()
        else:
            self._fullscreen.leave(self._size, self._origin)

    def set_title_and_icon(self, title: str, icon: Image.Image) -> None:
        """Set the title and the icon. Panda3D takes an icon only as a file."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "icon.ico")
            icon.save(path, sizes=[icon.size], bitmap_format="bmp")
            file = Filename.from_os_specific(str(path))
            self._window.request_properties(WindowProperties(title=title, icon_filename=file))
            self._display.draw(surface=False)
