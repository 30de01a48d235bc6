"""The canvas's short cuts draw what the long way would."""

import unicodedata

import numpy as np
import pytest

from game.ui import canvas as canvas_module
from game.ui import theme
from game.ui.canvas import MIN_TABLE_MARKS, Canvas
from game.ui.rect import Rect
from game.ui.shelves import ShelfPacker


@pytest.fixture
def picture_of(display):
    display.resize((960, 720))
    canvas = Canvas(display)

    def picture(draw):
        canvas.begin(1)
        draw(canvas)
        canvas.end()
        display.draw()
        return np.array(display.screenshot(), int)

    yield picture
    canvas.close()


@pytest.mark.parametrize(("radius", "stroke"), [(0, 1), (5, 3), (12.5, 2), (2, 9)])
def test_a_rim_drawn_in_strips_has_no_gap_or_overlap(picture_of, monkeypatch, radius, stroke):
    def rim(canvas):
        canvas.box(Rect(20, 30, 185, 112), theme.TEXT.faded(0.5), radius, stroke)

    strips = picture_of(rim)
    monkeypatch.setattr(canvas_module, "MIN_HOLLOW_PIXELS", 1000)
    assert np.ptp(strips) > 60 and np.abs(strips - picture_of(rim)).max() <= 1


@pytest.mark.parametrize("count", [MIN_TABLE_MARKS, MIN_TABLE_MARKS + 1, 5 * MIN_TABLE_MARKS])
def test_the_last_of_many_marks_is_drawn(picture_of, count):
    def dots(canvas):
        for number in range(count):
            canvas.box(Rect(8 * (number % 100), 8 * (number // 100), 4, 4), theme.TEXT)

    assert (picture_of(dots)[2::8, 2::8, 0] > 128).sum() == count


@pytest.mark.parametrize("fit", [None, 120])
def test_accents_that_are_written_apart_are_drawn_on_their_letters(picture_of, fit):
    def drawn(form):
        words = unicodedata.normalize(form, "Élève Müller 한국")
        return picture_of(lambda canvas: canvas.text(words, (200, 50), align=0.5, fit=fit))

    assert np.ptp(drawn("NFC")) > 60 and (drawn("NFC") == drawn("NFD")).all()


def test_packed_pictures_never_overlap_or_leave_the_texture():
    packer, taken = ShelfPacker(64), np.zeros((80, 80), int)
    for width, height in np.random.default_rng(0).integers(1, 16, (100, 2)):
        if corner := packer.place(width, height):
            taken[corner[0] :, corner[1] :][:width, :height] += 1
    assert packer.full and taken.max() == 1 and taken.sum() == taken[:64, :64].sum() > 64 * 64 / 3
