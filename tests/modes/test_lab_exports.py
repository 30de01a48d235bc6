import csv
import json
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from pytest import approx
from scipy import ndimage

from game.lab.catalogue import specimen
from game.lab.picture_style import Background, PictureStyle
from game.lab.specimens import LabShape
from game.lab.tour import STEPS
from game.render.palette import STANDARD
from game.storage.lab_record import record_visit
from game.storage.models import STL_TRIANGLE
from game.ui.messages import Slot
from modes.lab import export_dialog, export_files
from modes.lab.export_files import figure_picture
from modes.lab.exports import FilmExport, PictureExport
from modes.lab.figure_camera import FigureCamera
from modes.lab.figures import cut_figure, strip_figure
from modes.lab.page import TAB_LABELS, Tab
from modes.screen import Go
from tests.lab.samples import enclosed_volume

TESSERACT = specimen("tesseract")
OCTAHEDRON = TESSERACT.slice(TESSERACT.first_pose("vertex"), 0)
WHITE = PictureStyle(Background.WHITE)


@pytest.fixture
def lab(player, monkeypatch):
    """The Shapes page, whose films are a few small frames. The screen itself is never drawn."""
    monkeypatch.setattr(player.app.display, "draw", lambda surface=None, wait=True: None)
    monkeypatch.setattr(export_files, "RATE", 1)
    monkeypatch.setattr(export_dialog, "MIN_PREVIEW_PIXELS", 0)
    monkeypatch.setattr(export_dialog, "FILM_PIXELS", (96, 960))
    player.shell.settings.change("reduced_motion", True)
    record_visit(player.shell.progress)
    player.go(Go.LAB)
    return player


@pytest.fixture
def draw(call, display, monkeypatch):
    """Runs a command that draws, on this process's display."""
    monkeypatch.setattr("game.engine.display.Display", lambda size, window: display)

    def draw(line):
        status, _, error = call(line)
        assert (status, error) == (0, "")

    return draw


def picture(display, figure, background, labels=False, size=(320, 160)):
    with closing(FigureCamera(display, size, STANDARD, PictureStyle(background, labels))) as camera:
        return camera.picture(figure)


def ink(image):
    return np.asarray(image.convert("RGB")).min(axis=2) < 200


def save(lab, kind, **choices):
    """Choose a kind, step each row to the words given, and save."""
    screen = lab.screen
    lab.click("Export")
    lab.click(f"tab {kind}")
    for row, words in choices.items():
        lab.ui.focus_on(row)
        for _ in range(8):
            if f"{row} {words}" not in lab.words:
                lab.press("arrow_right")
        assert f"{row} {words}" in lab.words
    lab.click("Save")
    lab.until(lambda: lab.screen is screen and "Export" in lab.ui.widgets)


def test_a_transparent_picture_laid_on_white_is_the_white_one_and_has_no_dark_fringe(display):
    figure = cut_figure("Tesseract", OCTAHEDRON)
    clear, white = (picture(display, figure, each, True) for each in (Background.NONE, Background.WHITE))
    assert (clear.mode, white.mode, white.getpixel((0, 80))) == ("RGBA", "RGB", (255, 255, 255))
    assert Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear).convert("RGB") == white
    pixels = np.asarray(clear, int)
    assert pixels[0, 0].tolist() == [255, 255, 255, 0] and pixels[85, 235, 3] == 255
    # The projection's glass is faint and pale. Premultiplied by its alpha, it would be nearly black.
    faint = pixels[50:130, :160][(pixels[50:130, :160, 3] > 20) & (pixels[50:130, :160, 3] < 90)]
    assert len(faint) > 300 and np.percentile(faint[:, :3].max(axis=1), 5) > 110


def test_lines_are_dark_on_white_and_words_come_only_when_asked(display):
    figure = cut_figure("Tesseract", OCTAHEDRON)
    bare, labelled = (picture(display, figure, Background.WHITE, each, (640, 400)) for each in (False, True))
    assert (np.asarray(bare.convert("L"))[:, :320] < 140).sum() > 800
    assert not ink(bare)[:35].any() and ink(labelled)[:35].any() and ink(labelled)[-30:].any()


def test_a_strip_shows_its_sections_in_order_at_one_scale(display):
    ball = specimen("hypersphere")
    strip = strip_figure("", [ball.slice(np.eye(4), at) for at in (-0.8, 0, 0.6, 2)])
    solid = np.asarray(picture(display, strip, Background.NONE, size=(400, 100)))[..., 3] > 127
    widths = [tile.any(axis=0).sum() for tile in np.hsplit(solid, 4)]
    assert widths == approx(np.array([0.6, 1, 0.8, 0]) * widths[1], abs=2) and widths[1] > 85


def test_any_title_and_any_miss_can_be_drawn(display):
    shape = LabShape.of("四次元\n\udcff", TESSERACT.polytope)
    for found in (shape.slice(np.eye(4), -2.0), specimen("cube").slice(np.eye(3), 1e300)):
        assert ink(picture(display, cut_figure(shape.title, found), Background.WHITE, True))[:20].any()


def test_commands_draw_a_strip_a_rotation_and_the_net(draw):
    draw("slice tesseract --first vertex --offset -0.5:0.5:6 --background none --resolution 300x200 -o a.png")
    pieces = ndimage.find_objects(ndimage.label(np.asarray(Image.open("a.png"))[..., 3] > 127)[0])
    assert sorted(rows.start // 100 for rows, _ in pieces) == [0, 0, 0, 1, 1, 1]

    draw("slice tesseract --spin xw=360 --seconds 8 --fps 1 --background none --resolution 64x64 -o a##.png")
    areas = [np.asarray(Image.open(file))[..., 3].sum() for file in sorted(Path().glob("a0?.png"))]
    assert areas == approx(areas[:2] * 4, rel=0.01) and areas[1] > 1.2 * areas[0]  # a cube, a box, a cube

    draw("slice hypersphere --offset 0:0.6:2 --background white --resolution 64x64 -o a.gif")
    whole, smaller = (ink(frame).sum() for frame in ImageSequence.Iterator(Image.open("a.gif")))
    assert smaller / whole == approx(0.64, abs=0.04)

    draw("net tesseract --seconds 3 --fps 1 --background white --resolution 64x64 -o a.gif")
    draw("net tesseract --background white --resolution 64x64 -o a.png")
    shut, _, opened = map(ink, ImageSequence.Iterator(Image.open("a.gif")))
    still = ink(Image.open("a.png"))
    assert (opened != still).mean() < 0.02 < 0.1 < (shut != still).mean()


def test_every_page_and_step_offers_pictures_and_films_that_show_something(lab):
    def check(exports):
        assert exports
        for export in exports:
            if isinstance(export, FilmExport):
                frames = [figure_picture(lab.shell, export.figure_at(at), 96, WHITE) for at in (0, 0.45)]
                assert frames[0] != frames[1] and frames[0].size == frames[1].size, export.label
            elif isinstance(export, PictureExport):
                assert ink(figure_picture(lab.shell, export.figure(), 128, WHITE)).any(), export.label

    for tab in (Tab.GALLERY, Tab.SHAPES, Tab.MATCH, Tab.CUBE, Tab.NET, Tab.RAYS):
        lab.click(TAB_LABELS[tab])
        if tab is Tab.CUBE:
            lab.click("Vertex first")
        assert "Export" in lab.ui.widgets
        check(lab.screen.page.exports())
    lab.click("Tour")
    for _ in STEPS:
        exports = lab.screen.page.exports()
        check([next(export for export in exports if isinstance(export, FilmExport))])
        lab.click("Next")


def test_each_export_writes_its_file_as_chosen(lab, home):
    lab.click("Vertex first")
    save(lab, "Picture", Subject="Strip of sections", Background="Transparent", Size="960")
    save(lab, "Film", Size="96 ")
    save(lab, "Film", Subject="Turning in xw", Background="White")
    save(lab, "Model")
    assert "It measures" in " ".join(message.text for message in lab.shell.messages.waiting(Slot.NEWS))
    save(lab, "Model", Subject="Wire frame", Format="OBJ")
    save(lab, "Numbers")
    save(lab, "Numbers", Subject="Shape and section")
    folder = home / "exports"
    strip = Image.open(folder / "tesseract-strip.png")
    assert strip.width == 960 and strip.getchannel("A").getextrema() == (0, 255)
    assert [Image.open(file).mode for file in folder.glob("tesseract-frames/*.png")] == ["RGBA"] * 5
    assert Image.open(folder / "tesseract-rotation.gif").n_frames == 8
    corners = np.frombuffer((folder / "tesseract.stl").read_bytes(), STL_TRIANGLE, offset=84)["corners"]
    assert (
        len(corners) == 8
        and np.ptp(corners, axis=(0, 1)).max() == approx(60)
        and enclosed_volume(corners) > 0
    )
    assert (folder / "tesseract-wire-frame.obj").read_text().count("\nf ") > 10_000
    rows = list(csv.DictReader((folder / "tesseract.csv").read_text().splitlines()))
    assert (len(rows), rows[0]["offset"], rows[50]["name"]) == (101, "-1.0", "a regular octahedron")
    assert json.loads((folder / "tesseract.json").read_text())["cells"] == 8


def test_a_cut_with_no_solid_is_refused_and_a_cancelled_film_leaves_no_file(lab, home):
    lab.screen.page.slicer.slide_to(1)
    for name in ("Export", "tab Model", "Save"):
        lab.click(name)
    lab.until(lambda: "leaves no solid" in lab.words and "Save" in lab.ui.widgets)
    lab.click("tab Film")
    lab.ui.focus_on("Save")
    lab.tick(presses=("enter",))
    assert isinstance(lab.screen, export_files.Filming)
    lab.tick(presses=("escape",))
    lab.shell.jobs.shutdown()
    assert not (home / "exports").exists()
