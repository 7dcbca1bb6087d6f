"""Renders on many GPUs and machines, through Dask.

    cistern.farm.render_film("city.gltf", "city.mp4", samples=64, scheduler="tcp://10.0.0.1:8786")

A still is split into seeds, a film into runs of frames, and a data set into views. The result does not depend on the
number of workers, and a job that is run again does only what is left.
"""

from importlib import import_module

try:
    import_module("distributed")
    import_module("cryptography")
except ModuleNotFoundError as error:
    raise ImportError(
        f"the farm needs `{error.name}`; install cistern-render with its extra, [farm]", name=error.name
    ) from None

from ._cluster import local_cluster
from ._film import render_film
from ._still import render
from ._views import render_views

__all__ = ["local_cluster", "render", "render_film", "render_views"]
