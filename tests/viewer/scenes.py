"""Small files for the viewer to open. Their surfaces glow in pure colours, so that a pixel tells what it shows."""

import io
import json
import struct
from pathlib import Path
from typing import Any

from PIL import Image

MARKUP = "<img src=x onerror=alert(1)>"
SQUARE = struct.pack("<18f", -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0)
UVS = struct.pack("<12f", *[0.5] * 12)
SLIDE = struct.pack("<8f", 0, 2, 0, 0, 0, 8, 0, 0)
BUFFER = SQUARE + UVS + SLIDE


def document(colour: tuple[int, int, int]) -> dict[str, Any]:
    """A glowing square that slides out of view to the right, over a floor that it lights. One camera looks away."""
    starts = [0, len(SQUARE), len(SQUARE + UVS), len(SQUARE + UVS) + 8, len(BUFFER)]
    kinds = [("VEC3", 6), ("VEC2", 6), ("SCALAR", 2), ("VEC3", 2)]
    lens = {"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.01}}
    attributes = {"POSITION": 0, "TEXCOORD_0": 1}
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1, 2, 3]}],
        "nodes": [
            {"mesh": 0},
            {"mesh": 1, "translation": [0, -1.2, 0], "rotation": [-0.7071, 0, 0, 0.7071], "scale": [4, 4, 4]},
            {"camera": 0, "translation": [0, 0, 6]},
            {"camera": 1, "translation": [0, 0, -6]},
        ],
        "cameras": [{**lens, "name": MARKUP}, {**lens, "name": "away"}],
        "meshes": [{"primitives": [{"attributes": attributes, "material": material}]} for material in (0, 1)],
        "materials": [
            {
                "emissiveFactor": colour,
                "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
                "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]},
                "doubleSided": True,
            },
            {"pbrMetallicRoughness": {"metallicFactor": 0}},
        ],
        "animations": [
            {
                "samplers": [{"input": 2, "output": 3}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            }
        ],
        "accessors": [
            {"bufferView": view, "componentType": 5126, "type": kind, "count": count}
            for view, (kind, count) in enumerate(kinds)
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": start, "byteLength": end - start}
            for start, end in zip(starts, starts[1:], strict=False)
        ],
        "buffers": [{"byteLength": len(BUFFER)}],
    }


def glb(path: Path, colour: tuple[int, int, int]) -> Path:
    text = json.dumps(document(colour)).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(BUFFER), b"BIN") + BUFFER
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
    return path


def gltf_with_blue_floor(folder: Path, image_format: str) -> list[Path]:
    """The floor's colour is in an image beside the scene."""
    scene = document((1, 1, 1))
    scene["buffers"][0]["uri"] = "square.bin"
    scene["images"] = [{"uri": f"blue.{image_format}"}]
    scene["textures"] = [{"source": 0}]
    scene["materials"][1]["pbrMetallicRoughness"]["baseColorTexture"] = {"index": 0}
    image = io.BytesIO()
    Image.new("RGB", (8, 8), (0, 0, 255)).save(image, image_format)
    files = {"square.bin": BUFFER, f"blue.{image_format}": image.getvalue(), "square.gltf": json.dumps(scene).encode()}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


def blue_sky(path: Path) -> Path:
    path.write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n" + bytes([0, 0, 128, 129]) * 8)
    return path
