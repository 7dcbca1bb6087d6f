"""Scenes as plain lists of parts."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import Animation, Camera, Instance, Light, Material, Texture
from ._keywords import Lighting
from ._support import takes
from ._transforms import translation


class SceneWarning(UserWarning):
    """Something in a file was left out, light was added to it, or a scene has no light."""


@dataclass(eq=False, repr=False, slots=True)
class Mesh:
    """Triangles of one material. Their fronts wind anticlockwise. Each array but `triangles` has a row per vertex."""

    positions: NDArray[Any]
    """N x 3."""
    triangles: NDArray[Any]
    """M x 3 indices of vertices."""
    normals: NDArray[Any] | None = None
    """N x 3. Without them, faces are flat."""
    uvs: NDArray[Any] | None = None
    """N x 2, from the top left of a texture."""
    second_uvs: NDArray[Any] | None = None
    """N x 2, for textures whose `uv_set` is 1."""
    colours: NDArray[Any] | None = None
    """N x 4 linear RGBA, which multiplies base colour and alpha."""
    tangents: NDArray[Any] | None = None
    """N x 4, the last being the bitangent's sign. Without them, they are made from `uvs` where needed."""
    material: int = 0
    """Its index in `Scene.materials`."""

    def __repr__(self) -> str:
        return f"<Mesh of {len(self.triangles)} triangles and {len(self.positions)} vertices, material {self.material}>"


@dataclass(eq=False, repr=False, slots=True, kw_only=True)
class Scene:
    """Lists of parts, with glTF's conventions and units: +Y is up. Change them freely.

    A `Renderer` checks and copies the scene, so later changes do not reach it; it has edits of its own.
    """

    bitmaps: list[NDArray[np.uint8]] = field(default_factory=list)
    """Each is height x width x RGBA."""
    materials: list[Material] = field(default_factory=list)
    meshes: list[Mesh] = field(default_factory=list)
    instances: list[Instance] = field(default_factory=list)
    lights: list[Light] = field(default_factory=list)
    cameras: list[Camera] = field(default_factory=list)
    """Without one, the scene is framed."""
    environment: NDArray[Any] | None = None
    """Height x width x RGB radiance by latitude and longitude, with +Y along the top and -Z in the middle."""
    environment_rotation: float = 0
    """Radians about +Y."""
    animation: Animation | None = None
    """Set it to None to keep the scene as it is at time 0, which renders a little faster."""
    exposure: float | None = None
    """In stops, for PNG, JPEG and video, where the lighting is known and metering would do worse."""
    notes: list[str] = field(default_factory=list)
    """What loading left out or added."""
    path: Path | None = None
    """The file that it came from."""
    choices: dict[str, str] = field(default_factory=dict)
    """How it was loaded and lit, which a film that resumes must share."""

    def add_mesh(
        self,
        positions: ArrayLike,
        triangles: ArrayLike,
        material: Material | int | None = None,
        *,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colours: ArrayLike | None = None,
        transform: ArrayLike | None = None,
    ) -> range:
        """Adds a copy of a mesh and places it, and returns the indices of its instances. See `Mesh` for the arrays.

        `material` is a `Material` or its index, and matt grey by default. `transform` is 4 x 4, or N x 4 x 4 to place
        the mesh N times.
        """
        if material is None:
            material = Material(base_colour=(0.8, 0.8, 0.8), metallic=0, double_sided=True)
        known = [index for index, other in enumerate(self.materials) if other is material]
        index = next(iter(known), len(self.materials)) if isinstance(material, Material) else material
        given = {"normals": normals, "uvs": uvs, "colours": colours}
        arrays: dict[str, Any] = {name: np.array(rows) for name, rows in given.items() if rows is not None}
        mesh = Mesh(np.array(positions), np.array(triangles), material=index, **arrays)
        _core.check_mesh(mesh)
        if not isinstance(material, Material) and index >= len(self.materials):
            raise IndexError(f"there is no material {index}: the scene has {len(self.materials)}")
        matrices = np.eye(4) if transform is None else np.asarray(transform)
        first = len(self.instances)
        self.instances += [
            Instance(mesh=len(self.meshes), transform=matrix, object=number)
            for number, matrix in enumerate(matrices if matrices.ndim == 3 else [matrices], first + 1)
        ]
        self.meshes.append(mesh)
        if isinstance(material, Material) and not known:
            self.materials.append(material)
        return range(first, len(self.instances))

    def add_lights(self, positions: ArrayLike, intensities: ArrayLike = 1) -> range:
        """Adds point lights at N x 3 positions, and returns their indices.

        `intensities` is in candela: a number, one RGB colour, or N x 3.
        """
        matrices = translation(positions).reshape(-1, 4, 4)
        if np.shape(intensities) not in [(), (3,), (len(matrices), 3)]:
            raise ValueError(
                f"intensities must have the shape (3,) or ({len(matrices)}, 3), not {np.shape(intensities)}"
            )
        colours = np.broadcast_to(intensities, (len(matrices), 3))
        self.lights += [Light(transform=matrix, intensity=rgb) for matrix, rgb in zip(matrices, colours, strict=True)]
        return range(len(self.lights) - len(matrices), len(self.lights))

    def add_texture(self, texels: ArrayLike) -> Texture:
        """Adds a copy of a height x width x RGB or RGBA array of bytes, and returns a texture for a material."""
        texels = np.asarray(texels)
        if texels.dtype != np.uint8:
            raise TypeError(f"texels must hold uint8, not {texels.dtype}")
        if texels.shape[2:] not in [(3,), (4,)]:
            raise ValueError(f"texels must have the shape (*, *, 3) or (*, *, 4), not {texels.shape}")
        self.bitmaps.append(np.pad(texels, [(0, 0), (0, 0), (0, 4 - texels.shape[2])], constant_values=255))
        return Texture(bitmap=len(self.bitmaps) - 1)

    @takes(Lighting)
    def lit(self, **lighting: Unpack[Lighting]) -> Self:
        """A copy that is lit as `load` lights a file: by default, a scene without lamps gets the sky."""
        return self._from_fields(_core.light(self, dict(lighting)) | {"path": self.path, "choices": dict(self.choices)})

    def fingerprint(self) -> int:
        """A checksum of the scene and its file, by which a film that resumes knows it."""
        return _core.fingerprint(self, self.path)

    def frames(self, fps: float) -> range:
        """The frames of its animation, if any. That at the very end is left out, so a loop does not show it twice."""
        frames: range = _core.whole_clip(self.animation, fps)
        return frames

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        meshes = [Mesh(**arrays) for arrays in fields.pop("meshes")]
        return cls(meshes=meshes, **fields)

    def __repr__(self) -> str:
        lists = ("meshes", "instances", "materials", "lights", "cameras")
        parts = [f"{name}: {len(getattr(self, name))}" for name in lists]
        parts += ["an environment"] * (self.environment is not None)
        parts += [f"{self.animation.seconds:g} s of animation"] if self.animation else []
        return f"<Scene{f' of {self.path.name}' if self.path else ''}, {', '.join(parts)}>"
