"""Turns a technique's C++ header and the resampling core into one WGSL module, with an entry point for each pass."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import translate

# The first 16 bytes of the arguments hold the first job and the end of the jobs.
ENTRY = """
[shader("compute")] [numthreads(64, 1, 1)]
void run_{name}(uint3 thread: SV_DispatchThreadID) {{
  check_layouts();
  let jobs = argument_quad(0);
  let pass = load_pass<{name}>();
  if (jobs.x + thread.x < jobs.y) pass.run(jobs.x + thread.x);
}}
"""

# What `prelude.slang` leaves to the device.
MEMORY = """@group(0) @binding(0) var<storage, read> arguments: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> heap: array<u32>;

fn word_at(address: vec2u) -> u32 { return address.x >> 2; }
fn load_word(word: u32) -> u32 { return heap[word]; }
fn load_quad(q: u32) -> vec4u { return vec4u(heap[4 * q], heap[4 * q + 1], heap[4 * q + 2], heap[4 * q + 3]); }
fn store_word(word: u32, value: u32) { heap[word] = value; }
fn store_quad(q: u32, value: vec4u) { for (var i = 0u; i < 4; i++) { heap[4 * q + i] = value[i]; } }

"""


def with_includes(header: Path, core: Path, seen: set[Path]) -> Iterator[Path]:
    """A header, after those that it includes from the core or from beside itself."""
    if header in seen:
        return
    seen.add(header)
    for name in re.findall(r'^#include (?:"|<(?=cistern/))(.*?)[">]', header.read_text(), re.MULTILINE):
        yield from with_includes(
            ((core if name.startswith("cistern/") else header.parent) / name).resolve(), core, seen
        )
    yield header


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("header", type=Path, help="which defines the technique, and includes the passes")
    parser.add_argument("technique", help="its name, without a namespace")
    parser.add_argument("output", type=Path, help="a .wgsl file")
    parser.add_argument("--passes", nargs="+", default=["DrawPass", "ExchangePass", "MergePass"])
    parser.add_argument("--include", type=Path, required=True, help="the folder that holds cistern/kernel")
    parser.add_argument("--slangc", default="slangc", help="the Slang compiler")
    parser.add_argument("--depfile", type=Path, help="gets a Make rule that lists the headers")
    arguments = parser.parse_args()

    native = {(arguments.include / "cistern" / name).resolve() for name in translate.NATIVE_HEADERS}
    headers = list(with_includes(arguments.header.resolve(), arguments.include, native))
    text = translate.module_of(headers) + f"\ntypealias T = {arguments.technique};\n"
    text += "".join(ENTRY.format(name=name) for name in arguments.passes)
    with tempfile.TemporaryDirectory() as folder:
        source, wgsl = Path(folder, "passes.slang"), Path(folder, "passes.wgsl")
        source.write_text(text)
        if subprocess.run([arguments.slangc, source, "-target", "wgsl", "-o", wgsl], check=False).returncode != 0:
            sys.exit(f"{arguments.header} is outside the subset of C++ that Slang compiles; see docs/extending.md.")
        arguments.output.write_text(MEMORY + translate.with_constants(wgsl.read_text()))
    if arguments.depfile:
        output, *inputs = (str(path).replace(" ", r"\ ") for path in [arguments.output, *headers])
        arguments.depfile.write_text(f"{output}: {' '.join(inputs)}\n")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
