import pytest
from PIL import Image, ImageSequence

from game.render.palette import Colour
from modes import film
from modes.screen import Screen


class Dawn(Screen):
    """Goes from black to white in two seconds."""

    still = False
    seconds = 0.0

    def frame(self, ui):
        self.seconds = min(self.seconds + ui.dt, 2)
        self.finished = self.seconds > 2 - 1e-6
        ui.canvas.box(ui.area, Colour(*[self.seconds / 2] * 3))


@pytest.mark.parametrize(("most", "guess", "count"), [(100, 2, 50), (20, 2, 18), (20, 0.1, 20)])
def test_a_film_holds_the_whole_of_a_screen_evenly_however_its_length_was_guessed(
    display, tmp_path, monkeypatch, most, guess, count
):
    display.resize((32, 18))
    monkeypatch.setattr(film, "Display", lambda *_, **__: display)
    monkeypatch.setattr(film, "MAX_SECONDS", most / 25)
    film.film(lambda _: Dawn(), tmp_path / "a.gif", (32, 18), guess, lambda _: None)
    with Image.open(tmp_path / "a.gif") as gif:
        greys = [frame.convert("L").getpixel((9, 9)) for frame in ImageSequence.Iterator(gif)]
    assert greys == pytest.approx([255 * (n + 1) / count for n in range(count)], abs=12)
