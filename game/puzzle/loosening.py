"""Makes a finished route need loose blocks, by pulling blocks of its floor away from their places."""

from dataclasses import replace

from game.puzzle.draft import Draft, inside
from game.puzzle.grid import View, first_view
from game.puzzle.moves import Score
from game.puzzle.stage import StageBlock
from game.space.axes import Axis
from game.space.rng import Rng

TRIES = 90  # for each loose block; the one that makes the longest solution is kept
MAX_PULLS = 3


def loosen(draft: Draft, par: int, rng: Rng) -> Draft | None:
    """The draft with a loose block, or on stone from par 4 on perhaps two. None if none can be needed."""
    found = None
    for _ in range(2 if par >= 4 and draft.paving is StageBlock.STONE else 1):
        longest = Score(par, 0)
        for place, view in [rng.choice(draft.stops[1:]) for _ in range(TRIES)]:
            pulled = _pull(draft, place - view[Axis.Y], view, rng)
            best = pulled.best() if pulled else None
            if pulled and best and best.turns == par and best > longest and _all_needed(pulled, par):
                found, longest = pulled, best
        if found is None:
            break
        draft = found
    return found


def _pull(draft: Draft, place: int, view: View, rng: Rng) -> Draft | None:
    """Play pushes, or a pour, backward from the floor at `place`, laying whatever they need underneath."""
    was = draft.blocks.get(place)
    up = view[Axis.Y]
    if was is None or was.loose:
        return None
    first_up = first_view(draft.size)[Axis.Y]
    floors = [place - up]
    ahead = 0
    blocks = {at: block for at, block in draft.blocks.items() if at != place}
    if up == first_up:
        directions = [
            sign * direction for direction in first_view(draft.size) if direction != up for sign in (1, -1)
        ]
        for pull in range(1 + rng.randrange(MAX_PULLS)):
            ahead = rng.choice(directions + [ahead] * 6 if pull else directions)  # mostly straight on
            if not pull and rng.randrange(4) > 0:
                place += up  # the last push drops it into the floor
            place -= ahead
            floors += [place - up, place - ahead - up]
    else:
        place += up * (1 + rng.randrange(MAX_PULLS))
        floors.append(place - first_up)
    if not inside(draft.size).issuperset([place, *floors]) or place in (*blocks, *floors):
        return None
    if {draft.start, draft.end} & {place, *floors}:
        return None
    loose = StageBlock.LOOSE_DIAL if was is StageBlock.DIAL else StageBlock.CRATE
    blocks = dict.fromkeys(floors, draft.paving) | blocks | {place: loose}
    standing = [draft.start, *(at for at, block in blocks.items() if block.loose)]
    return replace(draft, blocks=blocks) if all(at - first_up in blocks for at in standing) else None


def _all_needed(draft: Draft, par: int) -> bool:
    """Whether par is out of reach with any one loose block fixed where it starts, or taken away."""
    for place, block in draft.blocks.items():
        for instead in (block.fixed, StageBlock.AIR) if block.loose else ():
            best = replace(draft, blocks=draft.blocks | {place: instead}).best()
            if best and best.turns <= par:
                return False
    return True
