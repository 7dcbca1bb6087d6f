import gc
import importlib
import os

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from small_scenes import floor

import cistern

SETTINGS = {"size": (48, 32), "transparent": True, "layers": True}


def framework(name):
    return importlib.import_module(name) if os.environ.get("CISTERN_REQUIRE_CUDA") else pytest.importorskip(name)


def parts_of(image):
    return {"colour": image.pixels[..., :3], "alpha": image.pixels[..., 3]} | image.layers


def hand_over(device, take):
    """What `take` makes of a frame's and a still's tensors, beside their downloads, once all else is gone."""
    renderer = cistern.Renderer(floor(), device)
    viewport = cistern.Viewport(renderer, **SETTINGS)
    viewport.step()
    pairs = []
    for tensors, image in [
        (viewport.tensors(), viewport.image()),
        (renderer.render_tensors(samples=2, **SETTINGS), renderer.render(samples=2, **SETTINGS)),
    ]:
        assert tensors.keys() == parts_of(image).keys() and image.pixels.any()
        pairs += [(take(tensors[name]), expected) for name, expected in parts_of(image).items()]
    for height in (2, 3, 4):
        renderer.move_lights([(0, height, 0)])
        viewport.step()
        viewport.tensors()
    del renderer, viewport, tensors
    gc.collect()
    cistern.Renderer(floor(), device).render_tensors(samples=1, seed=1, **SETTINGS)
    return pairs


def test_numpy_takes_the_hosts_tensors():
    for array, expected in hand_over("cpu", np.from_dlpack):
        assert_array_equal(array, expected, strict=True)


def test_the_protocols_keywords():
    tensor = cistern.Renderer(floor(), "cpu").render_tensors(samples=1, **SETTINGS)["colour"]
    assert (tensor.shape, tensor.dtype, tensor.device) == ((32, 48, 3), "float32", "cpu")
    assert '"dltensor"' in repr(tensor.__dlpack__(stream=None))
    assert '"dltensor_versioned"' in repr(tensor.__dlpack__(max_version=(1, 0), dl_device=(1, 0), copy=False))
    shared, copied = np.from_dlpack(tensor), np.from_dlpack(tensor, copy=True)
    assert np.shares_memory(shared, np.from_dlpack(tensor)) and not np.shares_memory(shared, copied)
    assert_array_equal(shared, copied)
    with pytest.raises(BufferError, match="stays on cpu"):
        tensor.__dlpack__(dl_device=(2, 0))


def test_torch_takes_tensors_on_the_gpu(cuda):
    torch = framework("torch")
    with torch.cuda.stream(torch.cuda.Stream()):
        pairs = hand_over(cuda, torch.from_dlpack)
    for tensor, expected in pairs:
        assert tensor.is_cuda
        assert_array_equal(tensor.cpu().numpy(), expected, strict=True)


def test_cupy_takes_tensors_on_the_gpu(cuda):
    cupy = framework("cupy")
    for array, expected in hand_over(cuda, cupy.from_dlpack):
        assert cupy.cuda.runtime.pointerGetAttributes(array.data.ptr).type == cupy.cuda.runtime.memoryTypeDevice
        assert_array_equal(array.get(), expected, strict=True)


def test_no_frame_is_copied_to_the_host(cuda):
    torch, cupy = framework("torch"), framework("cupy")
    viewport = cistern.Viewport(cistern.Renderer(floor(), cuda), size=(256, 256), layers=True)
    viewport.step()

    def copies_during(work):
        with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profile:
            work()
            torch.cuda.synchronize()
        return [event.name for event in profile.events() if "DtoH" in event.name or "HtoD" in event.name]

    colour = viewport.tensors()["colour"]
    assert colour.device == "cuda:0"
    assert torch.from_dlpack(colour).data_ptr() == cupy.from_dlpack(colour).data.ptr
    if not copies_during(viewport.image):
        pytest.skip("the profiler does not see this GPU's copies")
    assert copies_during(lambda: [torch.from_dlpack(tensor) for tensor in viewport.tensors().values()]) == []
