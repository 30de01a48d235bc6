"""Measures every figure of docs/performance.md, and prints them in the page's order.

python -m tests.benchmarks [NAME ...] [--write] [--smoke]
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from importlib import import_module

from tests.driving import ROOT, virtual_screen

PAGE = ROOT / "docs" / "performance.md"
# Each is a module with a function `measure(smoke)`, which yields the rows of its table.
BENCHMARKS = (
    "views",
    "window",
    "stalls",
    "streaming",
    "edits",
    "chambers",
    "physics",
    "bodies",
    "creatures",
    "eye",
    "expeditions",
    "puzzles",
    "lab",
)
IN_A_WINDOW = ("window", "stalls", "streaming")


def rows_of(name, smoke):
    """Run one benchmark in a process of its own, with an empty folder for the game."""
    needs_screen = name in IN_A_WINDOW and sys.platform == "linux" and (smoke or "DISPLAY" not in os.environ)
    with tempfile.TemporaryDirectory() as home, virtual_screen() if needs_screen else nullcontext() as screen:
        environment = os.environ | {"ANAKATA_HOME": home}
        if screen:
            environment["DISPLAY"] = screen
        if name == "stalls" and not smoke:
            environment["MESA_SHADER_CACHE_DISABLE"] = "true"
        command = [sys.executable, "-m", "tests.benchmarks", name, "--rows", *(["--smoke"] if smoke else [])]
        done = subprocess.run(command, env=environment, cwd=ROOT, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def table(rows):
    return "| | Measured |\n|---|---|\n" + "".join(f"| {label} | {value} |\n" for label, value in rows)


def with_table(page, name, rows):
    """The page with these rows in the table that follows the benchmark's command."""
    found = re.search(rf"`python -m tests\.benchmarks {name}`.*?\n((?:\|[^\n]*\n)+)", page, re.DOTALL)
    return page[: found.start(1)] + table(rows) + page[found.end(1) :]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {' '.join(BENCHMARKS)}")
    parser.add_argument("--write", action="store_true", help="also put the tables in the page")
    parser.add_argument("--smoke", action="store_true", help="do the least work; the figures mean nothing")
    parser.add_argument("--rows", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {unknown.pop()!r}. Give any of: {' '.join(BENCHMARKS)}")
    if options.write and options.smoke:
        parser.error("the figures of --smoke mean nothing, so they cannot be written")
    if options.rows:
        print(json.dumps(list(import_module(f"tests.benchmarks.{options.names[0]}").measure(options.smoke))))
        return
    for name in options.names or BENCHMARKS:
        rows = rows_of(name, options.smoke)
        print(f"{name}\n\n{table(rows)}", flush=True)
        if options.write:
            PAGE.write_text(with_table(PAGE.read_text("utf-8"), name, rows), "utf-8")


if __name__ == "__main__":
    main()
