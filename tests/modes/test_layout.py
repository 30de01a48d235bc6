"""Words keep clear of each other, and break in good places, in the narrowest window."""

import random
from itertools import combinations

import numpy as np
import pytest

from game.roam.entities.sign import Sign
from game.storage.scenes import toy_box
from game.ui.messages import Message
from game.ui.rect import Rect
from modes.roam.building.hotbar import draw_coordinates
from modes.roam.hud import layout
from modes.roam.scene_activity import SceneActivity
from tests import places
from tests.modes import test_labels
from tests.modes.roaming import enter


@pytest.fixture
def lines(player):
    """A list that gains each line of text that is drawn, with its box."""
    player.app.display.resize((800, 600))
    canvas, drawn = player.ui.canvas, []
    draw = canvas.text

    def text(words, at, size, *colour, **options):
        draw(words, at, size, *colour, **options)
        width = canvas.width(words, size, options.get("bold", False))
        drawn.append((words, Rect(at[0] - options.get("align", 0) * width, at[1] - size / 2, width, size)))

    canvas.text = text
    canvas.begin(1)
    return drawn


@pytest.mark.parametrize("place", [7, -100, 12345, -999_999_999])
def test_coordinates_keep_apart_and_within_their_panel(player, lines, place):
    draw_coordinates(player.ui, np.array([place, 40, place, place]), in_maze=False)
    panel = layout.coordinates(player.ui.area, in_maze=False)
    assert [words for words, _ in lines] == [f"x {place}", "y 40", f"z {place}", f"w {place}"]
    assert all(panel.x < box.x and box.right < panel.right for _, box in lines)
    assert not any(a.overlaps(b) for (_, a), (_, b) in combinations(lines, 2))


def test_a_sign_leaves_no_word_alone_on_its_last_line(player, lines):
    text = "The wall that it points to becomes the floor"
    test_labels.words(player, [Sign(at=np.add(test_labels.EYE, (0, 0, 4, 0)), text=text)])
    assert [words for words, _ in lines] == ["The wall that it points to", "becomes the floor"]


@pytest.mark.parametrize("slash", ["/", "\\", "-"])
def test_a_long_path_breaks_between_its_parts(player, slash):
    player.ui.canvas.begin(1)
    path = slash.join(["", *["a_long_folder"] * 9, "level.toml"])
    *full, last = player.ui.canvas.wrap(path, 300)
    assert "".join(full) + last == path and {line[-1] for line in full} == {slash}


def test_a_headline_keeps_clear_of_a_challenges_card(player):
    player.app.display.resize((160, 120))
    enter(player, SceneActivity(player.shell, toy_box()[0]))
    player.shell.messages.interrupt(Message("Long " * 40, ""))
    cards = []
    draw = player.shell.messages.draw_headline
    player.shell.messages.draw_headline = lambda *args: cards.extend(draw(*args)) or cards
    player.tick()
    assert "Goal 600" in player.words and cards[0].x > layout.EDGE + layout.SCOREBOARD_WIDTH


def test_an_ending_survives_a_window_of_one_pixel(player):
    player.app.display.resize((1, 1))
    places.maze_ending(player, random.Random(1))
    player.wait(1)
    assert "You found it" in player.words
