"""The tiles of the level list: a level with its picture, stars and best result, or a pack."""

from dataclasses import dataclass
from typing import NamedTuple

from game.puzzle.level import Level
from game.puzzle.moves import counted
from game.puzzle.stars import STARS, Record
from game.storage.packs import Kind, Pack, PackFile
from game.storage.puzzles import Results
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.puzzle.hud import TRANSLUCENT_WHITE, draw_stars

CAPTION_HEIGHT = 48
RESULT_HEIGHT = 24
CHAMBER_EMBLEM = ((-2.5, 2), (-1.7, 2), (-1.7, -1), (-0.9, -2), (0.9, -2), (1.7, -1), (1.7, 2), (2.5, 2))
MAZE_EMBLEM = ((-1, 2), (2, 2), (2, -2), (-2, -2), (-2, 1), (1, 1), (1, -1), (-1, -1), (-1, 0))


@dataclass(frozen=True)
class Tile:
    name: str
    level: Level | None  # None for a file with a mistake
    record: Record | None = None


class StarTally(NamedTuple):
    earned: int
    possible: int

    @classmethod
    def of(cls, pack: Pack, results: Results) -> "StarTally":
        records = [results.record(level) for level in pack.levels]
        return cls(sum(record.stars for record in records if record), STARS * len(records))


def draw_tally(ui: Ui, end: Point, tally: StarTally, size: float = theme.SMALL - 1) -> None:
    """Stars earned and possible, up to the point `end`."""
    x, y = end
    colour = theme.ACCENT if tally.earned else theme.FAINT
    ui.canvas.text(f"{tally.earned}/{tally.possible}", (x - 1.3 * size, y), size, theme.MUTED, align=1)
    icons.star(ui.canvas, (x - size / 2, y), size / 2, colour, bool(tally.earned))


def picture_room(rect: Rect) -> Rect:
    return rect.split_bottom(CAPTION_HEIGHT + RESULT_HEIGHT, 0)[1].inset(10, 6)


def draw_tile(ui: Ui, rect: Rect, name: str, tile: Tile) -> tuple[bool, bool]:
    """Whether the player chose to play it, and whether to watch their best attempt."""
    level = tile.level
    record = tile.record
    result, face = rect.split_bottom(RESULT_HEIGHT, 3)
    chosen, (x, y) = _face(ui, face, name, tile.name)
    if level is None:
        ui.canvas.text("Has a mistake", (x, y), theme.SMALL, theme.BAD, fit=face.width - 16)
        return chosen, False
    if level.par is not None:
        ui.canvas.text(f"par {level.par}", (x, y), theme.SMALL, theme.MUTED, fit=face.width - 64)
    draw_stars(ui, (face.right - 30, y), record.stars if record else 0, 6)
    return chosen, record is not None and _best_attempt(ui, result, f"Watch {name}", record)


def draw_place_tile(ui: Ui, rect: Rect, name: str, file: PackFile, won: bool) -> bool:
    """A chamber or a maze, which is played in first person."""
    face = rect.split_bottom(RESULT_HEIGHT, 3)[1]
    chosen, (x, y) = _face(ui, face, name, file.name)
    kind = file.kind.capitalize() if file.can_be_won else "Scene"
    ui.canvas.text(kind, (x, y), theme.SMALL, theme.MUTED)
    if won:
        ui.canvas.text("Won", (face.right - 10, y), theme.SMALL, theme.GOOD, align=1, bold=True)
    return chosen


def draw_emblem(ui: Ui, room: Rect, kind: Kind) -> None:
    """For a chamber or a maze that has no picture: a gem under an arch, or at the end of a winding way."""
    x, y = room.centre
    unit = min(room.width, room.height) / 7
    way = MAZE_EMBLEM if kind is Kind.MAZE else CHAMBER_EMBLEM
    ui.canvas.path([(x + across * unit, y + down * unit) for across, down in way], theme.MUTED, unit / 4)
    icons.star(ui.canvas, (x, y), 0.6 * unit, theme.ACCENT)


def draw_pack_tile(ui: Ui, rect: Rect, name: str, pack: Pack, tally: StarTally) -> bool:
    result, face = rect.split_bottom(RESULT_HEIGHT, 3)
    for depth in (1, 2):  # the edges of more tiles, in a pile under this one
        edge = Rect(result.x + 8 * depth, result.y + 7 * (depth - 1), result.width - 16 * depth, 4)
        ui.canvas.box(edge, TRANSLUCENT_WHITE.faded(1.6 / depth), 2)
    chosen, (x, y) = _face(ui, face, name, pack.title)
    words, colour = ("Has a mistake", theme.BAD) if pack.errors else (counted(len(pack.files), "level"), None)
    ui.canvas.text(words, (x, y), theme.SMALL, colour or theme.MUTED, fit=face.width - 16)
    draw_tally(ui, (face.right - 10, face.y + 15), tally)
    return chosen


def _face(ui: Ui, face: Rect, name: str, title: str) -> tuple[bool, Point]:
    """Whether it was chosen, and where the line under its title begins."""
    touch = ui.interact(name, face)
    ui.canvas.box(face, TRANSLUCENT_WHITE.faded(1 if touch.lit else 0.5), theme.RADIUS)
    if touch.lit:
        ui.canvas.box(face, theme.ACCENT, theme.RADIUS, stroke=2)
    x = face.x + 10
    ui.canvas.text(title, (x, face.bottom - 35), theme.SMALL + 1, bold=True, fit=face.width - 16)
    return touch.chosen, (x, face.bottom - 15)


def _best_attempt(ui: Ui, strip: Rect, name: str, record: Record) -> bool:
    touch = ui.interact(name, strip)
    x = strip.x + 10
    y = strip.centre[1]
    ui.canvas.box(strip, theme.HOVER if touch.lit else theme.PANEL.faded(0.5), 8)
    if touch.lit:
        ui.canvas.box(strip, theme.ACCENT, 8, stroke=2)
    icons.play(ui.canvas, (x + 2, y), 4, theme.ACCENT)
    label = "Watch your best" if touch.lit else str(record.score)
    ui.canvas.text(label, (x + 11, y), theme.SMALL - 1, theme.MUTED, fit=strip.width - 24)
    return touch.chosen
