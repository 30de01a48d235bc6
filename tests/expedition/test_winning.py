"""Every seed can be won, whatever the player has done to it."""

import numpy as np
import pytest
import typer

from game.expedition import autoplay, orders
from game.expedition.pen import GAPS
from game.roam.building.edits import Fill
from game.roam.command import Command, OneShot
from game.world.blocks import Block
from game.world.stamps import Stamp, filled
from modes.cli import commands
from modes.cli.land import check_expedition


@pytest.mark.parametrize("seed", [0, 2027, 10**30])
def test_a_whole_expedition_is_won(seed, capsys):
    commands.app(["check", "--land", str(seed)], standalone_mode=False)
    *regions, verdict = capsys.readouterr().out.splitlines()
    assert len(regions) == 7 and verdict == f"Land {seed} is won."


def test_a_land_that_cannot_be_won_says_where_and_exits_with_1(monkeypatch, capsys):
    monkeypatch.setattr(autoplay, "SEARCH_LIMIT", 1)
    with pytest.raises(typer.Exit) as exit:
        check_expedition(0)
    assert exit.value.exit_code == 1 and "Land 0: there is no way on foot from" in capsys.readouterr().err


def idle(player, seconds):
    for _ in range(round(60 * seconds)):
        player.step(Command())


def test_the_flock_leaves_a_whole_ring_and_the_pen_is_won_after_being_wrecked(set_out):
    player = set_out()
    run, task = player.run, player.run.tasks["pasture"]
    player.reach("pasture")
    x, y, z, w = task.pen.cell((-4, -4, 0))
    ring = run.scene.blocks.read(Stamp((x, y, z, w), filled((9, 1, 9, 1), Block.AIR)).box)[:, 0, :, 0] != 0
    assert ring[[0, -1]].all() and ring[:, [0, -1]].all() and not task.outside
    assert sorted(task.gaps) == sorted(GAPS)
    player.wait(lambda: len(task.outside) == 5, 3600, "the flock stayed in.")
    idle(player, 6)
    assert not task.is_open

    # More gaps than there is fence for, and a sheep at the bottom of a pit.
    run.builder.apply(Fill(Stamp(task.pen.cell((-2, 1, 4)), filled((5, 1, 1, 2), Block.AIR))))
    run.builder.apply(Fill(Stamp(task.pen.cell((-2, 1, -5)), filled((5, 1, 1, 2), Block.AIR))))
    under = np.floor(task.outside[0].end).astype(int) - (1, 4, 1, 1)
    run.builder.apply(Fill(Stamp(tuple(under.tolist()), filled((3, 4, 3, 3), Block.AIR))))
    assert len(task.gaps) == 13
    player.mend_pen(task)
    idle(player, 1)
    for _ in range(3):
        assert not any(sheep.route for sheep in task.outside)
        run.do(OneShot.HINT)
    player.wait(lambda: task.is_open, 1200, "the flock never went in.")
    idle(player, 10)
    assert not task.outside


def test_a_player_can_always_climb_by_digging_and_placing(set_out):
    """So no stair, ridge or tunnel that they dig away or wall up is needed."""
    player = set_out()
    run, (x, y, z, w) = player.run, player.feet
    for ahead in (1, 2):
        player.look_at((x, y - 0.01, z - ahead, w))
        run.do(orders.Dig())
    player.look_at((x, y - 9, z - 0.01, w))
    for _ in range(2):
        floor = player.feet[1]
        player.step(Command((0, 1, 0, 0)))
        player.wait(lambda floor=floor: player.feet[1] > floor + 1.02, 30, "the jump was too low.")
        run.do(orders.PutBlock())
        idle(player, 0.6)
    assert player.feet[1] == pytest.approx(y + 2, abs=0.01) and not run.journey.satchel


def test_the_summit_gives_nothing_without_the_six(set_out):
    player = set_out()
    with pytest.raises(autoplay.StuckError, match="gave nothing"):
        player.win("summit")
    assert player.run.leader.objective.endswith("0 of 6")
