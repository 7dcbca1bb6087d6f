import os
import shutil
import subprocess

import pytest
import small_scenes

import cistern


@pytest.fixture(scope="session")
def cuda():
    try:
        cistern.Renderer(small_scenes.floor(), "cuda")
    except cistern.Error as error:
        (pytest.fail if os.environ.get("CISTERN_REQUIRE_CUDA") else pytest.skip)(str(error))
    return "cuda"


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    return request.getfixturevalue("cuda") if request.param == "cuda" else "cpu"


@pytest.fixture
def renderer(device):
    return cistern.Renderer(small_scenes.floor(), device)


@pytest.fixture
def room(tmp_path):
    return small_scenes.write_gltf(tmp_path / "room.gltf")


@pytest.fixture
def command():
    program = os.environ.get("CISTERN_PROGRAM") or shutil.which("cistern")
    assert program, "CISTERN_PROGRAM must name the cistern command"
    return lambda *words: subprocess.run([program, *map(str, words)], check=True, stdout=subprocess.PIPE, text=True)
