"""What the entity list and the commands make possible."""

import io
from dataclasses import dataclass
from types import SimpleNamespace
from typing import ClassVar

import numpy as np
from pytest import approx

from game.formats import scene_file, scene_tables
from game.formats.world_file import decode_world, encode_world
from game.roam.building import selection
from game.roam.building.edits import Reset, TakeToy, Undo
from game.roam.building.placer import EntityPlacer
from game.roam.building.toolkit import BuildTool, Toolkit
from game.roam.command import OneShot
from game.roam.events import EventKind
from game.roam.run import Run
from game.roam.shelf import SHELF
from game.space.axes import Plane
from game.world import scene_keys as keys
from game.world.entity import PART_KEYS, Part, PlacedEntity
from game.world.plain import make_plain
from game.world.stamps import CellBox
from tests.roam.test_parts import chamber
from tests.worlds import do, keep, parts


def test_a_new_kind_of_part_needs_only_its_class(monkeypatch):
    monkeypatch.setattr(PlacedEntity, "KINDS", list(PlacedEntity.KINDS))

    @dataclass(eq=False, kw_only=True)
    class Timer(Part):
        TABLE = "timer"
        KEYS: ClassVar = PART_KEYS | {"ticks": keys.SceneKey(keys.number(0, 99))}
        ticks: float

        def tick(self, context):
            context.switch(self, context.log.ticks >= self.ticks)

    # As on importing the formats, with the class's file in place.
    monkeypatch.setattr(scene_tables, "KINDS", kinds := scene_tables._placed_kinds())
    for table in (scene_tables.KEYS, scene_file.KEYS):
        monkeypatch.setitem(table, "timer", keys.tables(kinds["timer"].MOST))
    scene = chamber(
        'timer = [{ name = "late", at = [1, 1, 1, 1], ticks = 30 }]\n'
        'prize = [{ at = [4.5, 2.5, 1.5, 1.5], needs = "late" }]'
    )
    run = Run(decode_world(io.BytesIO(encode_world(scene)), "w"))
    keep(run, 0.4)
    assert not run.chamber.won
    keep(run, 0.2)
    signals = [event.entity for event in run.take_events() if event.kind is EventKind.SIGNAL]
    assert run.chamber.won and signals == [part for part in parts(run) if isinstance(part, Timer)]
    assert not any(entity.on for entity in run.scene.entities)  # the run played with copies


def test_a_run_with_building_in_it_plays_back_exactly():
    run = Run(make_plain(), building=True)
    recording = []
    run.recorder = SimpleNamespace(add=recording.append)
    tools = Toolkit(run)
    tools.take(BuildTool.BOX)
    tools.place()
    run.builder.select(CellBox((14, 1, 16, 14), (4, 2, 3, 4)))
    selection.turn(run, Plane.XW)
    run.do(Reset())
    keep(run, 0.5, 1, 0, 0, 0.5)
    for tool in (BuildTool.PLATE, BuildTool.BODY, BuildTool.SIGN):
        tools.take(tool)
        EntityPlacer(tools).place()
    run.do(Undo())
    run.do(TakeToy(SHELF["Tesseract"]()))
    do(run, OneShot.THROW, OneShot.MARKER, OneShot.FLARE)

    again = Run(make_plain(), building=True)
    again.play_back(recording)
    assert (again.scene.blocks.array != make_plain().blocks.array).any()
    assert np.array_equal(again.scene.blocks.array, run.scene.blocks.array)
    assert again.pose.eye == approx(run.pose.eye, abs=0)
    assert [(type(each), *each.at) for each in again.entities] == [
        (type(each), *each.at) for each in run.entities
    ]
    assert len(list(again.entities)) == 5
