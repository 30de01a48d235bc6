"""The file behind a level that is being edited."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from game.errors import BadInputError
from game.puzzle.level import BOM, MAX_BYTES, Level, parse_level, write_level
from game.puzzle.rewriting import rewrite_level
from game.storage.files import cannot_save, unused_path, write_atomically
from game.storage.packs import is_games_own
from game.storage.puzzles import levels_folder, names_code, read_level, read_level_text

STARTER = """\
# Each layer is one height. Each panel in it is one slice along w, from above, with the nearest row first.
# The symbols are . air, # stone, o dial, @ gyro, c crate, d loose dial, * gem, S the start and G the goal.
format = 2
name = "My level"
size = 4

[layers]
y1 = '''
S...  ....  ....  ....
....  ....  ..G.  ....
....  ....  ....  ....
....  ....  ....  ....
'''
y0 = '''
##o.  ..#.  ..#.  ....
....  ....  ..#.  ....
....  ....  ....  ....
....  ....  ....  ....
'''
"""


@dataclass(frozen=True)
class LevelDocument:
    """A level's text as it was last read or written, and the file that it belongs in, if it has one yet."""

    text: str = STARTER
    path: Path | None = None
    written: bool = False  # whether that file held this text

    @classmethod
    def of_file(cls, path: Path) -> "LevelDocument":
        """A file that is empty or does not exist is a new level. One of the game's own gives a copy.

        So does a code.
        """
        if names_code(path):
            return cls(write_level(read_level(path)))
        own = None if is_games_own(path) else path.absolute()
        if not os.path.lexists(path):
            return cls(path=own)
        text = read_level_text(path)
        parse_level(_or_starter(text).removeprefix(BOM), path)
        return cls(text, own, written=own is not None)

    @property
    def level(self) -> Level:
        """Without its par, which is the solver's to say."""
        return replace(parse_level(_or_starter(self.text).removeprefix(BOM), self.path), par=None)

    @property
    def changed_on_disk(self) -> bool:
        """Whether something else has written the file since."""
        if self.path is None or not os.path.lexists(self.path):
            return False
        try:
            return not self.written or read_level_text(self.path) != self.text
        except BadInputError:
            return True

    def shares_file(self, other: "LevelDocument") -> bool:
        return bool(self.path and other.path and self.path.resolve() == other.path.resolve())

    def beside(self) -> "LevelDocument":
        """For a new file next to this one."""
        return replace(self, path=self.path and unused_path(self.path), written=False)

    def saved(self, level: Level) -> "LevelDocument":
        """Write the file. One that has no path yet is named after the level, among the player's own."""
        stem = "-".join(re.findall(r"\w+", level.name.lower()))[:40] or "my-level"
        path = self.path or unused_path(levels_folder().absolute() / f"{stem}.toml")
        text = rewrite_level(_or_starter(self.text), level)
        if len(data := text.encode()) > MAX_BYTES:
            raise cannot_save(path, f"a level file holds up to {MAX_BYTES:,} bytes")
        write_atomically(path, data)
        return replace(self, text=text, path=path, written=True)


def _or_starter(text: str) -> str:
    return text if text.removeprefix(BOM).strip() else STARTER
