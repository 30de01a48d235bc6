"""Each benchmark still runs, on next to no work. They refuse to time a cached picture; no time is checked."""

import re
import subprocess
import sys
from importlib import import_module

import pytest

from tests.benchmarks.__main__ import BENCHMARKS, IN_A_WINDOW, PAGE, rows_of, table, with_table
from tests.benchmarks.timing import frame_size
from tests.driving import ROOT


@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_benchmark_runs_and_has_its_table_in_the_manual(name, display, monkeypatch):
    if name in IN_A_WINDOW:
        rows = rows_of(name, smoke=True)
    else:
        module = import_module(f"tests.benchmarks.{name}")
        display.resize(frame_size(smoke=True))
        monkeypatch.setattr(module, "offscreen", lambda _: display, raising=False)
        rows = list(module.measure(smoke=True))
    assert rows and all(re.match("[0-9]", value) for _, value in rows)
    page = PAGE.read_text("utf-8")
    written = with_table(page, name, rows)
    assert table(rows) in written and written.count("| | Measured |") == len(BENCHMARKS)


def test_the_manual_gives_the_benchmarks_in_the_order_that_they_run():
    assert tuple(re.findall(r"`python -m tests\.benchmarks ([a-z]+)`", PAGE.read_text("utf-8"))) == BENCHMARKS


@pytest.mark.graphics
def test_a_checkout_can_be_compared_with_itself():
    only = [f"--only={word}" for word in ("the wall", "Puzzle", "12 boxes")]
    command = [sys.executable, "-m", "tests.benchmarks.compare", ROOT, "--smoke", *only]
    printed = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert len(re.findall(r"[0-9] \|\n", printed)) == 3
