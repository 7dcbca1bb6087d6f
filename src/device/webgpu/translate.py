"""Turns the C++ kernels into WGSL, by way of Slang: a module for the common passes, and one for each technique.

The kernels keep to a subset of C++ that differs from Slang in a few spellings, which `REWRITES` lists. A template over
a technique loses its parameter: `T` becomes an alias, and the source is compiled once for each technique.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
SOURCE = HERE.parents[1]
PASS_LISTS = SOURCE / "device/passes.h"
# The prelude stands in for these.
NATIVE_HEADERS = {"kernel/math/platform.h", "kernel/math/vector.h"}

TYPE = r"(?:typename )?[\w:]+(?:<[\w:<> ]+>)?"
REWRITES = [
    (r"//.*|/\*(\w+)\*/", r"\1"),
    (r"^#(pragma|include).*|^namespace .*|^}\s+$(?=\s*\Z)|alignas\(.*\) ", ""),
    (r"^template <Technique T>|(?<=\w)<T>", ""),
    (r"^template <typename (\w+)>", r"__generic<\1>"),
    (r"^  HD (?P<head>[^;{]*?\))(?P<gap>\s+)const\s*\{", r"  \g<head>\g<gap>{"),
    (r"^  HD ", "  [mutating] "),
    (r"\bHD(_SHARED)? ", ""),
    (rf"const ({TYPE})& ", r"\1 "),
    (rf"(?<=[(,\s])({TYPE})& ", r"inout \1 "),
    (r"\bconst auto\b", "let"),
    (r"\bauto\b", "var"),
    (r"^(inline )?constexpr\b", "static const"),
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
  let job = arguments.Load(0) + thread.x;
  if (job >= arguments.Load(4)) return;
  let pass = load_pass<{name}>();
  {body}
}}
"""
RUN = "pass.run(job);"
STEP = """if (!pass.admits(job)) return;
  var state = pass.begin(job);
  for (bool more = true; more;) {
    let query = pass.ask(state);
    more = pass.resume(state, answer(pass.world, query));
  }
  pass.finish(job, state);"""


def headers_of(path: Path, seen: set[str]) -> Iterator[Path]:
    """The kernel headers that a file includes, each after those that it needs."""
    for name in re.findall(r'^#include "(kernel/.*)"', path.read_text(), re.MULTILINE):
        if name not in seen:
            seen.add(name)
            yield from headers_of(SOURCE / name, seen)
            yield SOURCE / name


def to_slang(header: Path) -> str:
    """Keeps the lines where they are, so that Slang's errors name the C++ source."""
    text = header.read_text()
    for pattern, replacement in REWRITES:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return f'#line 1 "{header}"\n{text}\n'


def listed(name: str) -> list[str]:
    """The types of one of the lists in `device/passes.h`."""
    members = re.findall(rf"using {name} =\s*List<(.*?)>;", PASS_LISTS.read_text(), re.DOTALL)[0]
    return re.findall(r"\w\w+", members)


def compile_module(slangc: str, kernels: str, technique: str, sizes: dict[str, int], module: Path) -> None:
    """`sizes` has each pass's size in C++, which Slang must agree with since the host hands it over as bytes."""
    text = f"{kernels}\ntypealias T = {technique};\n"
    for name, size in sizes.items():
        is_stepped = re.search(rf"struct {name} \{{((?!^\}};).)*? begin\(", kernels, re.DOTALL | re.MULTILINE)
        text += ENTRY.format(name=name, size=size, body=STEP if is_stepped else RUN)
    source = module.with_suffix(".slang")
    source.write_text(text)
    if subprocess.run([slangc, source, "-target", "wgsl", "-o", module], check=False).returncode != 0:
        sys.exit("The kernels have left the subset that Slang compiles; docs/architecture.md describes it.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slangc", help="the Slang compiler")
    parser.add_argument("pass_sizes", help="the program that prints a line of sizes for each list of passes")
    parser.add_argument("output", type=Path, help="a folder")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)

    kernels = (HERE / "prelude.slang").read_text() + "".join(map(to_slang, headers_of(PASS_LISTS, set(NATIVE_HEADERS))))
    assertions = "\n".join(ASSERTION.findall(kernels))
    kernels = f"{ASSERTION.sub('', kernels)}\nvoid check_layouts() {{ {assertions} }}"
    techniques = listed("Techniques")
    modules = [("Common", techniques[0], "CommonPasses")] + [(name, name, "TechniquePasses") for name in techniques]
    lines = subprocess.check_output([arguments.pass_sizes], text=True).splitlines()
    for (name, technique, passes), line in zip(modules, lines, strict=True):
        sizes = dict(zip(listed(passes), map(int, line.split()), strict=True))
        compile_module(arguments.slangc, kernels, technique, sizes, arguments.output / f"{name}.wgsl")


if __name__ == "__main__":
    main()
