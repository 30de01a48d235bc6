"""What the puzzle's three pictures show, read from their pixels and from the engine's own projection."""

import math
from dataclasses import replace

import numpy as np
import pytest

from game.controls.actions import Action
from game.puzzle.animation import frame_after
from game.puzzle.level import Level
from game.puzzle.motion import AnimationFrame
from game.puzzle.moves import MOVES, TURNS, parse_moves, write_moves
from game.puzzle.rules import Reason, play
from game.puzzle.solver import solve
from game.puzzle.stage import Stage, below
from game.render.palette import GOAL
from game.render.stage.draw_options import DrawOptions, paths_of
from game.render.stage.marks import MARK_COLOURS, places
from game.render.stage.row import fit_row
from game.render.stage.scene import StagePick
from game.render.stage.themes import THEMES
from game.space.axes import Axis, Face
from game.storage.bookmarks import Bookmark
from game.storage.packs import campaign, course
from game.ui.rect import Rect
from modes.puzzle.entry import entry_at, files_of
from modes.puzzle.labels import goal_tag
from modes.puzzle.layout import Enlarged
from modes.puzzle.play import Playing
from modes.puzzle.thumbnails import Thumbnails
from modes.puzzle.turn_words import leading_change
from modes.puzzle.views import StageViews
from modes.screen import Go, Screen
from tests.modes.puzzling import point_at, start, type_moves
from tests.puzzle.stages import CAMPAIGN, case, random_stage

MAP, GLOBE, PICK = (
    action.defaults[0] for action in (Action.PUZZLE_MAP, Action.PUZZLE_DIAL, Action.PICK_TURN)
)


@pytest.fixture(autouse=True)
def calm(player):
    """So that nothing moves by itself, and every picture is at rest after one frame."""
    player.shell.settings.change("reduced_motion", True)


def pixels(player, room=None):
    picture = np.asarray(player.screenshot(), int)
    x, y, width, height = player.ui.canvas.pixels(room or player.ui.area)
    return picture[y : y + height, x : x + width]


def count(picture, colour, within=30):
    return np.count_nonzero(np.abs(picture - 255 * np.array(colour[:3])).max(axis=-1) < within)


def around(place, reach):
    return Rect(place[0] - reach, place[1] - reach, 2 * reach, 2 * reach)


def on_map(views, stage, points):
    return views.map.project(fit_row(stage, views._space).place(points))


@pytest.mark.parametrize(
    ("name", "line"),
    [("One more dimension", "z+ x+ x+ xw+"), ("Up the wall", "x- x- xy+"), ("Cloister", "xz+")],
)
def test_a_turn_begins_and_ends_on_the_still_pictures(player, name, line):
    run, (*walk, turn) = start(player, CAMPAIGN[name]), parse_moves(line)
    type_moves(player, write_moves(walk))
    board, layout = player.screen.board, player.screen.board.layout(player.ui)
    board.camera.follow = lambda *_: None

    def picture():
        board.views.begin(player.ui, run.animator.moment, board.options(player.ui))
        board.views.draw_slice(layout.stage, 0)
        board.views.draw_map(layout.map)
        board.views.end()
        player.ui.canvas.begin(1)
        player.ui.canvas.end()
        return pixels(player)

    def changed(one, other):
        return np.count_nonzero(np.abs(one - other).max(axis=-1) > 12)

    stills = [picture()]
    frames = [(run.scrub(turn, progress), picture())[1] for progress in (0, 0.5, 1)]
    run.release_scrub()
    run.animator.advance(math.inf)
    stills.append(picture())
    assert changed(frames[0], stills[0]) == 0
    assert changed(frames[2], stills[1]) < 40  # where two things are equally near, either may be in front
    assert changed(frames[1], stills[0]) > 1000 < changed(frames[1], stills[1])


def test_a_hint_draws_every_path_and_a_path_keeps_its_colour_through_a_turn(player):
    player.app.display.resize((1280, 720))
    run = start(player, case(4))
    views, palette = player.screen.board.views, player.ui.palette

    def colours_along(axis):
        found = paths_of(run.stage)
        middles = ((found.starts + found.ends) / 2 - (0, 0.5, 0, 0))[found.axes == axis]
        spots = [pixels(player, around(place, 2)) for place in on_map(views, run.stage, middles)]
        return {
            level_axis for level_axis in Axis for spot in spots if count(spot, palette.axis(level_axis), 6)
        }

    assert colours_along(Axis.X) == set()
    player.press("h", "h")
    assert colours_along(Axis.X) == {Axis.X}
    type_moves(player, "x+ x+ zw+")
    player.press("h")
    assert write_moves(run.history.moves) == "x+ x+ zw+"
    assert (colours_along(Axis.X), colours_along(Axis.Z)) == ({Axis.X}, {Axis.W})


@pytest.mark.parametrize("turn", TURNS, ids=str)
def test_the_words_for_a_turn_say_what_it_does(turn):
    old, new = leading_change(turn)
    assert (frame_after([turn]) @ old.normal).tolist() == new.normal.tolist()
    assert not turn.tips or new is Face.MINUS_Y


def test_pointing_at_a_block_on_the_map_lights_it_in_all_three_pictures_and_a_click_walks_there(player):
    run = start(player, CAMPAIGN["One more dimension"])
    board = player.screen.board
    layout, place = (
        board.layout(player.ui),
        max(run.options.walks, key=lambda cell: len(run.options.walks[cell])),
    )
    rooms = layout.stage, layout.map, layout.globe
    before = [pixels(player, room) for room in rooms]
    point_at(player, on_map(board.views, run.stage, np.subtract(place, (0, 0.55, 0, 0))))
    for room, unlit in zip(rooms, before, strict=True):
        assert (pixels(player, room) - unlit).max() > 40
    player.press("mouse1")
    assert run.stage.player == place


def test_a_preview_shows_in_all_three_pictures_and_the_large_map_adds_the_map_after_it(player):
    start(player, CAMPAIGN["So near"])
    layout = player.screen.board.layout(player.ui)
    rooms = layout.stage.inset(0, 10), layout.map, layout.globe
    before = [pixels(player, room) for room in rooms]
    player.press(PICK)
    assert all(
        np.abs(pixels(player, room) - plain).max() > 40 for room, plain in zip(rooms, before, strict=True)
    )
    player.press(MAP)
    assert "After xw−" in player.words


def test_a_tip_is_previewed_from_the_nearest_gyro_before_the_player_is_on_it(player):
    start(player, CAMPAIGN["Up the wall"])
    player.press(MAP)
    while player.screen._move_input.picked != MOVES["xy+"]:
        player.press(PICK)
    assert "After xy+, made at the gold ring" in player.words and "left becomes the floor" in player.words


def test_the_map_and_the_globe_enlarge_and_escape_shrinks_them_before_it_pauses(player):
    start(player, CAMPAIGN["So near"])
    screen, board = player.screen, player.screen.board
    small = board.views.map.framing.scale, board.views.globe.framing.scale
    player.press(MAP)
    assert board.views.map.framing.scale > 1.15 * small[0]
    player.press(GLOBE)
    assert board.views.globe.framing.scale > 1.8 * small[1]
    player.press("escape")
    assert (player.screen, board.enlarged) == (screen, Enlarged.NOTHING)
    player.press("escape")
    assert player.screen is not screen


def test_goal_and_player_stay_in_their_pictures_and_clear_of_the_goals_tag(player):
    player.app.display.resize((400, 300))
    for level in list(CAMPAIGN.values())[4::9]:
        run, board = start(player, level), player.screen.board
        layout, views = board.layout(player.ui), board.views
        for move in solve(level.stage)[:-1]:
            run.make(move)
            if move not in TURNS:
                continue
            player.tick()
            pieces, moment = [run.stage.player, run.stage.goal], run.animator.moment
            spots = list(map(tuple, views.slice.project(places(moment, pieces))))
            tag = goal_tag(views.slice, moment, 70, layout.stage)
            assert all(map(layout.stage.contains, spots)) and not any(map(tag.inset(-4).contains, spots))
            assert layout.map.contains(tuple(on_map(views, run.stage, run.stage.player)))


def test_no_handle_covers_a_piece_or_another_handle(player):
    player.app.display.resize((400, 300))
    checked = 0
    for name in ("Throne room", "Buffer stop", "Cuckoo's return", "The free game"):
        run, board = start(player, CAMPAIGN[name]), player.screen.board
        for move in solve(run.stage):
            if move in TURNS:
                player.tick()
                pieces = board.views.slice.project(board.views.pieces)
                for handle in board.handles:
                    gaps = np.linalg.norm(pieces - handle.centre, axis=1)
                    assert gaps.min() > 0.45 * board.camera.framing.scale + handle.rect.width / 2
                    assert sum(handle.rect.overlaps(other.rect) for other in board.handles) == 1
                    checked += 1
            run.make(move)
    assert checked > 50


def test_a_mark_follows_its_block_through_a_turn_and_a_second_press_removes_it(player):
    def pin_pixels(room):
        return count(pixels(player, room), MARK_COLOURS[0], 12)

    run, board = start(player, CAMPAIGN["One more dimension"]), player.screen.board
    layout = board.layout(player.ui)
    assert pin_pixels(layout.stage) == pin_pixels(layout.map) == 0
    player.press("f")
    assert pin_pixels(layout.stage) > 0 < pin_pixels(layout.map)
    marked = replace(run.stage, goal=below(run.stage.player))
    type_moves(player, "z+ x+ x+ xw+")
    assert board.options(player.ui).marks == ((marked.turned(MOVES["xw+"]).goal, 0),)
    assert pin_pixels(layout.stage) == 0 < pin_pixels(layout.map)
    player.press("r", "f")
    assert board.options(player.ui).marks == ()


def test_the_neighbouring_slices_stand_beside_the_stage_where_there_are_any(player):
    def sides(stage):
        start(player, Level(stage))
        return [pixels(player, room) for room in player.screen.board.layout(player.ui).neighbours]

    stage = CAMPAIGN["As you were"].stage
    alone = replace(stage, blocks=stage.blocks * (np.arange(stage.size) == 0).astype(np.uint8))
    (kata, ana), (empty_kata, empty_ana) = sides(stage), sides(alone)
    assert (kata == empty_kata).all() and np.count_nonzero(np.abs(ana - empty_ana).max(axis=-1) > 12) > 500


def test_the_course_brings_in_the_map_and_the_globe_one_level_apart(player):
    shown = []
    for file in files_of(course())[3:6]:
        player.go(Playing(player.shell, entry_at(Bookmark(key=file.level.key))))
        layout = player.screen.board.layout(player.ui)
        shown.append((layout.map is not None, layout.globe is not None))
    assert shown == [(False, False), (True, False), (True, True)]


def test_a_goal_that_blocks_hide_shows_in_a_window(player):
    player.app.display.resize((800, 600))
    blocks = np.zeros((4,) * 4, np.uint8)
    blocks[..., 0] = 1
    blocks[1, 1, 2, 0] = blocks[0, 3, 0, 0] = 0
    run = start(player, Level(Stage(blocks, (0, 3, 0, 0), (1, 1, 2, 0))))
    board = player.screen.board
    place = board.views.slice.project(places(run.animator.moment, run.stage.goal)[0])
    assert count(pixels(player, around(place, 0.2 * board.camera.framing.scale)), (0.95, 0.7, 0.28), 45) > 30


def test_a_size_9_map_shows_the_nearest_slices_legibly_and_all_when_enlarged(player):
    player.app.display.resize((800, 600))
    run = start(player, Level(random_stage(1, 9)))
    views = player.screen.board.views
    assert "more" in player.words and views.map.framing.scale > 11
    player.press(MAP)
    assert len(fit_row(run.stage, views._space).slices) == 9 and views.map.framing.scale > 11


@pytest.mark.parametrize("reduced", [False, True])
@pytest.mark.parametrize("number", [1, 12], ids=["by a step", "by a turn"])
def test_a_win_shows_the_goal_in_the_players_hands_before_the_card(player, number, reduced):
    player.shell.settings.change("reduced_motion", reduced)
    player.dt = 0.2
    run = start(player, case(number))
    board = player.screen.board
    player.press(MAP)
    type_moves(player, write_moves(solve(run.stage)))
    player.until(lambda: board.won_for > 0.3)
    assert "Play again" not in player.words
    head = board.views.slice.project(run.animator.moment.body + np.array([0, 1.1, 0]))
    assert count(pixels(player, around(head, 0.7 * board.camera.framing.scale)), GOAL, 40) > 10


def test_the_goal_is_shut_until_every_gem_is_held(player):
    def gold():
        place = board.views.slice.project(places(run.animator.moment, run.stage.goal)[0])
        return count(pixels(player, around(place, 0.15 * board.camera.framing.scale)), (0.95, 0.7, 0.28), 45)

    player.app.display.resize((1280, 720))
    run, board = start(player, case(21)), player.screen.board
    shut = gold()
    assert "Needs 1 gem" in player.words
    type_moves(player, "zw+ z- z- z+ z+")
    assert gold() > 2 * shut and "Needs" not in player.words


def test_a_refused_push_and_a_crushing_turn_say_why(player):
    start(player, case(17))
    type_moves(player, "x+")
    assert "Nothing would catch that block" in player.words
    run = start(player, case(24))
    turn = next(turn for turn in TURNS if getattr(play(run.stage, turn), "reason", None) is Reason.CRUSHED)
    player.tick()
    point_at(player, np.array(player.ui.widgets[str(turn)].centre))
    assert "would drop a loose block on you" in player.words


class Drawn(Screen):
    def __init__(self, draw):
        self.frame = draw


def test_the_views_draw_and_pick_a_stage_that_nobody_plays(player):
    stage = Stage(np.zeros((3,) * 4, np.uint8), (0, 0, 0, 1), (2, 2, 2, 2))
    views = StageViews(player.app.display, flat=False)
    row, room = player.ui.area.inset(20).rows(2)

    def draw(ui):
        views.begin(
            ui, AnimationFrame.still(stage), DrawOptions(ui.palette, THEMES["own"], with_player=False)
        )
        views.draw_slice(room, math.inf)
        views.draw_map(row, whole=True)
        views.end()

    player.go(Drawn(draw))
    assert views.pick(tuple(on_map(views, stage, (2, -0.5, 1, 0)))) == [StagePick((2, 0, 1, 0), None)]
    stage = replace(stage, blocks=stage.blocks.copy())
    stage.blocks[1, 0, 1, 1] = 1
    player.tick()
    for face in (Face.PLUS_Y, Face.PLUS_X, Face.MINUS_Z):
        point = (1, 0, 1, 1) + 0.5 * face.normal
        for place in (
            on_map(views, stage, point),
            views.slice.project(places(AnimationFrame.still(stage), point)[0]),
        ):
            assert views.pick(tuple(place))[0] == StagePick((1, 0, 1, 1), face)
    views.close()


def test_a_thumbnail_stays_inside_its_tile(player):
    thumbnails, tile, shown = Thumbnails(player.app.display), Rect(300, 200, 150, 90), []
    player.go(Drawn(lambda ui: thumbnails.show(ui, shown, "own")))
    sky = pixels(player)
    shown.append((CAMPAIGN["Up the wall"].stage, tile))
    player.tick()
    rows, columns = np.nonzero((pixels(player) != sky).any(axis=-1))
    x, y, width, height = player.ui.canvas.pixels(tile)
    assert x < columns.min() < columns.max() < x + width and y <= rows.min() < rows.max() < y + height
    thumbnails.close()


def test_a_window_of_one_pixel_is_survived(player):
    player.app.display.resize((1, 1))
    player.go(Go.PUZZLES)
    start(player, CAMPAIGN["So near"])
    player.press(MAP, PICK)
    assert player.screenshot().size == (1, 1)


def test_every_chapter_is_a_place_of_its_own():
    assert {pack.folder.name for pack in campaign()} <= THEMES.keys()
    assert (
        len({look.sky for look in THEMES.values()})
        == len({look.stone for look in THEMES.values()})
        == len(THEMES)
    )
