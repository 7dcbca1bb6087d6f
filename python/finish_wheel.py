"""Gives a wheel the libraries that it needs, and their licences. It needs a Debian or Ubuntu system."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata
from pathlib import Path

# Header-only libraries, which no tool can find in the result.
COMPILED_IN = ["libcli11-dev", "libglm-dev", "libtinygltf-dev", "nlohmann-json3-dev"]
COMMON_LICENCES = Path("/usr/share/common-licenses")
NOTICE = """Besides the libraries that have a file in this folder, the wheel may carry:

- wgpu-native (https://github.com/gfx-rs/wgpu-native), under the Apache licence 2.0 or the MIT licence.
- tsl::robin_map (https://github.com/Tessil/robin-map), under the MIT licence, as a part of nanobind.
- GCC's libstdc++, under the GNU GPL 3 with the GCC Runtime Library Exception 3.1.
- The CUDA runtime, under the NVIDIA CUDA Toolkit's licence agreement (https://docs.nvidia.com/cuda/eula/).
"""


def run(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *arguments], check=True)


def carried_packages(info: Path) -> set[str]:
    bill = json.loads((info / "sboms/auditwheel.cdx.json").read_text())
    return {part["name"] for part in bill["components"] if part["purl"].startswith("pkg:deb/")}


def add_licences(info: Path) -> None:
    folder = info / "licenses/third-party"
    folder.mkdir(parents=True)
    (folder / "NOTICE").write_text(NOTICE)
    (folder / "nanobind").write_text(metadata.distribution("nanobind").read_text("licenses/LICENSE") or "")
    cited = {"Apache-2.0"}
    for package in [*carried_packages(info), *COMPILED_IN]:
        copy = Path(shutil.copyfile(f"/usr/share/doc/{package}/copyright", folder / package))
        cited |= set(re.findall(rf"{COMMON_LICENCES}/([\w.-]*\w)", copy.read_text()))
    for licence in COMMON_LICENCES.iterdir():
        if licence.name in cited:
            shutil.copyfile(licence, folder / licence.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("folder", type=Path, help="where the finished wheel goes")
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        run("auditwheel", "repair", "--zip-compression-level", "0", "--wheel-dir", scratch, arguments.wheel)
        run("wheel", "unpack", "--dest", scratch, *Path(scratch).glob("*.whl"))
        (info,) = Path(scratch).glob("*/*.dist-info")
        add_licences(info)
        run("wheel", "pack", "--dest-dir", arguments.folder, info.parent)


if __name__ == "__main__":
    main()
