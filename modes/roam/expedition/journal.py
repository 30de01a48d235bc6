"""The journal: the regions, the creatures and the finds, each with its picture; and the markers."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from game.controls.actions import Action
from game.creatures.points import ground_distance
from game.expedition import orders
from game.expedition.regions import REGIONS, SIX, Instrument, Region
from game.expedition.run import ExpeditionRun
from game.roam.building.edits import Order
from game.roam.command import OneShot
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import fill_in_keys
from game.ui.rect import Rect
from modes.roam.building.saving import NamePrompt
from modes.roam.expedition.emblems import draw_emblem
from modes.roam.expedition.photos import Photos
from modes.roam.expedition.sketches import draw_sketch
from modes.screen import Go, Next, Over, Screen

COLUMNS, ROWS = 4, 3
MARKER_ROWS = 7
PHOTO_SIDE = 170
PANELS = {
    Instrument.GAUGE: "Show the gauge",
    Instrument.SIDE_VIEWS: "Show the side views",
    Instrument.GHOSTS: "Show ghosts",
}
NOT_MET = {"creature": "You have not met this one yet.", "find": "You have not come upon this yet."}


class Tab(IntEnum):
    JOURNEY = 0
    CREATURES = 1
    FINDS = 2
    MARKERS = 3


TAB_LABELS = ("Journey", "Creatures", "Finds", "Markers")


class Page(NamedTuple):
    key: str
    title: str
    text: str
    region: Region | None = None


class Journal(Screen):
    def __init__(self, run: ExpeditionRun, photos: Photos, find_keys: list[str]) -> None:
        self._run, self._journey, self._photos = run, run.journey, photos
        self._kinds = {"creature": list(run.world.species), "find": find_keys}
        self._tab = Tab.JOURNEY
        self._page = 0
        self._seconds = 0.0
        self._chosen = f"region/{run.journey.destination or run.leader.suggestion}"

    def frame(self, ui: Ui) -> Next:
        top, body = widgets.dialog(ui, 876, 552, "Journal").split_top(34, 10)
        bottom, body = body.split_bottom(34)
        if (tab := Tab(widgets.tabs(ui, top, TAB_LABELS, self._tab))) != self._tab:
            self._tab, self._page = tab, 0
        corner = bottom.place(170, 34)
        chosen = self._markers(ui, body, corner) if tab is Tab.MARKERS else self._album(ui, body, corner)
        if widgets.button(ui, bottom.place(120, 34, 0), "Back"):
            chosen = Go.BACK
        if widgets.button(ui, bottom.place(220, 34, 1), "Home to the meadow"):
            chosen = self._do(OneShot.GO_HOME)
        own_keys = set(ui.bindings.buttons[Action.JOURNAL]) - set(ui.bindings.buttons[Action.MENU_NEXT])
        return chosen or (Go.BACK if own_keys.intersection(ui.controls.raw.presses) else None)

    def _do(self, command: OneShot | Order) -> Next:
        self._run.do(command)
        return Go.RESUME

    def _pages(self, ui: Ui) -> list[Page]:
        journey = self._journey
        if self._tab is Tab.JOURNEY:
            return [self._region_page(ui, region) for region in REGIONS.values()]
        kind = "creature" if self._tab is Tab.CREATURES else "find"
        met = [
            Page(key, each.title, each.line) for key, each in journey.journal.items() if key.startswith(kind)
        ]
        unmet = (f"{kind}/{name}" for name in self._kinds[kind])
        return [*met, *(Page(key, "?", NOT_MET[kind]) for key in unmet if key not in journey.journal)]

    def _region_page(self, ui: Ui, region: Region) -> Page:
        text = f"{region.goal}."
        if region.key in self._journey.won:
            text = f"{region.fact}\n{fill_in_keys(ui, region.gift)}"
        elif region.polytope:
            text += f" The {region.polytope} lies there."
        return Page(f"region/{region.key}", region.name, text, region)

    def _album(self, ui: Ui, room: Rect, corner: Rect) -> Next:
        grid, detail = room.split_left(0.54 * room.width, 18)
        pages = self._pages(ui)
        cells = [cell for row in grid.rows(ROWS, gap=6) for cell in row.columns(COLUMNS, 6)]
        shown, self._page = widgets.paged_cells(ui, cells, corner, pages, self._page)
        for page, cell in shown:
            if widgets.blank_button(ui, page.key, cell, selected=page.key == self._chosen).chosen:
                self._chosen = page.key
            first, *rest = ui.canvas.wrap(page.title, cell.width - 6, 12) or [""]
            lines = [first, " ".join(rest)] if rest else [first]
            label, picture = cell.inset(5).split_bottom(2 + 14 * len(lines), 2)
            self._draw_picture(ui, picture, page)
            for line, row in zip(lines, label.rows(len(lines), gap=0), strict=True):
                ui.canvas.text(line, row.centre, 12, align=0.5, fit=label.width + 6)
            if page.region and page.region.key in self._journey.won and page.key in self._photos.files:
                badge = picture.place(32, 32, 1, 1)
                ui.canvas.circle(badge.centre, 17, theme.NIGHT)
                draw_emblem(ui, badge, page.region, lit=True)
        return self._detail(ui, detail, next((each for each in pages if each.key == self._chosen), pages[0]))

    def _draw_picture(self, ui: Ui, rect: Rect, page: Page) -> None:
        if self._photos.draw(ui, rect, page.key):
            return
        if page.region:
            draw_emblem(ui, rect, page.region, page.region.key in self._journey.won)
        else:
            ui.canvas.circle(rect.centre, 0.3 * rect.height, theme.FAINT.faded(0.5), stroke=2)

    def _detail(self, ui: Ui, room: Rect, page: Page) -> Next:
        head, text = room.split_top(PHOTO_SIDE, 6)
        picture, beside = head.split_left(PHOTO_SIDE, 12)
        self._seconds += ui.dt
        sketched = page.region and page.region in SIX and page.region.key in self._journey.won
        self.still = not sketched
        if page.region and sketched:
            draw_sketch(ui, picture, self._run.tasks[page.region.key], self._seconds)
        else:
            self._draw_picture(ui, picture, page)
        ui.canvas.paragraph(page.title, beside, theme.HEADING - 2, theme.ACCENT)
        ui.canvas.paragraph(page.text, text, theme.SMALL + 1)
        if page.key.startswith("find"):
            ui.canvas.text(
                f"Gems from all finds: {len(self._journey.gems)}",
                (beside.x, beside.bottom - 12),
                theme.SMALL,
                theme.MUTED,
            )
        if (region := page.region) is None:
            return None
        journey, won = self._journey, region.key in self._journey.won
        if won and (label := PANELS.get(region.instrument)):
            used = journey.uses(region.instrument)
            if widgets.toggle(ui, text.split_bottom(34)[0], label, used) != used:
                self._run.do(orders.Stow(region.instrument, used))
        lead, travel = beside.split_bottom(76)[0].rows(2)
        if widgets.button(ui, lead, "Lead me there"):
            return self._do(orders.LeadTo(region.key))
        if won and journey.has_earned(Instrument.TRAVEL) and widgets.button(ui, travel, "Travel there"):
            return self._do(orders.TravelTo(region.key))
        return None

    def _markers(self, ui: Ui, room: Rect, corner: Rect) -> Next:
        journey, feet = self._journey, self._run.expedition.feet
        top, room = room.split_top(36)
        if widgets.button(ui, top.place(240, 36, 0), "Leave a marker here"):
            self._run.do(OneShot.MARKER)
        if (journey.destination or journey.sought) and widgets.button(
            ui, top.place(240, 36, 1), "Stop leading, Pip"
        ):
            return self._do(orders.LeadTo(None))
        travels = journey.has_earned(Instrument.TRAVEL)
        numbered = list(enumerate(journey.markers))
        shown, self._page = widgets.paged_cells(
            ui, room.rows(MARKER_ROWS, gap=4), corner, numbered, self._page
        )
        chosen: Callable[[], Next] | None = None
        for (number, marker), row in shown:
            label, buttons = row.split_left(row.width - 360, 4)
            widgets.label(
                ui, label, marker.name, f"{ground_distance(feet, marker.stance.eye):,.0f} steps away"
            )
            go = (orders.TravelTo if travels else orders.LeadTo)(number)
            acts: dict[str, Callable[[], Next]] = {
                "Travel there" if travels else "Lead me there": partial(self._do, go),
                "Rename": partial(
                    Over, NamePrompt(marker.name, partial(self._name, number), "Name", "marker")
                ),
                "Remove": partial(self._run.do, orders.NameMarker(number, None)),
            }
            for (verb, act), cell in zip(acts.items(), buttons.columns(len(acts), 4), strict=True):
                if widgets.button(ui, cell.inset(0, 5), verb, name=f"{verb} {number}"):
                    chosen = act
        return chosen() if chosen else None

    def _name(self, number: int, name: str) -> Next:
        self._run.do(orders.NameMarker(number, name.strip()))
        return Go.BACK
