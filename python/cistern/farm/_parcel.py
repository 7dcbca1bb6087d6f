"""A scene in the form in which it travels to workers."""

import dataclasses
import json
import os
import pickle
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from .. import Animation, Error, Scene, _core


def _gltf_files(path: Path) -> Iterator[Path]:
    """A glTF file, and the buffers and images that lie outside it."""
    yield path
    with path.open("rb") as file:
        header = file.read(20)
        text = file.read(int.from_bytes(header[12:16], "little")) if header[:4] == b"glTF" else header + file.read()
    root = json.loads(text)
    for uri in (item.get("uri", "") for kind in ("buffers", "images") for item in root.get(kind) or []):
        if not uri.startswith("data:"):
            yield path.parent / unquote(uri, errors="surrogateescape").replace("\\", "/").rstrip(" \t")


class Parcel:
    """The scene's own data, with any edits. A clip is code, so the files that it was read from go instead."""

    def __init__(self, scene: Scene) -> None:
        self._parts = pickle.dumps(dataclasses.replace(scene, animation=None, path=None, notes=[]), protocol=5)
        # The scene's own fingerprint leaves out much of what Python can edit.
        self.fingerprint = zlib.crc32(self._parts, scene.fingerprint())
        self._clip = (scene.animation.name, scene.animation.seconds) if scene.animation else None
        self._choices: dict[str, str] = {
            name: scene.choices[name] for name in ("scene", "variant", "animation") if name in scene.choices
        }
        files = _gltf_files(scene.path) if scene.animation and scene.path else ()
        self._files = {os.path.abspath(file): file.read_bytes() for file in files if file.is_file()}

    def open(self, folder: str) -> Scene:
        """Any files are laid out for a moment under `folder`."""
        scene: Scene = pickle.loads(self._parts)
        if self._clip:
            clip = scene.animation = self._read_clip(folder)
            if not clip or (clip.name, clip.seconds) != self._clip:
                raise Error("The scene's animation is not the one in its file, so it cannot be sent to a worker.")
        return scene

    def _read_clip(self, folder: str) -> Animation | None:
        with tempfile.TemporaryDirectory(dir=folder) as root:
            copies = [Path(root + name) for name in self._files]
            for copy, content in zip(copies, self._files.values(), strict=True):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content)
            clip: Animation | None = _core.load(next(iter(copies), None), True, self._choices)["animation"]
            return clip
