"""What a player takes for granted, as rules that a search can be held to.

A level that breaks an assumption names its rule in its first line, and cannot be won under that rule.
Each rule is given a move and its own memory. It returns its new memory, or FORBIDDEN.
"""

from dataclasses import dataclass

from game.puzzle.grid import SearchGrid, first_view
from game.puzzle.stage import StageBlock
from game.puzzle.states import first_state, successors, wins

FORBIDDEN = object()


@dataclass(frozen=True)
class Snapshot:
    player: int
    loose: dict  # kinds, by place
    gems: tuple
    up: int

    @classmethod
    def of(cls, state):
        (player, loose, gems), up, _ = state
        return cls(player, dict(loose), gems, up)

    @property
    def floor(self):
        return self.player - self.up

    @property
    def on_loose(self):
        return self.floor in self.loose


@dataclass(frozen=True)
class Transition:
    grid: SearchGrid
    before: Snapshot
    after: Snapshot
    ahead: int  # the direction of a step; 0 for a turn

    @property
    def first_up(self):
        return first_view(self.grid.size)[1]

    @property
    def tips(self):
        return self.before.up != self.after.up

    @property
    def pushed(self):
        """The place that a loose block was pushed from."""
        return self.after.player if self.ahead and self.after.player in self.before.loose else None

    @property
    def used(self):
        """The place of the loose block that was turned on, or walked off without going down."""
        before = self.before
        if not before.on_loose:
            return None
        rise = (self.after.player - before.player - self.ahead) // before.up
        return before.floor if not self.ahead or rise >= 0 else None


def never(happens):
    return lambda move, memory: FORBIDDEN if happens(move) else memory


def never_after(first, then):
    """`then` may not happen once `first` has."""
    return lambda move, seen: FORBIDDEN if seen and then(move) else bool(seen or first(move))


def at_most(count, thing):
    """No more than `count` different values of `thing`, not counting None."""

    def rule(move, seen):
        seen = (seen or frozenset()) | {thing(move)} - {None}
        return FORBIDDEN if len(seen) > count else seen

    return rule


def covered(move):
    """The kinds of block that have a loose one on them after the move."""
    after = move.after
    return {after.loose.get(place - after.up) or move.grid.cells[place - after.up] for place in after.loose}


def pushes_crate(move):
    return move.before.loose.get(move.pushed) == StageBlock.CRATE


def climbs_jammed_block(move):
    target = move.before.player + move.ahead
    return move.ahead and {target, target + move.ahead} <= move.before.loose.keys()


RULES = {
    "climbed is finished": never_after(lambda move: move.after.on_loose, lambda move: move.pushed),
    "never comes home": never_after(
        lambda move: move.pushed, lambda move: move.used in dict(move.grid.start[1])
    ),
    "gems stay uncovered": never(lambda move: move.after.loose.keys() & move.after.gems),
    "one use": at_most(1, lambda move: move.used),
    "two uses": at_most(2, lambda move: move.used),
    "goal stays clear": never(lambda move: move.grid.goal in move.after.loose),
    "goal is no pivot": never(lambda move: not move.ahead and move.before.floor == move.grid.goal),
    "floors are fixed": never(lambda move: move.pushed and move.pushed - move.before.up in move.before.loose),
    "arriving is the end": never_after(
        lambda move: move.after.player == move.grid.goal, lambda move: move.pushed
    ),
    "only walls stop a push": never(climbs_jammed_block),
    "a step stays a step": never_after(lambda move: move.used, lambda move: move.pushed),
    "dials stay uncovered": never(lambda move: covered(move) & {StageBlock.DIAL, StageBlock.LOOSE_DIAL}),
    "what bore a load stays": never_after(lambda move: StageBlock.CRATE in covered(move), pushes_crate),
    "no way back up": never(lambda move: move.tips and move.after.up == move.first_up),
    "two faces": at_most(2, lambda move: move.before.up if move.tips else None),
    "never upside down": never(lambda move: move.after.up == -move.first_up),
    "nothing is lost": never(lambda move: len(move.after.loose) < len(move.before.loose)),
    "landings are fixed": never(
        lambda move: move.tips and move.after.on_loose and move.after.floor not in move.before.loose
    ),
}


def search_under(stage, rule):
    """Whether any number of moves wins without breaking `rule`, and how many states were tried."""
    grid = SearchGrid.of(stage)
    start, view = first_state(grid)
    seen = {(start, None)}
    waiting = [(start, view, None)]
    for state, view, memory in waiting:
        if wins(grid, state):
            return True, len(seen)
        for option, reached in successors(grid, state, view):
            later = rule(Transition(grid, Snapshot.of(state), Snapshot.of(reached), option.ahead), memory)
            if later is not FORBIDDEN and (reached, later) not in seen:
                seen.add((reached, later))
                waiting.append((reached, option.view, later))
    return False, len(seen)
