"""Builds in an expedition's land in child processes, each of which is killed.

Prints the last edit that was kept.
"""

import itertools
import os
import random
import signal
import sys
import time
from concurrent.futures import Future
from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from game.formats.land_file import Things, encode_land
from game.roam.building.edits import Fill, SetEntities
from game.roam.entities.sign import Sign
from game.roam.run import Run
from game.storage.lands import LandDocument, saved_lands
from game.world.blocks import Block
from modes.roam.land.saver import LandSaver
from tests.land.stand_in import FAR, box_at, make_land, stamp

EDIT_SECONDS = 0.5  # of the game's clock, between two edits
KINDS = (Block.BRICK, Block.WOOD, Block.GLASS, Block.AIR, Block.WALL)  # air takes its chunks out of the file
LOW, SIZE = (14, 30, 14, 14), (4, 2, 4, 2)  # across four chunks


def at_once(work, *arguments):
    done = Future()
    done.set_result(work(*arguments))
    return done


def fail(message):
    raise AssertionError(message)


class JourneySaver(LandSaver):
    """Its journey repeats the sign, whose last digits name the journal's latest picture."""

    def _with_more(self, save):
        (sign,) = save.things.entities
        return replace(save, journey=sign.text.encode(), pictures={sign.text[-2:]: b"a picture"})


def build(first, report):
    saved = saved_lands()
    document = LandDocument.open(saved[0].path) if saved else LandDocument.new(1, expedition=True)
    land = make_land(FAR, document.saved.edits)
    run = Run(land.scene, building=True)
    shell = SimpleNamespace(
        jobs=SimpleNamespace(submit=at_once), tell=fail, progress=SimpleNamespace(put=lambda *_: None)
    )
    saver = JourneySaver(shell, run, land.grid.edits, document, building=True)
    for number in itertools.count(first):
        run.do(Fill(stamp(FAR, LOW, SIZE, KINDS[number % len(KINDS)])))
        run.do(SetEntities((Sign(at=land.scene.start, text=str(number)),)))
        saver.advance(EDIT_SECONDS)
        report(number)


def last_saved():
    (saved,) = saved_lands()
    document = LandDocument.open(saved.path)
    assert not document.notice, "the killed game has left its lock"
    document.close()
    (sign,) = document.saved.things.entities
    blocks = make_land(FAR, document.saved.edits).grid.read(box_at(FAR, LOW, SIZE))
    assert np.unique(blocks).tolist() == [KINDS[int(sign.text) % len(KINDS)]], "half an edit was saved"
    assert document.saved.journey.decode() == sign.text and sign.text[-2:] in document.saved.pictures
    return int(sign.text)


if __name__ == "__main__":
    rng, last = random.Random(0), -1
    make_land().grid.get((0, 0, 0, 0))  # load the kernels and the libraries once, for all the children
    encode_land(replace(LandDocument.new(1).saved, things=Things((), (Sign(at=np.zeros(4), text="a"),))))
    for _ in range(int(sys.argv[1])):
        read, write = os.pipe()
        if not (child := os.fork()):
            build(last + 1, lambda number, pipe=write: os.write(pipe, b"%d\n" % number))
        os.close(write)
        with os.fdopen(read) as reports:
            made = [reports.readline() for _ in range(rng.randrange(1, 14))]
            time.sleep(rng.uniform(0, 0.015))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            made += reports.readlines()
        last = last_saved()
        assert (int(made[-1]) + 1 - last) * EDIT_SECONDS <= 5, "more than five seconds were lost"
    print(last)
