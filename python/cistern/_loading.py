"""Scenes from files, and the demo."""

import os
import warnings
from pathlib import Path
from typing import Unpack

from . import _core
from ._keywords import Lighting, Loading
from ._scene import Scene, SceneWarning
from ._support import FilePath, interruptibly, takes


@takes(Loading)
def load(path: FilePath, *, animated: bool = True, **loading: Unpack[Loading]) -> Scene:
    """Reads a glTF, OBJ or PLY file, and lights it as the `cistern` command does. Each note becomes a `SceneWarning`.

    With `animated`, the scene has the file's default clip or the one named by `animation`, and stands as at time 0.
    Without, its nodes keep their stored pose.
    """
    file = os.fspath(path)
    scene = Scene._from_fields(interruptibly(lambda: _core.load(file, bool(animated), dict(loading))))
    scene.path = Path(file).absolute()
    for note in scene.notes:
        warnings.warn(f"{file}: {note}", SceneWarning, stacklevel=2)
    return scene


@takes(Lighting)
def demo(**lighting: Unpack[Lighting]) -> Scene:
    """A flooded hall, lit by thousands of lanterns. They drift, and the camera sways, in a loop of 4 seconds."""
    return Scene._from_fields(_core.load(None, True, dict(lighting)))
