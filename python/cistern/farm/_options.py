"""What the three kinds of job make of their arguments."""

import hashlib
import operator
from collections.abc import Mapping
from typing import Any

from .. import _core

SAMPLES = 256
"""The default on every device, so that unlike workers agree."""


def check_count(name: str, count: int | None, most: int = 10**9) -> None:
    if count is not None and not 1 <= operator.index(count) <= most:
        raise ValueError(f"{name} must be from 1 to {most}, not {count}")


def complete(settings: Mapping[str, object]) -> dict[str, Any]:
    """Every setting, checked, and in one spelling."""
    every: dict[str, Any] = _core.check_settings(dict(settings))
    if every["time_limit"] is not None:
        raise ValueError("a time limit would make the result depend on each worker's speed; give `samples` instead")
    return every | {"samples": every["samples"] or SAMPLES}


def digest(*facts: object) -> str:
    """A name for plain values, which is the same in every run."""
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def digest_of_work(fingerprint: int, settings: dict[str, Any], *more: object) -> str:
    """Defaults are left out, so that it stays the same when settings are added."""
    defaults = _core.check_settings({})
    return digest(fingerprint, sorted(item for item in settings.items() if item[1] != defaults[item[0]]), *more)


def check_exposure(stops: float | None) -> None:
    [(least, most)] = [keyword[-2:] for keyword in _core.describe_keywords() if keyword[1] == "exposure"]
    if stops is not None and not least <= stops <= most:
        raise ValueError(f"exposure must be from {least:g} to {most:g}, not {stops}")
