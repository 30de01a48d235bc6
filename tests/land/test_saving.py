"""A land's file."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath

import numpy as np
import pytest

from game.errors import BadInputError, CannotSaveError
from game.formats import land_file
from game.formats.land_file import Heading, Stance, Things, Visit, read_land
from game.formats.sqlite_files import file_uri
from game.roam.entities.plate import Plate
from game.roam.entities.sign import Sign
from game.roam.shelf import SHELF
from game.space.frames import Pose, parse_turns
from game.storage.lands import LandDocument, remove_land, rename_land, saved_lands
from game.world.blocks import Block
from game.world.scene_keys import read_table
from tests.driving import ROOT
from tests.land.stand_in import FAR, eye_at, make_land, stamp

STANCE = Stance.of(Pose(eye_at(FAR), parse_turns("xw=30")), walking=True)
VISIT = Visit(STANCE, STANCE, 21.5)
CELL = (FAR + 15, 40, FAR + 16, FAR)


def built(document, block, size=(2, 1, 2, 1)):
    grid = make_land(FAR, document.saved.edits).grid
    grid.write(stamp(FAR, (15, 40, 15, 0), size, block))
    return replace(document.saved, visit=VISIT, edits=dict(grid.edits))


def block_in(path):
    return make_land(FAR, read_land(path).edits).grid.get(CELL)


@pytest.fixture
def path():
    document = LandDocument.new(7)
    document.save(built(document, Block.BRICK))
    document.close()
    return document.path


def change(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def test_a_land_comes_back_exactly_with_things_that_lie_far_apart():
    document = LandDocument.new(7)
    places = [eye_at(FAR) + 0.1, eye_at(-FAR) - 0.3, eye_at(0) - 9.7]
    bodies = tuple(
        replace(SHELF[toy](), at=at) for toy, at in zip(("Ring", "Ball", "600-cell"), places, strict=True)
    )
    plate = Plate.of(read_table({"at": [0, 0, 0, 0], "name": "red"}, Plate.KEYS) | {"at": places[1]})
    entities = (Sign(at=places[0], text="Far “out”"), plate, Sign(at=places[2], text="Home"))
    document.save(replace(built(document, Block.BRICK), things=Things(bodies, entities)))
    save = read_land(document.path)
    assert (
        save.heading == Heading("Land 7", 7, 1)
        and save.visit == VISIT
        and block_in(document.path) == Block.BRICK
    )
    assert [body.at.tolist() for body in save.things.bodies] == [at.tolist() for at in places]
    found = {getattr(each, "text", "plate"): each.at.tolist() for each in save.things.entities}
    assert found == dict(zip(("Far “out”", "plate", "Home"), np.array(places).tolist(), strict=True))


def test_the_file_is_one_and_holds_only_what_has_changed(path):
    document = LandDocument.open(path)
    assert sum(len(edits.cells) for edits in document.saved.edits.values()) == 4
    document.save(built(document, Block.AIR))
    assert not read_land(path).edits and path.stat().st_size < 30_000
    assert [each.name for each in path.parent.iterdir() if each.is_file()] == ["land-7.land"]


def test_a_hundred_kills_lose_at_most_five_seconds_and_never_half_an_edit():
    done = subprocess.run(
        [sys.executable, "-m", "tests.land.killed", "100"], stdout=subprocess.PIPE, check=True, cwd=ROOT
    )
    assert int(done.stdout) > 100


def test_a_write_that_fails_half_way_changes_nothing_and_is_made_good(path, monkeypatch):
    document, encode, calls = LandDocument.open(path), land_file._encode_edits, []

    def full(edits):
        calls.append(edits)
        if len(calls) == 3:
            raise sqlite3.OperationalError("database or disk is full")
        return encode(edits)

    monkeypatch.setattr(land_file, "_encode_edits", full)
    before, now = path.read_bytes(), built(document, Block.WOOD)
    with pytest.raises(CannotSaveError, match=r"land-7\.land.*disk is full"):
        document.save(now)
    assert path.read_bytes() == before
    document.save(now)
    assert block_in(path) == Block.WOOD


def test_a_file_that_is_deleted_in_play_is_written_again_whole(path):
    document = LandDocument.open(path)
    path.unlink()
    document.save(document.saved)
    assert block_in(path) == Block.BRICK


def test_two_games_on_one_land_lose_nothing(path):
    one, two = LandDocument.open(path), LandDocument.open(path)
    assert not one.notice and "open in another copy" in two.notice
    two.save(built(two, Block.GLASS))
    one.save(built(one, Block.WOOD))
    assert {saved.name: block_in(saved.path) for saved in saved_lands()} == {
        "Land 7": Block.WOOD,
        "Land 7 (2)": Block.GLASS,
    }
    with pytest.raises(CannotSaveError, match="has it open"):
        remove_land(path)


def test_two_new_lands_of_one_seed_get_a_file_each():
    documents = [LandDocument.new(7), LandDocument.new(7)]
    for document, block in zip(documents, (Block.WOOD, Block.GLASS), strict=True):
        document.save(built(document, block))
    assert [block_in(document.path) for document in documents] == [Block.WOOD, Block.GLASS]


def test_a_friends_file_is_never_changed(path, tmp_path):
    outside = shutil.move(path, tmp_path / "A friend's #1 ?.land")
    before, document = outside.read_bytes(), LandDocument.open(outside)
    document.save(built(document, Block.WOOD))
    assert outside.read_bytes() == before and block_in(saved_lands()[0].path) == Block.WOOD


def test_a_land_opens_from_a_network_share(path):
    assert file_uri(PureWindowsPath(r"\\school\class 7\a#1.land")) == "file:////school/class%207/a%231.land"
    assert file_uri(PureWindowsPath(r"C:\Users\Zoë\a.land")) == "file:///C:/Users/Zo%C3%AB/a.land"
    if sys.platform != "win32":
        assert block_in(Path(f"/{path}")) == Block.BRICK


def test_a_land_is_saved_by_a_python_that_cannot_serialize_a_database(monkeypatch):
    class Connection(sqlite3.Connection):
        serialize = None

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Connection))
    document = LandDocument.new(7)
    document.save(built(document, Block.BRICK))
    assert block_in(document.path) == Block.BRICK


@pytest.mark.parametrize(
    "script",
    [
        "DROP TABLE facts; CREATE VIEW facts (name, value) AS "
        "WITH RECURSIVE n (i) AS (VALUES (1) UNION SELECT i + 1 FROM n WHERE i < 999) SELECT i, i FROM n",
        "CREATE TRIGGER undo AFTER INSERT ON chunks BEGIN DELETE FROM chunks; END",
    ],
)
def test_no_view_or_trigger_in_a_file_is_run(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    assert saved_lands()[0].heading is None
    with pytest.raises(BadInputError, match="tables are not those of a land"):
        LandDocument.open(path)


@pytest.mark.parametrize(
    ("name", "pictures"),
    [("x" * 2**17, {}), ("A", {"big": bytes(2**20)}), ("A", dict.fromkeys(map(str, range(501)), b"x"))],
    ids=["name", "large picture", "many pictures"],
)
def test_a_small_file_that_unpacks_to_a_huge_journal_is_refused(path, name, pictures):
    save = land_file.LandSave(Heading(name, 7, 1, expedition=True), VISIT, pictures=pictures)
    path.write_bytes(land_file.encode_land(save))
    with pytest.raises(BadInputError, match=r"too long|more than 500 pictures"):
        read_land(path)


def test_a_land_is_renamed_even_in_play_and_is_removed_without_being_destroyed(path):
    document = LandDocument.open(path)
    rename_land(path, "A/B “home”")
    document.save(built(document, Block.WOOD))
    document.close()
    assert [saved.name for saved in saved_lands()] == ["A/B “home”"]
    assert block_in(remove_land(path)) == Block.WOOD and not saved_lands()


def test_a_newer_generator_or_format_is_refused_and_left_alone(path):
    with land_file.connect(path) as database:
        land_file.write_heading(database, Heading("Land 7", 7, 2))
    for words in ("generator 2, in a newer Anakata", "format 2 comes from a newer Anakata"):
        before = path.read_bytes()
        with pytest.raises(BadInputError, match=words):
            LandDocument.open(path)
        assert path.read_bytes() == before
        change(path, "PRAGMA user_version = 2")


def test_a_damaged_file_is_named_listed_and_kept(path):
    whole, rng, refused = path.read_bytes(), np.random.default_rng(0), 0
    damages = [b"", b"not a land", whole[:100], whole[: len(whole) // 2], whole[:-1000]]
    for index in rng.choice(np.flatnonzero(np.frombuffer(whole, np.uint8)), 150).tolist():
        damages.append(whole[:index] + bytes([whole[index] ^ 0x10]) + whole[index + 1 :])
    for data in damages:
        path.write_bytes(data)
        assert [saved.path for saved in saved_lands()] == [path]
        try:
            save = read_land(path)
        except BadInputError as error:
            assert path.name in str(error)
            refused += 1
        else:  # the byte was one that means nothing
            assert save.visit == VISIT and len(save.edits) == 4 and block_in(path) == Block.BRICK
        assert path.read_bytes() == data
    assert refused > 100


def test_the_command_names_a_damaged_land_before_any_window_opens(path):
    change(path, "UPDATE chunks SET edits = x'00'")
    done = subprocess.run(
        [sys.executable, "-m", "modes.cli", "roam", path], capture_output=True, text=True, cwd=ROOT
    )
    assert done.returncode == 2 and "land-7.land: not a whole land file" in done.stderr


def test_a_land_of_format_1_opens():
    save = read_land(ROOT / "tests" / "storage" / "formats" / "land-1.land")
    assert save.heading == Heading("Land 7", 7, 1) and save.visit == VISIT
    assert make_land(FAR, save.edits).grid.get(CELL) == Block.BRICK
    assert save.things.entities[0].text == "Far out" and save.things.bodies[0].at[0] == FAR + 8.5
