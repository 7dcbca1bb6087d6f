import gc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from small_scenes import SMALL, floor, lit_floor

import cistern


def test_lights_move_and_change_from_arrays(device):
    scene = floor()
    scene.add_lights([(9, 9, 9)], 0)
    renderer = cistern.Renderer(scene, device)
    renderer.move_lights(np.array([(-0.5, 1, 0.25), (0, 0, 0)]))
    renderer.move_lights([(0.5, 1.5, 0)], indices=[1])
    renderer.set_intensities(np.float32([(0, 0, np.pi), (np.pi, 0, 0)]), indices=range(1, -1, -1))
    pixels = renderer.render(size=(32, 32), samples=256, method="di").pixels
    for channel, light in [(0, (-0.5, 1, 0.25)), (2, (0.5, 1.5, 0))]:
        quarters = [image.reshape(2, 16, 2, 16).mean((1, 3)) for image in (pixels[..., channel], lit_floor(light))]
        assert_allclose(*quarters, rtol=0.03)
    assert renderer.get_light(1).transform[:3, 3].tolist() == [0.5, 1.5, 0]
    assert scene.lights[1].transform[0, 3] == 9


def test_parts_are_replaced(renderer):
    renderer.set_material(0, renderer.get_material(0).replace(base_colour=(1, 0.5, 0)))
    renderer.set_light(0, renderer.get_light(0).replace(transform=cistern.translation((0, 2, 0))))
    pixels = renderer.render(**SMALL).pixels
    assert_allclose(pixels, lit_floor((0, 2, 0))[..., None] * (1, 0.5, 0), rtol=0.05)

    renderer.set_transforms(cistern.translation([(1, 0, 0)]))
    assert (renderer.render(**SMALL).pixels[16, :, 0] > 0).tolist() == [False] * 16 + [True] * 16
    renderer.set_transform(0, np.eye(4))
    renderer.set_camera(0, renderer.get_camera(0).replace(half_height=2))
    assert (renderer.render(**SMALL).pixels[..., 0] > 0).sum() == 16 * 16
    assert_array_equal(renderer.get_instance(0).transform, np.eye(4))


@pytest.mark.parametrize(
    ("edit", "arguments", "error", "message"),
    [
        ("move_lights", [np.ones((2, 3))], ValueError, r"positions must have the shape \(1, 3\), not \(2, 3\)"),
        ("move_lights", [None], TypeError, "positions must hold numbers"),
        ("move_lights", [[(1, 1, 1)], [1]], IndexError, "there is no light 1: the scene has 1"),
        ("move_lights", [[(1, 1, 1)], [-1]], IndexError, "there is no light -1"),
        ("move_lights", [[(1, 1, 1)], [0.0]], TypeError, "indices must hold integers"),
        ("move_lights", [[(1, np.nan, 1)]], cistern.Error, "(?i)light"),
        ("set_transforms", [np.ones((1, 4, 4))], ValueError, "last row"),
        ("set_transform", [2**32, np.eye(4)], IndexError, "there is no instance 4294967296"),
        ("set_material", [0, cistern.Light()], TypeError, "material must be a .*Material"),
        ("get_camera", [1], IndexError, "there is no camera 1"),
    ],
)
def test_a_bad_edit_changes_nothing(edit, arguments, error, message):
    renderer = cistern.Renderer(floor(), "cpu")
    with pytest.raises(error, match=message):
        getattr(renderer, edit)(*arguments)
    assert_allclose(renderer.render(**SMALL).pixels[..., 0], lit_floor((0, 1, 0)), rtol=0.05)


def test_a_viewport_follows_edits_and_outlives_its_renderer(device):
    renderer = cistern.Renderer(floor(), device)
    viewport = cistern.Viewport(renderer, size=(32, 32))
    with pytest.raises(cistern.Error, match="not rendered"):
        viewport.image()
    assert [viewport.step().samples for _ in range(3)] == [1, 2, 3]
    renderer.move_lights([(0.5, 1, 0)])
    del renderer
    gc.collect()
    assert [viewport.step().samples for _ in range(8)][0] == 1
    assert_allclose(viewport.image().pixels[..., 0], lit_floor((0.5, 1, 0)), rtol=0.05)
    picture = viewport.picture()
    assert (picture.shape, picture.dtype) == ((32, 32, 4), np.uint8) and picture[16, 24, 0] > picture[16, 0, 0]


def test_look_changes_only_what_it_names_and_seek_plays_the_clip(room):
    renderer = cistern.Renderer(cistern.load(room, environment="sky"))
    viewport = cistern.Viewport(renderer, size=(32, 32), target=(0, 0.2, 0), layers=True)
    viewport.look(position=(0, 0.2, 4))
    viewport.look(fov=40)
    viewport.step()
    assert_allclose(np.hstack(viewport.viewpoint()), (0, 0.2, 4, 0, 0, -1, 40), atol=1e-4)
    assert viewport.settings["fov"] == 40 and viewport.image().layers["object"][16, 13]
    viewport.seek(0.45)
    viewport.step()
    assert not viewport.image().layers["object"][16, 13]
    with pytest.raises(TypeError, match="'samples' is not a setting of the camera"):
        viewport.look(samples=1)
