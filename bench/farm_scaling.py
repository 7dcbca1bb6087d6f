"""Measures how the farm scales: with workers on a core each, and by what a task costs the scheduler and client."""

import argparse
import collections
import contextlib
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from distributed import Client

import cistern
from cistern import farm


@contextlib.contextmanager
def cluster(cores: list[int]) -> Iterator[Client]:
    """It has one worker on each of these cores."""
    with farm.local_cluster(len(cores)) as client:
        for worker, core in zip(client.nthreads(), cores, strict=True):
            client.run(pin, core, workers=[worker])
        yield client


def pin(core: int) -> None:
    for thread in os.listdir("/proc/self/task"):
        os.sched_setaffinity(int(thread), {core})


def timed(job: Callable[[Path], object]) -> tuple[float, float]:
    """Seconds on the wall, and of this process, which is the client and the scheduler."""
    with tempfile.TemporaryDirectory() as folder:
        start, used = time.perf_counter(), time.process_time()
        job(Path(folder))
        return time.perf_counter() - start, time.process_time() - used


def jobs(client: Client) -> dict[str, Callable[[Path], object]]:
    scene = cistern.demo()
    small: cistern.Settings = {"size": (96, 54)}
    views: list[cistern.Settings] = [{"at": number / 8} for number in range(24)]
    return {
        "a film of 96 frames, 8 samples": lambda folder: farm.render_film(
            scene, folder / "##.png", 96, scheduler=client, device="cpu", **small | {"samples": 8}
        ),
        "a still of 384 samples": lambda folder: farm.render(
            scene, folder / "a.png", scheduler=client, device="cpu", **small | {"samples": 384}
        ),
        "24 views, 16 samples": lambda folder: farm.render_views(
            scene, folder / "##.png", views, scheduler=client, device="cpu", **small | {"samples": 16}
        ),
    }


def compare_workers() -> None:
    """A shared machine's cores vary in speed. The order of runs cancels a drift, and busy cores do not depend on it."""
    cores = sorted(os.sched_getaffinity(0))
    wall: dict[str, list[float]] = collections.defaultdict(lambda: [0, 0])
    busy: dict[str, list[float]] = collections.defaultdict(lambda: [0, 0])
    for count in [1, 2, 2, 1] * 2:
        with cluster(cores[:count]) as client:
            for name, job in jobs(client).items():
                before = sum(client.run(time.process_time).values())
                wall[name][count - 1] += timed(job)[0]
                busy[name][count - 1] += sum(client.run(time.process_time).values()) - before
    for name, (one, two) in wall.items():
        print(f"{name}: {one:.1f} s on one worker, {two:.1f} s on two, {one / two:.2f} times as fast;", end=" ")
        print(f"{busy[name][0] / one:.2f} and {busy[name][1] / two:.2f} cores busy")


def cost_tasks() -> None:
    """The difference between a long job and a short one leaves out what a job costs once.

    It needs a GPU: beside a slow worker, what the scheduler spends while it waits outweighs the tasks.
    """
    scene = cistern.demo()
    cheap: cistern.Settings = {"samples": 1, "method": "reference", "bounces": 1}
    with farm.local_cluster(1) as client:

        def views(size: tuple[int, int], suffix: str) -> Callable[[Path, int], object]:
            return lambda folder, count: farm.render_views(
                scene, folder / f"#{suffix}", [{"size": size}] * count, scheduler=client, **cheap
            )

        def film(suffix: str) -> Callable[[Path, int], object]:
            return lambda folder, count: farm.render_film(
                scene, folder / f"#{suffix}", count, chunk=1, scheduler=client, **cheap
            )

        kinds = {
            "a view of 8x8": (views((8, 8), ".png"), 1000),
            "a 1080p view, as PNG": (views((1920, 1080), ".png"), 20),
            "a 1080p view, as EXR": (views((1920, 1080), ".exr"), 20),
            "a film's 1080p frame, as PNG": (film(".png"), 20),
            "a film's 1080p frame, as EXR": (film(".exr"), 20),
        }
        timed(lambda folder: film(".png")(folder, 1))  # imports, and the first connection
        for name, (job, count) in kinds.items():
            short, long = (timed(lambda folder: job(folder, tasks))[1] for tasks in (2, 2 + count))  # noqa: B023
            print(f"{name} costs the scheduler and client {1000 * (long - short) / count:.1f} ms of a core", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    measures = {"workers": compare_workers, "tasks": cost_tasks}
    parser.add_argument("what", choices=measures)
    measures[parser.parse_args().what]()


if __name__ == "__main__":
    main()
