"""Installs the build, and builds other projects against it as their owners would."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("CISTERN_BUILD", ROOT / "build"))


def run(*command: str | Path, cwd: Path | None = None) -> str:
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def tool(variable: str) -> str:
    """A program that the build found. Without it, the test is skipped."""
    found = re.search(rf"^{variable}:\w+=(/.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    if not found:
        pytest.skip(f"the build has no {variable}")
    return found[1]


def install(folder: Path) -> Path:
    """The prefix is moved afterwards, so nothing may depend on where it was."""
    run("cmake", "--install", BUILD, "--prefix", folder / "installed")
    return (folder / "installed").rename(folder / "moved here")


def build(source: Path, folder: Path, **variables: str | Path) -> Path:
    options = [f"-D{name}={value}" for name, value in variables.items()]
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", *options)
    run("cmake", "--build", folder)
    return folder
