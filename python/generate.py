"""Writes the stub of the built module, and the typed keywords that the library declares, beside that module."""

import importlib.util
import sys
from pathlib import Path
from typing import Any, NamedTuple

from nanobind.stubgen import StubGen

IMPORTS = "import collections.abc\nimport os\nimport typing\n\nimport numpy.typing\n"


class Keyword(NamedTuple):
    group: str
    name: str
    annotation: str
    default: object
    help: str
    least: float
    most: float

    def meaning(self) -> str:
        facts = [self.help]
        if self.least < self.most:
            facts.append(f"From {self.least:.10g} to {self.most:.10g}")
        if "Literal[" in self.annotation:
            facts.append("One of " + self.annotation.partition("[")[2].partition("]")[0])
        if self.default not in (None, ""):
            facts.append(f"The default is {self.default!r}")
        return ". ".join(facts) + "."


def typed_dict(name: str, summary: str, keywords: list[Keyword]) -> str:
    listing = "\n".join(f"{keyword.name}: {keyword.meaning()}" for keyword in keywords)
    lines = [f"class {name}(typing.TypedDict, total=False):", repr(f"{summary}\n\n{listing}"), ""]
    for keyword in keywords:
        lines += [f"{keyword.name}: {keyword.annotation}", f'"""{keyword.meaning()}"""']
    return "\n    ".join(lines)


def keywords_module(keywords: list[Keyword]) -> str:
    def within(*groups: str) -> list[Keyword]:
        return [keyword for keyword in keywords if keyword.group in groups]

    settings = [keyword for keyword in keywords if keyword.group not in ("Lighting", "Loading", "Other")]
    other = {keyword.name: keyword for keyword in within("Other")}
    parts = [
        f'"""Generated from the library\'s declarations."""\n\n{IMPORTS}',
        typed_dict("Settings", "Keywords that say how to render.", settings),
        typed_dict("View", "Keywords that choose and move the camera.", within("Camera")),
        typed_dict("Lighting", "Keywords that add light.", within("Lighting")),
        typed_dict("Loading", "Keywords that choose from a file, and add light.", within("Loading", "Lighting")),
        f"Device = {other['device'].annotation}\nFPS: float = {other['fps'].default!r}\n",
    ]
    return "\n\n".join(parts)


def main() -> None:
    library = Path(sys.argv[1])
    # The package itself cannot be imported until its keywords are written.
    spec = importlib.util.spec_from_file_location("cistern._core", library)
    assert spec and spec.loader
    core: Any = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(core)

    stub = StubGen(core)
    stub.put(core)
    library.with_name("_core.pyi").write_text(stub.get(), encoding="utf-8")
    keywords = [Keyword(*fields) for fields in core.describe_keywords()]
    library.with_name("_keywords.py").write_text(keywords_module(keywords), encoding="utf-8")


if __name__ == "__main__":
    main()
