"""Turns the C++ kernels into Slang, whose compiler writes WGSL.

The kernels keep to a subset of C++ that differs from Slang in a few spellings, which `REWRITES` lists. A template over
a technique loses its parameter: `T` becomes an alias, and the source is compiled once for each technique and tier.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

HERE = Path(__file__).parent
SOURCE = HERE.parents[1]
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
    (r"^(inline )?constexpr\b", "static const"),
    (r"\busing (\w+) =", r"typealias \1 ="),
    (r"\btypename T::", "T::"),
]
# Slang allows these only inside a function.
ASSERTION = re.compile(r"^static_assert[^;]*;", re.MULTILINE)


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


def with_constants(wgsl: str) -> str:
    """Slang writes `var` throughout. NVIDIA's driver compiles in under half the time if what never changes is `let`."""
    changed = set(re.findall(r"^\s*(\w+)(?:[.\[].*)? = ", wgsl, re.MULTILINE) + re.findall(r"&\((\w+)", wgsl))
    return re.sub(
        r"\bvar( (\w+) : [^=\n]*= )", lambda found: found[0] if found[2] in changed else f"let{found[1]}", wgsl
    )
