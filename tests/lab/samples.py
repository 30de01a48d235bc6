"""4OFF files of our own."""

from game.lab.catalogue import specimen


def off_text(polytope, shift=0.0, scale=1.0):
    lines = [" ".join(map(repr, vertex)) for vertex in (polytope.vertices * scale + shift).tolist()]
    lines += [" ".join(map(str, (len(row), *row))) for row in (*polytope.faces, *polytope.cells)]
    counts = f"{len(polytope.vertices)} {len(polytope.faces)} 0 {len(polytope.cells)}"
    return "\n".join(["4OFF", counts, *lines, ""])


FIVE_CELL = off_text(specimen("5-cell").polytope)
