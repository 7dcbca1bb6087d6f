"""Images that stay on the device."""

from typing import Any

import numpy as np

_CUDA = 2  # DLPack's number for it


class Tensor:
    """One part of an image, for `torch.from_dlpack`, `cupy.from_dlpack` or `numpy.from_dlpack`, which copy nothing.

    It lies on the CUDA device that rendered it, or else in the host's memory. Later frames leave it alone, and it
    outlives the renderer.
    """

    __slots__ = ("_array", "dtype", "shape")

    def __init__(self, array: Any, shape: tuple[int, ...], dtype: str) -> None:
        self._array = array
        self.shape = shape
        """Height x width x channels, or height x width if there is one."""
        self.dtype = dtype
        """'float32' or 'uint32'."""

    @property
    def device(self) -> str:
        """Such as 'cuda:0', or 'cpu'."""
        kind, number = self.__dlpack_device__()
        return f"cuda:{number}" if kind == _CUDA else "cpu"

    def __dlpack_device__(self) -> tuple[int, int]:
        device: tuple[int, int] = self._array.__dlpack_device__()
        return device

    def __dlpack__(
        self,
        *,
        stream: Any = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        """The frame is already complete, so no stream need wait for it."""
        if dl_device is not None and tuple(dl_device) != self.__dlpack_device__():
            raise BufferError(f"this tensor stays on {self.device}; `render` and `image` download a frame")
        if not copy:
            return self._array.__dlpack__(max_version=max_version)
        if self.device != "cpu":
            raise BufferError("this tensor cannot copy itself on a GPU; take it with copy=None, and copy the result")
        copied = np.array(self._array)
        return copied.__dlpack__(max_version=max_version) if max_version else copied.__dlpack__()

    def __repr__(self) -> str:
        return f"<Tensor of shape {self.shape}, {self.dtype}, on {self.device}>"


def tensors_of(parts: dict[str, Any]) -> dict[str, Tensor]:
    return {name: Tensor(*part) for name, part in parts.items()}
