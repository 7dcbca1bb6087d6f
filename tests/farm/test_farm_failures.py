"""Jobs that lose a worker, their client, or their way."""

import subprocess
import sys

import numpy as np
import pytest
from farm_rig import contents, until

import cistern
from cistern import farm

FILM = {"size": (48, 32), "samples": 1, "denoise": True, "fps": 24, "chunk": 2}


def stop_at(limit):
    def progress(share):
        if share >= limit:
            raise KeyboardInterrupt

    return progress


def test_a_killed_worker_costs_only_the_task_that_it_was_in(cluster, scene, tmp_path):
    cluster.kill_in(7)
    farm.render_film(scene, tmp_path / "shaken.mp4", scheduler=cluster.client, **FILM)
    assert len(cluster.client.nthreads()) == 1
    assert cluster.begun() == dict.fromkeys(range(12), 1) | {7: 2}

    cluster.have_workers(3)
    farm.render_film(scene, tmp_path / "calm.mp4", scheduler=cluster.client, **FILM)
    assert (tmp_path / "shaken.mp4").read_bytes() == (tmp_path / "calm.mp4").read_bytes()


def test_a_still_is_the_same_without_a_worker(cluster, scene):
    settings = {"size": (48, 32), "samples": 16, "chunk": 2, "scheduler": cluster.client}
    calm = farm.render(scene, **settings)
    cluster.kill_in(3)
    assert np.array_equal(farm.render(scene, **settings), calm)
    assert len(cluster.client.nthreads()) == 1


def test_a_task_that_kills_every_worker_ends_the_job_and_the_rest_is_kept(cluster, scene, tmp_path):
    """While one worker lingers in task 1, the other finishes later ones, which the film cannot take yet."""
    cluster.kill_in(1, times=2)
    with pytest.raises(cistern.Error, match=r"frames \d+:\d+: 2 workers died"):
        farm.render_film(scene, tmp_path / "cut_##.png", scheduler=cluster.client, **FILM)
    cluster.begun()
    received = len(list(tmp_path.glob("*.parts/*")))
    assert received > 1 and len(contents(tmp_path, "cut_??.png")) == 2

    cluster.have_workers(1)
    assert farm.render_film(scene, tmp_path / "cut_##.png", scheduler=cluster.client, **FILM) == 22
    assert cluster.begun().total() == 12 - received
    farm.render_film(scene, tmp_path / "calm_##.png", scheduler=cluster.client, **FILM)
    assert contents(tmp_path, "cut_??.png") == contents(tmp_path, "calm_??.png")


def test_an_error_that_recurs_ends_the_job_with_its_cause(cluster, scene, tmp_path):
    with pytest.raises(cistern.Error, match="Cannot render frames .*no GPU can be used"):
        farm.render_film(scene, tmp_path / "a_##.png", scheduler=cluster.client, device="cuda", **FILM)
    with pytest.raises(cistern.Error, match="Cannot render view 1: .*nowhere"):
        views = [{}, {"camera": "nowhere"}]
        farm.render_views(scene, tmp_path / "v#.png", views, scheduler=cluster.client, size=(8, 8), samples=1)
    assert cluster.jobs() == set()


def test_a_film_goes_on_from_the_middle_of_a_run(cluster, scene, tmp_path):
    film = FILM | {"chunk": 6, "scheduler": cluster.client}
    farm.render_film(scene, tmp_path / "calm_##.png", **film)
    with pytest.raises(KeyboardInterrupt):
        farm.render_film(scene, tmp_path / "cut_##.png", progress=stop_at(8 / 24), **film)
    with pytest.raises(cistern.Error, match="seed"):
        farm.render_film(scene, tmp_path / "cut_##.png", resume=True, seed=1, **film)
    cluster.begun()
    assert farm.render_film(scene, tmp_path / "cut_##.png", **film) == 16
    assert not cluster.begun().keys() & {0, 1}
    assert contents(tmp_path, "cut_??.png") == contents(tmp_path, "calm_??.png")
    assert farm.render_film(scene, tmp_path / "cut_##.png", **film) == 0


def test_a_changed_scene_is_rendered_again(cluster, scene, tmp_path):
    loaded = cistern.load(scene)
    assert farm.render_film(loaded, tmp_path / "#.png", 2, scheduler=cluster.client, **FILM) == 2
    loaded.materials[0].double_sided = True
    assert farm.render_film(loaded, tmp_path / "#.png", 2, scheduler=cluster.client, **FILM) == 2


def test_a_still_goes_on_and_a_damaged_part_is_not_believed(cluster, scene, tmp_path):
    settings = {"size": (48, 32), "samples": 16, "chunk": 2, "scheduler": cluster.client}
    calm = farm.render(scene, **settings)
    with pytest.raises(KeyboardInterrupt):
        farm.render(scene, tmp_path / "still.exr", progress=stop_at(0.5), **settings)
    part = next(tmp_path.glob("*.parts/*"))
    part.write_bytes(part.read_bytes()[:1000])
    with pytest.raises(cistern.Error, match="damaged"):
        farm.render(scene, tmp_path / "still.exr", **settings)
    cluster.begun()
    assert np.array_equal(farm.render(scene, tmp_path / "still.exr", **settings), calm)
    assert cluster.begun().total() == 1


def test_only_views_that_are_missing_or_changed_are_rendered(cluster, scene, tmp_path):
    def run(views):
        cluster.begun()
        farm.render_views(scene, tmp_path / "v#.png", views, scheduler=cluster.client, size=(8, 8), samples=1)
        return set(cluster.begun())

    assert run([{}] * 4) == {0, 1, 2, 3}
    (tmp_path / "v0.png").unlink()
    assert run([{}, {}, {"fov": 20}, {}, {}]) == {0, 2, 4}
    assert run([{}] * 5) == {2}


def test_a_killed_client_leaves_the_cluster_free(cluster, scene, tmp_path):
    command = [sys.executable, "-m", "cistern.farm", scene, "--scheduler", cluster.address, "--size", "64x64"]
    with subprocess.Popen([*command, "--samples", "100000000", "-o", tmp_path / "endless.png"]) as client:
        until(cluster.begun)
        client.kill()
    until(lambda: not cluster.jobs())
    assert farm.render(scene, size=(8, 8), samples=1, scheduler=cluster.client).pixels.any()
