"""Results on the client's disk, where they outlast workers and the client itself."""

import contextlib
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from .. import Error, Image


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    except OSError as error:
        raise Error(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)


class Spool:
    """The folder OUTPUT.parts. A part holds a task's images, and is named by a digest of all that shapes them."""

    def __init__(self, output: Path) -> None:
        self._folder = output.with_name(f"{output.name}.parts")

    def __contains__(self, name: str) -> bool:
        return self._path(name).exists()

    def put(self, name: str, images: list[Image]) -> None:
        arrays: dict[str, Any] = {
            f"{number}/{key}": array
            for number, image in enumerate(images)
            for key, array in [("pixels", image.pixels), *image.layers.items()]
        }
        self._folder.mkdir(exist_ok=True)
        with replacing(self._path(name)) as file:
            np.savez(file, **arrays)

    def get(self, name: str, number: int = 0) -> Image:
        prefix = f"{number}/"
        try:
            with np.load(self._path(name)) as part:
                layers = {key.removeprefix(prefix): part[key] for key in part.files if key.startswith(prefix)}
        except (zipfile.BadZipFile, EOFError, ValueError) as error:
            self.remove(name)
            raise Error(f"{self._path(name)} was damaged; the same job renders it again.") from error
        return Image(layers.pop("pixels"), layers)

    def remove(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)

    def clear(self) -> None:
        """Other jobs' parts go too, but nothing of the user's."""
        for path in self._folder.glob("*part-*.npz*"):
            path.unlink()
        with contextlib.suppress(OSError):
            self._folder.rmdir()

    def _path(self, name: str) -> Path:
        return self._folder / f"part-{name}.npz"
