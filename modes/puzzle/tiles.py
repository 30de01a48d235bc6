"""A level's tile in the level select: a picture of its first slice, its name, stars and best result."""

from dataclasses import dataclass

from game.puzzle.animation import pose
from game.puzzle.motion import Animator
from game.render.palette import Palette
from game.render.stage.cards import Cards
from game.render.stage.lens import Lens
from game.render.stage.slice_view import Dressing, draw_slice, extent
from game.storage.puzzles import Record
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.puzzle.entry import LevelEntry
from modes.puzzle.hud import GLASS, draw_stars

WORDS, RESULT = 54, 28


@dataclass(frozen=True)
class Tile:
    name: str
    entry: LevelEntry | None  # None for a file with a mistake
    record: Record | None = None
    mistake: str = ""


def picture(entry: LevelEntry, rect: Rect, palette: Palette) -> Cards:
    stage = entry.level.stage
    moment = Animator(stage).moment
    room = rect.split_bottom(WORDS + RESULT, 0)[1].inset(12, 9)
    lens = (Lens(0, 0) if stage.flat else Lens()).framing(extent(moment), room, 36)
    return draw_slice(lens, moment, pose(stage), Dressing(), palette)


def draw_tile(ui: Ui, rect: Rect, name: str, tile: Tile) -> tuple[bool, bool]:
    """Whether the player chose to play it, and whether to watch their best attempt."""
    canvas, entry, record = ui.canvas, tile.entry, tile.record
    result, face = rect.split_bottom(RESULT, 3)
    touch = ui.touch(name, face)
    canvas.box(face, GLASS.faded(1 if touch.lit else 0.5), theme.RADIUS)
    if touch.lit:
        canvas.box(face, theme.ACCENT, theme.RADIUS, stroke=2)
    words = face.inset(12, 0)
    canvas.text(tile.name, (words.x, face.bottom - 38), theme.SMALL + 1, bold=True, fit=words.width + 6)
    if entry is None:
        canvas.text("Has a mistake", (words.x, face.bottom - 17), theme.SMALL, theme.BAD)
        return touch.chosen, False
    if entry.level.par is not None:
        canvas.text(f"par {entry.level.par}", (words.x, face.bottom - 17), theme.SMALL, theme.MUTED, fit=60)
    draw_stars(ui, (words.right - 22, face.bottom - 17), record.stars if record else 0, 7)
    if record is None:
        return touch.chosen, False
    watch = ui.touch(f"Watch {name}", result)
    canvas.box(result, theme.HOVER if watch.lit else theme.PANEL.faded(0.5), 8)
    if watch.lit:
        canvas.box(result, theme.ACCENT, 8, stroke=2)
    x, y = result.x + 12, result.centre[1]
    icons.play(canvas, (x + 2, y), 4, theme.ACCENT)
    label = "Watch your best" if watch.lit else str(record.score)
    canvas.text(label, (x + 13, y), theme.SMALL - 1, theme.MUTED, fit=result.width - 28)
    return touch.chosen, watch.chosen
