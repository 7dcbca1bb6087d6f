import copy
import gc
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from small_scenes import HALVES, SMALL, SQUARE, floor, lit_floor, matt

import cistern


def test_a_matrix_is_a_window_on_its_part_with_the_translation_in_the_last_column():
    scene = floor()
    scene.lights[0].transform[:3, 3] = (0.5, 1, -0.25)
    assert_allclose(cistern.render(scene, **SMALL)[..., 0], lit_floor((0.5, 1, -0.25)), rtol=0.05)


def test_parts_and_arrays_outlive_their_lists(room):
    scene = cistern.load(room, sun=(0, 90), environment="sky")
    light, matrix, positions = scene.lights[0], scene.instances[0].transform, scene.meshes[0].positions
    scene.add_lights(np.zeros((5000, 3)))
    light.intensity = (1, 2, 3)
    assert scene.lights[0].intensity == (1, 2, 3)
    del scene
    gc.collect()
    litter = [cistern.Instance(transform=cistern.translation((7, 7, 7))) for _ in range(5000)]
    assert_array_equal(matrix, np.eye(4))
    assert_array_equal(positions, [(-1, 0, 0), (1, 0, 0), (0, 1, 0)])
    assert light.type == "directional" and litter


def test_instances_are_placed_and_numbered():
    scene = floor()
    places = cistern.translation([(-0.5, 0.1, -0.5), (0.5, 0.1, 0.5)]) @ np.diag([0.25, 1, 0.25, 1])
    assert scene.add_mesh(SQUARE, HALVES, matt(1, 0, 0), transform=places) == range(1, 3)
    image = cistern.Renderer(scene).render(**SMALL, layers=True)
    assert image.layers["object"][[8, 24, 8], [8, 24, 24]].tolist() == [2, 3, 1]
    assert image.pixels[8, 8, 0] > 0 == image.pixels[8, 8, 1]


def test_a_texture_has_its_first_row_at_the_top():
    scene = floor()
    texels = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (0, 0, 0)]])
    scene.materials[0].base_colour_texture = scene.add_texture(texels).replace(nearest=True)
    assert_array_equal(cistern.render(scene, **SMALL)[8::16, 8::16] > 0, texels > 0)


def test_an_environment_from_an_array_lights_the_floor():
    scene = floor()
    scene.lights.clear()
    with pytest.warns(cistern.SceneWarning, match="nothing lights"):
        assert not cistern.render(scene, **SMALL).any()
    assert cistern.render(scene.lit(), **SMALL).mean() > 0.1 and scene.environment is None
    scene.environment = np.full((4, 8, 3), (0.5, 1, 2))
    assert_allclose(cistern.render(scene, size=(32, 32), samples=16).mean((0, 1)), (0.5, 1, 2), rtol=0.03)


def test_a_scene_can_be_copied_and_pickled(room):
    scene = floor()
    scene.materials[0].emission_texture = scene.add_texture(np.zeros((1, 1, 4), np.uint8))
    again = pickle.loads(pickle.dumps(scene))
    assert again.materials == scene.materials and again.lights == scene.lights != [cistern.Light()]
    assert_array_equal(cistern.render(again, **SMALL), cistern.render(scene, **SMALL))
    animated = copy.deepcopy(cistern.load(room, environment="sky"))
    assert (animated.animation.name, animated.frames(24), scene.frames(24)) == ("slide", range(12), range(0))


@pytest.mark.parametrize("target", [(1, 2, 3), (0, -1, 0), (0, 1, 0)])
def test_look_at_turns_minus_z_to_the_target(target):
    axes = cistern.look_at((0, 0, 0), target)[:3, :3]
    assert_allclose(axes @ (0, 0, -np.linalg.norm(target)), target, atol=1e-12)
    assert_allclose(axes @ axes.T, np.eye(3), atol=1e-12)
    assert np.linalg.det(axes) > 0 and axes[1, 0] == 0 <= axes[1, 1]


def test_reprs_show_what_matters():
    assert repr(cistern.Material(roughness=0.7, alpha_mode="mask")) == "Material(alpha_mode='mask', roughness=0.7)"
    light = floor().lights[0]
    assert eval(repr(light), vars(cistern)) == light
    assert "lights: 1" in repr(floor())
