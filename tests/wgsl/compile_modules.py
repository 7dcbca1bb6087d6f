"""Has a WebGPU implementation parse and validate each WGSL module in a folder."""

import sys
from pathlib import Path

import wgpu

modules = sorted(Path(sys.argv[1]).glob("*.wgsl"))
assert modules, "there are no modules"
device = wgpu.gpu.request_adapter_sync().request_device_sync()
for module in modules:
    code = module.read_text()
    assert "@compute" in code, f"{module.name} has no entry point"
    device.create_shader_module(code=code)
    print(f"{module.name}: {code.count('@compute')} passes")
