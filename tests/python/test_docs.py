import inspect
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import cistern

MANUAL = Path(__file__).parents[2] / "docs/python.md"
EXAMPLES = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL))


@pytest.mark.filterwarnings("ignore::cistern.SceneWarning")
def test_the_manuals_examples_run(room, monkeypatch):
    monkeypatch.chdir(room.parent)
    exec(EXAMPLES, {})
    assert {"demo.png", "room.exr", "tiles.png", "shot_03.png", "dim_03.exr"} <= set(os.listdir())


def test_the_stubs_accept_the_examples_and_catch_mistakes(tmp_path):
    pytest.importorskip("mypy")
    mistakes = [
        "cistern.render(cistern.demo(), method='bdpt')",
        "cistern.render(cistern.demo(), sample=1)",
        "cistern.load('a.glb', sun_strength='3')",
        "cistern.Material(roughness='1')",
        "cistern.Light().type = 'area'",
    ]
    (tmp_path / "use.py").write_text("\n".join(["import cistern", *mistakes, EXAMPLES]))
    flags = ["--strict", "--disable-error-code=import-not-found", "--no-error-summary"]
    report = subprocess.run([sys.executable, "-m", "mypy", *flags, "use.py"], cwd=tmp_path, capture_output=True).stdout
    lines = {int(line) for line in re.findall(rb"use.py:(\d+): error", report)}
    assert lines == set(range(2, 2 + len(mistakes))), report.decode()


def test_every_option_of_the_command_is_documented_with_its_help(command):
    usage = " ".join(command("render", "--help").stdout.split())
    listed = "\n".join([cistern.render.__doc__, cistern.load.__doc__])
    keywords = dict(re.findall(r"^(\w+): (.*?)\.(?: |$)", listed, re.MULTILINE))
    options = {name.replace("-", "_") for name in re.findall(r"[ ,]--([a-z][\w-]+)", usage)}
    assert options - keywords.keys() == {"help", "output", "stats", "device", "exposure", "frames", "fps", "resume"}
    assert all(text in usage for name, text in keywords.items() if name != "size")
    assert (
        "bounces: Most scattering events in a path; direct light is 1. From 1 to 1000. The default is 1000." in listed
    )


def test_all_that_is_public_has_a_docstring():
    for name in set(cistern.__all__) - {"__version__", "Device"}:
        thing = getattr(cistern, name)
        members = vars(thing).items() if inspect.isclass(thing) else []
        shown = [member for key, member in members if not key.startswith("_")]
        assert all(part.__doc__ for part in [thing, *shown] if callable(part) or isinstance(part, property)), name
