import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from projects import BUILD, ROOT, build, install, run, tool

ENGINE = ROOT / "examples/engine"
TECHNIQUE = ROOT / "examples/technique"
VERDICTS = r"With its Jacobian: unbiased .*\nWithout: biased "


@pytest.fixture(scope="module")
def prefix(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return install(tmp_path_factory.mktemp("package"))


def test_the_command_renders_what_the_built_one_does(prefix: Path, tmp_path: Path) -> None:
    for name, folder in {"built.png": BUILD, "installed.png": prefix / "bin"}.items():
        run(folder / "cistern", "render", "--device", "cpu", "--size", "32x18", "--samples", "1", "-o", tmp_path / name)
    assert (tmp_path / "installed.png").read_bytes() == (tmp_path / "built.png").read_bytes()


def test_the_command_finds_the_libraries_beside_it(prefix: Path) -> None:
    found = re.findall(r"lib(?:cistern|wgpu_native)\.so => (.*) \(", run("ldd", prefix / "bin/cistern"))
    assert found and all(Path(path).is_relative_to(prefix) for path in found)


def test_no_library_is_looked_for_in_the_current_folder() -> None:
    for name in ["cistern", "libcistern.so"]:
        [search] = re.findall(r"r(?:un)?path: \[(.*)\]", run("readelf", "--dynamic", BUILD / name))
        assert all(folder.startswith(("$ORIGIN", "/")) for folder in search.split(":"))


def test_the_library_exports_only_its_own_names(prefix: Path) -> None:
    [library] = prefix.glob("lib*/libcistern.so")
    names = run("nm", "--dynamic", "--defined-only", "--demangle", library).splitlines()
    assert names and [name for name in names if "cistern::" not in name] == []


def test_the_headers_need_only_the_standard_library(prefix: Path) -> None:
    included = {name for path in prefix.rglob("*.h") for name in re.findall(r'#include [<"](.*)[>"]', path.read_text())}
    assert {name for name in included if "." in name and not (prefix / "include" / name).exists()} == set()
    assert [path.name for path in (prefix / "include").iterdir()] == ["cistern"]


def test_an_engine_renders_the_demo_and_a_scene_of_its_own(prefix: Path, tmp_path: Path) -> None:
    built = build(ENGINE, tmp_path / "build", CMAKE_PREFIX_PATH=prefix, CMAKE_CXX_FLAGS="-Wall -Wextra -Werror")
    run(built / "demo", cwd=tmp_path)
    run(built / "engine", cwd=tmp_path)
    for name in ["demo.png", "engine.png"]:
        pixels = np.asarray(Image.open(tmp_path / name))
        assert pixels.shape == (180, 320, 3) and pixels.mean() > 30 and pixels.std() > 20


def test_a_technique_is_checked_for_bias(prefix: Path, tmp_path: Path) -> None:
    built = build(TECHNIQUE, tmp_path, CMAKE_PREFIX_PATH=prefix, CMAKE_CXX_FLAGS="-Wall -Wextra -Werror")
    assert re.match(VERDICTS, run(built / "technique"))


def test_a_technique_is_checked_on_cuda(prefix: Path, tmp_path: Path) -> None:
    nvcc = tool("CMAKE_CUDA_COMPILER")
    built = build(TECHNIQUE, tmp_path, CMAKE_PREFIX_PATH=prefix, WITH_CUDA="ON", CMAKE_CUDA_COMPILER=nvcc)
    result = subprocess.run(built / "technique", capture_output=True, text=True, check=False)
    if re.match("CUDA: .*(driver|no CUDA-capable)", result.stderr) and not os.environ.get("CISTERN_REQUIRE_CUDA"):
        pytest.skip("it compiles, but there is no GPU to run it")
    assert re.match(VERDICTS, result.stdout), result.stderr


def test_the_core_serves_a_project_that_has_no_libraries(tmp_path: Path) -> None:
    [lines] = re.findall(
        r"```cmake\n(set\(CISTERN_RENDERER.*?)```", (ROOT / "docs/extending.md").read_text(), re.DOTALL
    )
    (tmp_path / "cistern").symlink_to(ROOT)
    (tmp_path / "CMakeLists.txt").write_text(
        f'cmake_minimum_required(VERSION 4.4)\nproject(Mine CXX)\nadd_executable(mine "{TECHNIQUE}/main.cpp")\n{lines}'
    )
    hidden = {f"CMAKE_FIND_ROOT_PATH_MODE_{kind}": "ONLY" for kind in ["PACKAGE", "LIBRARY", "INCLUDE"]}
    built = build(tmp_path, tmp_path / "build", CMAKE_FIND_ROOT_PATH=tmp_path / "nothing", **hidden)
    assert re.match(VERDICTS, run(built / "mine"))


@pytest.mark.parametrize(("page", "folder"), [("cpp.md", ENGINE), ("extending.md", TECHNIQUE)])
def test_the_manual_quotes_the_example(page: str, folder: Path) -> None:
    example = "".join(path.read_text() for path in folder.iterdir())
    quotes = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    assert quotes and [quote for quote in quotes if quote not in example and "CISTERN_RENDERER" not in quote] == []
