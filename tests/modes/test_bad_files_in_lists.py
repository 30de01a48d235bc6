"""No one file stops a list, and a list builds no more than it shows."""

import os
import tracemalloc

import pytest

from game.storage import chambers
from game.storage.level_documents import STARTER
from modes.roam.pages.chambers import ChamberPage, chamber_list
from modes.screen import Go
from tests.modes.roaming import arrive

pytestmark = pytest.mark.usefixtures("small", "long_frames")
HEAD = "format = 1\nsize = 8\n"


def test_a_mistake_deep_in_a_chamber_is_shown_on_its_tile_and_told(player, tmp_path):
    (tmp_path / "nul.toml").write_text(HEAD + 'body = [{ shape = "a\\u0000.off", at = [4, 4, 4, 4] }]')
    player.go(chamber_list(player.shell, chambers.read_chamber_pack(tmp_path)))
    player.until(lambda: "NUL" in player.words)
    player.click("nul.toml")
    player.tick()
    assert isinstance(player.screen, ChamberPage) and player.words.count("NUL") == 2


def test_a_list_of_large_chambers_builds_only_those_in_view_and_keeps_none(player, tmp_path, monkeypatch):
    for number in range(40):
        (tmp_path / f"{number}.toml").write_text(f'format = 1\nsize = 64\nname = "Big {number}"')
    built, read_scene = [], chambers.read_scene
    monkeypatch.setattr(chambers, "read_scene", lambda path: built.append(path) or read_scene(path))
    tracemalloc.start()
    try:
        player.go(chamber_list(player.shell, chambers.read_chamber_pack(tmp_path)))
        page = arrive(player, ChamberPage)
        player.until(lambda: page.still)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "Big 5" in player.words and len(built) == 6
    assert peak < 3 * 64**4


def fill_with_bad_files(folder, suffix):
    folder.mkdir(parents=True)
    (folder / f"1{suffix}").write_bytes(b"\xff\0" * 50)
    os.utime(folder / f"1{suffix}", (0, 2**40))
    (folder / f"2{suffix}").write_text("a = " + "[" * 20_000)
    os.mkfifo(folder / f"3{suffix}")
    (folder / f"4{suffix}").symlink_to(f"4{suffix}")
    (folder / os.fsdecode(b"5\xff\x1b" + suffix.encode())).touch()
    os.mkfifo(folder / "title.txt")


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="needs Linux, which allows any name")  # noqa: PTH112
def test_every_list_shows_its_good_files_among_bad_ones(player, home):
    for folder, suffix in {
        "levels": ".toml",
        "chambers": ".toml",
        "worlds": ".npz",
        "replays": ".json",
    }.items():
        fill_with_bad_files(home / folder, suffix)
    (home / "levels" / "0.toml").write_text(STARTER)
    (home / "chambers" / "0.toml").write_text(HEAD + 'name = "Good"')
    os.mkfifo(home / "chambers" / "0.jpg")

    player.go(Go.PUZZLES)
    while "Your levels" not in player.ui.widgets:
        player.click("Next page")
    player.click("Your levels")
    player.until(lambda: "My level" in player.words)
    player.go(chamber_list(player.shell, chambers.read_chamber_pack(home / "chambers")))
    player.until(lambda: "Good" in player.words and "ordinary" in player.words)
    player.go(Go.SANDBOX)
    assert player.words.count("Rename") == 3
    player.go(Go.REPLAYS)
    player.until(lambda: player.words.count("Cannot be played") == 3)
