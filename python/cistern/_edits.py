"""Changes to a renderer's scene."""

from numpy.typing import ArrayLike

from . import _core
from ._core import Camera, Instance, Light, Material


class Edits:
    """Edits show from the next frame on, and take a part out of the animation. One that raises changes nothing.

    Where `indices` is not given, an array has a row for each of the scene's lights or instances.
    """

    _renderer: _core.Renderer

    def move_lights(self, positions: ArrayLike, indices: ArrayLike | None = None) -> None:
        """Puts lights at N x 3 positions."""
        self._renderer.move_lights(positions, indices)

    def set_intensities(self, intensities: ArrayLike, indices: ArrayLike | None = None) -> None:
        """Gives lights N x 3 RGB intensities."""
        self._renderer.set_intensities(intensities, indices)

    def set_transforms(self, transforms: ArrayLike, indices: ArrayLike | None = None) -> None:
        """Gives instances N x 4 x 4 transforms."""
        self._renderer.set_transforms(transforms, indices)

    def set_transform(self, index: int, transform: ArrayLike) -> None:
        """Gives one instance a 4 x 4 transform."""
        self._renderer.set_transform(index, transform)

    def set_light(self, index: int, light: Light) -> None:
        """Replaces a light."""
        self._renderer.set_light(index, light)

    def set_material(self, index: int, material: Material) -> None:
        """Replaces a material, as in `set_material(0, get_material(0).replace(roughness=0.2))`."""
        self._renderer.set_material(index, material)

    def set_camera(self, index: int, camera: Camera) -> None:
        """Replaces a camera."""
        self._renderer.set_camera(index, camera)

    def get_instance(self, index: int) -> Instance:
        """A copy of an instance, as edited."""
        return self._renderer.get_instance(index)

    def get_light(self, index: int) -> Light:
        """A copy of a light, as edited."""
        return self._renderer.get_light(index)

    def get_material(self, index: int) -> Material:
        """A copy of a material, as edited."""
        return self._renderer.get_material(index)

    def get_camera(self, index: int) -> Camera:
        """A copy of a camera, as edited."""
        return self._renderer.get_camera(index)
