"""A scheduler and workers as processes of their own on loopback, and a scene for them."""

import base64
import collections
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import numpy as np
from distributed import Client

import cistern

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Cluster:
    """Its workers have no GPU. A task ends the job once two workers have died in it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._processes: list[subprocess.Popen[bytes]] = []
        file = folder / "scheduler.json"
        self._start("scheduler", "--port", "0", "--scheduler-file", file)
        until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address: str = json.loads(file.read_text())["address"]
        self.client = Client(self.address, set_as_default=False)

    def _start(self, *words: str | Path) -> None:
        variables = {"FARM_SPY": str(self.folder), "CUDA_VISIBLE_DEVICES": "-1", "VK_DRIVER_FILES": "/dev/null"}
        variables |= {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1", "DASK_LOGGING__DISTRIBUTED": "error"}
        command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
        self._processes.append(subprocess.Popen(command, cwd=self.folder, env=os.environ | variables))

    def have_workers(self, count: int, threads: int = 1) -> None:
        """Starts or kills as many as it takes."""
        living = [process for process in self._processes[1:] if process.poll() is None]
        for process in living[count:]:
            process.kill()
            process.wait()
        for _ in range(count - len(living)):
            spy = Path(__file__).with_name("farm_spy.py")
            options = ["--no-nanny", "--nthreads", str(threads), "--local-directory", str(self.folder)]
            self._start("worker", self.address, "--preload", spy, *options)
        until(lambda: len(self.client.nthreads()) == count)

    def kill_in(self, task: int, times: int = 1) -> None:
        for turn in range(times):
            (self.folder / f"die-in-{task}-{turn}").touch()

    def begun(self) -> collections.Counter[int]:
        """How often each task was, since the last call."""
        log = self.folder / "begun"
        lines = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return collections.Counter(int(line.split()[0]) for line in lines)

    def jobs(self) -> set[str]:
        """Those whose scenes the scheduler or a worker holds."""
        held = self.client.run(lambda dask_worker: list(dask_worker.plugins)).values()
        names = self.client.run_on_scheduler(
            lambda dask_scheduler: [*dask_scheduler.worker_plugins, *dask_scheduler.plugins]
        )
        return {name for some in [names, *held] for name in some if name.startswith("cistern")}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.client.close()
        for process in self._processes:
            process.kill()
            process.wait()


def contents(folder: Path, pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(folder.glob(pattern))]


def write_scene(folder: Path) -> Path:
    """A textured floor, over which a tile and a lamp cross in 1 s. Its buffer and texture are files of their own."""
    arrays = [
        ("VEC3", np.array([[-1, 0, 1], [1, 0, 1], [1, 0, -1], [-1, 0, 1], [1, 0, -1], [-1, 0, -1]], "f4")),
        ("VEC2", np.array([[0, 1], [1, 1], [1, 0], [0, 1], [1, 0], [0, 0]], "f4")),
        ("SCALAR", np.array([[0], [1]], "f4")),
        ("VEC3", np.array([[-1, 0.3, 0], [1, 0.3, 0]], "f4")),
        ("VEC3", np.array([[1, 0.6, 0.5], [-1, 2.5, 0]], "f4")),
    ]
    (folder / "scene").mkdir(parents=True)
    (folder / "scene/all data.bin").write_bytes(b"".join(array.tobytes() for _, array in arrays))
    cistern.save(np.random.default_rng(0).random((4, 4, 3), "f4"), folder / "floor.png", exposure=0)
    starts = np.cumsum([0] + [array.nbytes for _, array in arrays]).tolist()
    bounds = [{"min": array.min(0).tolist(), "max": array.max(0).tolist()} for _, array in arrays]
    document: dict[str, Any] = {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "all%20data.bin", "byteLength": starts[-1]}],
        "bufferViews": [{"buffer": 0, "byteLength": starts[-1]}],
        "accessors": [
            {"bufferView": 0, "byteOffset": starts[i], "componentType": 5126, "type": kind, "count": len(array)}
            | bounds[i]
            for i, (kind, array) in enumerate(arrays)
        ],
        "images": [{"uri": "../floor.png"}, {"uri": "data:image/png;base64," + base64.b64encode(bytes(300)).decode()}],
        "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 3}]}},
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.7, "znear": 0.01}}],
        "nodes": [
            {"mesh": 0, "scale": [3, 1, 3]},
            {"mesh": 0, "scale": [0.4, 1, 0.4], "translation": [0, 0.3, 0]},
            {"extensions": {"KHR_lights_punctual": {"light": 0}}, "translation": [0.5, 1, 0]},
            {"camera": 0, "translation": [0, 3, 0], "rotation": [-(0.5**0.5), 0, 0, 0.5**0.5]},
        ],
        "scenes": [{"nodes": [0, 1, 2, 3]}],
        "animations": [
            {
                "samplers": [{"input": 2, "output": 3}, {"input": 2, "output": 4}],
                "channels": [{"sampler": i, "target": {"node": i + 1, "path": "translation"}} for i in range(2)],
            }
        ],
    }
    (folder / "scene/lamp.gltf").write_text(json.dumps(document))
    return folder / "scene/lamp.gltf"
