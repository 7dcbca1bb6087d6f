"""Runs the generated WGSL as a WebGPU program would, by the layouts in docs/extending.md and with no C++."""

import struct
from pathlib import Path

import numpy as np
import wgpu
from projects import ROOT, build, install, tool

PIXELS, SLOTS = 8, 2
NONE = 0xFFFFFFFF
# Places in the heap.
FRESH, MERGED, PARTNERS, SHIFTS = 0, 1024, 2048, 3072
EXCHANGE = struct.pack("<QQIIII", PARTNERS, SHIFTS, PIXELS, SLOTS, 0, 0)


class Gpu:
    def __init__(self) -> None:
        self.device = wgpu.gpu.request_adapter_sync().request_device_sync()
        usage = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_DST | wgpu.BufferUsage.COPY_SRC
        self.arguments, self.heap = (self.device.create_buffer(size=4096, usage=usage) for _ in range(2))

    def pipeline(self, module: Path, name: str) -> wgpu.GPUComputePipeline:
        shader = self.device.create_shader_module(code=module.read_text())
        return self.device.create_compute_pipeline(layout="auto", compute={"module": shader, "entry_point": name})

    def launch(self, pipeline: wgpu.GPUComputePipeline, jobs: int, fields: bytes) -> None:
        self.device.queue.write_buffer(self.arguments, 0, struct.pack("<4I", 0, jobs, 0, 0) + fields)
        entries = [{"binding": i, "resource": {"buffer": it}} for i, it in enumerate([self.arguments, self.heap])]
        encoder = self.device.create_command_encoder()
        compute = encoder.begin_compute_pass()
        compute.set_pipeline(pipeline)
        compute.set_bind_group(
            0, self.device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries)
        )
        compute.dispatch_workgroups((jobs + 63) // 64)
        compute.end()
        self.device.queue.submit([encoder.finish()])

    def merge(self, pipeline: wgpu.GPUComputePipeline, seed: int) -> bytes:
        self.launch(pipeline, PIXELS, EXCHANGE + struct.pack("<QQQfIQQII", *[FRESH] * 3, 20, seed, MERGED, 0, 0, 0))
        return bytes(self.device.queue.read_buffer(self.heap, MERGED, 32 * PIXELS))


def test_the_wgsl_keeps_each_integral(tmp_path: Path) -> None:
    slangc = tool("SLANGC")
    prefix = install(tmp_path)
    built = build(
        ROOT / "examples/technique", tmp_path / "build", CMAKE_PREFIX_PATH=prefix, WITH_WGSL="ON", SLANGC=slangc
    )
    gpu = Gpu()
    draw, exchange, merge = (
        gpu.pipeline(built / "strip.wgsl", f"run_{it}Pass") for it in ["Draw", "Exchange", "Merge"]
    )
    ready_made = gpu.pipeline(prefix / "share/cistern/wgsl/merge.wgsl", "run_MergePass")
    partners = (np.arange(PIXELS, dtype="u4") + np.uint32([[1], [5]])) % PIXELS
    partners[1, 0] = NONE
    gpu.device.queue.write_buffer(gpu.heap, PARTNERS, partners)

    runs = []
    for seed in range(1500):
        gpu.launch(draw, PIXELS, struct.pack("<QI", FRESH, seed))
        for route in range(2):
            gpu.launch(exchange, SLOTS * PIXELS, EXCHANGE + struct.pack("<QQIII", FRESH, FRESH, route, SLOTS, seed))
        runs.append(gpu.merge(merge, 1000 * seed))
    # A strip's sample moves just as a handle does.
    assert gpu.merge(ready_made, 1000 * seed) == runs[-1]

    reservoirs = np.frombuffer(b"".join(runs), "f4").reshape(-1, PIXELS, 8)
    assert (reservoirs[..., 7] == [2] + [3] * (PIXELS - 1)).all()
    estimates = reservoirs[..., 2] * reservoirs[..., 6]
    x, y = 0.25 * np.arange(PIXELS), 0.5 + 0.25 * np.arange(PIXELS)
    integrals = np.sin(np.arctan2(1 - x, y)) - np.sin(np.arctan2(-1 - x, y))
    margins = 5 * estimates.std(axis=0) / np.sqrt(len(runs))
    assert (margins < 0.06 * integrals).all()
    assert (abs(estimates.mean(axis=0) - integrals) < margins).all()
