"""Pictures from files in a menu, and the button that is mostly a picture."""

from contextlib import suppress
from importlib import resources
from pathlib import Path

from PIL.Image import DecompressionBombError

from game.engine.display import Display
from game.engine.picture_view import PictureView
from game.errors import BadInputError
from game.storage.files import require_regular_file
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect

BORDER = 6
TITLE_HEIGHT = 30


def shipped_picture(folder: str, name: str) -> Path:
    return Path(str(resources.files("assets") / "pictures" / folder / f"{name}.jpg"))


class Pictures:
    """Image files on the screen.

    They lie over all else, so a screen hides them when it turns a page or lies beneath another.
    """

    def __init__(self, display: Display) -> None:
        self._display = display
        self._views: dict[Path, PictureView | None] = {}

    def show(self, ui: Ui, path: Path, rect: Rect) -> bool:
        """Returns whether there is such a picture. Nothing needs one."""
        if path not in self._views:
            self._views[path] = None
            with suppress(OSError, ValueError, BadInputError, DecompressionBombError):
                require_regular_file(path)
                self._views[path] = PictureView(self._display, path)
        if view := self._views[path]:
            view.show(ui.canvas.pixels(rect), (theme.RADIUS - BORDER / 2) * ui.canvas.scale)
        return view is not None

    def button(
        self, ui: Ui, rect: Rect, name: str, path: Path, title: str, text_height: float = 0, size: float = 16
    ) -> tuple[bool, Rect]:
        """A picture over its title. Returns whether it was chosen, and the room for text under the title."""
        chosen = widgets.blank_button(ui, name, rect).chosen
        foot, picture = rect.inset(BORDER).split_bottom(TITLE_HEIGHT + text_height, size - 14)
        if not self.show(ui, path, picture):
            ui.canvas.box(picture, theme.NIGHT, theme.RADIUS)
        head, text = foot.inset(6, 0).split_top(TITLE_HEIGHT, 0)
        ui.canvas.text(title, (head.x, head.centre[1]), size, bold=True, fit=head.width)
        return chosen, text

    def hide(self) -> None:
        for view in filter(None, self._views.values()):
            view.show(None)

    def close(self) -> None:
        for view in filter(None, self._views.values()):
            view.viewport.close()
        self._views.clear()
