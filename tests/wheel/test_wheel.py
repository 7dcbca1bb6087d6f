"""Tries the wheel in dist/ as a user would, in an environment of its own. `make test-wheel` runs this."""

import os
import signal
import subprocess
import time
import zipfile
from pathlib import Path

import pytest

(WHEEL,) = (Path(__file__).parents[2] / "dist").glob("cistern_render-*.whl")
CLEAN = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "LD_LIBRARY_PATH")}
# What every manylinux system has.
SYSTEM = {"ld-linux-x86-64", "libc", "libm", "libdl", "libpthread", "librt", "libgcc_s", "libstdc++", "libz"}


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    subprocess.run([os.environ.get("CISTERN_PYTHON", "python3"), "-m", "venv", folder], check=True, env=CLEAN)
    subprocess.run([folder / "bin/pip", "install", "--quiet", WHEEL], check=True, env=CLEAN)
    return folder


def test_the_package_and_the_command_render_the_same_demo(venv, tmp_path):
    words = [venv / "bin/cistern", "render", "--size", "64x36", "--samples", "2", "-o", "demo.exr"]
    subprocess.run(words, check=True, cwd=tmp_path, env=CLEAN)
    script = """
import cistern
pixels = cistern.render(cistern.demo(), size=(64, 36), samples=2)
assert pixels.mean() > 0 and (pixels == cistern.load_image("demo.exr")).all()
"""
    subprocess.run([venv / "bin/python", "-c", script], check=True, cwd=tmp_path, env=CLEAN)


def test_it_needs_no_library_that_it_does_not_carry(venv):
    (package,) = venv.glob("lib/*/site-packages/cistern")
    for binary in [package / "bin/cistern", *package.glob("_core*.so")]:
        lines = subprocess.run(["ldd", binary], check=True, env=CLEAN, capture_output=True, text=True).stdout
        outside = [line.split()[0] for line in lines.splitlines() if "=>" in line and str(venv) not in line]
        assert {Path(name).name.partition(".so")[0] for name in outside} <= SYSTEM
        assert "libcistern" in lines


def test_errors_cross_between_its_copies_of_the_standard_library(venv, tmp_path):
    (tmp_path / "broken.exr").write_text("v/1\x01 and no more")
    script = """
import contextlib, cistern
renderer = cistern.Renderer(cistern.demo())
before = renderer.render(size=(32, 18), samples=2).pixels
with contextlib.suppress(ZeroDivisionError):
    renderer.render(size=(32, 18), samples=2, progress=lambda share: 1 / 0)
    raise SystemExit("the callback's error was lost")
assert (renderer.render(size=(32, 18), samples=2).pixels == before).all()
try:
    cistern.load_image("broken.exr")
except cistern.Error as error:
    print(error)
"""
    result = subprocess.run([venv / "bin/python", "-c", script], cwd=tmp_path, env=CLEAN, capture_output=True)
    assert result.returncode == 0 and b"broken.exr" in result.stdout, result.stderr


def test_the_command_keeps_its_exit_status_and_signals(venv, tmp_path):
    program = venv / "bin/cistern"
    assert subprocess.run([program, "render", "--samples", "0", "-o", "a.png"], env=CLEAN).returncode == 2
    words = ["render", "--size", "16x9", "--samples", "1", "--frames", "0:99999", "-o", "#.exr"]
    with subprocess.Popen([program, *words], cwd=tmp_path, env=CLEAN) as film:
        while film.poll() is None and not (tmp_path / "0.exr").exists():
            time.sleep(0.05)
        film.terminate()
    assert film.returncode == 128 + signal.SIGTERM


def test_the_farm_names_its_extra_and_works_with_it(venv, tmp_path):
    words = [venv / "bin/cistern-farm", "--size", "64x36", "--samples", "4", "--chunk", "2", "-o", tmp_path / "a.png"]
    bare = subprocess.run(words, env=CLEAN, capture_output=True, text=True)
    assert bare.returncode == 2 and "[farm]" in bare.stderr and "Traceback" not in bare.stderr
    subprocess.run([venv / "bin/pip", "install", "--quiet", f"{WHEEL}[farm]"], check=True, env=CLEAN)
    subprocess.run(words, check=True, env=CLEAN)
    assert (tmp_path / "a.png").exists()


def test_it_has_its_stubs_and_licences():
    names = zipfile.ZipFile(WHEEL).namelist()
    assert {"cistern/py.typed", "cistern/_core.pyi"} <= set(names)
    for licence in ("licenses/LICENSE", "third-party/libembree", "third-party/libassimp", "third-party/nanobind"):
        assert any(licence in name for name in names)
