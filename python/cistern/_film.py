"""Films on disk."""

from pathlib import Path
from typing import Self, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._image import Image, as_image
from ._keywords import FPS, Settings
from ._scene import Scene
from ._support import FilePath


def is_video(path: FilePath) -> bool:
    """Whether the name ends in .mp4, .mov or .mkv."""
    return _core.is_video(path)


def check_output(
    path: FilePath, frames: range | int | None = None, *, fps: float = FPS, **settings: Unpack[Settings]
) -> None:
    """Raises what saving an image, or a film of these frames, would, so that no long work is done in vain."""
    if frames is None:
        _core.check_image_output(path, dict(settings))
    else:
        _core.check_film_output(path, frames, fps, dict(settings))


class FilmWriter:
    """Writes frames, on threads of its own, as a video or as images with a name such as shot_####.exr.

    Use it in a `with` block, as the sink of `Renderer.render_frames` or through `add`. It keeps a record beside the
    film, from which it or the `cistern` command can resume. Nothing on disk changes before the first frame is added.
    """

    def __init__(
        self,
        path: FilePath,
        frames: range | int,
        *,
        fps: float = FPS,
        scene: Scene | None = None,
        exposure: float | None = None,
        resume: bool = False,
        fingerprint: int | None = None,
        choices: dict[str, str] | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        """`frames`, `fps` and `settings` are those of the whole film.

        `resume` keeps the frames that an earlier run finished, if all else agrees. Without an `exposure` in stops, it
        follows the light. `scene` supplies `exposure`, `fingerprint` and `choices` where they are not given.
        """
        if scene is not None:
            exposure = scene.exposure if exposure is None else exposure
            fingerprint = scene.fingerprint() if fingerprint is None else fingerprint
            choices = scene.choices if choices is None else choices
        _core.check_film_output(path, frames, fps, dict(settings))
        # Its threads write later, whatever the working directory has become.
        self._path = Path(path).absolute()
        self._writer = _core.FilmWriter(
            self._path, frames, fps, dict(settings), exposure, resume, fingerprint or 0, choices or {}
        )
        self._fps = fps
        self._settings = _core.check_settings(dict(settings))

    @property
    def remaining(self) -> range:
        """The frames that are still to be added."""
        frames: range = self._writer.remaining()
        return frames

    def add(self, number: int, image: Image | ArrayLike) -> None:
        """Takes the first of the remaining frames. It raises if an earlier one could not be written."""
        image = as_image(image)
        width, height = (side // self._settings["probe"] for side in self._settings["size"])
        shape = (height, width, 4 if self._settings["transparent"] else 3)
        if np.shape(image.pixels) != shape:
            raise ValueError(f"the film's frames have the shape {shape}, not {np.shape(image.pixels)}")
        if bool(image.layers) != self._settings["layers"]:
            raise ValueError(f"the film has layers={self._settings['layers']}, and this frame does not")
        self._writer.add(number, image.pixels, image.layers)

    def close(self) -> None:
        """Waits until all that was added is written. A video that lacks frames does not take the place of its path."""
        self._writer.close()

    @property
    def kept_frames(self) -> int:
        """How many frames a run that resumes would keep. Reading it closes the writer."""
        return int(self._writer.kept()[0])

    @property
    def kept_in(self) -> Path:
        """The file or pattern that shows those frames. Reading it closes the writer."""
        return Path(self._writer.kept()[1])

    def _as_sink(self, fps: float, settings: Settings) -> _core.FilmWriter:
        ours = self._settings | {"fps": self._fps}
        for name, value in (_core.check_settings(dict(settings)) | {"fps": fps}).items():
            if value != ours[name]:
                raise ValueError(f"{name} is {value!r} for the render, but {ours[name]!r} for the FilmWriter")
        return self._writer

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<FilmWriter of {self._path.name}, {len(self.remaining)} frames remaining>"
