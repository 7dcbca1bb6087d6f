"""Turns the runs of `cistern-bench FOLDER race` into tables, and a plot of error against time.

It needs NumPy, Matplotlib and NVIDIA's flip-evaluator.
"""

import argparse
import csv
import json
import math
from dataclasses import dataclass
from pathlib import Path

import flip_evaluator  # type: ignore[import-untyped]
import numpy as np
from matplotlib.figure import Figure

Curve = list[tuple[float, float]]  # milliseconds and MAPE
FEWEST_FRAMES = 16  # at which the default is held against the path tracer


@dataclass
class Run:
    scene: str
    device: str
    kind: str
    bounces: int
    frames: int
    reused: bool
    ms: float
    mape: float
    relmse: float
    image: str
    truth: str

    def errors(self, folder: Path) -> str:
        truth, image = (np.array(flip_evaluator.load(str(folder / name))) for name in (self.truth, self.image))
        return f"{self.mape:.3g} | {self.relmse:.2g} | {flip_evaluator.evaluate(truth, image, 'HDR')[1]:.3f}"


def read_peers(file: Path) -> dict[tuple[str, int], dict[str, Curve]]:
    peers: dict[tuple[str, int], dict[str, Curve]] = {}
    for row in csv.DictReader(file.read_text().splitlines()):
        curve = [(int(n) * float(row["ms"]), float(row[n])) for n in ("16", "256", "4096") if row[n]]
        peers.setdefault((row["scene"], int(row["bounces"])), {})[row["peer"]] = curve
    return peers


def along(points: Curve, x: float) -> float:
    """On the lines that join the points on logarithmic axes, which go on past the ends."""
    logs = sorted((math.log(a), math.log(b)) for a, b in points)
    i = min(max(sum(a < math.log(x) for a, _ in logs), 1), len(logs) - 1)
    (x0, y0), (x1, y1) = logs[i - 1], logs[i]
    return math.exp(y0 + (y1 - y0) * (math.log(x) - x0) / (x1 - x0))


def time_for(curve: Curve, mape: float) -> float:
    """Never less than the curve's first time."""
    return max(along([(error, ms) for ms, error in curve], mape), curve[0][0])


def curve_of(runs: list[Run], scene: str, kind: str) -> Curve:
    return [(run.ms, run.mape) for run in runs if (run.scene, run.kind) == (scene, kind)]


def print_head(columns: str) -> None:
    print(f"\n| {columns} |\n|{'---|' * (columns.count('|') + 1)}")


def print_frames(runs: list[Run], peers: dict[tuple[str, int], dict[str, Curve]], folder: Path) -> None:
    print_head("scene | method | frame, ms | MAPE | relMSE | FLIP | sooner than the best peer")
    for run in (run for run in runs if run.kind == "frame"):
        curves = peers.get((run.scene, run.bounces), {}).values()
        times = [along([(error, ms) for ms, error in curve], run.mape) for curve in curves]
        lead = f"{min(times) / run.ms:,.0f}×" if times else ""
        print(f"| {run.scene} | {'DI' if run.bounces == 1 else 'PT'} | {run.ms:.2f} | {run.errors(folder)} | {lead} |")


def print_stills(runs: list[Run], peers: dict[tuple[str, int], dict[str, Curve]], folder: Path) -> None:
    print_head("scene | reuses | ms | MAPE | relMSE | FLIP | over the path tracer's | sooner, 256 | sooner, 4,096")
    for run in (run for run in runs if run.kind == "default" and run.frames == FEWEST_FRAMES):
        ours, plain = (curve_of(runs, run.scene, kind) for kind in ("default", "reference"))
        worst = max(mape / along(plain, ms) for ms, mape in ours[ours.index((run.ms, run.mape)) :])
        curves = peers.get((run.scene, run.bounces), {}).values()
        leads = [[ms / time_for(ours, mape) for curve in curves for ms, mape in curve[i : i + 1]] for i in (1, 2)]
        cells = " | ".join(f"{min(lead):,.0f}×" if lead else "" for lead in leads)
        reuses = "yes" if run.reused else "no"
        print(f"| {run.scene} | {reuses} | {run.ms:.0f} | {run.errors(folder)} | {worst:.2f} | {cells} |")


def plot(runs: list[Run], peers: dict[tuple[str, int], dict[str, Curve]], file: Path) -> None:
    scenes = list(dict.fromkeys(run.scene for run in runs))
    rows = math.ceil(len(scenes) / 3)
    figure = Figure(figsize=(11, 3 * rows), layout="constrained")
    for number, scene in enumerate(scenes, 1):
        axes = figure.add_subplot(rows, 3, number, xlabel="milliseconds", ylabel="MAPE")
        axes.set_title(scene, parse_math=False)
        ours = {"Cistern": curve_of(runs, scene, "default"), "our path tracer": curve_of(runs, scene, "reference")}
        for name, curve in (ours | peers.get((scene, 10), {})).items():
            axes.loglog(*zip(*curve, strict=True), marker=".", label=name)
        axes.grid(alpha=0.3)
    figure.axes[0].legend()
    figure.savefig(file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds runs.json, and gets race.png")
    parser.add_argument("--peers", type=Path, default=Path(__file__).with_name("peers.csv"), help="their figures")
    arguments = parser.parse_args()
    runs = [Run(**run) for run in json.loads((arguments.folder / "runs.json").read_text())]
    peers = read_peers(arguments.peers)
    print_frames(runs, peers, arguments.folder)
    print_stills(runs, peers, arguments.folder)
    plot(runs, peers, arguments.folder / "race.png")


if __name__ == "__main__":
    main()
