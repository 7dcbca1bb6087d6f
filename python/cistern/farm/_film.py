"""A film, split into runs of frames."""

import collections
import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Unpack

from distributed import Client

from .. import Device, Error, FilmWriter, Image, Renderer, Scene, Settings, check_output, is_video
from .._keywords import FPS
from .._shortcuts import _as_scene
from .._support import FilePath, Progress
from ._job import Job, Site, Task
from ._options import check_count, complete, digest_of_work
from ._parcel import Parcel
from ._spool import Spool


def _default_chunk(settings: dict[str, Any]) -> int:
    """Enough frames to outweigh the warm-up, within a gigabyte."""
    width, height = settings["size"]
    frame_bytes = width * height * (68 if settings["layers"] else 16)
    return max(1, min(64 // int(settings["samples"]), 10**9 // int(frame_bytes)))


def _render_run(
    run: range, fps: float, settings: dict[str, Any], renderer: Renderer, progress: Progress
) -> list[Image]:
    images: list[Image] = []
    renderer.render_frames(run, lambda _, image: images.append(image), fps=fps, progress=progress, **settings)
    return images


class Runs:
    """They start at the same frames whatever the cluster, and wherever the film is resumed."""

    def __init__(self, frames: range, fps: float, chunk: int, fingerprint: int, settings: dict[str, Any]) -> None:
        self._frames, self._fps, self._chunk = frames, fps, chunk
        self._fingerprint, self._settings = fingerprint, settings

    def holding(self, wanted: range) -> Iterator[tuple[int, range, str]]:
        """The number, the frames and the name in a spool of each run that has some of these frames."""
        starts = self._frames[:: self._chunk]
        for number in range((wanted.start - self._frames.start) // self._chunk, len(starts)):
            run = range(starts[number], min(starts[number] + self._chunk, self._frames.stop))
            yield number, run, digest_of_work(self._fingerprint, self._settings, self._fps, run)

    def tasks(self, wanted: range, spool: Spool) -> Iterator[Task]:
        for number, run, name in self.holding(wanted):
            if name not in spool:
                work = functools.partial(_render_run, run, self._fps, self._settings)
                yield Task(number, f"frames {run[0]}:{run[-1]}", work, functools.partial(spool.put, name))


def _write(writer: FilmWriter, runs: Runs, job: Job, spool: Spool, lag: int) -> Iterator[int]:
    """Gives the number of each frame that is added. A run stays in the spool until `lag` more have been."""
    wanted = writer.remaining
    added: collections.deque[tuple[int, str]] = collections.deque()
    for number, run, name in runs.holding(wanted):
        while name not in spool:
            job.advance(wait=True, needed=number)
        for frame in range(max(run.start, wanted.start), run.stop):
            writer.add(frame, spool.get(name, frame - run.start))
            yield frame
            job.advance(wait=False, needed=number)
        added.append((run.stop, name))
        while added[0][0] + lag < run.stop:
            spool.remove(added.popleft()[1])


def render_film(
    scene: Scene | FilePath,
    path: FilePath,
    frames: range | int | None = None,
    *,
    fps: float = FPS,
    exposure: float | None = None,
    resume: bool = False,
    chunk: int | None = None,
    scheduler: str | Client | None = None,
    workers: int | None = None,
    device: Device = "auto",
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> int:
    """Like `cistern.render_film`, in runs of `chunk` frames. It returns how many frames it wrote.

    It keeps what an earlier run of the same job finished. A film of another job is replaced, or with `resume` refused.
    `scheduler` is a Dask scheduler's address or a client; without one, see `local_cluster` for `workers`.
    """
    site = Site(scheduler, workers, device)
    every = complete(settings)
    check_count("chunk", chunk)
    check_output(path, 1 if frames is None else frames, fps=fps, **every)
    scene = _as_scene(scene, animated=True)
    if frames is None and not (frames := scene.frames(fps)):
        raise ValueError("the scene has no animation to give the film a length, so it needs `frames`")
    frames = frames if isinstance(frames, range) else range(frames)
    chunk = int(chunk or _default_chunk(every))
    parcel = Parcel(scene)
    spool = Spool(Path(path).absolute())

    known: dict[str, Any] = {"fingerprint": parcel.fingerprint, "choices": scene.choices | {"chunk": str(chunk)}}
    open_writer = functools.partial(FilmWriter, path, frames, fps=fps, scene=scene, exposure=exposure, **known, **every)
    try:
        writer = open_writer(resume=True)
    except Error:
        if resume:
            raise
        writer = open_writer()

    wanted = writer.remaining
    runs = Runs(frames, float(fps), chunk, parcel.fingerprint, every)
    # The writer's threads, and a video's encoder, hold frames that would be lost if this process were killed.
    lag = (os.cpu_count() or 1) + (64 if is_video(path) else 2)
    if wanted:
        with writer, Job(site, parcel, runs.tasks(wanted, spool)) as job:
            for frame in _write(writer, runs, job, spool, lag):
                if progress:
                    progress((frame + 1 - frames.start) / len(frames))
    spool.clear()
    return len(wanted)
