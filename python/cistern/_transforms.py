"""4x4 matrices that act on column vectors, so that `a @ b` applies `b` first."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def _points(value: ArrayLike, name: str) -> NDArray[np.float64]:
    points = np.asarray(value, np.float64)
    if points.shape[-1:] != (3,):
        raise ValueError(f"{name} must have the shape (3,) or (*, 3), not {points.shape}")
    return points


def translation(offset: ArrayLike) -> NDArray[np.float64]:
    """The matrix that moves by (x, y, z). N x 3 offsets give N x 4 x 4."""
    offset = _points(offset, "offset")
    matrix = np.tile(np.eye(4), (*offset.shape[:-1], 1, 1))
    matrix[..., :3, 3] = offset
    return matrix


def look_at(position: ArrayLike, target: ArrayLike, up: ArrayLike = (0, 1, 0)) -> NDArray[np.float64]:
    """The transform of a camera or light at `position` that faces `target`. N x 3 points give N x 4 x 4."""
    position, target = np.broadcast_arrays(_points(position, "position"), _points(target, "target"))
    back = position - target
    if not back.any(axis=-1).all():
        raise ValueError("position and target must differ")
    right = np.cross(_points(up, "up"), back)
    # Looking along `up`, any right will do.
    spare = np.cross(back, np.eye(3)[np.argmin(np.abs(back[..., ::-1]), axis=-1)][..., ::-1])
    right = np.where(right.any(axis=-1, keepdims=True), right, spare)
    axes = np.stack([right, np.cross(back, right), back], axis=-1)
    matrix = translation(position)
    matrix[..., :3, :3] = axes / np.linalg.norm(axes, axis=-2, keepdims=True)
    return matrix
