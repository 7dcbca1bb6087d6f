"""Workers preload this. It logs each task that they begin, and lets a test have one of them die in it."""

import os
import signal
import time
from pathlib import Path
from typing import Any

from distributed import Worker
from distributed.worker import thread_state

from cistern.farm._worker import Tenant, Work


def dask_setup(worker: Worker) -> None:
    folder = Path(os.environ["FARM_SPY"])
    run = Tenant.run

    def spy(self: Tenant, worker: Worker, work: Work) -> Any:
        number = thread_state.key[1]
        with (folder / "begun").open("a") as log:
            log.write(f"{number} {os.getpid()}\n")
        for order in sorted(folder.glob(f"die-in-{number}-*"))[:1]:
            order.unlink()
            time.sleep(1)  # in which its earlier results reach the client
            os.kill(os.getpid(), signal.SIGKILL)
        return run(self, worker, work)

    Tenant.run = spy  # type: ignore[method-assign]
