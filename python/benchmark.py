"""Measures the package beside the program vida, and beside plain NumPy. `scripts/compare python` runs it.

The sides of a ratio take turns, the best of several runs counts, and each answer is checked.
usage: benchmark.py PROGRAM
"""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

import vida

Answer = TypeVar("Answer")
Cells = NDArray[np.uint8]

SIDE = 4096
TURNS = 15


def timed(work: Callable[..., Answer], *arguments: object, **keywords: object) -> tuple[float, Answer]:
    start = time.perf_counter()
    answer = work(*arguments, **keywords)
    return time.perf_counter() - start, answer


def check(is_right: bool, what: str) -> None:
    if not is_right:
        sys.exit(f"{what}: the answer is wrong")


def soup(engine: str = "cpu", side: int = SIDE) -> vida.World:
    return vida.World(board=side, random=0.5, engine=engine)


def step_with_numpy(cells: Cells, generations: int) -> Cells:
    for _ in range(generations):
        rows = cells + np.roll(cells, 1, 0) + np.roll(cells, -1, 0)
        block = rows + np.roll(rows, 1, 1) + np.roll(rows, -1, 1)
        cells = ((block == 3) | ((block == 4) & (cells == 1))).view(np.uint8)
    return cells


def stepping(program: str, engine: str, generations: int) -> None:
    command = [program, "run", "--board", str(SIDE), "--random", "0.5", "--engine", engine, "--json"]
    theirs, ours = [], []
    for _ in range(TURNS):
        report = json.loads(subprocess.check_output([*command, "-n", str(generations)]))
        seconds, world = timed(soup(engine).step, generations)
        check(world.population == report["population"], engine)
        theirs.append(report["seconds"])
        ours.append(seconds)
        del world
    median = np.median(np.divide(ours, theirs))
    print(
        f"  {generations} generations on {engine}: vida run {min(theirs):.3f} s, Python {min(ours):.3f} s, "
        f"{min(ours) / min(theirs):.2f} times as long; in the median turn {median:.2f}"
    )


def arrays() -> None:
    cells = np.asarray(soup())
    sources = {
        "uint8": cells,
        "bool": cells == 1,
        "float64": cells.astype(float),
        "uint8, transposed": cells.T,
    }
    times: dict[str, list[float]] = {}

    def record(name: str, seconds: float) -> None:
        times.setdefault(name, []).append(seconds)

    for _ in range(TURNS):
        record("200 generations", timed(soup().step, 200)[0])
        seconds, world = timed(vida.World, cells, edges="wrap", engine="cpu")
        record("World(uint8)", seconds)
        seconds, read = timed(np.asarray, world)
        record("np.asarray", seconds)
        check(np.array_equal(read, cells), "np.asarray")
        for name, source in sources.items():
            record(f"write({name})", timed(world.step().write, source)[0])
            check(np.array_equal(np.asarray(world), source), name)
    yardstick = min(times["200 generations"])
    for name, all_seconds in times.items():
        print(f"  {name:26} {min(all_seconds) * 1e3:6.1f} ms {min(all_seconds) / yardstick:6.2f} times")


def small_steps() -> None:
    side, steps = 64, 500  # the soup is still lively after these

    def step_singly(world: vida.World) -> None:
        for _ in range(steps):
            world.step(1)

    ours, numpys = [], []
    for _ in range(TURNS):
        world = soup("auto", side)
        seconds, expected = timed(step_with_numpy, np.asarray(world), steps)
        numpys.append(seconds)
        ours.append(timed(step_singly, world)[0])
        check(np.array_equal(np.asarray(world), expected), "step(1)")
    our_step, numpys_step = (min(times) / steps * 1e6 for times in (ours, numpys))
    print(f"  step(1) on {side}x{side}: {our_step:.1f} us; NumPy {numpys_step:.1f} us")


def main() -> None:
    print(f"A {SIDE}x{SIDE} soup on a torus, from Python")
    stepping(sys.argv[1], "cpu", 4000)
    stepping(sys.argv[1], "gpu", 3000)  # llvmpipe needs a while to reach its speed after a rest
    arrays()
    small_steps()


if __name__ == "__main__":
    main()
