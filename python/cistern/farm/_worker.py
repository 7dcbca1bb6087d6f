"""What runs on the cluster."""

import threading
from collections.abc import Callable
from typing import Any

from distributed import Scheduler, SchedulerPlugin, Worker, WorkerPlugin, get_worker

from .. import Cancelled, Device, Renderer
from .._support import Progress
from ._parcel import Parcel

Work = Callable[[Renderer, Progress], Any]


class Tenant(WorkerPlugin):
    """A job's scene. Dask gives one to every worker, also to those that join later, and the first task loads it."""

    def __init__(self, name: str, parcel: Parcel, device: Device) -> None:
        self.name = name
        self._scene: Parcel | Renderer = parcel
        self._device = device
        self._has_left = False

    def setup(self, worker: Worker) -> None:
        self._loading = threading.Lock()

    def teardown(self, worker: Worker) -> None:
        self._has_left = True

    def run(self, worker: Worker, work: Work) -> Any:
        with self._loading:
            if isinstance(self._scene, Parcel):
                self._scene = Renderer(self._scene.open(worker.local_directory), self._device)
                worker.log_event("cistern", {"loaded": self.name})
            renderer = self._scene
        return work(renderer, self._stop_if_left)

    def _stop_if_left(self, _share: float) -> None:
        """Dask cannot end a task that has begun."""
        if self._has_left:
            raise Cancelled("its job has ended")


class Lease(SchedulerPlugin):
    """Takes a job's scene off the cluster if its client vanishes."""

    def __init__(self, name: str, client: str) -> None:
        self.name = name
        self._client = client

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if client == self._client:
            scheduler.remove_plugin(self.name)
            if self.name in scheduler.worker_plugins:
                scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, self.name)


def run_task(job: str, work: Work) -> Any:
    """None if the job has ended, which is no failure for the worker to log."""
    worker = get_worker()
    tenant = worker.plugins.get(job)
    try:
        return tenant.run(worker, work) if isinstance(tenant, Tenant) else None
    except Cancelled:
        return None
