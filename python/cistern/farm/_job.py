"""Hands a job's tasks to Dask a few at a time, and takes each result off the cluster as soon as it is there."""

import contextlib
import dataclasses
import logging
import queue
import time
import uuid
from collections.abc import Callable, Iterable
from typing import Any, Self

from distributed import Client, Future, KilledWorker

from .. import Device, Error
from ._cluster import local_cluster
from ._options import check_count
from ._parcel import Parcel
from ._worker import Lease, Tenant, Work, run_task

RETRIES = 2
"""Of a task that raises. Dask has a limit of its own for one whose workers die."""


@dataclasses.dataclass(frozen=True)
class Site:
    """Where a job runs."""

    scheduler: str | Client | None
    workers: int | None
    device: Device

    def __post_init__(self) -> None:
        check_count("workers", self.workers, most=1024)
        if self.scheduler is not None and self.workers is not None:
            raise ValueError("`workers` is for a cluster on this machine, so it cannot go with `scheduler`")
        if self.device not in (devices := Device.__args__):  # type: ignore[attr-defined]
            raise ValueError(f"device must be one of {', '.join(devices)}, not {self.device!r}")

    def connect(self) -> contextlib.AbstractContextManager[Client]:
        if self.scheduler is None:
            return local_cluster(self.workers or (1 if self.device in ("cpu", "webgpu") else None))
        if isinstance(self.scheduler, Client):
            return contextlib.nullcontext(self.scheduler)
        try:
            return Client(self.scheduler, set_as_default=False)
        except (OSError, ValueError) as error:
            raise Error(f"Cannot reach the scheduler {self.scheduler}: {error}") from error


@dataclasses.dataclass(frozen=True)
class Task:
    number: int
    """They rise, and the lowest goes first."""
    label: str
    work: Work
    keep: Callable[[Any], object]
    """Is given the result, on the client."""


class Job:
    """It touches no cluster until there is a task to run."""

    def __init__(self, site: Site, parcel: Parcel, tasks: Iterable[Task]) -> None:
        self._site = site
        self._parcel = parcel
        self._name = f"cistern-{uuid.uuid4().hex}"
        self._tasks = iter(tasks)
        self._next = next(self._tasks, None)
        self._running: dict[Future[Any], Task] = {}
        self._finished: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        self._workers = 1
        self._counted = -float("inf")
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        if self._next:
            with contextlib.ExitStack() as stack:
                self._client = stack.enter_context(self._site.connect())
                stack.callback(self._leave)
                self._client.register_plugin(Lease(self._name, self._client.id))
                self._client.register_plugin(Tenant(self._name, self._parcel, self._site.device))
                self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def advance(self, wait: bool, needed: int | None = None) -> None:
        """Keeps the results that have come, or waits a moment for one. No task starts far beyond the `needed` one."""
        self._submit(needed)
        while self._running:
            try:
                future = self._finished.get(wait, timeout=1)
            except queue.Empty:
                return
            task = self._running.pop(future)
            self._submit(needed)
            task.keep(self._result(future, task))
            wait = False

    def finish(self) -> None:
        while self._next or self._running:
            self.advance(wait=True)

    def _submit(self, needed: int | None) -> None:
        """Each worker has a task in hand and one waiting, so results never pile up in its memory."""
        if self._next and time.monotonic() > self._counted + 1:
            before, self._workers, self._counted = self._workers, len(self._client.nthreads()), time.monotonic()
            if before and not self._workers:
                logging.getLogger("cistern.farm").warning("The cluster has no workers; waiting for one.")
        window = 2 * max(self._workers, 1)
        while (task := self._next) and len(self._running) < window:
            if needed is not None and task.number >= needed + 2 * window:
                return
            key = (self._name, task.number)
            future = self._client.submit(
                run_task, self._name, task.work, key=key, priority=-task.number, retries=RETRIES
            )
            self._running[future] = task
            future.add_done_callback(self._finished.put)
            self._next = next(self._tasks, None)

    def _result(self, future: "Future[Any]", task: Task) -> Any:
        try:
            result = future.result()
        except KilledWorker as error:
            raise Error(
                f"Cannot render {task.label}: {error.allowed_failures + 1} workers died while they held it, "
                f"perhaps for want of memory; the last was {error.last_worker.address}."
            ) from error
        except Exception as error:
            raise Error(f"Cannot render {task.label}: {str(error) or type(error).__name__}") from error
        finally:
            future.release()
        if result is None:
            raise Error(f"Cannot render {task.label}: the cluster no longer has the scene.")
        return result

    def _leave(self) -> None:
        """A failure here would hide the job's own, and `Lease` clears up after it."""
        with contextlib.suppress(Exception):
            if self._client.status == "running":
                self._client.cancel(list(self._running))
                self._client.unregister_worker_plugin(self._name)
                self._client.unregister_scheduler_plugin(self._name)
