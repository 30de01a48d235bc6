"""A seed's layout: its landmarks drawn into a recipe, and the sites that a journey visits."""

from functools import lru_cache
from typing import NamedTuple

from game.land.landmarks import regions
from game.land.landmarks.sketch import Place, Sketch, cell_at
from game.land.landmarks.trails import lay_trail
from game.land.terrain.chunks import Recipe
from game.space.axes import Cell

# In the order of drawing: where two overlap, the later wins.
_REGIONS = {
    "river": regions.river,
    "pasture": regions.pasture,
    "old_forest": regions.old_forest,
    "caves": regions.caves,
    "meadow": regions.meadow,
    "summit": regions.summit,
    "mesas": regions.mesas,
}


class Site(NamedTuple):
    """Every cell is (x, y, z, w), and is one in which a walker's feet are."""

    name: str
    place: Cell  # where the region's task begins
    trail: tuple[Cell, ...]  # the way there from the start
    course: tuple[Cell, ...]  # the way on, such as up the river. In the pasture, it is the middle.
    shrine: Cell  # in the middle of it


class Layout(NamedTuple):
    recipe: Recipe
    sites: dict[str, Site]
    forward: Place  # the direction of the first view


@lru_cache(maxsize=8)
def layout(seed: int) -> Layout:
    sketch = Sketch(seed)
    drawn = {name: draw(sketch) for name, draw in _REGIONS.items()}
    trails = {name: lay_trail(sketch, way) for name, (way, *_) in drawn.items() if len(way) > 1}
    regions.level_start(sketch)
    path = regions.lay_meadow_path(sketch)
    regions.open_first_slide(sketch)
    drawn["meadow"] = drawn["meadow"]._replace(course=tuple(map(cell_at, path, sketch.ground(path))))
    ends = [region.approach[-1] for region in drawn.values()]
    sites = {
        name: Site(name, cell_at(end, y), trails.get(name, ()), drawn[name].course, drawn[name].shrine)
        for name, end, y in zip(drawn, ends, sketch.ground(ends), strict=True)
    }
    return Layout(sketch.recipe(), sites, sketch.forward)
