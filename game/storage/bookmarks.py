"""Where a level comes from, in a form that can be stored and found again."""

import os
from datetime import date
from pathlib import Path

import msgspec

from game.puzzle.generator import LevelRecipe

# Release 1.0 marked a level by its chapter and number. These are the keys of the levels that stood there.
CHAPTERS_IN_1_0 = (
    "a853285a0a99a484 83124d33214d2d57 e9872461b637ce1d 9f0e3da10f286b03",
    ("7882050535fa9f5c f53b331f6a0ef233 80de214fcef49b99 3e44b6147302cb43 befe70a98f753716 ff9933ca3f241b34"),
    ("7792b09a92a0b5ac 24cda360c3288e54 25ddda8be0f72390 1f3a05d456daef88 609522c78b0efa59 c195be7a335f3c4f"),
    (
        "91517f3ddf65386b eccf05eda984a904 cf1a6c65888f0b80 5fe92b0ff043eb99 "
        "7543425186c18777 e6b7a72dbdcadf6b 61dcc83cdd01f5da"
    ),
    ("5007e649d2bc610f 3740a3acd9f2fef0 6e06bdb4d9c3dcf6 8a1f6222d3462526 fef6dd5b6eafade6 fb8aadaa0a89d547"),
    (
        "35152ccc5f01ad70 85cef31184f94c83 8ad2100c09620d50 8b0f0b559b32bdd7 "
        "06e4cb065e297d6e 8f4f83dbbd24c921 bd588c488ceb0c5b"
    ),
    ("8444474ebd357904 3c7a46a77447c8ea ad1c2b1e93a4de00 b85eae345f4ff082 b72f6989f959a9fa 9f597f6aa8f49f52"),
)


class Bookmark(msgspec.Struct, frozen=True, omit_defaults=True):
    """A day, a recipe, a file, or else one of the game's own levels, found by its key wherever it stands."""

    chapter: int = 0
    number: int = 0
    recipe: LevelRecipe | None = None
    file: bytes | None = None  # a path need not be text
    key: str | None = None
    in_pack: bool = False  # whether the file is played as one of its folder
    day: date | None = None

    @classmethod
    def of_file(cls, path: Path, in_pack: bool = False) -> "Bookmark":
        return cls(file=os.fsencode(path.absolute()), in_pack=in_pack)

    @property
    def path(self) -> Path | None:
        return None if self.file is None else Path(os.fsdecode(self.file))

    @property
    def level_key(self) -> str | None:
        if self.key or self.recipe or self.file or self.day:
            return self.key
        places = {
            (chapter, number): key
            for chapter, keys in enumerate(CHAPTERS_IN_1_0)
            for number, key in enumerate(keys.split())
        }
        return places.get((self.chapter, self.number))
