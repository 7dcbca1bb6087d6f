"""cistern-farm, and the cluster that it starts by itself."""

import json
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest
from farm_rig import contents, until

import cistern
from cistern import farm

COMMAND = [sys.executable, "-m", "cistern.farm"]
SMALL = ["--size", "48x32", "--device", "cpu"]


def run(*words):
    return subprocess.run([*COMMAND, *map(str, words)], capture_output=True, text=True, check=False)


def test_a_film_on_a_local_cluster_is_that_of_a_named_one_and_is_not_redone(cluster, scene, tmp_path):
    words = ["--denoise", scene, *SMALL, "--samples", 1, "--fps", 8, "--frames", "0:5", "--chunk", 2]
    words += ["--position", "-1,3,1", "--workers", 2, "-o", tmp_path / "local_#.png"]
    first = run(*words)
    assert (first.returncode, first.stderr.count("Traceback")) == (0, 0), first.stderr
    settings = {"size": (48, 32), "samples": 1, "fps": 8, "chunk": 2, "position": (-1, 3, 1), "denoise": True}
    farm.render_film(scene, tmp_path / "named_#.png", 6, scheduler=cluster.client, **settings)
    assert contents(tmp_path, "local_?.png") == contents(tmp_path, "named_?.png")
    assert "already finished" in run(*words).stderr


def test_views_come_from_a_file_that_windows_saved(cluster, scene, tmp_path):
    views = [{"position": [0, 2, 2]}, {"at": 0.5, "fov": 30}]
    (tmp_path / "views.json").write_text(json.dumps(views, indent=1), encoding="utf-8-sig", newline="\r\n")
    words = ["--views", tmp_path / "views.json", "--samples", 2, "--scheduler", cluster.address]
    assert run(scene, *SMALL, *words, "-o", tmp_path / "v#.exr").returncode == 0
    expected = cistern.render(scene, device="cpu", size=(48, 32), samples=2, seed=1, **views[1])
    assert np.array_equal(cistern.load_image(tmp_path / "v1.exr"), expected)


def test_the_manuals_example_runs(tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/farm.md").read_text(), re.DOTALL)
    (tmp_path / "example.py").write_text(example)
    subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)
    assert cistern.load_image(tmp_path / "still.exr").mean() > 0
    assert len(contents(tmp_path, "shot_??.png")) == 4 and len(contents(tmp_path, "view_?.exr")) == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nothing.gltf", "-o", "a.png"], "nothing.gltf"),
        (["--size", "big", "-o", "a.png"], "must look like WxH"),
        (["--method", "bdpt", "-o", "a.png"], "bdpt"),
        (["--fps", "30", "-o", "a.png"], "--fps does not apply"),
        (["--views", __file__, "-o", "#.png"], "Cannot read"),
        (["--frames", "0:3", "-o", "a.png"], "#"),
    ],
)
def test_bad_input_gets_one_line(words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*words)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1) and cause in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_scheduler_that_is_not_there_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "1s")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = run(*SMALL, "--scheduler", address, "-o", tmp_path / "a.png")
    assert result.returncode == 2 and f"Cannot reach the scheduler {address}" in result.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_local_cluster_keeps_to_loopback_and_ends_with_its_job(scene, tmp_path, stop):
    words = [scene, *SMALL, "--samples", "1", "--frames", "0:999999", "-o", tmp_path / "#.exr"]
    with subprocess.Popen([*COMMAND, *words], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as job:
        until((tmp_path / "0.exr").exists)
        family = [psutil.Process(job.pid), *psutil.Process(job.pid).children(recursive=True)]
        ports = [link for process in family for link in process.net_connections() if link.status == "LISTEN"]
        job.send_signal(stop)
    assert {link.laddr.ip for link in ports} == {"127.0.0.1"}
    assert job.returncode == (130 if stop == signal.SIGINT else -stop)
    until(lambda: not any(process.is_running() and process.status() != "zombie" for process in family))
