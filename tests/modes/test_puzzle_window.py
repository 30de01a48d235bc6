import math

from game.puzzle.motion import Animator
from game.puzzle.moves import parse_moves
from game.puzzle.rules import follow
from game.render.stage.slice_view import flat_extent, places
from game.render.stage.stage_map import chart
from game.ui.rect import Rect
from modes.puzzle.camera import StageCamera
from modes.puzzle.layout import lay_out
from tests.puzzle.stages import CAMPAIGN

LAYOUT = lay_out(Rect(0, 0, 1280, 720), flat=True)


def click_cell(game, stage, cell, words):
    """Click where the cell will be once the camera has come to rest, until the words appear."""
    camera, moment = StageCamera(flat=True), Animator(stage).moment
    camera.follow(flat_extent(moment), LAYOUT.stage, math.inf)
    game.point(*camera.lens.place(places(moment, cell)[0]))
    game.until(lambda state: words in state["words"] or game.xdotool("click", 1))


def test_the_first_level_is_won_by_mouse_alone(window):
    stages, _ = follow(CAMPAIGN["Round the corner"].stage, parse_moves("x+ x+ x+ xw+"))
    game = window("puzzle")
    game.click("Level 1")
    game.see("What you see")
    click_cell(game, stages[0], (3, 0, 0, 0), "3 steps")

    (ring,) = chart(stages[3], StageCamera(flat=True).map_yaw, LAYOUT.chart).rings
    game.point(*ring.lens.place(ring.points(ring.knob)))
    game.xdotool("mousedown", 1)
    game.settle()
    for angle, words in [(0.4, "Keep dragging"), (1.2, "Let go")]:
        game.point(*ring.lens.place(ring.points(ring.knob + angle)))
        assert "0 turns" in game.see(words)["words"]
    game.xdotool("mouseup", 1)
    game.see("1 turn")

    click_cell(game, stages[4], stages[4].goal, "Perfect")
    game.click("Next level")
    game.see("Zigzag")
