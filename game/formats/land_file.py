"""A land's save: an SQLite file that holds only what differs from the land that its seed gives."""

import io
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

import msgspec
import numpy as np

from game.creatures.points import Point
from game.errors import BadInputError, NewerFormatError
from game.formats.sqlite_files import file_uri, primary_code
from game.formats.world_file import decode_world, encode_world
from game.land.dimensions import CHUNK_SHAPE, ChunkKey
from game.land.edits import ChunkEdits, Edits
from game.space.frames import Pose, is_rotation
from game.world.blocks import KNOWN
from game.world.entity import PlacedEntity
from game.world.grid import DenseGrid
from game.world.rigid import RigidBody
from game.world.scene import Scene

T = TypeVar("T")

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Anak")
SUFFIX = ".land"
SQLITE_MAGIC = b"SQLite format 3\0"
CHUNK_CELLS = int(np.prod(CHUNK_SHAPE))
BYTES_PER_EDIT = 5
PICTURE = "picture:"  # begins the name of a fact that is one
TILE = 4096  # cells: a thing's place is stored as a tile, and a place within it that a world file can hold
MAX_FACT_BYTES = 2**26
MAX_HEADING_BYTES = 2**16
MAX_PICTURE_BYTES = 2**19
MAX_PICTURES = 500
TABLES = (
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
    "CREATE TABLE chunks (x INTEGER, z INTEGER, w INTEGER, edits BLOB NOT NULL, PRIMARY KEY (x, z, w))",
)
# SQLite's results for a file that may be whole, but is out of reach.
ACCESS_ERRORS = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)


class Heading(msgspec.Struct, frozen=True):
    name: str
    seed: Annotated[int, msgspec.Meta(ge=0)]
    generator: int  # its version
    expedition: bool = False


class Stance(msgspec.Struct, frozen=True):
    eye: Point
    frame: tuple[Point, Point, Point, Point]
    walking: bool
    noclip: bool = False

    def __post_init__(self) -> None:
        if not is_rotation(np.array(self.frame)):
            raise ValueError("a frame is not a rotation")

    @classmethod
    def of(cls, pose: Pose, walking: bool, noclip: bool = False) -> "Stance":
        eye, a, b, c, d = map(tuple, np.vstack(pose).tolist())
        return cls(eye, (a, b, c, d), walking, noclip)

    @property
    def pose(self) -> Pose:
        return Pose(np.array(self.eye), np.array(self.frame))


class Visit(msgspec.Struct, frozen=True):
    player: Stance
    start: Stance
    hour: Annotated[float, msgspec.Meta(ge=0, le=24)]


class Things(NamedTuple):
    bodies: tuple[RigidBody, ...] = ()
    entities: tuple[PlacedEntity, ...] = ()


@dataclass(frozen=True, eq=False)
class LandSave:
    """All that a file holds, at one moment. Nothing in it changes, so any thread may write it."""

    heading: Heading
    visit: Visit | None = None  # None in a new land
    things: Things = field(default_factory=Things)
    edits: Edits = field(default_factory=dict)
    journey: bytes = b""  # an expedition's, as JSON
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # its journal's, as JPEG files


def is_land(path: Path) -> bool:
    """Whether a file is a land, by its name or else by its first bytes."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC
    except (OSError, ValueError):
        return False


@contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction on a file that exists. Even a reader may have to undo a write that was cut short."""
    uri = f"{file_uri(path.absolute())}?mode=rw"
    with closing(sqlite3.connect(uri, uri=True, timeout=2)) as database, database:
        database.execute("BEGIN")
        yield database


def read_heading(path: Path) -> Heading:
    with _reading(path) as database:
        return _fact(database, "heading", Heading, MAX_HEADING_BYTES)


def read_land(path: Path) -> LandSave:
    from game.land.generator import VERSION  # numba is slow to import, and a list of lands has no need of it

    with _reading(path) as database:
        heading = _fact(database, "heading", Heading, MAX_HEADING_BYTES)
        if heading.generator > VERSION:
            raise BadInputError(
                f"{path}: its land comes from generator {heading.generator}, in a newer Anakata "
                f"(this one has generator {VERSION}). Update the game to open it."
            )
        if heading.generator != VERSION:
            raise ValueError(f"there is no generator {heading.generator}")
        if (verdict := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise ValueError(verdict)
        rows = database.execute("SELECT x, z, w, edits FROM chunks")
        edits = {msgspec.convert(key, ChunkKey): _decode_edits(data) for *key, data in rows}
        save = LandSave(heading, _fact(database, "visit", Visit), _read_things(database), edits)
        if not heading.expedition:
            return save
        names = database.execute("SELECT name FROM facts WHERE name GLOB ?", (f"{PICTURE}*",)).fetchall()
        if len(names) > MAX_PICTURES:
            raise ValueError(f"it has more than {MAX_PICTURES} pictures")
        pictures = {name.removeprefix(PICTURE): _get(database, name, MAX_PICTURE_BYTES) for (name,) in names}
        return replace(save, journey=_get(database, "journey"), pictures=pictures)


def read_journey(path: Path, kind: type[T]) -> T:
    with _reading(path) as database:
        return _fact(database, "journey", kind)


def encode_land(save: LandSave) -> bytes:
    """A whole new file. It is made on disk, since many builds of Python lack `Connection.serialize`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "new")
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {FORMAT}")
            for table in TABLES:
                database.execute(table)
            write_heading(database, save.heading)
            write_changes(database, None, save)
        return path.read_bytes()


def write_heading(database: sqlite3.Connection, heading: Heading) -> None:
    _put(database, "heading", msgspec.json.encode(heading))


def write_changes(database: sqlite3.Connection, before: LandSave | None, now: LandSave) -> None:
    """Bring a file that holds `before` up to date, but for its heading."""
    _put(database, "visit", msgspec.json.encode(now.visit))
    if before is None or before.things is not now.things:
        _write_things(database, now.things)
    if now.heading.expedition:
        _put(database, "journey", now.journey)
    for key in now.pictures.keys() - (before.pictures.keys() if before else ()):
        _put(database, PICTURE + key, now.pictures[key])
    old = before.edits if before else {}
    database.executemany("DELETE FROM chunks WHERE (x, z, w) = (?, ?, ?)", old.keys() - now.edits.keys())
    changed = ((*key, _encode_edits(edits)) for key, edits in now.edits.items() if old.get(key) is not edits)
    database.executemany("REPLACE INTO chunks VALUES (?, ?, ?, ?)", changed)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with connect(path) as database:
            if database.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise ValueError("it does not begin as a land does")
            if (found := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                raise NewerFormatError(path, found, FORMAT)
            # A view or a trigger in someone else's file could run for ever, or undo a save.
            schema = database.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")
            if {sql for (sql,) in schema} != set(TABLES):
                raise ValueError("its tables are not those of a land")
            yield database
    except (sqlite3.Error, ValueError, TypeError, zlib.error, msgspec.DecodeError) as error:
        if primary_code(error) in ACCESS_ERRORS:
            raise BadInputError(f"{path}: cannot be read ({error}). Check the path.") from error
        raise _damaged(path, error) from error


def _damaged(path: Path, cause: object) -> BadInputError:
    return BadInputError(f"{path}: not a whole land file ({cause!s:.200}). It has been left as it is.")


def _put(database: sqlite3.Connection, name: str, value: bytes) -> None:
    """The checksum that zlib adds catches damage which SQLite would not notice."""
    database.execute("REPLACE INTO facts VALUES (?, ?)", (name, zlib.compress(value)))


def _get(database: sqlite3.Connection, name: str, limit: int = MAX_FACT_BYTES) -> bytes:
    row = database.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
    if row is None:
        raise ValueError(f"it has no {name}")
    return _unpacked(row[0], limit)


def _fact(database: sqlite3.Connection, name: str, kind: type[T], limit: int = MAX_FACT_BYTES) -> T:
    return msgspec.json.decode(_get(database, name, limit), type=kind)


def _unpacked(data: bytes, limit: int) -> bytes:
    unpacker = zlib.decompressobj()
    unpacked = unpacker.decompress(data, limit + 1)
    if not unpacker.eof:
        raise ValueError("a record is cut short, or is too long")
    return unpacked


def _encode_edits(edits: ChunkEdits) -> bytes:
    """The gaps between the cells, which pack well, and then the blocks."""
    return zlib.compress(np.diff(edits.cells, prepend=0).astype("<u4").tobytes() + edits.blocks.tobytes(), 1)


def _decode_edits(data: bytes) -> ChunkEdits:
    unpacked = _unpacked(data, BYTES_PER_EDIT * CHUNK_CELLS)
    count, extra = divmod(len(unpacked), BYTES_PER_EDIT)
    cells = np.frombuffer(unpacked, "<u4", count).cumsum(dtype=np.int64)
    blocks = np.frombuffer(unpacked, np.uint8, count, 4 * count).copy()
    if extra or not count or cells[-1] >= CHUNK_CELLS:
        raise ValueError("a chunk's cells lie outside it")
    if not KNOWN[blocks].all():
        raise ValueError(f"it holds block {blocks[~KNOWN[blocks]][0]}, which this Anakata does not know")
    return ChunkEdits(cells.astype(np.uint32), blocks)


def _write_things(database: sqlite3.Connection, things: Things) -> None:
    """Store the things as a world file with no blocks, which reads its entities back sorted by table."""
    entities = sorted(things.entities, key=lambda entity: entity.TABLE)
    places = [*(body.at for body in things.bodies), *(entity.at for entity in entities)]
    tiles = TILE * np.round(np.reshape(places, (-1, 4)) / TILE)
    moved = _moved(Things(things.bodies, tuple(entities)), -tiles)
    world = Scene(DenseGrid(np.zeros((1, 1, 1, 1), np.uint8)), bodies=moved.bodies, entities=moved.entities)
    _put(database, "things", encode_world(world))
    _put(database, "tiles", msgspec.json.encode(tiles.tolist()))


def _read_things(database: sqlite3.Connection) -> Things:
    try:
        world = decode_world(io.BytesIO(_get(database, "things")), "its bodies and parts")
    except BadInputError as error:
        raise ValueError(error) from error
    tiles = np.reshape(_fact(database, "tiles", list[Point]), (-1, 4))
    return _moved(Things(world.bodies, world.entities), tiles)


def _moved(things: Things, offsets: np.ndarray) -> Things:
    first, rest = np.split(offsets, [len(things.bodies)])
    return Things(
        tuple(replace(body, at=body.at + by) for body, by in zip(things.bodies, first, strict=True)),
        tuple(replace(each, at=each.at + by) for each, by in zip(things.entities, rest, strict=True)),
    )
