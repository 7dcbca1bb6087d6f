import gc
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from small_scenes import SMALL, floor, lit_floor

import cistern


def test_the_demo_is_the_commands(command, device, tmp_path):
    pixels = cistern.render(cistern.demo(), size=(48, 27), samples=2, seed=3, device=device)
    assert (pixels.shape, pixels.dtype, pixels.flags.c_contiguous) == ((27, 48, 3), np.float32, True)
    assert pixels.mean() > 0
    command("render", "--size", "48x27", "--samples", 2, "--seed", 3, "--device", device, "-o", tmp_path / "a.exr")
    assert_array_equal(pixels, cistern.load_image(tmp_path / "a.exr"))


def test_a_model_is_lit_and_exposed_as_by_the_command(command, room, tmp_path):
    with pytest.warns(cistern.SceneWarning, match="room.gltf: it has no lamps.*`environment`"):
        scene = cistern.load(room, animated=False)
    cistern.Renderer(scene).render(**SMALL).save(tmp_path / "ours.png")
    command("render", room, "--size", "32x32", "--samples", 4, "-o", tmp_path / "its.png")
    assert (tmp_path / "ours.png").read_bytes() == (tmp_path / "its.png").read_bytes()


def test_each_kind_of_setting_means_what_its_option_does(command, room, tmp_path):
    scene = cistern.load(room, environment="sky", sun=(20, 30), sun_strength=2, animation="slide")
    settings = {"method": "gi", "at": 0.25, "position": np.array([0, 1, 3]), "rgb_weights": False, "cap": 2.5}
    options = "--environment sky --sun 20,30 --sun-strength 2 --animation slide --size 32x32 --samples 4"
    options += " --method gi --at 0.25 --position 0,1,3 --rgb-weights off --cap 2.5"
    command("render", room, *options.split(), "-o", tmp_path / "a.exr")
    assert_array_equal(cistern.render(scene, **SMALL, **settings), cistern.load_image(tmp_path / "a.exr"))


def test_a_light_falls_off_as_it_should(renderer):
    done = []
    image = renderer.render(**SMALL, progress=done.append)
    assert_allclose(image.pixels[..., 0], lit_floor((0, 1, 0)), rtol=0.05)
    assert done == sorted(done) and done[-1] == 1
    assert image.stats.samples == 4 and image.stats.frame_ms > 0 and image.stats.passes
    assert np.asarray(image) is image.pixels


def test_alpha_and_layers_outlive_everything_and_pickle(renderer):
    image = renderer.render(size=(64, 32), samples=2, transparent=True, layers=True)
    copy = pickle.loads(pickle.dumps(image))
    alpha, layers = image.pixels[..., 3], dict(image.layers)
    del image, renderer
    gc.collect()
    covered = np.zeros((32, 64))
    covered[:, 16:48] = 1
    assert_allclose(alpha, covered, atol=1e-6)
    assert_allclose(layers["depth"], 5 * covered, atol=1e-4)
    assert_array_equal(layers["object"], covered.astype(np.uint32), strict=True)
    assert_allclose(layers["normal"][5, 20], (0, 1, 0), atol=1e-3)
    assert_allclose(layers["albedo"][5, 20], (1, 1, 1), atol=1e-2)
    assert_allclose(layers["position"][0, 47], (31 / 32, 0, -31 / 32), atol=1e-4)
    assert layers["motion"].shape == (32, 64, 2)
    for name, layer in layers.items():
        assert_array_equal(copy.layers[name], layer, strict=True)


def test_a_saved_image_has_the_commands_alpha_and_layers(command, room, tmp_path):
    scene = cistern.load(room, animated=False, environment="sky")
    image = cistern.Renderer(scene).render(**SMALL, transparent=True, layers=True)
    cistern.save(pickle.loads(pickle.dumps(image)), tmp_path / "ours.exr")
    command("render", room, "--size", "32x32", "--samples", 4, "--transparent", "--layers", "-o", tmp_path / "its.exr")
    assert (tmp_path / "ours.exr").read_bytes() == (tmp_path / "its.exr").read_bytes()


def test_any_array_of_radiance_can_be_saved(tmp_path):
    pixels = np.arange(60.0).reshape(4, 5, 3)[::-1, ::2]
    cistern.save(pixels, str(tmp_path / "é.exr"))
    assert_array_equal(cistern.load_image(tmp_path / "é.exr"), pixels)


def test_verify_passes_and_can_fail(device):
    renderer = cistern.Renderer(floor(), device)
    settings = {"size": (16, 16), "samples": 2, "tolerance": 0.02}
    assert renderer.verify(**settings).outcome == "unbiased"
    verdict = renderer.verify(**settings, planted_error=0.2)
    assert verdict.outcome == "biased" and len(verdict.tiles) == 16
    assert verdict.image.estimate == pytest.approx(0.2, abs=0.02)
