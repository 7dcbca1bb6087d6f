"""A data set, split into views."""

import functools
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Unpack

from distributed import Client

from .. import Device, Renderer, Scene, Settings, check_output
from .._shortcuts import _as_scene
from .._support import FilePath, Progress
from ._job import Job, Site, Task
from ._options import check_exposure, complete, digest, digest_of_work
from ._parcel import Parcel
from ._spool import replacing


def _numbered(pattern: Path, number: int) -> Path:
    return pattern.with_name(re.sub("#+(?=[^#]*$)", lambda run: f"{number:0{len(run[0])}}", pattern.name))


def _settings_of(number: int, view: Settings, shared: dict[str, Any]) -> dict[str, Any]:
    """Each view has noise of its own."""
    try:
        return complete({**shared, "seed": (shared["seed"] + number) % 2**32, **view})
    except (TypeError, ValueError) as error:
        raise type(error)(f"view {number}: {error}") from None


def _render_view(
    suffix: str, exposure: float | None, settings: dict[str, Any], renderer: Renderer, progress: Progress
) -> bytes:
    """The worker encodes it, which spares the client and the network."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"view{suffix}")
        renderer.render(progress=progress, **settings).save(file, exposure)
        return file.read_bytes()


class Ledger:
    """The file OUTPUT.done. Each finished view has a line: a digest of its work, and its file's size and date."""

    def __init__(self, pattern: Path) -> None:
        self._path = pattern.with_name(f"{pattern.name}.done")
        self._lines = set(self._path.read_bytes().split()) if self._path.exists() else set()

    def has(self, file: Path, work: str) -> bool:
        return file.exists() and self._line(file, work) in self._lines

    def add(self, file: Path, work: str) -> None:
        with self._path.open("ab") as lines:
            lines.write(b"\n" + self._line(file, work))

    def _line(self, file: Path, work: str) -> bytes:
        status = file.stat()
        return digest(work, status.st_size, status.st_mtime_ns).encode()


def render_views(
    scene: Scene | FilePath,
    path: FilePath,
    views: Iterable[Settings],
    *,
    exposure: float | None = None,
    scheduler: str | Client | None = None,
    workers: int | None = None,
    device: Device = "auto",
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> int:
    """Writes an image for each view, with a name such as view_####.exr, and returns how many it had to render.

    A view is a dictionary of the settings that differ for it, such as `position`, `target` and `at`. Its seed is by
    default `seed` plus its number. `scheduler` is a Dask scheduler's address or a client; without one, see
    `local_cluster` for `workers`.
    """
    site = Site(scheduler, workers, device)
    shared = complete(settings)
    check_exposure(exposure)
    pattern, views = Path(path).absolute(), list(views)
    if len(views) > 1 and "#" not in pattern.name:
        raise ValueError(f"several views need a name with #s such as view_####.exr, not {pattern.name}")
    each = (_settings_of(number, view, shared) for number, view in enumerate(views))
    kinds = {(view["transparent"], view["layers"], view["at"] is not None) for view in each}
    for transparent, layers, _ in kinds:
        check_output(_numbered(pattern, 0), transparent=transparent, layers=layers)
    parcel = Parcel(_as_scene(scene, animated=any(moves for *_, moves in kinds)))
    ledger = Ledger(pattern)
    kept = rendered = 0

    def keep(file: Path, work: str, content: bytes) -> None:
        nonlocal rendered
        with replacing(file) as draft:
            draft.write(content)
        ledger.add(file, work)
        rendered += 1
        if progress:
            progress((kept + rendered) / len(views))

    def tasks() -> Iterator[Task]:
        nonlocal kept
        for number, view in enumerate(views):
            own, file = _settings_of(number, view, shared), _numbered(pattern, number)
            work = digest_of_work(parcel.fingerprint, own, exposure)
            if ledger.has(file, work):
                kept += 1
            else:
                render = functools.partial(_render_view, pattern.suffix, exposure, own)
                yield Task(number, f"view {number}", render, functools.partial(keep, file, work))

    with Job(site, parcel, tasks()) as job:
        job.finish()
    return rendered
