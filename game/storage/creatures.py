"""The kinds of creature that a player has added, as files in the game's folder."""

from pathlib import Path

from game.creatures.species import MAX_BYTES, Species, parse_species, shipped_species
from game.errors import BadInputError
from game.storage.files import home, read_or_error, read_text

MAX_KINDS = 32


def read_species(path: Path) -> Species:
    if (key := path.stem.lower()) in shipped_species():
        raise BadInputError(f"{path}: the game has a creature of that file name. Give yours another.")
    return parse_species(read_text(path, MAX_BYTES, "creature"), key, path)


def added_creatures() -> tuple[list[Species], list[str]]:
    """Those that can be read, and what is wrong with the others."""
    folder = home() / "creatures"
    paths = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() == ".toml")
    read = [read_or_error(read_species, path) for path in paths[:MAX_KINDS]]
    errors = [error for _, error in read if error]
    if len(paths) > MAX_KINDS:
        errors.append(f"{folder}: only the first {MAX_KINDS} creatures are read.")
    return [species for species, _ in read if species], errors
