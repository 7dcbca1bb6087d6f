"""A cluster on this machine."""

import contextlib
import ctypes
import logging
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import dask
from distributed import Client, LocalCluster, Security

from .. import Error

LOOPBACK = "127.0.0.1"
UNWATCHED = {"distributed.worker.profile.enabled": False, "distributed.admin.tick.interval": "500ms"}
"""Dask's profiler and watchdog wake each process a hundred times a second, for a dashboard that is not there."""


def cuda_gpus() -> list[str]:
    """Those that this process may use, each as CUDA_VISIBLE_DEVICES would name it."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return []
    count = ctypes.c_int()
    if driver.cuInit(0) != 0 or driver.cuDeviceGetCount(ctypes.byref(count)) != 0:
        return []
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    return visible.split(",")[: count.value] if visible else [str(number) for number in range(count.value)]


@contextlib.contextmanager
def _worker(command: list[str], gpu: str | None) -> Iterator[subprocess.Popen[bytes]]:
    """Dask's own way would import the user's script again. In a session of its own, Ctrl-C is left to the client."""
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "DASK_LOGGING__DISTRIBUTED": "critical",
        "DASK_DISTRIBUTED__WORKER__HTTP__ROUTES": "[]",
    }
    environment |= {"DASK_" + key.upper().replace(".", "__"): str(value) for key, value in UNWATCHED.items()}
    if gpu is not None:
        environment["CUDA_VISIBLE_DEVICES"] = gpu
    with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _worker_command(address: str, security: Security, folder: Path) -> list[str]:
    command = [sys.executable, "-P", "-m", "dask", "worker", address, "--host", LOOPBACK, "--nthreads", "1"]
    command += ["--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0", "--memory-limit", "0"]
    command += ["--death-timeout", "60", "--local-directory", str(folder)]
    keys = security.get_tls_config_for_role("worker")
    for option, text in {"tls-ca-file": keys["ca_file"], "tls-cert": keys["cert"], "tls-key": keys["key"]}.items():
        (folder / option).write_text(text)
        command += [f"--{option}", str(folder / option)]
    return command


@contextlib.contextmanager
def local_cluster(workers: int | None = None) -> Iterator[Client]:
    """Starts a cluster for a `with` block, and gives its client, which jobs take as their `scheduler`.

    It has a worker for each CUDA GPU, or else one. More `workers` share the GPUs in turn. It listens on loopback
    alone, and admits only those who have its key, since whoever reaches a Dask port can run code through it.
    """
    gpus = cuda_gpus()
    count = max(len(gpus), 1) if workers is None else workers
    security = Security.temporary()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cistern-farm-")))
        with dask.config.set(UNWATCHED | {"distributed.scheduler.http.routes": []}):
            cluster = LocalCluster(
                n_workers=0,
                host=LOOPBACK,
                security=security,
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": f"{LOOPBACK}:0"},
                silence_logs=logging.CRITICAL,
            )
        stack.enter_context(cluster)
        client = stack.enter_context(Client(cluster, set_as_default=False, direct_to_workers=True))
        command = _worker_command(cluster.scheduler_address, security, folder)
        processes = [stack.enter_context(_worker(command, gpus[i % len(gpus)] if gpus else None)) for i in range(count)]
        while len(client.nthreads()) < count:
            if any(process.poll() is not None for process in processes):
                raise Error("A worker on this machine could not start.")
            time.sleep(0.05)
        yield client
