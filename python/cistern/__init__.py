"""Cistern, a ReSTIR renderer.

    pixels = cistern.render(cistern.demo(), size=(640, 360), samples=16)
    cistern.save(pixels, "demo.png")

`load` reads a scene, and `Scene` builds one from arrays. A `Renderer` keeps it on a device for images, edits and films,
and a `Viewport` renders it frame by frame. `help(cistern.Settings)` lists the settings.
"""

from ._core import Animation, Camera, Cancelled, Error, Instance, Light, Material, Texture
from ._core import version as __version__
from ._film import FilmWriter, check_output, is_video
from ._image import Image, Stats, load_image, save
from ._keywords import Device, Lighting, Loading, Settings, View
from ._loading import demo, load
from ._renderer import Renderer, check_settings
from ._scene import Mesh, Scene, SceneWarning
from ._shortcuts import render, render_film
from ._tensor import Tensor
from ._transforms import look_at, translation
from ._verdict import Difference, Verdict
from ._viewport import Viewpoint, Viewport

__all__ = [
    "Animation",
    "Camera",
    "Cancelled",
    "Device",
    "Difference",
    "Error",
    "FilmWriter",
    "Image",
    "Instance",
    "Light",
    "Lighting",
    "Loading",
    "Material",
    "Mesh",
    "Renderer",
    "Scene",
    "SceneWarning",
    "Settings",
    "Stats",
    "Tensor",
    "Texture",
    "Verdict",
    "View",
    "Viewpoint",
    "Viewport",
    "__version__",
    "check_output",
    "check_settings",
    "demo",
    "is_video",
    "load",
    "load_image",
    "look_at",
    "render",
    "render_film",
    "save",
    "translation",
]
