"""A still, split into independent seeds."""

import functools
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from distributed import Client

from .. import Device, Image, Renderer, Scene, Settings, check_output
from .._shortcuts import _as_scene
from .._support import FilePath, Progress
from ._job import Job, Site, Task
from ._options import check_count, check_exposure, complete, digest, digest_of_work
from ._parcel import Parcel
from ._spool import Spool

AVERAGED_LAYERS = ("albedo", "normal")
"""The others are of the pixel's centre, and so the same for every seed."""


def _shares(settings: dict[str, Any], chunk: int | None) -> list[dict[str, Any]]:
    """Each task's settings. A power of two keeps its samples stratified."""
    samples: int = settings["samples"]
    chunk = chunk or max(32, 1 << ((samples - 1) // 64).bit_length())
    if samples > 4096 * chunk:
        raise ValueError(f"a still has at most 4096 tasks, so for {samples} samples `chunk` cannot be {chunk}")
    first_seed = int(digest(settings["seed"]), 16)
    return [
        settings | {"samples": min(int(chunk), samples - start), "seed": (first_seed + number) % 2**32}
        for number, start in enumerate(range(0, samples, chunk))
    ]


def _render_share(settings: dict[str, Any], renderer: Renderer, progress: Progress) -> list[Image]:
    return [renderer.render(progress=progress, **settings)]


def _blend(weighted: Iterable[tuple[float, Image]]) -> Image:
    sums: dict[str, Any] = {}
    for weight, image in weighted:
        for name, array in [("pixels", image.pixels), *image.layers.items()]:
            if name == "pixels" or name in AVERAGED_LAYERS:
                sums[name] = sums.get(name, 0) + np.multiply(array, weight, dtype=np.float64)
    means = {name: array.astype(np.float32) for name, array in sums.items()}
    return Image(means.pop("pixels"), image.layers | means)


def render(
    scene: Scene | FilePath,
    path: FilePath | None = None,
    *,
    exposure: float | None = None,
    chunk: int | None = None,
    scheduler: str | Client | None = None,
    workers: int | None = None,
    device: Device = "auto",
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Image:
    """A still, as the mean of images of `chunk` samples each. With a `path` it is also saved, and can be resumed.

    `scheduler` is a Dask scheduler's address or a client; without one, see `local_cluster` for `workers`.
    """
    site = Site(scheduler, workers, device)
    every = complete(settings)
    check_count("chunk", chunk)
    check_exposure(exposure)
    if every["denoise"] or every["denoiser"]:
        raise ValueError("a still that is split cannot be denoised, since no worker has all of its samples")
    if path is not None:
        check_output(path, **every)
    shares = _shares(every, chunk)
    scene = _as_scene(scene, animated=every["at"] is not None)
    parcel = Parcel(scene)
    names = [digest_of_work(parcel.fingerprint, share) for share in shares]

    with tempfile.TemporaryDirectory(prefix="cistern-farm-") as scratch:
        spool = Spool(Path(scratch, "still") if path is None else Path(path).absolute())
        left = {number for number, name in enumerate(names) if name not in spool}

        def keep(number: int, images: list[Image]) -> None:
            spool.put(names[number], images)
            left.remove(number)
            if progress:
                progress(1 - len(left) / len(names))

        tasks = [
            Task(
                i, f"part {i + 1} of the still", functools.partial(_render_share, shares[i]), functools.partial(keep, i)
            )
            for i in sorted(left)
        ]
        with Job(site, parcel, tasks) as job:
            job.finish()
        weights = [share["samples"] / every["samples"] for share in shares]
        image = _blend(zip(weights, map(spool.get, names), strict=True))
        image.exposure = scene.exposure if exposure is None else exposure
        if path is not None:
            image.save(path)
        spool.clear()
    return image
