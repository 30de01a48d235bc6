"""A pack's page of the level list. The player's own folder is one too, with its subfolders as tiles."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from game.puzzle.moves import parse_moves
from game.puzzle.stage import Stage
from game.storage.files import FileWatch
from game.storage.packs import Pack, PackFile, read_pack_or_error
from game.storage.puzzles import Results
from game.storage.results import is_won
from game.ui import theme
from game.ui.frame import Ui
from game.ui.pictures import Pictures
from game.ui.rect import Rect
from modes.puzzle.entry import entry_in
from modes.puzzle.play import Playing
from modes.puzzle.tile_grid import EXTRAS_GAP, TileGrid, tile_grid
from modes.puzzle.tiles import (
    StarTally,
    Tile,
    draw_emblem,
    draw_pack_tile,
    draw_place_tile,
    draw_tile,
    picture_room,
)
from modes.puzzle.watch import Watching
from modes.screen import InPack, Next, Screen, Shell

T = TypeVar("T")


class PackPage:
    """Files and folders are read when their tiles are first shown."""

    def __init__(
        self, shell: Shell, screen: Screen, photos: Pictures, pack: Pack, folders: Sequence[Path] = ()
    ) -> None:
        self.pack = pack
        self.pictures: list[tuple[Stage, Rect]] = []
        self._shell = shell
        self._screen = screen
        self._photos = photos
        self._won: dict[PackFile, bool] = {}
        self._results = Results(shell.progress)
        self._main: list[Path | PackFile] = [*folders, *(file for file in pack.files if not file.extra)]
        self._extra = [file for file in pack.files if file.extra]
        self._tiles: dict[PackFile, Tile] = {}
        self._packs: dict[Path, tuple[Pack, StarTally]] = {}
        self._watches = [FileWatch(path) for path in (pack.folder, pack.folder / "title.txt")]

    @property
    def empty(self) -> bool:
        return not (self._main or self._extra)

    def changed(self) -> bool:
        """Whether the folder, or anything shown from it, has been saved since."""
        return any(watch.changed() for watch in self._watches)

    def grid(self, room: Rect) -> TileGrid:
        return tile_grid(room, len(self._main), len(self._extra))

    def draw(self, ui: Ui, grid: TileGrid, sheet: int) -> "Next | Path":
        """Returns where the player chose to go, or the folder that they chose to open."""
        self.pictures = []
        answers: list[Next | Path] = []
        for number, (item, cell) in enumerate(_on_sheet(self._main, grid.main, sheet), 1):
            if isinstance(item, Path):
                answers.append(self._folder(ui, cell, f"Pack {number}", item))
            else:
                answers.append(self._level(ui, cell, f"Level {number}", item))
        extras = _on_sheet(self._extra, grid.extra, sheet)
        if extras:
            _draw_divider(ui, grid.extra)
        for number, (file, cell) in enumerate(extras, 1):
            answers.append(self._level(ui, cell, f"Extra {number}", file))
        return next(filter(None, answers), None)

    def _level(self, ui: Ui, cell: Rect, name: str, file: PackFile) -> Next:
        if not (file.level or file.error):
            return self._place(ui, cell, name, file)
        if file not in self._tiles:
            self._watches.append(FileWatch(file.path))
            title = file.name if file.level else file.path.name
            self._tiles[file] = Tile(
                title, file.level, self._results.record(file.level) if file.level else None
            )
        tile = self._tiles[file]
        if tile.level:
            self.pictures.append((tile.level.stage, picture_room(cell)))
        play, watch = draw_tile(ui, cell, name, tile)
        if play and file.error:
            self._shell.tell(file.error)
        elif play:
            return Playing(self._shell, entry_in(self.pack, file))
        if watch and tile.record:
            moves = parse_moves(tile.record.moves)
            return Watching(self._shell, entry_in(self.pack, file), moves, self._screen, "Your best attempt")
        return None

    def _place(self, ui: Ui, cell: Rect, name: str, file: PackFile) -> Next:
        if file not in self._won:
            self._watches.append(FileWatch(file.path))
            self._won[file] = is_won(self._shell.progress, file)
        chosen = draw_place_tile(ui, cell, name, file, self._won[file])
        room = picture_room(cell).inset(-4, 0)
        if not self._photos.show(ui, file.path.with_suffix(".jpg"), room):
            draw_emblem(ui, room, file.kind)
        return InPack(self.pack.folder, file.path) if chosen else None

    def _folder(self, ui: Ui, cell: Rect, name: str, folder: Path) -> Path | None:
        if folder not in self._packs:
            self._watches.append(FileWatch(folder))
            pack = read_pack_or_error(folder)
            self._packs[folder] = pack, StarTally.of(pack, self._results)
        pack, tally = self._packs[folder]
        self.pictures += [(level.stage, picture_room(cell).split_top(18, 0)[1]) for level in pack.levels[:1]]
        return folder if draw_pack_tile(ui, cell, name, pack, tally) else None


def _on_sheet(items: Sequence[T], cells: list[Rect], sheet: int) -> list[tuple[T, Rect]]:
    return list(zip(items[sheet * len(cells) :], cells, strict=False))


def _draw_divider(ui: Ui, cells: list[Rect]) -> None:
    top = cells[0]
    x = cells[0].x - EXTRAS_GAP / 2
    ui.canvas.line((x, top.y - 18), (x, cells[-1].bottom), theme.FAINT, 1)
    ui.canvas.text("Optional, harder", (top.x, top.y - 11), theme.SMALL - 1, theme.ACCENT, fit=top.width)
