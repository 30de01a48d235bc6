"""The menus, the keys page and the settings, and the layout of their text."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from game.controls.actions import Action
from game.engine.window import fitting_size
from game.storage.chambers import game_chambers
from game.world.maze import MazeRecipe, make_maze
from modes.dialogs import Choices
from modes.menu import entries, settings
from modes.roam.activity import Activity
from modes.roam.mazes.activity import MazeActivity
from modes.roam.pages.chambers import chamber_activity
from modes.roam.scene_activity import SceneActivity
from modes.roam.screen import Roam
from modes.screen import Choice, Go
from tests.modes.roaming import SMALL, enter
from tests.worlds import toy_path

pytestmark = pytest.mark.usefixtures("small")


@pytest.mark.parametrize(
    "place", [Go.HOME, Go.ROAM_MENU, Go.PUZZLE_MENU, Go.TOYS, Go.ROAM, Go.SANDBOX, Go.SETTINGS, Go.KEYS]
)
def test_the_arrows_reach_every_widget(player, place):
    player.go(Go.HOME)
    player.go(place)
    reached, waiting = set(), [player.ui.focus]
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            for arrow in ("arrow_up", "arrow_down", "arrow_left", "arrow_right"):
                player.ui.focus_on(name)
                player.tick(presses=(arrow,))
                waiting.append(player.ui.focus)
    assert reached == set(player.ui.widgets)


def test_a_message_keeps_off_the_buttons_of_a_low_card(player):
    player.go(Choices("Low", "", [Choice(label, lambda: None) for label in "abcd"], down=1))
    before = np.array(player.screenshot())
    player.shell.tell("Saved.")
    player.tick()
    changed = np.flatnonzero((np.array(player.screenshot()) != before).any(axis=(1, 2)))
    assert 0 < changed.max() < player.ui.widgets["a"].y * player.ui.canvas.scale


@pytest.mark.parametrize(("answer", "forward", "ana"), [("Swap them", "e", "w"), ("Cancel", "w", "e")])
def test_a_key_in_use_can_be_swapped(player, answer, forward, ana):
    player.go(Go.HOME)
    player.press("f1")
    player.click("FORWARD")
    player.press("e")
    player.click(answer)
    player.tick()
    buttons = player.ui.bindings.buttons
    assert (buttons[Action.FORWARD], buttons[Action.ANA]) == (
        (forward, "pad_left_y+"),
        (ana, "pad_rshoulder"),
    )
    assert "Restore this tab" in player.words


def test_a_rebound_key_works_shows_in_hints_and_reports_its_conflict(player):
    screen = enter(player, MazeActivity(player.shell, SMALL))
    player.press("f1")
    player.click("ANA")
    player.press("m")
    player.click("Use it for both")
    player.tick()
    assert "Conflict: the same button also does “Map and panels”" in player.words
    player.click("ANA")
    player.press("f7", "escape")
    before = screen.run.pose
    player.hold("f7", 0.2)
    player.press("tab")
    assert "F7" in player.words and before.to_view(screen.run.pose.eye)[3] > 0.2
    assert player.ui.bindings.buttons[Action.ANA] == ("f7", "pad_rshoulder")


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("Compass", "aligned"),
        ("Door markers", "Door, "),
        ("Side views", "Toward ana"),
        ("Room name and clock", "rooms"),
        ("Key hints", "fourth direction"),
    ],
)
def test_an_aid_is_switched_off_at_once(player, label, words):
    for name in ("compass", "side_views"):
        player.shell.settings.change(name, True)
    enter(
        player,
        Activity(
            "A door toward ana", lambda: replace(make_maze(MazeRecipe((1, 1, 1, 3), 2)), facing=np.eye(4))
        ),
    )
    assert words in player.words
    player.go(Go.SETTINGS)
    player.click("tab Aids")
    if label not in player.ui.widgets:
        player.click("Next page")
    player.click(label)
    player.press("escape")
    assert isinstance(player.screen, Roam) and words not in player.words


@pytest.mark.parametrize(
    ("size", "ui_scale"),
    [((800, 600), 1), ((800, 600), 1.25), ((1280, 720), 1.25), ((2520, 1080), 1), ((3840, 2160), 0.75)],
)
def test_no_text_is_cut_off_or_overlaps_other_text(player, monkeypatch, size, ui_scale):
    canvas, boxes = player.ui.canvas, []

    def text(words, at, size=17, colour=None, *, align=0, bold=False, fit=None, mirrored=False):
        width = canvas.width(words, size, bold)
        assert fit is None or width <= fit, words
        if words and words[0] not in "+−":  # the compass's labels pass over each other as it turns
            boxes.append((words, at[0] - align * width, at[1] - 0.4 * size, width, 0.8 * size))

    def check():
        with monkeypatch.context() as patch:
            patch.setattr(canvas, "text", text)
            patch.setattr(canvas, "draw_cached", lambda _, draw: draw())
            patch.setattr(player.app.display, "draw", lambda surface, wait: None)
            patch.setattr(type(player.app.display), "size", size)
            boxes.clear()
            player.tick()
        for words, x, y, width, height in boxes:
            assert canvas.area.contains((x, y)) and canvas.area.contains((x + width, y + height)), words
        for (a, ax, ay, aw, ah), (b, bx, by, bw, bh) in itertools.combinations(boxes, 2):
            assert min(ax + aw, bx + bw) - max(ax, bx) < 0.5 or min(ay + ah, by + bh) < max(ay, by), (a, b)

    player.shell.settings.change("ui_scale", ui_scale)
    for place in (Go.HOME, Go.ROAM, Go.SANDBOX, Go.SETTINGS, Go.KEYS):
        player.go(place)
        check()
    for activity in (
        chamber_activity(player.shell, game_chambers().files[1]),
        SceneActivity(player.shell, toy_path("sealed-room")),
        MazeActivity(player.shell, MazeRecipe(seed=4)),
    ):
        enter(player, activity)
        check()
    for key in ("m", "m", "f4", "escape"):
        player.press(key)
        check()
    assert isinstance(player.screen, Choices)


def apart(widgets, area):
    inside = all(
        area.contains((rect.right - 1, rect.bottom - 1)) and area.contains(rect[:2]) for rect in widgets
    )
    return inside and not any(a.overlaps(b) for a, b in itertools.combinations(widgets, 2))


@pytest.mark.parametrize("size", [(800, 600), (3840, 2160)])
def test_the_picture_menus_fit_the_window(player, monkeypatch, size):
    monkeypatch.setattr(player.app.display, "draw", lambda surface=True, wait=True: None)
    player.app.display.resize(size)
    for place, buttons in (
        (Go.HOME, 8),
        (Go.ROAM_MENU, len(entries.FREE_ROAM.entries) + 2),
        (Go.PUZZLE_MENU, 6),
    ):
        player.go(place)
        assert len(player.ui.widgets) == buttons and apart(player.ui.widgets.values(), player.ui.area)


def test_lists_that_grow_lose_nothing_and_never_overlap(player, monkeypatch):
    player.app.display.resize((800, 600))
    player.shell.settings.change("ui_scale", 1.25)
    monkeypatch.setattr(
        entries, "MAIN", [entries.Entry("", f"Entry {number}", "", Go.LAB) for number in range(9)]
    )
    for screen, last in (
        (Go.HOME, "Entry 8"),
        (Choices("", "", [Choice(str(n), list) for n in range(20)]), "19"),
    ):
        player.go(screen)
        assert last in player.ui.widgets and apart(player.ui.widgets.values(), player.ui.area)
    rows = [settings.Row("invert", f"Row {number}", "") for number in range(9)]
    monkeypatch.setattr(settings, "PAGES", {"Long": rows})
    player.go(Go.SETTINGS)
    first = player.words
    player.press("page_down")
    assert all(row.label in first + player.words for row in rows)


@pytest.mark.parametrize(("place", "words"), [(Go.PUZZLES, "Step away"), (Go.SANDBOX, "Place a block")])
def test_f1_lists_the_keys_of_the_mode_in_view(player, place, words):
    player.go(place)
    player.press("f1")
    assert words in player.words


@pytest.mark.parametrize(
    ("screen", "remembered", "size"),
    [
        ((3840, 2160), None, (2560, 1440)),
        ((1920, 1080), None, (1280, 720)),
        ((3840, 2160), (900, 700), (900, 700)),
        ((1366, 768), (2560, 1440), (1209, 680)),
        ((0, 0), None, (1280, 720)),
    ],
)
def test_the_window_suits_the_screen(screen, remembered, size):
    assert fitting_size(screen, remembered) == size
