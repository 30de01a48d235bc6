import numpy as np

from game.render.palette import Colour
from game.render.stage.cards import BATCH, Cards, CardTable, Shape
from game.render.stage.lens import Lens

BLACK, RED, GREEN = Colour(0, 0, 0), Colour(1, 0, 0), Colour(0, 1, 0)


def test_no_card_is_dropped_or_left_behind_however_many_there_are(display):
    def shown(fillers):
        cards = Cards(Lens(0, 0, (0, 0), 1))
        cards.flat(Shape.PANEL, (40, 20), (40, 0), (0, 20), RED, depth=2)
        cards.flat(Shape.PANEL, np.full((fillers, 2), 100), (1, 0), (0, 1), RED, depth=1)
        if fillers:
            cards.flat(Shape.PANEL, (60, 20), (20, 0), (0, 20), GREEN, depth=0)
        table.show([cards], 1, (BLACK, BLACK))
        display.draw()
        return [display.screenshot().getpixel((x, 20))[:3] for x in (20, 60)]

    table = CardTable(display)
    try:
        assert shown(2 * BATCH) == [(255, 0, 0), (0, 255, 0)]
        assert shown(0) == [(255, 0, 0), (255, 0, 0)]
    finally:
        table.close()


def test_a_line_thinner_than_a_pixel_still_shows(display):
    cards, table = Cards(Lens()), CardTable(display)
    cards.strokes((0, 41), (200, 41), RED, 0, 0.5)
    table.show([cards], 0.5, (BLACK, BLACK))
    display.draw()
    table.close()
    assert display.screenshot().getpixel((50, 20))[0] > 20
