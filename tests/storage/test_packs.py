"""Folders as packs, and bookmarks into the game's own."""

import json
from pathlib import Path

import pytest

from game.errors import BadInputError
from game.puzzle.level import write_level
from game.storage.bookmarks import Bookmark
from game.storage.packs import MAX_LEVELS, campaign, own_levels, own_pack_folders, playable_pack, read_pack
from game.storage.puzzles import levels_folder
from tests.puzzle.stages import case

LEVEL = write_level(case(1))


def fill(folder, *names, text=LEVEL):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).write_text(text)
    return folder


def test_files_are_in_natural_order_and_other_things_are_not_levels(tmp_path):
    wanted = ["1.toml", "1b.toml", "02.TOML", "10.toml", "level 2.toml", "Level 10.toml"]
    fill(tmp_path, *reversed(wanted), "notes.txt", "._1.toml", "1.toml~")
    (tmp_path / "old.toml").mkdir()
    assert [file.path.name for file in read_pack(tmp_path).files] == wanted


def test_only_a_number_and_then_the_word_extra_mark_an_extra(tmp_path):
    fill(tmp_path, "1-extra-a.toml", "2 Extra.toml", "3_extra_b.toml", "4-extract.toml", "extra.toml")
    assert [file.extra for file in read_pack(tmp_path).files] == [True, True, True, False, False]


@pytest.mark.parametrize(
    "text",
    [
        "第一週 1\nDo these first.",
        "\ufeff第一週 1\r\nDo these\r\nfirst.\r\n",
        "\n \n\t第一週\u00a01 \r\rDo these  first.\r",
    ],
)
@pytest.mark.parametrize("name", ["title.txt", "Title.TXT"])
def test_a_title_file_as_people_save_it(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    pack = read_pack(tmp_path)
    assert (pack.title, pack.description, pack.error) == ("第一週 1", "Do these first.", "")


@pytest.mark.parametrize(("data", "cause"), [(b"", ""), (b"caf\xe9", "not UTF-8"), (b"x" * 20_000, "limit")])
def test_without_a_readable_title_the_folder_gives_its_name(tmp_path, data, cause):
    folder = fill(tmp_path / "Week 2", "1.toml")
    (folder / "title.txt").write_bytes(data)
    pack = read_pack(folder)
    assert (pack.title, len(pack.levels), bool(pack.error)) == ("Week 2", 1, bool(cause))
    assert cause in pack.error


def test_a_bad_file_is_named_and_hides_nothing(tmp_path):
    fill(fill(tmp_path, "1.toml", "3.toml"), "2.toml", text="size = ")
    pack = read_pack(tmp_path)
    assert pack.levels == (case(1), case(1))
    assert ["2.toml" in file.error for file in pack.files] == [False, True, False]


def test_what_cannot_be_a_pack_is_refused(tmp_path):
    with pytest.raises(BadInputError, match="no levels"):
        playable_pack(tmp_path)
    with pytest.raises(BadInputError, match="not a folder"):
        playable_pack(tmp_path / "missing")
    fill(tmp_path, *(f"{n}.toml" for n in range(MAX_LEVELS + 1)), text="")
    with pytest.raises(BadInputError, match=f"up to {MAX_LEVELS}"):
        playable_pack(tmp_path)


def test_the_players_folder_has_no_limit_and_its_subfolders_are_packs():
    assert (own_levels().files, own_levels().error, own_pack_folders()) == ((), "", [])
    fill(levels_folder(), *(f"{n}.toml" for n in range(MAX_LEVELS + 1)), text="")
    for name in ("Week 10", "week 2", ".git"):
        (levels_folder() / name).mkdir()
    assert len(own_levels().files) == MAX_LEVELS + 1
    assert [folder.name for folder in own_pack_folders()] == ["week 2", "Week 10"]


def test_the_games_packs_have_no_mistakes():
    assert not any(pack.errors for pack in campaign())


def test_every_released_place_leads_to_the_level_that_stood_there():
    released = json.loads((Path(__file__).parents[1] / "released" / "interface.json").read_text())["levels"]
    places = [(chapter, n) for chapter, count in enumerate([4, 6, 6, 7, 6, 7, 6]) for n in range(count)]
    assert [Bookmark(*place).level_key for place in places] == list(released)
    assert set(released) <= {level.key for pack in campaign() for level in pack.levels}
