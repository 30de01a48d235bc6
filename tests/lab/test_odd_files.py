"""Whatever the reader accepts, the lab must be able to measure, draw and print, or refuse in words."""

import contextlib
import json
import random

import pytest

from game.errors import BadInputError
from game.lab.captions import explain, facts, section_caption
from game.lab.catalogue import specimen
from game.lab.measures import measures
from game.lab.models import section_model
from game.lab.slicer import ShapeSlicer
from game.lab.specimens import LabShape
from game.render.lab.projections import projection_drawing
from game.render.lab.sections import section_drawing
from game.render.palette import STANDARD
from game.space import off_file
from game.space.off_file import parse_off
from tests.lab.samples import FIVE_CELL, off_text

WORDS = ["0", "1", "2", "3", "4", "5", "0", "1", "-1", "1e9", "1e-300", "nan", "", "#", "٣", "1e400"]


def damaged(rng):
    whole = specimen(rng.choice(["5-cell", "tesseract", "3-3-duoprism"])).polytope
    scale = rng.choice([1, 1, 1, 1e-200, 1e-30, 1e8, 0, (1, 1, 1, 0), (1, 0, 0, 0)])
    rows = [line.split() for line in off_text(whole, rng.choice([0, 0, 5]), scale).splitlines()]
    for _ in range(rng.randrange(5)):
        row = rng.choice(rows[2:])
        if rng.random() < 0.2:
            row[1:] = row[1:2] * (len(row) - 1)
        else:
            row[rng.randrange(len(row))] = rng.choice(WORDS)
    return "\n".join(map(" ".join, rows))


def work_through(text):
    slicer = ShapeSlicer(LabShape.of("odd", parse_off(text, "odd.off")))
    for lead in ("", *slicer.specimen.first_directions):
        slicer.turn_first(lead) if lead else slicer.start_demo(True)
        slicer.advance(0.1, instant=True)
        for offset in (0, slicer.specimen.offset_range(slicer.pose)[0]):
            slicer.slide_to(offset)
            found = slicer.slice()
            json.dumps(measures(found), allow_nan=False)
            assert (
                "nan" not in f"{facts(found.specimen)} {section_caption(found)} "
                f"{explain(slicer, '')} {slicer.first_part}"
            )
            section_drawing(found, STANDARD), projection_drawing(found, STANDARD)
            with contextlib.suppress(BadInputError):
                section_model([found], 60)


@pytest.mark.filterwarnings("error")
def test_a_damaged_file_opens_or_is_refused_by_line():
    rng, opened = random.Random(1), 0
    for _ in range(100):
        try:
            work_through(damaged(rng))
            opened += 1
        except BadInputError as error:
            assert "line " in str(error)
    assert 30 < opened < 100


def test_too_many_sides_are_refused_at_the_cell_that_passes_the_limit(monkeypatch):
    monkeypatch.setattr(off_file, "MAX_HALF_EDGES", 30)
    with pytest.raises(BadInputError, match=r"line 20: .* limit of 30 sides"):
        parse_off(FIVE_CELL, "five.off")
