import numpy as np
import pytest
from small_scenes import HALVES, SMALL, SQUARE, floor

import cistern


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"sample": 1}, TypeError, "'sample' is not a setting; did you mean 'samples'"),
        ({"samples": 1.5}, TypeError, "samples must be an integer, not float"),
        ({"samples": True}, TypeError, "samples must be an integer"),
        ({"samples": -1}, ValueError, "samples must be from 1 to"),
        ({"seed": 2**80}, ValueError, "seed must be from 0 to 4294967295"),
        ({"seed": None}, TypeError, "seed must be an integer, not NoneType"),
        ({"time_limit": float("nan")}, ValueError, "time_limit must be from"),
        ({"time_limit": "1"}, TypeError, "time_limit must be a number, not str"),
        ({"denoise": "off"}, TypeError, "denoise must be True or False"),
        ({"method": "PT"}, ValueError, "method must be one of 'pt', 'gi', 'di', 'reference', not 'PT'"),
        ({"size": "640x360"}, TypeError, r"size must be \(width, height\)"),
        ({"size": (1, 2, 3)}, ValueError, r"size must be \(width, height\)"),
        ({"size": (0, 2)}, ValueError, "size must be from 1 to 16384, not 0"),
        ({"position": (1, 2)}, ValueError, r"position must have the shape \(3,\), not \(2,\)"),
        ({"position": (0, np.inf, 0)}, ValueError, "`position` must be from"),
        ({"probe": 5}, ValueError, "`probe` 5 does not divide"),
        ({"camera": "nobody"}, cistern.Error, "nobody"),
        ({"device": "tpu"}, ValueError, "device must be one of"),
        ({"progress": 1}, TypeError, "progress must be a function"),
        ({"layers": True}, ValueError, "colour alone"),
    ],
)
def test_a_bad_setting_is_named(settings, error, message):
    with pytest.raises(error, match=message):
        cistern.render(floor(), **SMALL | settings)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"positions": SQUARE[:, :2]}, ValueError, r"positions must have the shape \(\*, 3\), not \(4, 2\)"),
        ({"positions": SQUARE.astype(complex)}, TypeError, "positions must hold numbers, not complex128"),
        ({"triangles": np.float32(HALVES)}, TypeError, "triangles must hold integers, not float32"),
        ({"triangles": [(0, 1, -1)]}, ValueError, "triangles must hold numbers from 0 to 4294967295, not -1"),
        ({"triangles": [(0, 1, 2**32)]}, ValueError, "triangles must hold numbers from 0"),
        ({"material": 1}, IndexError, "there is no material 1"),
        ({"material": "red"}, TypeError, "material must be an integer"),
        ({"transform": np.eye(3)}, ValueError, r"transform must have the shape \(4, 4\)"),
        ({"transform": cistern.translation((1, 2, 3)).T}, ValueError, "translation in the last column"),
    ],
)
def test_a_bad_mesh_is_refused_and_nothing_is_added(arguments, error, message):
    scene = floor()
    with pytest.raises(error, match=message):
        scene.add_mesh(**{"positions": SQUARE, "triangles": HALVES} | arguments)
    assert (len(scene.meshes), len(scene.materials), len(scene.instances)) == (1, 1, 1)


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (lambda scene: scene.lights.append(None), TypeError, r"lights\[1\] must be a .*Light, not NoneType"),
        (lambda scene: scene.meshes.append(3), TypeError, r"meshes\[1\] must be a Mesh"),
        (lambda scene: scene.bitmaps.append(np.zeros((2, 2, 4))), TypeError, r"bitmaps\[0\] must hold integers"),
        (lambda scene: setattr(scene, "environment", np.ones((2, 2))), ValueError, "environment must have the shape"),
        (lambda scene: scene.instances.append(cistern.Instance(mesh=9)), cistern.Error, "9"),
        (lambda scene: scene.meshes[0].triangles.fill(4), cistern.Error, "(?i)mesh"),
        (lambda scene: scene.meshes[0].positions.fill(np.nan), cistern.Error, "(?i)mesh"),
        (lambda scene: setattr(scene.meshes[0], "normals", SQUARE[:2]), cistern.Error, "normals"),
    ],
)
def test_a_spoilt_scene_is_refused(spoil, error, message):
    scene = floor()
    spoil(scene)
    with pytest.raises(error, match=message):
        cistern.Renderer(scene, "cpu")


def test_parts_refuse_what_they_cannot_hold():
    with pytest.raises(TypeError, match="'base_color' is not a field of Material; did you mean 'base_colour'"):
        cistern.Material(base_color=(1, 1, 1))
    with pytest.raises(ValueError, match="type must be one of 'point', 'spot', 'directional'"):
        cistern.Light().type = "area"
    with pytest.raises(AttributeError):
        cistern.Light().colour = (1, 1, 1)
    with pytest.raises(AttributeError):
        cistern.Material(normal_texture=cistern.Texture()).normal_texture.uv_set = 1


def test_files_that_cannot_be_used_are_named(tmp_path):
    with pytest.raises(cistern.Error, match="missing \udcff.glb"):
        cistern.load(tmp_path / "missing \udcff.glb")
    with pytest.raises(ValueError, match="empty"):
        cistern.load("")
    with pytest.raises(ValueError, match="null"):
        cistern.save(np.ones((1, 1, 3)), tmp_path / "a.png\0.png")
    with pytest.raises(TypeError, match="not uint8"):
        cistern.save(np.ones((1, 1, 3), np.uint8), tmp_path / "a.png")
    with pytest.raises(ValueError, match="3 or 4 channels"):
        cistern.save(np.ones((1, 1, 2)), tmp_path / "a.png")
    with pytest.raises(cistern.Error, match="`layers` needs an .exr"):
        cistern.check_output(tmp_path / "a.png", layers=True)
    with pytest.raises(cistern.Error, match="several frames need"):
        cistern.check_output(tmp_path / "a.png", 2)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("frames", [0, range(0, 8, 2), range(-1, 3), range(2**32 + 1), (0, 5)])
def test_frames_are_a_run(frames):
    with pytest.raises(TypeError if isinstance(frames, tuple) else ValueError, match="frame"):
        cistern.check_settings(frames)
