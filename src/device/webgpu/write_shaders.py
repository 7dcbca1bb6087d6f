"""Writes a C++ file that holds each pass's WGSL."""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from translate import NATIVE_HEADERS, SOURCE, Rewrites, headers_of, module_of, rewritten, with_constants

PASS_LISTS = SOURCE / "device/passes.h"
TIERS = ["kBasic", "kStandard", "kFull"]

ENTRY = """
[shader("compute")] [numthreads(64, 1, 1)]
void {name}_main(uint3 thread: SV_DispatchThreadID) {{
  static_assert(sizeof({name}) == {size}, "{name} has padding in C++");
  check_layouts();
  let pass = load_pass<{name}>();
  {body}
}}
"""
RUN = "if (first_job() + thread.x < end_job()) pass.run(first_job() + thread.x);"
# Threads stay until the jobs run out, and each takes a new one as soon as it has finished one. No subgroup operation
# is used here or in traversal: with a ballot in its loops, NVIDIA's compiler makes a pass two to seven times as slow.
STEP = """{state} state = {{}};
  let end = {end};
  var quota = jobs_per_thread();
  for (uint job = kNone;;) {{
    let was_idle = job == kNone;
    for (; job == kNone && quota > 0; --quota) {{
      let next = next_job();
      if (next >= end) quota = 1;
      else if (pass.admits(next)) job = next;
    }}
    if (was_idle && job != kNone) state = pass.begin(job);
    if (job == kNone) break;
    let query = pass.ask(state);
    if (!pass.resume(state, answer(pass.world, query))) {{
      pass.finish(job, state);
      job = kNone;
    }}
  }}"""

# One of those at the top level of Slang's WGSL.
DECLARATION = re.compile(
    r"^(@.*\n)*(?:(?P<block>fn|struct)|const|var<private>) (?P<name>\w+)(?(block)(?s:.*?)^\}|.*)", re.MULTILINE
)
WGSL_REWRITES: Rewrites = [
    (r"^\s+", ""),
    (r"^fn \w+_main\(", "fn main("),
    # WGSL zeroes a variable where it is declared, so the traversal's stack is declared once and not for each ray.
    (r"(?s)\A(.*?)^var( \w+ : Backlog_\d+;)", r"var<private>\2\n\1"),
    (r"ptr<function, (?=Backlog_)", "ptr<private, "),
]

TABLE = """#include "device/passes.h"
#include "device/webgpu/shader.h"

namespace cistern::webgpu {{
using namespace kernel;
using namespace std::literals;
{checks}
const std::array<const char*, {count}> kPieces = {{{pieces}}};
const std::span<const char* const> kShaderPieces = kPieces;
const std::unordered_map<std::type_index, std::array<std::u16string_view, 3>> kShaders = {{
{entries}}};
}}
"""


def listed(name: str) -> list[str]:
    """The types of one of the lists in `device/passes.h`."""
    members = re.findall(rf"using {name} =\s*List<(.*?)>;", PASS_LISTS.read_text(), re.DOTALL)[0]
    return re.findall(r"\w\w+", members)


def needed_by(name: str, declarations: dict[str, str], seen: set[str]) -> Iterator[str]:
    """A declaration, after those that it uses."""
    seen.add(name)
    for word in re.findall(r"\w+", declarations[name]):
        if word in declarations and word not in seen:
            yield from needed_by(word, declarations, seen)
    yield declarations[name]


def body_for(name: str, kernels: str) -> str:
    """Of a pass's entry point."""
    members = re.findall(rf"^struct {name} \{{.*?^\}};", kernels, re.DOTALL | re.MULTILINE)[0]
    stepped = re.search(r"(\S+) begin\(uint", members)
    end = "min(end_job(), pass.jobs(end_job()))" if " jobs(" in members else "end_job()"
    return STEP.format(state=stepped[1], end=end) if stepped else RUN


def compile_module(slangc: str, text: str, passes: Iterable[str], module: Path) -> list[str]:
    """Each pass's WGSL."""
    source = module.with_suffix(".slang")
    source.write_text(text)
    output = module.with_suffix(".wgsl")
    if subprocess.run([slangc, source, "-target", "wgsl", "-o", output], check=False).returncode != 0:
        sys.exit("The kernels have left the subset that Slang compiles; docs/architecture.md describes it.")
    declarations = {found["name"]: found[0] for found in DECLARATION.finditer(with_constants(output.read_text()))}
    return [rewritten("\n".join(needed_by(f"{name}_main", declarations, set())), WGSL_REWRITES) for name in passes]


def compile_tiers(slangc: str, text: str, passes: Iterable[str], module: Path) -> Iterator[tuple[str, ...]]:
    """Each pass's WGSL in each tier. A driver could drop what a tier leaves out, but takes far longer over it."""

    def compile_tier(tier: str) -> list[str]:
        return compile_module(slangc, f"#define CISTERN_TIER {tier}\n{text}", passes, Path(f"{module}_{tier}"))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return zip(*pool.map(compile_tier, TIERS), strict=True)


def as_numbers(shader: str, pieces: dict[str, int]) -> str:
    """A C++ literal that lists a shader's pieces. Shaders share most of them, and the web page must stay small."""
    numbers = [pieces.setdefault(piece, len(pieces)) for piece in re.split(r"(?<=\n)(?=fn |struct )", shader)]
    return 'u"' + "".join(f"\\x{number:x}" for number in numbers) + '"sv'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slangc", help="the Slang compiler")
    parser.add_argument("pass_sizes", help="the program that prints a line of sizes for each list of passes")
    parser.add_argument("output", type=Path, help="a folder")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)

    kernels = module_of(headers_of(PASS_LISTS, set(NATIVE_HEADERS)))
    techniques = listed("Techniques")
    modules = [("Common", techniques[0], "CommonPasses")] + [(name, name, "TechniquePasses") for name in techniques]
    lines = subprocess.check_output([arguments.pass_sizes], text=True).splitlines()
    checks = entries = ""
    pieces: dict[str, int] = {}
    for (module, technique, passes), line in zip(modules, lines, strict=True):
        # Slang must agree with these sizes in C++, since a pass is handed over as bytes.
        sizes = dict(zip(listed(passes), map(int, line.split()), strict=True))
        text = f"{kernels}\ntypealias T = {technique};\n"
        text += "".join(
            ENTRY.format(name=name, size=size, body=body_for(name, kernels)) for name, size in sizes.items()
        )
        shaders = compile_tiers(arguments.slangc, text, sizes, arguments.output / module)
        for (name, size), tiers in zip(sizes.items(), shaders, strict=True):
            spelled = name if module == "Common" else f"{name}<{technique}>"
            checks += f"static_assert(sizeof({spelled}) == {size});\n"
            literals = ", ".join(as_numbers(shader, pieces) for shader in tiers)
            entries += f"{{typeid({spelled}), {{{literals}}}}},\n"
    texts = ",\n".join(f'R"wgsl({piece})wgsl"' for piece in pieces)
    table = TABLE.format(checks=checks, count=len(pieces), pieces=texts, entries=entries)
    (arguments.output / "shaders.cc").write_text(table)


if __name__ == "__main__":
    main()
