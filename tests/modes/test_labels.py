import numpy as np
import pytest

from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.things.drawables import Solid
from game.render.things.ghosts import Ghost
from game.roam.bodies import LiveBody
from game.roam.entities.sign import Sign
from game.space.frames import Pose
from game.world.blocks import Block
from game.world.rigid import RigidBody, part_of
from modes.backdrop import Backdrop
from modes.roam.looks.labels import MAX_TAGS, draw_labels
from modes.roam.looks.picture import EntityPicture
from tests.worlds import room

EYE = np.array([5.5, 5.5, 1.5, 5.5])


def ghost_of(part, offset):
    return Ghost(
        EYE + np.multiply(offset, (1, 1, 1, 0)), part.radius, offset[3], 1, Solid((part,), EYE + offset)
    )


def words(player, signs=(), ghosts=(), block=Block.AIR):
    world = room()
    world.blocks.array[:, :, 3] = block
    player.ui.canvas.begin(1)
    draw_labels(player.ui, Pose(EYE, np.eye(4)), 1, world, signs, ghosts)
    return player.words


@pytest.mark.parametrize(
    ("offset", "block", "shown"),
    [
        ((0, 0, 4, 0), Block.AIR, True),
        ((0, 0, 4, 0.9), Block.GLASS, True),
        ((0, 0, 1.5, 0), Block.WALL, True),
        ((0, 0, 4, 0), Block.WALL, False),
        ((0, 0, 4, 2), Block.AIR, False),
        ((0, 0, -0.4, 0), Block.AIR, False),
    ],
)
def test_a_sign_shows_as_typed_when_it_is_in_sight(player, offset, block, shown):
    text = "<red> {UP} 100%"
    assert words(player, [Sign(at=EYE + offset, text=text)], block=block) == text * shown


def test_only_the_first_ghosts_in_sight_say_how_far_they_are(player):
    ghosts = [
        ghost_of(part_of("ball", 0.8), (1.5 * n - 3, 0, 4, (-1) ** n * (n + 1.5)))
        for n in range(MAX_TAGS + 2)
    ]
    assert words(player, ghosts=ghosts) == "1.5 ana 2.5 kata"
    assert words(player, ghosts=ghosts, block=Block.WALL) == ""


def test_a_distance_covers_neither_its_ghost_nor_a_panel(player, monkeypatch):
    ui, boxes = player.ui, []
    monkeypatch.setattr(ui.canvas, "box", lambda rect, *_, **__: boxes.append(rect))
    ghost, drawn = ghost_of(part_of("ball", 0.8), (0, 0, 4, 2)), ui.area.place(*[0.1 * ui.area.width] * 2)
    below = ui.area.place(ui.area.width, ui.area.height / 2, 0, 1)
    for panels, count in (([], 1), ([below], 1), ([ui.area], 0)):
        boxes.clear()
        draw_labels(ui, Pose(EYE, np.eye(4)), 1, room(), (), [ghost], panels)
        assert len(boxes) == count and not any(
            box.overlaps(other) for box in boxes for other in (drawn, *panels)
        )


@pytest.mark.parametrize("size", [(2, 0.1, 2, 1), (0.1, 0.1, 0.1, 3)])
def test_a_distance_stands_close_by_a_ghost_that_is_flat_or_long_in_w(player, monkeypatch, size):
    ui, boxes = player.ui, []
    monkeypatch.setattr(ui.canvas, "box", lambda rect, *_, **__: boxes.append(rect))
    draw_labels(
        ui, Pose(EYE, np.eye(4)), 1, room(), (), [ghost_of(part_of("box", np.array(size)), (0, 0, 6, 2))]
    )
    assert 0 < boxes[0].y - ui.area.centre[1] < 12


def test_a_body_that_comes_into_a_plain_world_is_drawn_with_its_ghost_and_distance(player):
    backdrop = Backdrop(player.app.display, PackedWorld(room()), depth=True)
    picture, state = EntityPicture(backdrop), ViewState(Pose(EYE, np.eye(4)))
    body = RigidBody((part_of("box", 1),), EYE, colour=(1, 0, 0))

    def middle(*offsets):
        player.ui.canvas.begin(1)
        backdrop.draw(player.ui, state)
        picture.draw(state, [LiveBody(0, body, EYE + offset, np.eye(4)) for offset in offsets])
        picture.label(player.ui, state.pose)
        return player.screenshot().getpixel((320, 180)), player.words

    empty, present, gone = middle(), middle((0, 0, 3, 0)), middle((0, 0, 3, -2))
    picture.close()
    backdrop.close()
    assert present[0][0] > 2 * present[0][2] and present[1] == ""
    assert gone[0] not in (empty[0], present[0]) and gone[1] == "2.0 kata"
