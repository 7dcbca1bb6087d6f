"""Scenes whose images are known."""

import base64
import json

import numpy as np

import cistern

SQUARE = np.array([(-1, 0, -1), (-1, 0, 1), (1, 0, 1), (1, 0, -1)], np.float32)
HALVES = [(0, 1, 2), (0, 2, 3)]
SMALL = {"size": (32, 32), "samples": 4}


def matt(*colour):
    return cistern.Material(base_colour=colour, metallic=0, specular=0)


def floor():
    """A white square that fills the image, with +X to the right and +Z downwards. One light gives its middle 1."""
    scene = cistern.Scene()
    scene.add_mesh(SQUARE, HALVES, matt(1, 1, 1), uvs=(SQUARE[:, ::2] + 1) / 2)
    scene.add_lights([(0, 1, 0)], np.pi)
    scene.cameras.append(cistern.Camera(transform=cistern.look_at((0, 5, 0), (0, 0, 0), (0, 0, -1)), orthographic=True))
    return scene


def lit_floor(light, side=32):
    """The red of `floor`'s image, with its light at this place."""
    across = (np.arange(side) + 0.5) / side * 2 - 1
    x, z = np.meshgrid(across, across)
    return light[1] / ((x - light[0]) ** 2 + light[1] ** 2 + (z - light[2]) ** 2) ** 1.5


def write_gltf(path):
    """A triangle without a lamp or camera, which slides for half a second."""
    data = np.float32([-1, 0, 0, 1, 0, 0, 0, 1, 0, *(0, 0.5), *(0, 0, 0, 1, 0, 0)]).tobytes()
    views = [(0, 36, "VEC3", 3), (36, 8, "SCALAR", 2), (44, 24, "VEC3", 2)]
    document = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"name": "clay", "doubleSided": True, "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "animations": [
            {
                "name": "slide",
                "samplers": [{"input": 1, "output": 2}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            }
        ],
        "accessors": [
            {"bufferView": view, "componentType": 5126, "type": kind, "count": count}
            for view, (_, _, kind, count) in enumerate(views)
        ],
        "bufferViews": [{"buffer": 0, "byteOffset": start, "byteLength": length} for start, length, _, _ in views],
        "buffers": [
            {"byteLength": len(data), "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}
        ],
    }
    path.write_text(json.dumps(document))
    return path
