"""A whole image or film in one call."""

import dataclasses
import os
from typing import Unpack

from ._film import FilmWriter, check_output
from ._image import Pixels, Stats
from ._keywords import FPS, Device, Settings
from ._loading import load
from ._renderer import Renderer, check_settings
from ._scene import Scene
from ._support import FilePath, Progress, takes


def _as_scene(scene: Scene | FilePath, animated: bool) -> Scene:
    if isinstance(scene, str | os.PathLike):
        return load(scene, animated=animated)
    if not isinstance(scene, Scene):
        raise TypeError(f"the scene must be a cistern.Scene or a path, not {type(scene).__name__}")
    return scene if animated else dataclasses.replace(scene, animation=None)  # a still scene renders faster


@takes(Settings)
def render(
    scene: Scene | FilePath, *, device: Device = "auto", progress: Progress | None = None, **settings: Unpack[Settings]
) -> Pixels:
    """A still of a scene or file, as height x width x linear RGB. With `transparent` it is RGBA, and premultiplied.

    For layers and stats, or more than one image of a scene, use a `Renderer`.
    """
    check_settings(**settings)
    if settings.get("layers"):
        raise ValueError("this returns colour alone; `Renderer(scene).render(layers=True).layers` has the layers")
    renderer = Renderer(_as_scene(scene, settings.get("at") is not None), device)
    return renderer.render(progress=progress, **settings).pixels


@takes(Settings)
def render_film(
    scene: Scene | FilePath,
    path: FilePath,
    frames: range | int | None = None,
    *,
    fps: float = FPS,
    exposure: float | None = None,
    resume: bool = False,
    device: Device = "auto",
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Stats | None:
    """Writes a video (.mp4, .mov or .mkv), or images with a name such as shot_####.exr; by default, the whole clip.

    However it stops, the frames that were rendered are kept, and `resume` continues from them. It returns None if
    there was nothing left to render. See `FilmWriter` for `exposure`.
    """
    check_output(path, 1 if frames is None else frames, fps=fps, **settings)
    scene = _as_scene(scene, animated=True)
    if frames is None and not (frames := scene.frames(fps)):
        raise ValueError("the scene has no animation to give the film a length, so it needs `frames`")
    with FilmWriter(path, frames, fps=fps, scene=scene, exposure=exposure, resume=resume, **settings) as writer:
        if not writer.remaining:
            return None
        return Renderer(scene, device).render_frames(writer.remaining, writer, fps=fps, progress=progress, **settings)
