from game.render.stage.marks import places
from tests.modes.puzzling import start, type_moves
from tests.puzzle.stages import CAMPAIGN

REST = 2  # seconds, in which the moves are played out and the camera comes to rest


def test_the_first_level_is_won_by_mouse_alone(window, player):
    """An offscreen twin of the game says where things are. Each click is made once, and must count."""

    def place_of(cell):
        player.wait(REST)
        return views.slice.project(places(run.animator.moment, cell)[0])

    def click(place):
        game.wait(REST)
        game.point(*place)
        game.xdotool("click", 1)

    game = window("puzzle")
    game.click("Level 1")
    game.see("What you see")
    player.dt = 1
    player.app.display.resize(tuple(game.state["size"]))
    run = start(player, CAMPAIGN["Round the corner"])
    views = player.screen.board.views

    click(place_of((3, 0, 0, 0)))
    game.see("3 steps")
    type_moves(player, "x+ x+ x+")
    player.wait(REST)
    game.wait(REST)

    (ring,) = views.rings
    game.point(*ring.scene.project(ring.points(ring.knob)))
    game.xdotool("mousedown", 1)
    game.settle()
    for angle, words in [(0.4, "Keep dragging"), (1.2, "Let go")]:
        game.point(*ring.scene.project(ring.points(ring.knob + angle)))
        assert "0 turns" in game.see(words)["words"]
    game.xdotool("mouseup", 1)
    game.see("1 turn")
    type_moves(player, "xw+")

    click(place_of(run.stage.goal))
    game.see("Perfect")
    game.click("Next level")
    game.see("Zigzag")
