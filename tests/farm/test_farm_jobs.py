"""What undisturbed jobs give."""

import shutil
import threading

import numpy as np
import pytest
from farm_rig import contents, until

import cistern
from cistern import farm

SMALL = {"size": (48, 32), "device": "cpu"}


def test_a_film_of_one_run_is_what_a_single_machine_writes(cluster, scene, tmp_path):
    settings = SMALL | {"samples": 1, "fps": 8}
    cistern.render_film(scene, tmp_path / "alone_#.png", **settings)
    assert farm.render_film(scene, tmp_path / "farm_#.png", scheduler=cluster.address, **settings) == 8
    assert contents(tmp_path, "farm_?.png") == contents(tmp_path, "alone_?.png")
    assert len(set(contents(tmp_path, "farm_?.png"))) == 8
    assert not list(tmp_path.glob("*.parts"))
    assert cluster.jobs() == set()


def test_exposure_runs_on_across_runs(cluster, scene, tmp_path):
    settings = {"samples": 2, "fps": 12, "size": (48, 32)}
    for name in ["#.exr", "#.png"]:
        farm.render_film(scene, tmp_path / f"farm_#{name}", chunk=2, scheduler=cluster.client, **settings)
    with cistern.FilmWriter(tmp_path / "whole_##.png", 12, **settings) as writer:
        for number in range(12):
            writer.add(number, cistern.load_image(tmp_path / f"farm_{number:02}.exr"))
    assert contents(tmp_path, "farm_??.png") == contents(tmp_path, "whole_??.png")


def test_a_still_is_the_mean_of_independent_seeds(cluster, scene, tmp_path):
    settings = {"size": (48, 32), "method": "di", "layers": True, "transparent": True}
    image = farm.render(scene, tmp_path / "still.exr", samples=34, chunk=2, scheduler=cluster.client, **settings)
    assert cluster.begun() == dict.fromkeys(range(17), 1)
    renderer = cistern.Renderer(cistern.load(scene, animated=False), "cpu")
    truth, share = (renderer.render(samples=samples, seed=5, **settings) for samples in (512, 2))
    assert image.pixels.mean() == pytest.approx(truth.pixels.mean(), rel=0.005)
    assert abs(image.pixels - truth.pixels).mean() < abs(share.pixels - truth.pixels).mean() / 2
    assert abs(image.layers["albedo"] - truth.layers["albedo"]).mean() < (
        abs(share.layers["albedo"] - truth.layers["albedo"]).mean() / 1.5
    )
    for name in ["depth", "position", "object"]:
        assert np.array_equal(image.layers[name], truth.layers[name])
    assert np.array_equal(cistern.load_image(tmp_path / "still.exr"), image.pixels[..., :3])


def test_a_shorter_last_share_weighs_less(cluster, scene):
    first, both = (farm.render(scene, samples=n, chunk=15, scheduler=cluster.client, **SMALL).pixels for n in (15, 16))
    last = 16 * both.astype(float) - 15 * first
    assert last.min() > -1e-4 and last.mean() == pytest.approx(first.mean(), rel=0.05)


def test_each_view_is_the_image_of_its_settings(cluster, scene, tmp_path):
    edited = cistern.load(scene, environment="sky")
    edited.materials[0].base_colour = (1, 0.2, 0.2)
    views = [{"position": (0, 2, 2)}, {"at": 0.7}, {"at": 0.2, "seed": 40, "size": (8, 8)}]
    shared = {"size": (48, 32), "samples": 2, "seed": 7}
    assert farm.render_views(edited, tmp_path / "v#.exr", views, scheduler=cluster.client, **shared) == 3
    for number, view in enumerate(views):
        expected = cistern.Renderer(edited, "cpu").render(**shared | {"seed": 7 + number} | view)
        assert np.array_equal(cistern.load_image(tmp_path / f"v{number}.exr"), expected.pixels)


def test_a_scene_is_loaded_once_by_each_worker_even_a_late_one_without_the_files(cluster, scene, tmp_path):
    settings = SMALL | {"samples": 8, "fps": 48, "chunk": 1, "scheduler": cluster.client}
    farm.render_film(scene, tmp_path / "early_##.exr", **settings)
    cluster.have_workers(0)
    before = len(cluster.client.get_events("cistern"))

    def join_late():
        until(cluster.jobs)
        shutil.rmtree(tmp_path / "source")
        cluster.have_workers(1, threads=3)

    def grow(share):
        if share == 1 / 48:
            cluster.have_workers(2)

    thread = threading.Thread(target=join_late)
    thread.start()
    farm.render_film(scene, tmp_path / "late_##.exr", progress=grow, **settings)
    thread.join()
    assert contents(tmp_path, "late_??.exr") == contents(tmp_path, "early_??.exr")
    loaders = [event["worker"] for _, event in cluster.client.get_events("cistern")[before:]]
    assert sorted(loaders) == sorted(cluster.client.nthreads())


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"time_limit": 1}, ValueError, "time limit"),
        ({"denoise": True}, ValueError, "cannot be denoised"),
        ({"chunk": 0}, ValueError, "chunk must be from 1"),
        ({"chunk": 1, "samples": 10**6}, ValueError, "at most 4096 tasks"),
        ({"workers": 2}, ValueError, "cannot go with"),
        ({"device": "tpu"}, ValueError, "device must be one of"),
        ({"exposure": 1e9}, ValueError, "exposure must be"),
        ({"sample": 1}, TypeError, "samples"),
        ({"path": "no/such/folder.png"}, cistern.Error, "no/such"),
    ],
)
def test_bad_input_is_refused_before_any_work(cluster, scene, options, error, words):
    with pytest.raises(error, match=words):
        farm.render(scene, scheduler=cluster.client, **SMALL | options)
    assert not cluster.begun()


def test_a_bad_view_is_named_before_any_work(cluster, scene, tmp_path):
    with pytest.raises(ValueError, match="view 2: .*fov"):
        farm.render_views(scene, tmp_path / "#.png", [{}, {}, {"fov": 500}], scheduler=cluster.client, **SMALL)
    with pytest.raises(ValueError, match="#s"):
        farm.render_views(scene, tmp_path / "one.png", [{}, {}], scheduler=cluster.client, **SMALL)
    assert not cluster.begun()
