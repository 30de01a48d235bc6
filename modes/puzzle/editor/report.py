"""What the solver makes of the level so far, in plain words and as marks on the stage."""

from collections import Counter
from functools import cached_property
from itertools import groupby

from game.puzzle.analysis import Analysis
from game.puzzle.edit_state import route
from game.puzzle.level import in_mid_air
from game.puzzle.moves import Score, Turn, counted
from game.puzzle.solver import Solution
from game.puzzle.stage import Stage, StageBlock
from game.render.palette import Colour
from game.space.axes import Axis, Cell
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.puzzle.keys import turn_label

LUCK_VERDICTS = (  # each with the most luck that earns it
    (0.05, "It takes thought."),
    (0.15, "It needs a plan, but a patient player can guess it."),
    (0.35, "A few tries will find it. Add a turn, or a dial that misleads."),
    (1.0, "It all but solves itself. Give the player wrong turns to choose from."),
)
MIN_SEARCH_SECONDS, MAX_SEARCH_SECONDS = 0.008, 0.03  # of each frame


class LevelReport:
    """The analysis of one stage. Its cells are the level's own, however the editor has turned it."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.wrong = in_mid_air(stage)
        self.analysis = Analysis(stage)

    @property
    def done(self) -> bool:
        return bool(self.wrong) or self.analysis.done

    @property
    def solution(self) -> Solution | None:
        return self.analysis.search.solution

    @property
    def route(self) -> tuple[list[Cell], list[Cell]]:
        return self._route if self.solution else ([], [])

    @cached_property
    def _route(self) -> tuple[list[Cell], list[Cell]]:
        return route(self.stage, tuple(self.solution or ()))

    @property
    def error(self) -> str:
        """What keeps it from being a level at all."""
        if not self.wrong:
            return ""
        cell = self.wrong[0]
        more = len(self.wrong) - 1
        thing = f"A {self.stage[cell]}" if self.stage[cell] else "The start"
        mend = "Put a block under it, or move it." if cell[Axis.Y] else "Move it onto a block."
        others = f", and {more} more" if more else ""
        return f"{thing} is in mid-air{others}. {mend}"

    def advance_search(self, frame_seconds: float) -> None:
        if not self.done:
            self.analysis.work(min(max(frame_seconds / 3, MIN_SEARCH_SECONDS), MAX_SEARCH_SECONDS))

    def verdict(self) -> tuple[str, Colour]:
        search = self.analysis.search
        luck = self.analysis.luck
        if self.wrong:
            return "Not playable yet", theme.BAD
        if search.unsolvable:
            return "No way to the goal", theme.BAD
        if self.solution is None:
            return "Par unknown" if search.gave_up else "Par …", theme.MUTED
        chance = ("unknown" if self.done else "…") if luck is None else _percent(luck)
        return f"Par {self.analysis.par}  ·  luck {chance}", theme.GOOD

    def notes(self) -> list[tuple[str, str]]:
        """Headings and what stands under them."""
        search = self.analysis.search
        luck = self.analysis.luck
        unused = self.analysis.unused
        if self.wrong:
            return [("To mend, outlined in red", self.error)]
        if search.unsolvable:
            return [("No way yet", self._why_unsolvable())]
        if search.gave_up:
            return [
                ("Too much to search", "It can be played and saved. Fewer loose blocks would give a par.")
            ]
        if self.solution is None:
            return [("Searching …", "Go on painting.")]
        notes = [(f"Best: {Score.of(self.solution)}", f"{_in_words(self.solution)}. See the gold dots.")]
        if unused is not None:
            kinds = Counter(str(self.stage[cell]) for cell in sorted(unused))
            listed = ", ".join(counted(count, kind) for kind, count in kinds.items())
            notes.append(("Never used", f"{listed}, marked with a cross." if unused else "None."))
        if luck is not None:
            notes.append((f"Luck {_percent(luck)}", luck_in_words(luck, self.analysis.par)))
        return notes

    def _why_unsolvable(self) -> str:
        stage = self.stage
        elsewhere = any(cell[Axis.W] != stage.player[Axis.W] for cell in (stage.goal, *stage.gems))
        if elsewhere and not any(
            kind in stage.blocks for kind in StageBlock if kind.fixed > StageBlock.STONE
        ):
            return "Another slice is reached only by turning. Paint a dial where the player can stand on it."
        aim = "take every gem and reach the goal" if stage.gems else "reach the goal"
        return (
            f"No moves {aim}. The map's lines show where "
            "one can step. An arc between slices takes a turn on a dial in line with it."
        )


def _percent(luck: float) -> str:
    return "under 1%" if luck < 0.01 else f"{luck:.0%}"


def luck_in_words(luck: float, par: int | None) -> str:
    if not par:
        return "It can be won without a turn."
    verdict = next(words for most, words in LUCK_VERDICTS if luck <= most)
    return f"Random turns make par 1 time in {1 / luck:,.0f}. {verdict}" if luck <= 0.5 else verdict


def _in_words(solution: Solution) -> str:
    legs = groupby(solution, key=lambda move: isinstance(move, Turn))
    parts = [
        ", ".join(turn_label(turn) for turn in leg if isinstance(turn, Turn))
        or f"walk\N{NO-BREAK SPACE}{len(leg)}"
        for leg in (list(moves) for _, moves in legs)
    ]
    words = ", ".join(parts)
    return words[0].upper() + words[1:] if words.startswith("walk") else words


def draw_report(ui: Ui, room: Rect, notes: list[tuple[str, str]]) -> None:
    """Draw the notes in the largest type at which they fit."""
    canvas = ui.canvas
    inner = room.inset(12, 10)

    def draw() -> None:
        for size in (theme.SMALL, theme.SMALL - 1, theme.SMALL - 2, theme.SMALL - 4):
            lines = sum(1.4 + len(canvas.wrap(text, inner.width, size)) for _, text in notes) - 0.4
            if (height := lines * size * theme.LEADING) <= inner.height:
                break
        canvas.box(room._replace(height=height + 20), theme.PANEL.faded(0.75), theme.RADIUS)
        y = inner.y
        pitch = size * theme.LEADING
        for heading, text in notes:
            canvas.text(heading, (inner.x, y + pitch / 2), size, bold=True, fit=inner.width)
            y += 1.4 * pitch + canvas.paragraph(text, inner._replace(y=y + pitch), size, theme.MUTED)

    canvas.draw_cached((room, *notes), draw)
