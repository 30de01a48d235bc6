"""The settings screen. Each change takes effect and is saved as it is made."""

from typing import Any, NamedTuple, get_args

from game.storage.settings import MAX_NAME_LENGTH, QualitySetting, limits
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.screen import Go, Next, Screen, Shell

QUALITIES = get_args(QualitySetting)


class Row(NamedTuple):
    name: str
    label: str
    note: str
    step: float = 0  # for a slider
    shown: str = "{:.0%}"


PAGES = {
    "Picture": (
        Row("fov", "Field of view", "How wide you see in free roam.", 5, "{:.0f}°"),
        Row(
            "quality",
            "Quality",
            "Auto picks the best that stays smooth. High adds anti-aliasing and sharp shadows.",
        ),
        Row("fullscreen", "Fullscreen", "Fill the whole screen."),
        Row(
            "vsync",
            "Vsync",
            "Limits the frame rate at once. The driver's own sync follows at the next start.",
        ),
        Row("ui_scale", "UI scale", "The size of text and panels.", 0.05),
        Row("colour_blind", "Colour-blind palette", "Orange, grey, blue and purple for x, y, z and w."),
        Row("reduced_motion", "Reduced motion", "Turns happen at once, and the menu stands still."),
    ),
    "Controls and sound": (
        Row("sensitivity", "Sensitivity", "How fast the mouse, the arrows and the stick look round.", 0.1),
        Row("invert", "Invert looking", "Pushing up looks down."),
        Row("speed", "Speed", "How fast you fly and walk.", 0.1),
        Row(
            "toggle_instead_of_hold",
            "Toggle instead of hold",
            "Press once to look into w, and again to stop.",
        ),
        Row("gamepad", "Gamepad", "Off, the game ignores every gamepad."),
        Row("volume", "Volume", "All sounds.", 0.05),
        Row("player", "Your name", "It goes on your replays and on what you hand in."),
    ),
    "Aids": (
        Row("compass", "Compass", "Keep it up: the eight directions, and your slice's tilt."),
        Row("gauge", "Gauge", "Your place along the hidden direction, and what else lies along it."),
        Row("door_markers", "Door markers", "Signs for the doors that lie outside your slice."),
        Row("side_views", "Side views", "Keep them up: the views toward kata and ana."),
        Row("bumps", "Bumps", "A sign when something stops you along w."),
        Row("room_names", "Room name and clock", "Where you are, and how far you have come."),
        Row("minimap", "Minimap", "The rooms of a maze that are near you."),
        Row("landmarks", "Friezes", "A band round each room, which lights up once you have been there."),
        Row("grid_lines", "Grid lines", "Edges and a hint of the directions' colours on every material."),
        Row("key_hints", "Key hints", "A prompt for each key, until you have used it."),
    ),
}


class SettingsPage(Screen):
    def __init__(self, shell: Shell) -> None:
        self._settings = shell.settings
        self._tab = self._page = 0
        self._scale: float | None = None

    def frame(self, ui: Ui) -> Next:
        top, body = widgets.dialog(ui, 680, 552, "Settings").split_top(38, 12)
        bottom, body = body.split_bottom(36)
        note, body = body.split_bottom(22)
        if (tab := widgets.tabs(ui, top, list(PAGES), self._tab)) != self._tab:
            self._tab = tab
            self._page = 0
        rows, self._page = widgets.paged(
            ui, body, bottom.place(170, 36), [*PAGES.values()][tab], self._page, 41
        )
        for row, rect in rows:
            before = getattr(self._settings.values, row.name)
            if (after := self._edit(ui, row, rect, before)) != before:
                self._settings.change(row.name, after)
            if ui.focus == row.label:
                ui.canvas.text(row.note, (note.x + 2, note.centre[1]), theme.SMALL, theme.MUTED)
        if widgets.button(ui, bottom.place(120, 36, 0), "Back"):
            return Go.BACK
        return Go.KEYS if widgets.button(ui, bottom.place(160, 36, 1), "Change keys") else None

    def _edit(self, ui: Ui, row: Row, rect: Rect, value: Any) -> Any:
        if isinstance(value, bool):
            return widgets.toggle(ui, rect, row.label, value)
        if row.name == "player":
            return widgets.text_field(ui, rect, row.label, value, MAX_NAME_LENGTH, share=0.55)
        if isinstance(value, str):
            return QUALITIES[
                widgets.stepper(ui, rect, row.label, [q.title() for q in QUALITIES], QUALITIES.index(value))
            ]
        if row.name != "ui_scale":
            return widgets.slider(
                ui, rect, row.label, value, (*limits(row.name), row.step), row.shown.format(value)
            )
        # Rescaling in mid-drag would move the slider from under the pointer, so wait for the release.
        wanted = self._scale or value
        wanted = widgets.slider(
            ui, rect, row.label, wanted, (*limits(row.name), row.step), row.shown.format(wanted)
        )
        self._scale = wanted if ui.mouse_down else None
        return value if ui.mouse_down else wanted
