from itertools import combinations

import numpy as np
import pytest

from game.controls.actions import Action
from game.lab.catalogue import SHAPES, specimen
from game.lab.match import ROUNDS
from game.lab.tour import STEPS
from game.render.palette import palette_for
from game.space.axes import Face, Plane
from game.space.rotations import quarter_turn
from game.storage.lab_record import KEYS_BY_OLD_TITLE, LabRecord, lab_record, record_visit
from game.ui.rect import Rect
from modes.dialogs import Pause
from modes.file_chooser import FIELD
from modes.lab import lab as open_lab
from modes.lab.layout import LabLayout
from modes.lab.page import TAB_LABELS
from modes.lab.screen import TABS
from modes.screen import Go
from tests.lab.samples import FIVE_CELL


@pytest.fixture
def lab(player, monkeypatch):
    """The lab with reduced motion, so that moves end at once. Frames are drawn only for a screenshot."""
    draw = player.app.display.draw
    monkeypatch.setattr(
        player.app.display, "draw", lambda surface=None, wait=True: draw() if surface is None else None
    )
    player.shell.settings.change("reduced_motion", True)
    player.go(Go.LAB)
    player.click("Shapes")
    player.press("r")
    player.click("Matrix")
    return player


def on_stage(lab, across, down):
    x, y = LabLayout.of(lab.ui.area).stage.place(0, 0, across, down).centre
    return x * lab.ui.canvas.scale, y * lab.ui.canvas.scale


def drag(lab, start, dx, dy):
    lab.point(*start)
    lab.tick(presses=("mouse1",), held={"mouse1": 1.0})
    lab.point(start[0] + dx, start[1] + dy, held={"mouse1": 1.0})
    lab.tick()


@pytest.mark.parametrize("colour_blind", [False, True])
def test_a_quarter_turn_in_zw_repaints_the_front_of_the_section(lab, colour_blind):
    def front():
        x, y = on_stage(lab, 0.63, 0.45)
        pixel = np.median(lab.screenshot().crop((x - 8, y - 8, x + 8, y + 8)), axis=(0, 1))[:3] / 255
        return Face(np.linalg.norm(np.array(palette_for(colour_blind).faces)[:, :3] - pixel, axis=1).argmin())

    lab.shell.settings.change("colour_blind", colour_blind)
    lab.wait(0.3)
    assert front() is Face.MINUS_Z
    lab.click("zw")
    assert front() is Face.ANA
    assert "A quarter turn in zw" in lab.words
    assert "z 0.00 0.00 0.00 −1.00 w 0.00 0.00 1.00 0.00" in lab.words


def test_without_reduced_motion_a_quarter_turn_takes_time(lab):
    lab.shell.settings.change("reduced_motion", False)
    lab.click("xw")
    lab.wait(0.5)
    assert "A box" in lab.words
    assert not lab.screen.still
    lab.wait(1)
    assert lab.screen.page.slicer.pose == pytest.approx(quarter_turn(Plane.XW, 1))
    assert lab.screen.still


@pytest.mark.parametrize("plane", Plane)
def test_each_plane_has_keys_and_names_its_fixed_plane(lab, plane):
    a, b = plane.value
    for direction, sign in (("PLUS", 1), ("MINUS", -1)):
        lab.press("r")
        lab.hold(Action[f"LAB_{plane.name}_{direction}"].defaults[0], 0.1)
        assert lab.screen.page.slicer.pose[b, a] * sign > 0.05
        assert f"{plane} moves {plane.fixed} is fixed" in lab.words


def test_presets_show_the_known_sections(lab):
    for page, preset, shown in (
        ("Shapes", "Face first", "A box, volume 1.414"),
        ("Shapes", "Edge first", "A hexagonal prism, volume 1.299"),
        ("Shapes", "Vertex first", "A regular octahedron, volume 1.333"),
        ("Shapes", "Cell first", "A cube, volume 1.000"),
        ("Cube", "Edge first", "A rectangle, area 1.414"),
        ("Cube", "Face first", "A square, area 1.000"),
        ("Cube", "Vertex first", "A regular hexagon, area 1.299"),
    ):
        lab.click(page)
        lab.click(preset)
        assert shown in lab.words
        assert f"{preset}," in lab.words


@pytest.mark.parametrize(("page", "end"), [("Shapes", "A point"), ("Cube", "A point")])
def test_the_cut_slides_right_out_of_the_shape(lab, page, end):
    lab.click(page)
    lab.click("Vertex first")
    lab.dt = 0.25
    lab.hold("q", 1.5)
    assert "A regular t" in lab.words
    lab.hold("q", 1.5)
    assert f"= −{lab.screen.page.slicer.specimen.radius:.2f}" in lab.words
    assert end in lab.words


def test_double_rotations_by_button_and_by_hand(lab):
    lab.click("Double")
    assert "double rotation" in lab.words
    assert "zw moves xy moves" in lab.words
    lab.press("p")
    lab.tick(5)  # for the strip to catch up
    assert lab.screen.still
    lab.hold("l w", 0.1)
    assert "double rotation" in lab.words
    lab.hold("l d", 0.1)
    assert "single turn" in lab.words


@pytest.mark.parametrize(
    ("across", "pull", "plane"),
    [(0.2, (30, 4), Plane.XW), (0.2, (4, -30), Plane.YW), (0.6, (30, 4), Plane.XZ)],
)
def test_dragging_a_picture_turns_in_one_plane(lab, across, pull, plane):
    drag(lab, on_stage(lab, across, 0.4), *pull)
    pose, (a, b) = lab.screen.page.slicer.pose, plane.value
    assert pose[b, a] > 0.2
    assert np.count_nonzero(pose.round(9)) == 6


def test_the_rays_page_walks_turns_and_follows_a_ray(lab):
    lab.click("Rays")
    lab.click("12 rays")
    page, start = lab.screen.page, lab.screen.page.eye
    assert "Stripe 9 " in lab.words
    lab.dt = 0.25
    lab.hold("e w d", 1)
    assert "Stripe 12 " in lab.words
    assert page.eye.z > start.z + 0.5
    assert page.eye.forward[0] > start.forward[0]
    drag(lab, on_stage(lab, 0.248, 0.5), 0, 0)
    assert page.eye.position == pytest.approx([5.5, 5], abs=0.2)
    lab.press("r")
    assert page.eye == start


@pytest.mark.parametrize("page", TABS)
def test_the_keyboard_reaches_every_control(lab, page):
    visited = set()
    for _ in range(2):  # once to find the page's tab, and once round the page
        for _ in range(len(lab.ui.widgets)):
            visited.add(lab.ui.focus)
            lab.tick(presses=("enter",) if lab.ui.focus == TAB_LABELS[page] else ())
            lab.tick(presses=("tab",))
    assert lab.screen.page is lab.screen.pages[page]
    assert visited >= set(lab.ui.widgets)


def test_hints_follow_the_bindings_and_can_be_switched_off(lab):
    lab.shell.settings.rebind({Action.LAB_ZW_PLUS: ("7",), Action.CUT_ANA: ("8",)})
    lab.hold("7 8", 0.1)
    assert "K 7" in lab.words
    assert "Q 8" in lab.words
    assert lab.screen.page.slicer.offset > 0
    lab.shell.settings.change("key_hints", False)
    lab.tick()
    assert "K 7" not in lab.words
    assert "Q 8" not in lab.words


def test_pausing_holds_the_spin(lab):
    slicer = lab.screen.page.slicer
    lab.press("p", "escape")
    pose = slicer.pose
    lab.tick(2)
    assert isinstance(lab.screen, Pause)
    assert slicer.pose is pose
    lab.press("escape")
    assert slicer.pose[3, 2] > pose[3, 2]


@pytest.mark.parametrize(
    ("size", "ui_scale"), [((800, 600), 1.25), ((2520, 1080), 1.25), ((3840, 2160), 0.75)]
)
def test_no_words_overlap_or_are_cut_short_or_leave_the_screen(lab, monkeypatch, size, ui_scale):
    canvas, boxes, text = lab.ui.canvas, [], lab.ui.canvas.text

    def measure(words, at, size=17, *args, align=0, bold=False, fit=None):
        width = canvas.width(words, size, bold)
        assert fit is None or width <= fit, words
        boxes.append((words, Rect(at[0] - align * width, at[1] - size / 2, width, size)))
        text(words, at, size, *args, align=align, bold=bold, fit=fit)

    monkeypatch.setattr(type(lab.app.display), "size", size, raising=False)
    monkeypatch.setattr(canvas, "text", measure)
    lab.shell.settings.change("ui_scale", ui_scale)
    lab.tick()
    shapes = ["Vertex first", "xw", "Double", "Beside 3D", "Other shapes", "dodecahedral-prism", "Matrix"]
    for name in (*shapes, "Cube", "Spin", "Rays", "240 rays", "Net", "Match", "Tour", *["Next"] * 9):
        lab.click(name)
        boxes.clear()
        lab.tick()
        assert lab.ui.area.width * canvas.scale == pytest.approx(size[0])
        for group in ([box for box in boxes if box[0]], lab.ui.widgets.items()):
            for words, box in group:
                assert lab.ui.area.contains((box.x, box.y)), words
                assert lab.ui.area.contains((box.right, box.bottom)), words
            for (first, a), (second, b) in combinations(group, 2):
                apart = a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y
                assert apart, (first, second)


def test_it_opens_in_motion_unless_motion_is_reduced(player):
    record_visit(player.shell.progress)
    for reduced in (False, True):
        player.shell.settings.change("reduced_motion", reduced)
        player.go(Go.LAB)
        before = player.screenshot()
        player.tick(2)
        assert (player.screenshot() == before) == reduced
        assert "where its axes point" not in player.words


def test_the_gamepad_turns_in_each_plane_that_reaches_into_w(lab):
    for button, axis in (("pad_right_x+", 0), ("pad_right_y+", 1), ("pad_rstick", 2)):
        lab.press("pad_face_y")
        lab.hold(button, 0.1)
        assert lab.screen.page.slicer.pose[3, axis] > 0.05


def test_every_shape_of_the_gallery_opens_and_is_drawn(lab):
    for name in SHAPES:
        lab.click("Other shapes")
        lab.click(name)
        assert lab.screen.page.slicer.specimen.key == name
        x, y = on_stage(lab, 0.72, 0.42)
        assert np.asarray(lab.screenshot().crop((x - 70, y - 50, x + 70, y + 50))).max() > 150, name


def test_the_tour_is_checked_step_by_step_and_remembered(lab):
    lab.click("Tour")
    lab.dt = 0.25
    lab.hold("e", 1)
    assert "Skip" in lab.words
    lab.hold("e", 2)
    lab.tick(2)
    assert STEPS[0].explanation[:20] in lab.words
    lab.press("enter")
    lab.go(Go.LAB)
    lab.click("Tour")
    for step in STEPS[1:]:
        assert step.title in lab.words and "Skip" in lab.words
        assert step is STEPS[1] or lab.ui.focus == step.sliders[0].label
        lab.click("Show me")
        lab.tick(4)
        assert step.explanation[:20] in lab.words
        lab.click("Next")
    assert "Round 1 of" in lab.words


def test_the_first_visit_opens_on_the_tour_and_later_ones_on_the_shapes(player):
    player.go(Go.LAB)
    assert STEPS[0].title in player.words
    player.go(Go.LAB)
    assert "Vertex first" in player.words


def test_a_shape_that_was_asked_for_is_shown_even_on_the_first_visit(player):
    player.go(open_lab(player.shell, specimen("24-cell")))
    assert "24 cells" in player.words


def test_steps_that_were_stored_by_title_stay_done(player):
    player.shell.progress.update("lab", LabRecord, lambda _: LabRecord(frozenset(KEYS_BY_OLD_TITLE)))
    (new,) = (step for step in STEPS if step.key not in lab_record(player.shell.progress).steps)
    player.go(Go.LAB)
    assert "Vertex first" in player.words
    player.click("Tour")
    assert new.title == "A line, a picture, a solid" and new.title in player.words


def test_a_second_click_on_next_round_costs_no_stars(lab):
    lab.click("Match")
    lab.dt = 0.2
    game = lab.screen.page.game
    game.round.sliders.targets |= game.round.answer
    lab.tick(3)
    next_round = lab.ui.widgets["Next"]
    lab.click("Next")
    lab.tick()
    assert len(game.rounds) == 2 and lab.ui.widgets["Hint"].x > next_round.right


def test_a_game_of_matching_is_scored_and_its_best_is_kept(lab):
    lab.click("Match")
    lab.dt = 0.2
    for number in range(len(ROUNDS)):
        now = lab.screen.page.game.round
        if number:
            now.sliders.targets |= now.answer
        else:
            lab.click("Hint")
        lab.tick(3)
        assert now.won
        result = lab.words
        lab.press("enter")
    assert "21 of 24 stars" in result and "Round 1 of" in lab.words
    assert lab_record(lab.shell.progress).stars == 21


def test_a_file_is_chosen_from_the_menu_and_a_bad_one_is_named(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "Cell.OFF").write_text(FIVE_CELL)
    (tmp_path / "mine" / "cut short.off").write_text(FIVE_CELL[:60])
    (tmp_path / "mine" / "notes.txt").touch()
    for name in ("Other shapes", "Open a file", "entry mine", "entry cut short.off"):
        lab.click(name)
    lab.until(lambda: "line " in lab.words and FIELD in lab.ui.widgets)
    assert "notes" not in lab.words
    lab.click(FIELD)
    lab.tick(text="cell")
    lab.press("enter")
    lab.until(lambda: "5 cells 10 faces" in lab.words)
