"""Measures the wall-clock time of a frame of the demo through C++ and Python beside the command's, and that of edits.

Every way renders real-time frames of the still demo for the same time, in turns. The median round counts.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np

import cistern

LIGHTS = 10_000
Size = tuple[int, int]


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def by_command(program: Path, device: str, size: Size, seconds: float) -> float:
    """Its start, loading and saving are left out by counting the frames within its time limit."""
    with tempfile.TemporaryDirectory() as folder:
        options = f"--device {device} --size {size[0]}x{size[1]} --warmup 1 --time-limit {seconds}".split()
        subprocess.run([program, "render", *options, "-o", f"{folder}/a.jpg", "--stats", f"{folder}/a"], check=True)
        samples: int = json.loads(Path(folder, "a").read_text())["samples"]
    return 1000 * seconds / (1 + samples - 0.5)  # the limit falls within the last frame


def by_cpp(program: Path, way: str, device: str, size: Size, seconds: float) -> float:
    return float(subprocess.check_output([program, way, device, *map(str, [*size, seconds])]))


def by_render(renderer: cistern.Renderer, size: Size, seconds: float) -> float:
    """The whole call counts, with its allocations and its download."""
    start = time.perf_counter()
    stats = renderer.render(size=size, warmup=1, time_limit=seconds).stats
    assert stats
    return 1000 * (time.perf_counter() - start) / (1 + stats.samples)


def by_loop(
    renderer: cistern.Renderer, take: Callable[[cistern.Viewport], object], size: Size, seconds: float
) -> float:
    viewport = cistern.Viewport(renderer, size=size)
    viewport.step()
    take(viewport)
    frames, start = 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        if viewport.step().samples == 1000:
            viewport.restart()  # a finished image would cost nothing
        take(viewport)
        frames += 1
    return 1000 * (time.perf_counter() - start) / frames


def compare_frames(arguments: argparse.Namespace) -> None:
    scene = cistern.demo()
    scene.animation = None
    renderer = cistern.Renderer(scene, arguments.device)
    first = cistern.Viewport(renderer, size=(8, 8))
    print(f"On {first.step().device}, in milliseconds a frame")
    library = import_module("numpy" if first.tensors()["colour"].device == "cpu" else "torch")
    ways: dict[str, Callable[[Size, float], float]] = {
        "the command": partial(by_command, arguments.build / "cistern", arguments.device),
        "C++ Renderer::render": partial(by_cpp, arguments.build / "cistern-loop", "render", arguments.device),
        "C++ Viewport::step": partial(by_cpp, arguments.build / "cistern-loop", "step", arguments.device),
        "Renderer.render": partial(by_render, renderer),
        "Viewport.step": partial(by_loop, renderer, lambda viewport: None),
        f"step, and DLPack to {library.__name__}": partial(
            by_loop, renderer, lambda viewport: library.from_dlpack(viewport.tensors()["colour"])
        ),
        "step, and download to NumPy": partial(by_loop, renderer, lambda viewport: viewport.image().pixels),
    }
    for text in arguments.sizes:
        width, height = map(int, text.split("x"))
        rounds = [[way((width, height), arguments.seconds) for way in ways.values()] for _ in range(arguments.rounds)]
        medians, spreads = np.median(rounds, axis=0), np.ptp(rounds, axis=0)
        for name, median, spread in zip(ways, medians, spreads, strict=True):
            print(f"{text:>10}  {name:30}{median:10.3f}  {median / medians[0] - 1:+7.1%}  rounds span {spread:.3f}")


def time_lights(device: cistern.Device) -> None:
    scene = cistern.Scene()
    scene.add_mesh([(-99, 0, -99), (0, 0, 99), (99, 0, -99)], [(0, 1, 2)])
    places = np.random.default_rng(0).uniform((-50, 1, -50), (50, 3, 50), (LIGHTS, 3))
    scene.add_lights(places)
    renderer = cistern.Renderer(scene, device)
    viewport = cistern.Viewport(renderer, size=(256, 144), method="di")
    moves, frames = [], []
    for number in range(50):
        moves.append(milliseconds(partial(renderer.move_lights, places + 0.01 * number)))
        frames.append(milliseconds(viewport.step))
    still = statistics.median(milliseconds(viewport.step) for _ in range(20))
    print(f"Moving {LIGHTS:,} lights from an array of float64 takes {statistics.median(moves):.3f} ms.")
    print(
        f"The next frame, by DI at 256x144, takes {statistics.median(frames):.3f} ms, and a still one {still:.3f} ms."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds cistern and cistern-loop")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--sizes", nargs="*", default=["256x144", "1920x1080"])
    parser.add_argument("--seconds", type=float, default=1.5, help="of each way in a round; it should hold 50 frames")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    compare_frames(arguments)
    time_lights(arguments.device)


if __name__ == "__main__":
    main()
