"""The player's own kinds of find, in the game's folder."""

from pathlib import Path

from game.errors import BadInputError
from game.expedition.structures import Structure, find_kinds, parse_structure, shrine_kinds
from game.formats import scene_file
from game.storage.files import file_version, home, read_or_error, read_text
from game.storage.packs import read_pack_or_error
from game.typed_text import valid_text

MAX_ADDED_FINDS = 16


def finds_folder() -> Path:
    return home() / "finds"


def read_find(path: Path) -> Structure:
    key = valid_text(path.stem)  # saves hold it
    if key in shrine_kinds() or any(kind.key == key for kind in find_kinds()):
        raise BadInputError(f"{path}: the game has a find of that name already. Rename the file.")
    return parse_structure(read_text(path, scene_file.MAX_BYTES, "find"), key, path)


def added_finds() -> tuple[list[Structure], list[str]]:
    """The kinds, and a message for each file that is left out.

    The oldest file is first, so that a new one takes no place from those that were there.
    """
    if not finds_folder().exists():
        return [], []
    pack = read_pack_or_error(finds_folder())
    kinds: list[Structure] = []
    errors = [pack.error] if pack.error else []
    for path in sorted((file.path for file in pack.files), key=lambda path: (file_version(path) or (0,))[0]):
        if len(kinds) == MAX_ADDED_FINDS:
            errors.append(f"{path}: left out, as the limit is {MAX_ADDED_FINDS} finds of your own.")
            continue
        kind, error = read_or_error(read_find, path)
        if kind:
            kinds.append(kind)
        else:
            errors.append(error)
    return kinds, errors
