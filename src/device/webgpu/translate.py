"""Turns the C++ kernels into WGSL, by way of Slang, and writes a C++ file that holds each pass's shader.

The kernels keep to a subset of C++ that differs from Slang in a few spellings, which `REWRITES` lists. A template over
a technique loses its parameter: `T` becomes an alias, and the source is compiled once for each technique.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

HERE = Path(__file__).parent
SOURCE = HERE.parents[1]
PASS_LISTS = SOURCE / "device/passes.h"
# The prelude stands in for these.
NATIVE_HEADERS = {"kernel/math/platform.h", "kernel/math/vector.h"}

Rewrites = list[tuple[str, str | Callable[[re.Match[str]], str]]]

TYPE = r"(?:typename )?[\w:]+(?:<[\w:<> ]+>)?"
REWRITES: Rewrites = [
    (r"//.*|/\*(\w+)\*/", r"\1"),
    (r"^#(pragma|include).*|^namespace .*|^}\s+$(?=\s*\Z)|alignas\(.*\) ", ""),
    (r"^template <Technique T>|(?<=\w)<T>", ""),
    (r"^template <typename (\w+)>", r"__generic<\1>"),
    (r"^  HD (?P<head>[^;{]*?\))(?P<gap>\s+)const\s*\{", r"  \g<head>\g<gap>{"),
    (r"^  HD ", "  [mutating] "),
    (r"\bHD(_SHARED)? ", ""),
    (r"(?s)^struct World \{.*?^\};", lambda world: world[0].replace("Span<", "SceneSpan<")),
    (r"const Span<", "const AnySpan<"),
    (rf"const ({TYPE})& ", r"\1 "),
    (rf"(?<=[(,\s])({TYPE})& ", r"inout \1 "),
    (r"\bconst auto\b", "let"),
    (r"\bauto\b", "var"),
    (r"^inline constexpr\b", "static const"),
    # The constants that depend on the tier are left for the WGSL compiler to fold.
    (r"^constexpr \w+ (\w+) = (.*);", r"#define \1 (\2)"),
    (r"Tier::CISTERN_TIER", "Tier(device_tier())"),
    (r"\busing (\w+) =", r"typealias \1 ="),
    (r"\btypename T::", "T::"),
]
# Slang allows these only inside a function.
ASSERTION = re.compile(r"^static_assert[^;]*;", re.MULTILINE)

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
{checks}
const std::unordered_map<std::type_index, std::string_view> kShaders = {{
{entries}}};
}}
"""


def headers_of(path: Path, seen: set[str]) -> Iterator[Path]:
    """The kernel headers that a file includes, each after those that it needs."""
    for name in re.findall(r'^#include "(kernel/.*)"', path.read_text(), re.MULTILINE):
        if name not in seen:
            seen.add(name)
            yield from headers_of(SOURCE / name, seen)
            yield SOURCE / name


def rewritten(text: str, rewrites: Rewrites) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


def to_slang(header: Path) -> str:
    """Keeps the lines where they are, so that Slang's errors name the C++ source."""
    return f'#line 1 "{header}"\n{rewritten(header.read_text(), REWRITES)}\n'


def module_of(headers: Iterable[Path]) -> str:
    """The prelude and these headers as Slang, which lacks only `T` and entry points that call `check_layouts`."""
    text = (HERE / "prelude.slang").read_text() + "".join(map(to_slang, headers))
    assertions = "\n".join(ASSERTION.findall(text))
    return f"{ASSERTION.sub('', text)}\nvoid check_layouts() {{ {assertions} }}"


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


def compile_module(slangc: str, kernels: str, technique: str, sizes: dict[str, int], module: Path) -> list[str]:
    """Each pass's WGSL. `sizes` are those in C++, which Slang must agree with since a pass is handed over as bytes."""
    text = f"{kernels}\ntypealias T = {technique};\n"
    for name, size in sizes.items():
        text += ENTRY.format(name=name, size=size, body=body_for(name, kernels))
    source = module.with_suffix(".slang")
    source.write_text(text)
    output = module.with_suffix(".wgsl")
    if subprocess.run([slangc, source, "-target", "wgsl", "-o", output], check=False).returncode != 0:
        sys.exit("The kernels have left the subset that Slang compiles; docs/architecture.md describes it.")
    declarations = {found["name"]: found[0] for found in DECLARATION.finditer(output.read_text())}
    return [rewritten("\n".join(needed_by(f"{name}_main", declarations, set())), WGSL_REWRITES) for name in sizes]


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
    for (module, technique, passes), line in zip(modules, lines, strict=True):
        sizes = dict(zip(listed(passes), map(int, line.split()), strict=True))
        shaders = compile_module(arguments.slangc, kernels, technique, sizes, arguments.output / module)
        for (name, size), shader in zip(sizes.items(), shaders, strict=True):
            spelled = name if module == "Common" else f"{name}<{technique}>"
            checks += f"static_assert(sizeof({spelled}) == {size});\n"
            entries += f'{{typeid({spelled}), R"wgsl({shader})wgsl"}},\n'
    (arguments.output / "shaders.cc").write_text(TABLE.format(checks=checks, entries=entries))


if __name__ == "__main__":
    main()
