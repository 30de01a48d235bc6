"""4OFF files, as Stella4D and Miratope write them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.errors import BadInputError
from game.space.polytopes import IndexLists, Polytope

MAX_BYTES = 2**24
# The largest convex uniform polytope has 14,400 vertices, 17,040 faces, 2,640 cells and 172,800 half-edges.
MAX_VERTICES = 30_000
MAX_FACES = 100_000
MAX_CELLS = 30_000
MAX_HALF_EDGES = 1_000_000  # the sides of each face, counted in each of its cells
MAX_COORDINATE = 1e9

OTHER_KINDS = {"OFF": "a plain OFF file, which holds a 3D shape", "3OFF": "a 3D shape", "5OFF": "a 5D shape"}


class _Line(NamedTuple):
    number: int
    words: list[str]

    def error(self, problem: str) -> BadInputError:
        return BadInputError(f"line {self.number}: {problem}")


def parse_off(text: str, source: object) -> Polytope:
    """The polytope in a 4OFF text. `source` names the text in error messages."""
    lines = _lines(text)
    try:
        vertex_count, face_count, cell_count = _counts(lines)
        vertices = np.array([_vertex(line) for line in _take(lines, vertex_count, "vertices")])
        faces = _index_lists(_take(lines, face_count, "faces"), "face", "vertices", vertex_count)
        cell_lines = list(_take(lines, cell_count, "cells"))
        cells = _index_lists(iter(cell_lines), "cell", "faces", face_count)
        if (extra := next(lines)).words:
            raise extra.error(f"there is more after the last of {cell_count:,} cells. Check the counts.")
        half_edges = np.cumsum([sum(len(faces[face]) for face in cell) for cell in cells])
        if half_edges[-1] > MAX_HALF_EDGES:
            past = cell_lines[int(np.argmax(half_edges > MAX_HALF_EDGES))]
            raise past.error(
                f"by here the faces of its cells have more than the limit of {MAX_HALF_EDGES:,} sides."
            )
    except BadInputError as error:
        raise BadInputError(f"{source}: {error}") from error
    return Polytope(vertices, faces, cells)


def _lines(text: str) -> Iterator[_Line]:
    """The lines that hold more than a comment, and then an empty one for the end."""
    number = 1
    for number, line in enumerate(text.splitlines(), 1):
        if words := line.partition("#")[0].split():
            yield _Line(number, words)
    yield _Line(number, [])


def _take(lines: Iterator[_Line], count: int, things: str) -> Iterator[_Line]:
    for found in range(count):
        if not (line := next(lines)).words:
            raise line.error(f"the file ends after {found:,} of its {count:,} {things}. Was it cut short?")
        yield line


def _counts(lines: Iterator[_Line]) -> tuple[int, int, int]:
    line = next(lines)
    kind = line.words[0].upper() if line.words else ""
    if kind != "4OFF":
        raise line.error(f"this is {OTHER_KINDS.get(kind, 'not a 4D shape')}. The file must begin with 4OFF.")
    line = _Line(line.number, line.words[1:]) if line.words[1:] else next(lines)
    if len(line.words) == 3:
        raise line.error("three counts, as in Geomview's 4OFF, which has no cells. Use Stella4D's kind.")
    try:
        vertices, faces, _, cells = map(int, line.words)  # edges are not listed, so any count will do
    except ValueError:
        raise line.error("after 4OFF come four whole numbers: vertices, faces, edges and cells.") from None
    limits = (vertices, MAX_VERTICES, "vertices"), (faces, MAX_FACES, "faces"), (cells, MAX_CELLS, "cells")
    for count, limit, things in limits:
        if not 1 <= count <= limit:
            raise line.error(f"{count:,} {things}. There must be some, and the limit is {limit:,}.")
    return vertices, faces, cells


def _vertex(line: _Line) -> list[float]:
    try:
        point = [float(word) for word in line.words[:4]]
    except ValueError:
        point = []
    if len(point) < 4 or not all(abs(number) <= MAX_COORDINATE for number in point):
        raise line.error(f"a vertex is four numbers within {MAX_COORDINATE:,.0f} of 0, such as 0.5 -1 0 2.")
    return point


def _index_lists(lines: Iterator[_Line], thing: str, members: str, count: int) -> IndexLists:
    lists = []
    for line in lines:
        try:
            length = int(line.words[0])
            numbers = tuple(map(int, line.words[1 : 1 + length]))  # a colour may follow
        except ValueError:
            length = 0
            numbers = ()
        if length < 3 or len(numbers) < length:
            raise line.error(f"a {thing} is a count of 3 or more, and then that many numbers of {members}.")
        for number in (min(numbers), max(numbers)):
            if not 0 <= number < count:
                raise line.error(f"{number} is out of range: the {members} are numbered 0 to {count - 1}.")
        lists.append(numbers)
    return tuple(lists)
