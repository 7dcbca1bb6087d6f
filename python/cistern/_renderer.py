"""A scene on a device."""

import warnings
from collections.abc import Callable
from typing import Any, Unpack

from . import _core
from ._edits import Edits
from ._film import FilmWriter
from ._image import Image, Stats
from ._keywords import FPS, Device, Settings
from ._scene import Scene, SceneWarning
from ._support import Progress, interruptibly, takes
from ._tensor import Tensor, tensors_of
from ._verdict import Difference, Verdict


def check_settings(frames: range | int | None = None, *, fps: float = FPS, **settings: Unpack[Settings]) -> None:
    """Raises the TypeError or ValueError that a render of an image, or of these frames, would."""
    if frames is None:
        _core.check_settings(dict(settings))
    else:
        _core.check_frames(frames, fps, dict(settings))


def _is_dark(scene: Scene) -> bool:
    glows = any(material.unlit or any(material.emission) for material in scene.materials)
    return not (glows or scene.lights or scene.animation) and scene.environment is None


class Renderer(Edits):
    """A copy of a scene, and a device that renders it.

    It lets go of the GIL while it works, and threads that share it take turns. `progress` is called with the share
    that is done, from 0 to 1. Ctrl-C, or whatever a callback raises, ends a render and leaves the renderer usable.
    """

    def __init__(self, scene: Scene, device: Device = "auto") -> None:
        """'auto' takes a GPU if there is one, through CUDA or else WebGPU. Naming a missing device is an `Error`."""
        self._renderer = interruptibly(lambda: _core.Renderer(scene, device))
        self._exposure = scene.exposure
        self._summary = f"{scene!r}, device={device!r}"
        if _is_dark(scene):
            warnings.warn("nothing lights the scene; `scene.lit()` gives it a sky", SceneWarning, stacklevel=2)

    @takes(Settings)
    def render(self, *, progress: Progress | None = None, **settings: Unpack[Settings]) -> Image:
        """A still. The same settings give the same image, unless a time limit decides the number of samples."""
        (pixels, layers), stats = self._renderer.render(dict(settings), progress)
        return Image(pixels, layers, self._exposure, Stats(**stats))

    @takes(Settings)
    def render_tensors(self, *, progress: Progress | None = None, **settings: Unpack[Settings]) -> dict[str, Tensor]:
        """A still that stays on a CUDA device: 'colour', with `transparent` 'alpha', and with `layers` each layer."""
        return tensors_of(self._renderer.render_tensors(dict(settings), progress)[0])

    @takes(Settings)
    def render_frames(
        self,
        frames: range | int,
        sink: Callable[[int, Image], object] | FilmWriter,
        *,
        fps: float = FPS,
        progress: Progress | None = None,
        **settings: Unpack[Settings],
    ) -> Stats:
        """A film, in which frame n shows the moment n / fps and reuses the one before.

        Each frame goes to `sink(number, image)`, or to a `FilmWriter` with no copy. Samples and the time limit are for
        each frame. The first is warmed up, so that runs of frames that were rendered apart can be joined.
        """
        if not isinstance(sink, FilmWriter) and not callable(sink):
            raise TypeError(f"sink must be a function or a FilmWriter, not {type(sink).__name__}")
        target: _core.FilmWriter | Callable[[int, Any], object]
        if isinstance(sink, FilmWriter):
            target = sink._as_sink(fps, settings)
        else:
            target = lambda number, arrays: sink(number, Image(arrays[0], arrays[1], self._exposure))  # noqa: E731
        return Stats(**self._renderer.render_frames(dict(settings), frames, fps, target, progress))

    @takes(Settings)
    def verify(
        self,
        frames: range | int | None = None,
        *,
        fps: float = FPS,
        tolerance: float = 0.002,
        planted_error: float = 0,
        progress: Progress | None = None,
        **settings: Unpack[Settings],
    ) -> Verdict:
        """Tests whether the settings converge to the path tracer's image, as `cistern verify` does.

        `tolerance` is for the image's mean, as a share of it, and each sixteenth gets five times as much.
        `planted_error` brightens the method by that share, to see the test fail. Here the size is (320, 180) by
        default, a run has 32 samples or 1 for each of `frames`, and after `time_limit` or 120 s it is undecided.
        """
        small = {"size": (320, 180), "samples": 32 if frames is None else 1}
        outcome, runs, frame, image, tiles, picture = self._renderer.verify(
            small | settings, frames, fps, tolerance, planted_error, progress
        )
        differences = [Difference(*tile) for tile in tiles]
        return Verdict(outcome, runs, frame, Difference(*image), differences, Image(picture[0], exposure=0))

    def cancel(self) -> None:
        """Makes the render that is running, if any, raise `Cancelled`. Any thread may call it."""
        self._renderer.cancel()

    def __repr__(self) -> str:
        return f"Renderer({self._summary})"
