"""The level file: a TOML text that people type by hand."""

import hashlib
from dataclasses import dataclass
from typing import Annotated

import msgspec
import numpy as np
import tomlkit
from numpy.typing import NDArray

from game.errors import BadInputError, NewerFormatError
from game.puzzle.stage import SIZES, Stage, StageBlock, below
from game.space.axes import Axis, Cell
from game.toml_advice import parse_toml
from game.typed_text import name_character

FORMAT = 2
MAX_BYTES = 65_536  # a full stage of the largest size takes about 8,000
BOM = "\ufeff"
SYMBOLS = ".#o@cd"  # in the order of StageBlock
START, GOAL, GEM = "S", "G", "*"
FORMAT_2_SYMBOLS = "cd*"
CANONICAL_SYMBOLS = {
    typed: symbol for symbol in SYMBOLS + GEM + START + GOAL for typed in (symbol, symbol.swapcase())
}


@dataclass(frozen=True)
class Level:
    stage: Stage
    name: str = ""
    hint: str = ""
    par: int | None = None  # as the file states it; the solver has the last word
    clue: str = ""  # the first help that is given, when help is asked for

    @property
    def key(self) -> str:
        """Names the stage itself, so that records survive a renaming but not an edit to the blocks."""
        stage = self.stage
        places = repr((stage.player, stage.goal, stage.flat, *sorted(stage.gems))).encode()
        return hashlib.sha256(stage.blocks.tobytes() + places).hexdigest()[:16]


class _Fields(msgspec.Struct, forbid_unknown_fields=True):
    format: Annotated[int, msgspec.Meta(ge=1, le=FORMAT)]
    size: Annotated[int, msgspec.Meta(ge=SIZES[0], le=SIZES[-1])]
    layers: dict[str, object]
    name: str = ""
    hint: str = ""
    clue: str = ""
    par: Annotated[int, msgspec.Meta(ge=0)] | None = None
    flat: bool = False


KEYS = frozenset(_Fields.__struct_fields__)


def parse_level(text: str, source: object, finished: bool = True) -> Level:
    """The level in a text, which `source` names in errors. Unless `finished`, things may be in mid-air."""
    try:
        table = {key.lower(): value for key, value in parse_toml(text).items()}
    except BadInputError as error:
        raise BadInputError(f"{source}: {error}") from error
    if isinstance(found := table.get("format"), int) and found > FORMAT:
        raise NewerFormatError(source, found, FORMAT)
    try:
        fields = msgspec.convert(table, _Fields, strict=False)
        stage = _stage(_symbols(fields), fields, finished)
    except msgspec.ValidationError as error:
        raise BadInputError(
            f"{source}: {str(error).replace('$.', '')}. A level has format = 1 or {FORMAT}, a size from "
            f"{SIZES[0]} to {SIZES[-1]} and [layers], and may have name, hint, clue, par and flat."
        ) from error
    except BadInputError as error:
        raise BadInputError(f"{source}: {error}") from error
    name, hint, clue = (" ".join(words.split()) for words in (fields.name, fields.hint, fields.clue))
    return Level(stage, name, hint, fields.par, clue)


def _symbols(fields: _Fields) -> NDArray[np.str_]:
    """The character typed for each cell."""
    size = fields.size
    symbols = np.full((size,) * 4, SYMBOLS[StageBlock.AIR])
    unused = {f"y{y}": y for y in range(size)}
    for name, drawing in fields.layers.items():
        y = unused.pop(name.lower(), None)
        if y is None or not isinstance(drawing, str):
            raise BadInputError(
                f"{name!r} cannot be a layer. Under [layers] go y0 to y{size - 1}, once each, drawn "
                "between ''' marks; other keys go above it."
            )
        rows = [line.split() for line in drawing.splitlines() if line.strip()]
        for z, panels in enumerate(rows):
            _check_characters(panels, size, y, z)
        for z, panels in enumerate(rows[:size]):
            _expect(size, len(panels), "panels", f"layer y{y}, row {z + 1}")
            for w, panel in enumerate(panels):
                _expect(size, len(panel), "characters", _place((0, y, z, w)))
                symbols[:, y, z, w] = [CANONICAL_SYMBOLS[typed] for typed in panel]
        _expect(size, len(rows), "rows", f"layer y{y}")
    return symbols


def _check_characters(panels: list[str], size: int, y: int, z: int) -> None:
    """Refuse unknown characters. This precedes counting, since one may stand for several, or for none."""
    for w, panel in enumerate(panels):
        # Stone only looks like a comment if it stands alone, leads a word, or follows a whole row.
        if panel == "#" or (panel[0] == "#" and len(panel) != size and (w >= size or panel[1:].isalpha())):
            raise BadInputError(
                f"{_place((0, y, z, w))}: a panel has {size} characters. If this '#' starts a comment, "
                "move it outside the ''' marks: in a drawing, '#' is stone."
            )
        for typed in panel:
            if typed not in CANONICAL_SYMBOLS:
                raise BadInputError(
                    f"{_place((0, y, z, w))}: {name_character(typed)} means nothing. "
                    f"Use one of {' '.join(SYMBOLS + GEM)} S G."
                )


def _expect(size: int, found: int, things: str, where: str) -> None:
    if found != size:
        raise BadInputError(f"{where}: a stage of size {size} needs {size} {things} here, not {found}.")


def _place(cell: Cell) -> str:
    return f"layer y{cell[Axis.Y]}, row {cell[Axis.Z] + 1}, panel {cell[Axis.W] + 1}"


def _cells(mask: NDArray[np.bool_]) -> list[Cell]:
    return [tuple(cell) for cell in np.argwhere(mask).tolist()]


def _only(symbols: NDArray[np.str_], mark: str, meaning: str) -> Cell:
    cells = _cells(symbols == mark)
    if not cells:
        raise BadInputError(f"there is no {meaning}. Put one {mark} in a layer.")
    if len(cells) > 1:
        raise BadInputError(
            f"{_place(cells[1])}: a second {meaning} {mark}, after {_place(cells[0])}. Keep one."
        )
    return cells[0]


def stage_of(symbols: NDArray[np.str_], flat: bool = False) -> Stage:
    blocks = np.zeros(symbols.shape, np.uint8)
    for block in StageBlock:
        blocks[symbols == SYMBOLS[block]] = block
    start, goal = _only(symbols, START, "start"), _only(symbols, GOAL, "goal")
    return Stage(blocks, start, goal, flat, frozenset(_cells(symbols == GEM)))


def symbols_of(stage: Stage) -> NDArray[np.str_]:
    symbols: NDArray[np.str_] = np.array(list(SYMBOLS))[stage.blocks]
    symbols[stage.player], symbols[stage.goal] = START, GOAL
    for gem in stage.gems:
        symbols[gem] = GEM
    return symbols


def in_mid_air(stage: Stage) -> list[Cell]:
    """The start and the loose blocks that have nothing under them. A level may have none such."""
    return [cell for cell in (stage.player, *stage.loose) if not stage[below(cell)]]


def _stage(symbols: NDArray[np.str_], fields: _Fields, finished: bool) -> Stage:
    if fields.format == 1 and (newer := _cells(np.isin(symbols, list(FORMAT_2_SYMBOLS)))):
        raise BadInputError(
            f"{_place(newer[0])}: {str(symbols[newer[0]])!r} needs format = 2. Change the format line."
        )
    stage = stage_of(symbols, fields.flat)
    for cell in in_mid_air(stage) if finished else ():
        raise BadInputError(
            f"{_place(cell)}: the {stage[cell] or 'start'} {symbols[cell]} is in mid-air. "
            "Put a block in the layer below."
        )
    if stage.flat and (strays := [cell for cell in _cells(symbols != ".") if cell[Axis.Z]]):
        raise BadInputError(f"{_place(strays[0])}: in a flat level, everything must lie in row 1 (z = 0).")
    return stage


def header_of(level: Level) -> dict[str, object]:
    """The keys above the layers, with None for those that need not be written."""
    stage = level.stage
    return {
        "format": FORMAT,
        "name": level.name or None,
        "hint": level.hint or None,
        "clue": level.clue or None,
        "size": stage.size,
        "par": level.par,
        "flat": stage.flat or None,
    }


def drawings(stage: Stage) -> list[str]:
    """The text of each layer, from the bottom."""
    layers = symbols_of(stage).transpose(1, 2, 3, 0).tolist()
    return ["".join("  ".join(map("".join, row)) + "\n" for row in layer) for layer in layers]


def write_level(level: Level) -> str:
    head = tomlkit.dumps({key: value for key, value in header_of(level).items() if value is not None})
    layers = [f"y{y} = '''\n{one}'''\n" for y, one in enumerate(drawings(level.stage)) if one.strip(". \n")]
    return f"{head}\n[layers]  # rows: z, panels: w, characters: x\n{''.join(reversed(layers))}"
