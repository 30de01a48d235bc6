"""The player's results, a row for each level, chamber and maze, with what proves each win."""

import datetime
from collections.abc import Callable, Iterable
from typing import Annotated, NamedTuple

import msgspec
from msgspec.structs import replace

from game.formats import world_file
from game.puzzle.codes import write_code
from game.puzzle.level import Level
from game.puzzle.solver import true_par
from game.roam.mazes.ladder import LADDER
from game.storage import chambers, runs, wins
from game.storage.chambers import ChamberFile
from game.storage.files import read_limited, read_or_error
from game.storage.maze_files import MazeHeading
from game.storage.packs import (
    Kind,
    Pack,
    PackFile,
    campaign,
    lesson,
    own_levels,
    own_pack_folders,
    read_pack_or_error,
)
from game.storage.progress import Progress
from game.storage.puzzles import Results
from game.storage.scenes import SceneSource, read_scene_source
from game.world.maze import MazeRecipe

COLUMNS = (
    "pack",
    "level",
    "solved",
    "turns",
    "par",
    "steps",
    "hints",
    "stars",
    "date",
    "kind",
    "seconds",
    "help",
)

Count = Annotated[int, msgspec.Meta(ge=0)]
Report = Callable[[float], None]


class LevelProof(msgspec.Struct, frozen=True, tag="level", tag_field="of"):
    code: str
    moves: str


class RunProof(msgspec.Struct, frozen=True, omit_defaults=True, tag="run", tag_field="of"):
    """The moves, and where they were made. With no place, it is one of the game's own chambers."""

    moves: bytes
    chamber: SceneSource | None = None
    world: bytes | None = None  # a world file
    recipe: MazeRecipe | None = None


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    pack: str
    level: str
    kind: Kind
    key: str  # names what was played, whatever its file is called
    solved: bool = False
    turns: Count | None = None
    par: Count | None = None
    steps: Count | None = None
    hints: Count | None = None
    stars: Count | None = None
    date: datetime.date | None = None
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e9)] | None = None
    aids: tuple[str, ...] = ()
    proof: LevelProof | RunProof | None = None
    seal: str = ""  # in a hand-in

    def cells(self) -> tuple[object, ...]:
        """In the order of `COLUMNS`."""
        solved = "yes" if self.solved else "no"
        score = self.turns, self.par, self.steps, self.hints, self.stars
        return self.pack, self.level, solved, *score, self.date, self.kind, self.seconds, " ".join(self.aids)


class Gathered(NamedTuple):
    results: list[Result]
    left_out: list[str]  # a sentence for each file that has no row


def pack_results(progress: Progress, pack: Pack, report: Report = lambda _: None) -> Gathered:
    return _gather(progress, [pack], report)


def all_results(progress: Progress, report: Report = lambda _: None) -> Gathered:
    """The game's puzzles and the player's packs; then the chambers, the lesson and the mazes."""
    packs = [*campaign(), own_levels(), *map(read_pack_or_error, own_pack_folders())]
    packs.append(read_pack_or_error(chambers.chambers_folder()).titled(chambers.game_chambers().title))
    if chambers.own_folder().exists():
        packs.append(read_pack_or_error(chambers.own_folder()).titled("Your chambers"))
    gathered = _gather(progress, [*packs, lesson()], report)
    gathered.results.extend(
        _maze_result(progress, recipe) for recipe in dict.fromkeys([*LADDER, *runs.won_mazes(progress)])
    )
    return gathered


def key_of(file: PackFile) -> str:
    """The key under which a file's wins are stored. The file must have no mistake."""
    match file.contents:
        case Level() as level:
            return level.key
        case MazeHeading() as maze:
            return maze.key
    return ChamberFile(file.path).key


def is_won(progress: Progress, file: PackFile) -> bool:
    if file.error:
        return False
    if file.level:
        return Results(progress).solved(file.level.key)
    if file.kind is Kind.MAZE:
        return wins.read_win(progress, key_of(file)) is not None
    return chambers.result_of(progress, ChamberFile(file.path)).won


def _gather(progress: Progress, packs: Iterable[Pack], report: Report) -> Gathered:
    packs = list(packs)
    files = [(pack, file) for pack in packs for file in pack.files]
    gathered = Gathered([], [pack.error for pack in packs if pack.error])
    chambers.migrate_results(
        progress, [ChamberFile(file.path) for _, file in files if file.kind is Kind.CHAMBER]
    )
    for number, (pack, file) in enumerate(files):
        report(number / len(files))
        if file.can_be_won:
            gathered.results.append(_file_result(progress, pack, file))
        else:
            gathered.left_out.append(file.error or f"{file.path}: it has no prize, so nobody can win it.")
    return gathered


def _file_result(progress: Progress, pack: Pack, file: PackFile) -> Result:
    row = Result(pack.title, file.name, file.kind, key_of(file))
    if level := file.level:
        par = level.par if pack in campaign() else true_par(level.stage, level.par)
        return _with_record(replace(row, par=par), Results(progress), level)
    win = wins.read_win(progress, row.key)
    if win is None:
        return replace(row, solved=is_won(progress, file))
    if file.kind is Kind.MAZE:
        return _with_win(row, win, RunProof(win.moves, world=read_limited(file.path, world_file.MAX_BYTES)))
    if ChamberFile(file.path).is_shipped:
        return _with_win(row, win, RunProof(win.moves))
    source = read_or_error(read_scene_source, file.path)[0]  # an .off file that it names may have gone
    return _with_win(row, win, RunProof(win.moves, chamber=source) if source else None)


def _with_record(row: Result, saved: Results, level: Level) -> Result:
    win = saved.record(level)
    if win is None:
        return replace(row, hints=saved.attempt(level)[1], stars=0)
    turns, steps = win.score
    proof = LevelProof(write_code(Level(level.stage, par=row.par)), win.moves)
    won = replace(row, solved=True, turns=turns, steps=steps, stars=win.stars, date=win.day)
    return replace(won, hints=win.hints_used, proof=proof)


def _with_win(row: Result, win: wins.Win, proof: RunProof | None) -> Result:
    won = replace(row, solved=True, hints=win.hints, date=win.day, seconds=round(win.seconds, 2))
    return replace(won, aids=win.aids, proof=proof if win.moves else None)


def _maze_result(progress: Progress, recipe: MazeRecipe) -> Result:
    """A best time from a release that kept no moves gives way to a fair win, but not to an aided one."""
    row = Result("Mazes", f"Maze {recipe}", Kind.MAZE, runs.recipe_name(recipe))
    win, best = runs.best_win(progress, recipe), runs.best_time(progress, recipe)
    if win and not (win.aids and best):
        return _with_win(row, win, RunProof(win.moves, recipe=recipe))
    return replace(row, solved=True, date=best.day, seconds=round(best.seconds, 2)) if best else row
