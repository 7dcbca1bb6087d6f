"""Compares ReSTIR PT with the path tracer in motion, at equal time and after the same denoiser.

It needs NumPy and NVIDIA's flip-evaluator. A scene without an animation gets a camera that slides to its right.
"""

import argparse
import base64
import json
import math
import shlex
import struct
import subprocess
import tempfile
from pathlib import Path

import flip_evaluator  # type: ignore[import-untyped]
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.float32]
FIRST, LAST, FPS = 11, 40, 60
FLOAT = 5126


def with_motion(scene: Path, speed: float, folder: Path) -> Path:
    """The scene, or a copy in `folder` whose camera, a root node with a matrix, has a moving parent."""
    gltf = json.loads(scene.read_text())
    if gltf.get("animations"):
        return scene
    nodes, roots = gltf["nodes"], gltf["scenes"][0]["nodes"]
    camera = next(index for index in roots if "camera" in nodes[index])
    roots[roots.index(camera)] = len(nodes)
    nodes.append({"children": [camera]})
    keys = struct.pack("<8f", 0, 1, 0, 0, 0, *(speed * x for x in nodes[camera]["matrix"][:3]))
    uri = "data:application/octet-stream;base64," + base64.b64encode(keys).decode()
    view = {"bufferView": len(gltf["bufferViews"]), "componentType": FLOAT, "count": 2}
    sampler = {"input": len(gltf["accessors"]), "output": len(gltf["accessors"]) + 1}
    target = {"node": len(nodes) - 1, "path": "translation"}
    gltf["bufferViews"].append({"buffer": len(gltf["buffers"]), "byteLength": len(keys)})
    gltf["buffers"].append({"byteLength": len(keys), "uri": uri})
    gltf["accessors"] += [view | {"type": "SCALAR", "min": [0], "max": [1]}, view | {"type": "VEC3", "byteOffset": 8}]
    gltf["animations"] = [{"channels": [{"sampler": 0, "target": target}], "samplers": [sampler]}]
    for file in scene.resolve().parent.iterdir():
        (folder / file.name).symlink_to(file)
    moving = folder / "moving.gltf"
    moving.write_text(json.dumps(gltf))
    return moving


def compare(command: list[str], truth_options: list[str], folder: Path) -> str:
    """The cells of one row."""

    def render(options: list[str], output: str) -> float:
        stats = folder / "stats.json"
        subprocess.run([*command, *options, "--stats", stats, "-o", folder / output], check=True)
        return float(json.loads(stats.read_text())["frame_ms"])

    def load(name: str) -> Picture:
        return np.asarray(flip_evaluator.load(str(folder / name)), np.float32)

    render([*truth_options, "--at", str(LAST / FPS), "--seed", "9"], "truth.exr")
    exposure = 0.25 / np.percentile(load("truth.exr").mean(axis=2), 60)

    def shown(name: str) -> Picture:
        light = load(name) * exposure
        compressed = light / (1 + 0.7 * light.max(axis=2, keepdims=True))
        return np.asarray(compressed.clip(0, 1) ** (1 / 2.2), np.float32)

    def film(method: str, samples: int) -> tuple[float, str]:
        """Flicker is the change from frame to frame that two seeds do not share."""
        options = f"--frames {FIRST}:{LAST} --fps {FPS} --denoise --method {method} --samples {samples}".split()
        errors, changes = [], []
        for seed in "01":
            milliseconds = samples * render([*options, "--seed", seed], "#.exr")
            errors.append(flip_evaluator.evaluate(shown("truth.exr"), shown(f"{LAST}.exr"), "LDR")[1])
            changes.append(shown(f"{LAST}.exr") - shown(f"{LAST - 1}.exr"))
        flicker = np.abs(changes[0] - changes[1]).mean() / math.sqrt(2)
        return milliseconds, f"{milliseconds:.1f} ms, {np.mean(errors):.3f}, {flicker:.4f}"

    budget, ours = film("pt", 1)
    one_sample, theirs = film("reference", 1)
    samples = max(round(budget / one_sample), 1)
    if samples > 1:
        theirs = film("reference", samples)[1]
    return f"{ours} | {samples} | {theirs}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, nargs="+", help=".gltf files")
    parser.add_argument("--program", default="build/cistern")
    parser.add_argument("--options", default="", help="for every render")
    parser.add_argument("--truth", default="--method reference --samples 4096", help="options for the true image")
    parser.add_argument("--speed", type=float, default=0.4, help="of a sliding camera, in units a second")
    arguments = parser.parse_args()

    print("| scene | ReSTIR PT: time, FLIP, flicker | samples | path tracer: time, FLIP, flicker |\n|---|---|---|---|")
    for scene in arguments.scenes:
        with tempfile.TemporaryDirectory() as name:
            moving = with_motion(scene, arguments.speed, Path(name))
            command = [arguments.program, "render", str(moving), "--bounces", "10", *shlex.split(arguments.options)]
            print(f"| {scene.stem} | {compare(command, shlex.split(arguments.truth), Path(name))} |", flush=True)


if __name__ == "__main__":
    main()
