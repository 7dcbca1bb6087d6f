"""The frame loop."""

from typing import Literal, NamedTuple, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._image import Image, Stats
from ._keywords import Settings, View
from ._renderer import Renderer
from ._support import takes
from ._tensor import Tensor, tensors_of

Channel = Literal["colour", "albedo", "normal", "depth", "confidence", "weight", "failures"]


class Viewpoint(NamedTuple):
    """Where a camera is, in the scene's coordinates."""

    position: tuple[float, float, float]
    forward: tuple[float, float, float]
    fov: float
    """Vertical, in degrees; 0 if it is orthographic."""


class Viewport:
    """Renders frame by frame, with the defaults for real time, and shows its renderer's edits.

    Each frame reuses the one before, and is averaged with those since the last change, up to 1,024.
    """

    @takes(Settings)
    def __init__(
        self, renderer: Renderer, *, channel: Channel = "colour", reference: bool = False, **settings: Unpack[Settings]
    ) -> None:
        """`channel` is what `picture` shows, and `reference` traces plain paths instead.

        Of the settings it ignores samples, time_limit, warmup, probe, denoiser and fallback.
        """
        if not isinstance(renderer, Renderer):
            raise TypeError(f"renderer must be a cistern.Renderer, not {type(renderer).__name__}")
        self._viewport = _core.Viewport(renderer._renderer, dict(settings), channel, reference)
        self._exposure = renderer._exposure

    @property
    def settings(self) -> Settings:
        """A copy of those in effect."""
        return cast(Settings, self._viewport.settings())

    @takes(View)
    def look(self, **view: Unpack[View]) -> None:
        """Changes these settings of the camera from the next frame on, and keeps the rest."""
        self._viewport.look(dict(view))

    def seek(self, seconds: float) -> None:
        """Shows this moment of the animation from the next frame on."""
        self._viewport.seek(seconds)

    def restart(self) -> None:
        """Begins a new average with the next frame, which still reuses the one before."""
        self._viewport.restart()

    def step(self) -> Stats:
        """Renders a frame, and waits for it. The times are that frame's, and `samples` is how many the image has."""
        return Stats(**self._viewport.step())

    def image(self) -> Image:
        """The image so far, in the host's memory."""
        pixels, layers = self._viewport.image()
        return Image(pixels, layers, self._exposure)

    def tensors(self) -> dict[str, Tensor]:
        """The image so far, on a CUDA device: 'colour', with `transparent` 'alpha', and with `layers` each layer."""
        return tensors_of(self._viewport.tensors())

    def picture(self, exposure: float = 0) -> NDArray[np.uint8]:
        """The channel as a screen shows it: height x width x sRGB and alpha. `exposure` is in stops."""
        picture: NDArray[np.uint8] = self._viewport.picture(exposure)
        return picture

    def viewpoint(self) -> Viewpoint:
        """Where the latest frame was seen from."""
        return Viewpoint(*self._viewport.viewpoint())

    def __repr__(self) -> str:
        settings = self.settings
        return f"<Viewport of size {settings['size']}, by {settings['method']!r}>"
