"""The command cistern-farm. Its settings are those that the library declares."""

import argparse
import json
import re
import signal
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from .. import Error, Scene, _core, demo, is_video, load
from . import render, render_film, render_views
from ._options import SAMPLES, complete

KEYWORDS = [keyword for keyword in _core.describe_keywords() if keyword[1] != "time_limit"]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def _reader(form: str, read: Callable[[str], object]) -> dict[str, Any]:
    def checked(text: str) -> object:
        try:
            return read(text)
        except (KeyError, TypeError, ValueError):
            raise argparse.ArgumentTypeError(f"must look like {form}, not {text!r}") from None

    return {"metavar": form, "type": checked}


def _frames(text: str) -> range:
    first, last = map(int, text.split(":"))
    return range(first, last + 1)


def _reader_for(name: str, annotation: str) -> dict[str, Any]:
    if name == "size":
        return _reader("WxH", lambda text: tuple(map(int, re.split("[xX]", text))))
    if "Literal" in annotation:
        return {"metavar": "|".join(re.findall("'(.*?)'", annotation))}
    kind = annotation.split()[0]
    if kind == "bool":
        return _reader("[off|on]", {"off": False, "on": True}.__getitem__)
    if kind == "str":
        return {"metavar": "NAME"}
    if kind in ("int", "float"):
        return _reader("N", int if kind == "int" else float)
    return _reader("AZIMUTH,ELEVATION" if name == "sun" else "X,Y,Z", lambda text: tuple(map(float, text.split(","))))


def _spell(default: object) -> str:
    if isinstance(default, bool):
        return "on" if default else "off"
    return "x".join(map(str, default)) if isinstance(default, tuple) else str(default)


def _parser() -> Parser:
    description = "Renders a still, a film or a data set on many GPUs and machines. Run again, it does what is left."
    usage = "%(prog)s [SCENE] -o FILE [OPTIONS]"
    parser = Parser("cistern-farm", usage, description, argument_default=argparse.SUPPRESS, allow_abbrev=False)
    add = parser.add_argument
    add("file", nargs="?", default=None, metavar="SCENE", help="The scene file; without one, the built-in demo")
    add("-o", "--output", required=True, metavar="FILE", help="An image, a video, or a name with #s for the numbers")
    add("--frames", **_reader("A:B", _frames), help="A film's first and last frames")
    add("--views", metavar="FILE", help="A JSON list with an object of settings for each image of a data set")
    add("--scheduler", metavar="ADDRESS", help="A Dask scheduler; without one, a cluster starts on this machine")
    add("--workers", **_reader("N", int), help="How many that cluster has; by default one for each GPU")
    add("--chunk", **_reader("N", int), help="A film's frames, or a still's samples, in each task")
    add("--resume", action="store_true", help="Refuse to replace a film that other options made")
    groups: dict[str, Any] = {}
    for group, name, annotation, default, meaning, *_ in KEYWORDS:
        default = SAMPLES if name == "samples" else default
        meaning += "" if default in (None, "") else f" [{_spell(default)}]"
        groups[group] = groups.get(group) or parser.add_argument_group(group)
        groups[group].add_argument(_option(name), **_reader_for(name, annotation), help=meaning.replace("%", "%%"))
    return parser


def _option(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def _with_values_attached(words: list[str]) -> list[str]:
    """Otherwise a switch would take the scene for its value, and -1,0,2 would be taken for an option."""
    annotations = {_option(name): annotation for _, name, annotation, *_ in KEYWORDS}
    words, attached = words[::-1], []
    while words:
        word = words.pop()
        if annotations.get(word) == "bool":
            word += "=" + (words.pop() if words[-1:] in (["on"], ["off"]) else "on")
        elif word in annotations and words:
            word += "=" + words.pop()
        attached.append(word)
    return attached


def _load(file: str | None, animated: bool, loading: dict[str, Any]) -> Scene:
    if "animation" in loading and not animated:
        raise ValueError("--animation needs --at or --frames to say when")
    return demo(**loading) if file is None else load(file, animated=animated, **loading)


def _read_views(file: str) -> list[Any]:
    try:
        views = json.loads(Path(file).read_bytes())
    except ValueError as error:
        raise Error(f"Cannot read {file}: {error}.") from None
    if not isinstance(views, list) or not all(isinstance(view, dict) for view in views):
        raise Error(f"Cannot read {file}: it must hold a list of objects.")
    return views


def _run(options: dict[str, Any]) -> None:
    def refuse(kind: str, *names: str) -> None:
        for name in options.keys() & names:
            raise ValueError(f"{_option(name)} does not apply to {kind}")

    def named(*groups: str) -> list[str]:
        return [name for group, name, *_ in KEYWORDS if group in groups and name in options]

    file, output = options.pop("file"), options.pop("output")
    loading = {name: options.pop(name) for name in named("Loading", "Lighting")}
    complete({name: options[name] for name in named("Image", "Camera", "Sampling", "Reuse")})
    if sys.stderr.isatty():
        options["progress"] = lambda share: print(f"{share:4.0%}", end="\r", file=sys.stderr, flush=True)
    if "views" in options:
        refuse("views", "frames", "fps", "chunk")
        options.pop("resume", None)
        views = _read_views(options.pop("views"))
        animated = any((options | view).get("at") is not None for view in views)
        written = render_views(_load(file, animated, loading), output, views, **options)
    elif "frames" in options or is_video(output):
        written = render_film(_load(file, True, loading), output, **options)
    else:
        refuse("a still; it needs --frames, or a video as the output", "fps")
        options.pop("resume", None)
        render(_load(file, "at" in options, loading), output, **options)
        return
    if not written:
        _report(f"{output}: it is already finished")


def _report(message: object) -> None:
    text = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in str(message))
    print(f"cistern-farm: {text}", file=sys.stderr)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    warnings.showwarning = lambda message, *_, **__: _report(message)
    try:
        _run(vars(_parser().parse_args(_with_values_attached(sys.argv[1:]))))
    except KeyboardInterrupt:
        _report("interrupted; the same command continues")
        sys.exit(130)
    except (Error, OSError, TypeError, ValueError) as error:
        _report(error)
        sys.exit(2)
