"""Rendered images, and their files."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._support import FilePath

Pixels = NDArray[np.float32]


@dataclass(slots=True)
class Stats:
    """What a render took. Times are the device's, in milliseconds, and memory is in units of 10^6 bytes."""

    device: str
    samples: int
    frame_ms: float
    """The median."""
    slowest_frame_ms: float
    passes: dict[str, float]
    """Each one's median."""
    scene_memory_mb: float
    peak_memory_mb: float


@dataclass(eq=False, repr=False, slots=True)
class Image:
    """Pixels, with whatever else was rendered. It can be pickled, and NumPy takes it for its pixels."""

    pixels: Pixels
    """Height x width x linear RGB, from the top left. With `transparent` it is RGBA, and premultiplied."""
    layers: dict[str, NDArray[Any]] = field(default_factory=dict)
    """With `layers`: 'albedo', 'normal' and 'position' of 3 channels, 'motion' of 2, 'depth', and 'object' (uint32)."""
    exposure: float | None = None
    """The scene's, which `save` uses by default."""
    stats: Stats | None = None
    """Of a still."""

    def save(self, path: FilePath, exposure: float | None = None) -> None:
        """See `cistern.save`."""
        save(self, path, exposure)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.pixels, dtype) if copy else np.asarray(self.pixels, dtype)

    def __repr__(self) -> str:
        return f"<Image of shape {np.shape(self.pixels)}{', with layers' if self.layers else ''}>"


def as_image(image: Image | ArrayLike) -> Image:
    if isinstance(image, Image):
        return image
    pixels = np.asarray(image)
    if pixels.dtype == np.uint8:
        raise TypeError("an image must hold linear radiance as floats, not uint8")
    return Image(pixels)


def save(image: Image | ArrayLike, path: FilePath, exposure: float | None = None) -> None:
    """Writes an .exr file, which holds the values and layers untouched, or a tone-mapped .png or .jpg.

    `exposure` is in stops. By default it is the `Image`'s own, or else the brightness decides.
    """
    image = as_image(image)
    _core.save(image.pixels, image.layers, path, image.exposure if exposure is None else exposure)


def load_image(path: FilePath) -> Pixels:
    """The radiance in an .exr or .hdr file, as height x width x RGB."""
    pixels: Pixels = _core.load_image(path)
    return pixels
