"""What is heard is higher toward ana and lower toward kata, and is always shown too."""

import math

import numpy as np

from game.engine.audio import Audio
from game.expedition.context import Voice
from game.roam.snapshot import Snapshot
from game.space.axes import Axis, Face
from game.space.frames import ANA, Pose
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.roam.hud.pointers import screen_place, side_name

SHOWN_SECONDS = 2.9
MAX_SHOWN = 2
IN_SLICE_CELLS = 0.8
FULL_SHIFT_CELLS = 8.0  # from the slice, at which the pitch has moved by a fifth
LOUD_CELLS = 6.0


def pitch_factor(offset: float) -> float:
    """The factor on the pitch of a sound that is so many cells toward ana."""
    return float(1.5 ** min(max(offset / FULL_SHIFT_CELLS, -1), 1))


class Hearing:
    def __init__(self, audio: Audio) -> None:
        self._audio = audio
        self._heard: dict[Voice, float] = {}  # when

    def hear(self, voice: Voice, pose: Pose, seconds: float) -> None:
        seen = pose.to_view(voice.at)
        volume = min(1.0, 0.25 + LOUD_CELLS / max(float(np.linalg.norm(seen)), 1))
        self._forget(seconds)
        others = {each: when for each, when in self._heard.items() if each.reach != voice.reach}
        if len(others) >= MAX_SHOWN and not (voice.guides or math.isinf(voice.reach)):
            return  # there is no room to show it
        self._heard = others | {voice: seconds}
        self._audio.sing(voice.notes, pitch_factor(seen[ANA]), volume)

    def draw(self, ui: Ui, snapshot: Snapshot, lens: float, taken: list[Rect], unshown: str) -> None:
        """A voice of the name `unshown` has signs of its own."""
        self._forget(snapshot.seconds)
        for voice, when in self._heard.items():
            if voice.name == unshown:
                continue
            age = snapshot.seconds - when
            seen = np.zeros(4) if math.isinf(voice.reach) else snapshot.pose.to_view(voice.at)
            (x, y), outward = screen_place(ui.area, seen, lens)
            side = 0 if abs(seen[ANA]) < IN_SLICE_CELLS else np.sign(seen[ANA])
            text = (
                f"{voice.name}, {abs(seen[ANA]):.0f} {side_name(side)}"
                if side and voice.guides
                else voice.name
            )
            opacity = min(1.0, max(0.0, (SHOWN_SECONDS - age) / 0.5)) * (1 if voice.guides else 0.8)
            _draw_sign(ui, (x, y - 14 - 5 * age), text, side, outward, opacity, taken)

    def _forget(self, seconds: float) -> None:
        self._heard = {voice: when for voice, when in self._heard.items() if seconds - when < SHOWN_SECONDS}


def _draw_sign(
    ui: Ui, at: Point, text: str, side: int, outward: Point | None, opacity: float, taken: list[Rect]
) -> None:
    """A note of music and a name, with an arrow if it is out of view, or else the mark of ana or kata."""
    canvas, ink = ui.canvas, theme.TEXT.faded(opacity)
    card = Rect(*at, 0, 0).place(canvas.width(text, theme.SMALL) + (54 if outward or side else 34), 24)
    card = card._replace(x=min(max(card.x, 4), ui.area.right - card.width - 4))
    while any(map(card.overlaps, taken)):
        card = card._replace(y=card.y + card.height + 2)
    taken.append(card)
    x, y = card.x + 13, card.centre[1]
    canvas.box(card, theme.NIGHT.faded(0.55 * opacity), 12)
    canvas.circle((x, y + 4), 3.2, ink)
    canvas.path([(x + 2.5, y + 4), (x + 2.5, y - 7), (x + 7, y - 4)], ink, 1.5)
    canvas.text(text, (x + 13, y), theme.SMALL, ink)
    if outward:
        icons.arrow(canvas, (card.right - 15, y), outward, 6, ink)
    elif side:
        colour = ui.palette.faces[Face.of(Axis.W, side)].toward(theme.TEXT, 0.3)
        icons.ana_kata_mark(canvas, (card.right - 15, y), side, 5, colour.faded(opacity))
