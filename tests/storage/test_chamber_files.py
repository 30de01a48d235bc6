"""Chamber files: what their wins are stored under, and which other files they may read."""

import os
import shutil
from pathlib import Path

import pytest

from game.errors import BadInputError
from game.space.regular import regular
from game.storage import chambers
from game.storage.chambers import ChamberFile, ChamberResult
from game.storage.progress import Progress
from game.storage.scenes import read_scene
from tests.lab.samples import FIVE_CELL

CHAMBER = """\
format = 1
name = "Mine"
hint = "Walk."
size = 8
start = [2, 2, 2, 2]
prize = [{ at = [4, 2, 4, 4] }]
"""
WON = ChamberResult(won=True)
posix = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@pytest.fixture
def progress(home):
    return Progress(home / "progress.sqlite", pytest.fail)


def written(path, text=CHAMBER):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return ChamberFile(path)


def win_as_release_1_1(progress, path):
    progress.put(f"chambers/own/{path.resolve().as_posix()}", WON)


def test_the_key_of_a_chamber_never_changes(tmp_path):
    assert written(tmp_path / "a.toml").key == "chambers/content/3bc9d391ea15eb1f"


@pytest.mark.parametrize(
    "text",
    [
        CHAMBER,
        "\ufeff# A comment\r\n" + CHAMBER.replace("\n", "\r\n"),
        CHAMBER.replace("Walk.", "Run.").replace("Mine", "Ours") + 'solution = "walk x=4"',
        CHAMBER.replace("prize = [{ at = [4, 2, 4, 4] }]", "[[Prize]]\nat = [4.0,2,4,4]"),
    ],
)
def test_a_win_follows_a_chamber_that_is_moved_saved_again_or_reworded(progress, tmp_path, text):
    chambers.save_result(progress, written(tmp_path / "a" / "one.toml"), True, False)
    shutil.rmtree(tmp_path / "a")
    assert chambers.result_of(progress, written(tmp_path / "b" / "two.toml", text)) == WON


def test_another_chamber_in_its_place_is_not_won(progress, tmp_path):
    chambers.save_result(progress, written(tmp_path / "a.toml"), True, False)
    other = written(tmp_path / "a.toml", CHAMBER.replace("[4, 2, 4, 4]", "[4, 2, 4, 6.5]"))
    assert not chambers.result_of(progress, other).won


def test_a_win_by_path_is_migrated_once_and_merged(progress, tmp_path):
    file = written(tmp_path / "a" / "one.toml")
    win_as_release_1_1(progress, file.path)
    chambers.save_result(progress, file, False, True)
    chambers.migrate_results(progress)
    assert progress.keys("chambers/") == [file.key]
    (tmp_path / "a").rename(tmp_path / "b")
    assert chambers.result_of(progress, ChamberFile(tmp_path / "b" / "one.toml")) == ChamberResult(True, True)


def test_a_win_by_path_waits_for_a_file_that_is_away(progress, tmp_path):
    win_as_release_1_1(progress, path := tmp_path / "stick" / "one.toml")
    stranger = written(tmp_path / "other" / "one.toml", CHAMBER.replace("size = 8", "size = 9"))
    chambers.migrate_results(progress, [stranger])
    file = written(path)
    chambers.migrate_results(progress)
    assert [chambers.result_of(progress, each).won for each in (file, stranger)] == [True, False]


@pytest.fixture
def scene_naming(tmp_path):
    """Reads a scene in the folder pack/ whose body is the named file."""
    (folder := tmp_path / "pack" / "models").mkdir(parents=True)
    (tmp_path / "pack-2").mkdir()
    for path in (folder / "in.off", tmp_path / "out.off", tmp_path / "pack-2" / "out.off"):
        path.write_text(FIVE_CELL)

    def read(name, folder="pack"):
        text = f'{CHAMBER}body = [{{ shape = "{name}", at = [6, 6, 6, 6] }}]'
        return read_scene(written(tmp_path / folder / "a.toml", text).path)

    return read


@pytest.mark.parametrize("name", ["models/in.off", "./models/../models/in.off", "{}/pack/models/in.off"])
def test_a_scene_reads_a_file_below_its_folder(scene_naming, tmp_path, name):
    (body,) = scene_naming(name.format(tmp_path.as_posix())).bodies
    assert len(body.parts[0].polytope.vertices) == len(regular("5-cell").vertices)


@pytest.mark.parametrize(
    "name", ["../out.off", "models/../../out.off", "{}/out.off", "../pack-2/out.off", "../no-such.off"]
)
def test_a_scene_reads_no_file_outside_its_folder(scene_naming, tmp_path, name):
    with pytest.raises(BadInputError, match="outside the scene's folder"):
        scene_naming(name.format(tmp_path.as_posix()))


@posix
def test_links_may_lead_into_the_folder_but_not_out_of_it(scene_naming, tmp_path):
    links = {"pack/a.off": "../out.off", "pack/up": "..", "pack/b.off": "models/in.off", "shortcut": "pack"}
    for link, target in links.items():
        (tmp_path / link).symlink_to(target)
    for name in ("a.off", "up/out.off", "up/pack-2/../out.off"):
        with pytest.raises(BadInputError, match="outside the scene's folder"):
            scene_naming(name)
    assert scene_naming("b.off").bodies and scene_naming("models/in.off", "shortcut").bodies


@posix
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a\\u0000.off", "NUL character"),
        ("a" * 5000 + ".off", "cannot be read"),
        ("loop.off", "cannot be read"),
        ("pipe.off", "not an ordinary file"),
    ],
    ids=["NUL", "long", "loop", "pipe"],
)
def test_a_name_that_is_no_file_is_a_mistake(scene_naming, tmp_path, name, cause):
    (tmp_path / "pack" / "loop.off").symlink_to(Path("loop.off"))
    os.mkfifo(tmp_path / "pack" / "pipe.off")
    with pytest.raises(BadInputError, match=cause):
        scene_naming(name)
